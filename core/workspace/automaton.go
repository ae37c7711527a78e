package workspace

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

const (
	maxStates = 1024
	// A row of the table holds the offsets of the next rows, or one of these.
	unexplored = 0
	candidate  = -1
	lineStart  = 256
)

// automaton finds the lines that may match a pattern which has no literal to look
// for, at one table look-up a byte; the regexp package is some fifty times slower.
// It errs towards a match: at word boundaries, beyond ASCII, and when it is full.
type automaton struct {
	program *syntax.Prog
	table   []int32
	states  [][]uint32
	rows    map[string]int32
	// matchesEmpty is true when every line may match.
	matchesEmpty bool
}

func newAutomaton(program *syntax.Prog) *automaton {
	a := &automaton{program: program, table: make([]int32, lineStart), states: [][]uint32{nil}, rows: map[string]int32{}}
	a.matchesEmpty = a.row(a.follow(nil, uint32(program.Start), true)) == candidate
	return a
}

// index returns an offset in the next line that may match, or len(data). from starts a line.
func (a *automaton) index(data []byte, from int) int {
	if a.matchesEmpty {
		return from
	}
	row, table := int32(lineStart), a.table
	for i, b := range data[from:] {
		next := table[row+int32(b)]
		if next <= unexplored {
			if next == unexplored {
				next = a.explore(row, b)
				table = a.table
			}
			if next == candidate {
				return from + i
			}
		}
		row = next
	}
	return len(data)
}

func (a *automaton) explore(row int32, b byte) int32 {
	next := int32(lineStart)
	if b != '\n' {
		state := a.follow(nil, uint32(a.program.Start), false)
		for _, pc := range a.states[row/256] {
			inst := &a.program.Inst[pc]
			if len(inst.Rune) == 0 {
				continue
			}
			wide := inst.Rune[len(inst.Rune)-1] >= utf8.RuneSelf || syntax.Flags(inst.Arg)&syntax.FoldCase != 0
			if b >= utf8.RuneSelf && wide || b < utf8.RuneSelf && inst.MatchRune(rune(b)) {
				state = a.follow(state, inst.Out, false)
			}
			if !utf8.RuneStart(b) {
				state = a.follow(state, pc, false)
			}
		}
		next = a.row(state)
	}
	a.table[row+int32(b)] = next
	return next
}

// follow adds the instructions that can be reached from pc without reading a byte.
func (a *automaton) follow(state []uint32, pc uint32, atStart bool) []uint32 {
	at, found := slices.BinarySearch(state, pc)
	if found {
		return state
	}
	state = slices.Insert(state, at, pc)
	switch inst := &a.program.Inst[pc]; inst.Op {
	case syntax.InstAlt, syntax.InstAltMatch:
		return a.follow(a.follow(state, inst.Out, atStart), inst.Arg, atStart)
	case syntax.InstEmptyWidth:
		if atStart || syntax.EmptyOp(inst.Arg)&(syntax.EmptyBeginLine|syntax.EmptyBeginText) == 0 {
			return a.follow(state, inst.Out, atStart)
		}
	case syntax.InstCapture, syntax.InstNop:
		return a.follow(state, inst.Out, atStart)
	}
	return state
}

func (a *automaton) row(state []uint32) int32 {
	var key []byte
	for _, pc := range state {
		if a.program.Inst[pc].Op == syntax.InstMatch {
			return candidate
		}
		key = binary.AppendUvarint(key, uint64(pc))
	}
	if row, ok := a.rows[string(key)]; ok {
		return row
	}
	if len(a.states) == maxStates {
		return candidate
	}
	row := int32(len(a.table))
	a.rows[string(key)] = row
	a.states = append(a.states, state)
	a.table = append(a.table, make([]int32, 256)...)
	return row
}
