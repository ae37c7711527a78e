package workspace

import (
	"bytes"
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

const (
	maxStates = 1024
	block     = 8 << 10
	// A row of the table holds the offsets of the next rows. The first two lead only to unexplored.
	unexplored = 0
	candidate  = 256
	lineStart  = 512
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
	a := &automaton{program: program, table: make([]int32, lineStart), states: make([][]uint32, 2), rows: map[string]int32{}}
	a.matchesEmpty = a.row(a.follow(nil, uint32(program.Start), true)) == candidate
	return a
}

// index returns an offset in the next line that may match, or len(data). from starts a line.
func (a *automaton) index(data []byte, from int) int {
	if a.matchesEmpty {
		return from
	}
	for from < len(data) {
		end := nextLine(data, from+block)
		if end-from < block/8 || !a.rulesOut(data[from:end]) {
			if at := a.walk(data[:end], from); at < end {
				return at
			}
		}
		from = end
	}
	return len(data)
}

// nextLine returns the start of the first line after an offset, or len(data).
func nextLine(data []byte, offset int) int {
	if i := bytes.IndexByte(data[min(offset, len(data)):], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(data)
}

// rulesOut reports whether the table so far shows that no line matches. Each look-up
// waits for the one before, so it walks four runs of lines side by side.
func (a *automaton) rulesOut(data []byte) bool {
	second := nextLine(data, len(data)/4)
	third := nextLine(data, max(second, len(data)/2))
	fourth := nextLine(data, max(third, len(data)/4*3))
	runs := [4][]byte{data[:second], data[second:third], data[third:fourth], data[fourth:]}
	shared := min(len(runs[0]), len(runs[1]), len(runs[2]), len(runs[3]))
	w, x, y, z := runs[0][:shared], runs[1][:shared], runs[2][:shared], runs[3][:shared]
	table := a.table
	p, q, r, s := int32(lineStart), int32(lineStart), int32(lineStart), int32(lineStart)
	for i := range w {
		p, q, r, s = table[p+int32(w[i])], table[q+int32(x[i])], table[r+int32(y[i])], table[s+int32(z[i])]
	}
	for i, row := range [4]int32{p, q, r, s} {
		for _, b := range runs[i][shared:] {
			row = table[row+int32(b)]
		}
		if row < lineStart {
			return false
		}
	}
	return true
}

func (a *automaton) walk(data []byte, from int) int {
	row, table := int32(lineStart), a.table
	for i, b := range data[from:] {
		next := table[row+int32(b)]
		if next < lineStart {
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
