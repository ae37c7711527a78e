package workspace

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math/bits"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

const maxAlternatives = 16

// literal is text that a match must hold. With fold it is ASCII, in lower case.
type literal struct {
	text []byte
	fold bool
}

// anyOf is a set of literals of which a match holds at least one.
type anyOf []literal

func (a anyOf) shortest() int {
	return len(slices.MinFunc(a, func(x, y literal) int { return len(x.text) - len(y.text) }).text)
}

// required returns sets of literals that every match must satisfy, all at once.
func required(re *syntax.Regexp) []anyOf {
	var all []anyOf
	switch re.Op {
	case syntax.OpLiteral:
		fold := re.Flags&syntax.FoldCase != 0
		// The regexp engine reads any invalid byte as RuneError, and folds more than ASCII.
		for piece := range strings.FieldsFuncSeq(string(re.Rune), func(r rune) bool { return r == utf8.RuneError || fold && r >= utf8.RuneSelf }) {
			if fold {
				piece = strings.ToLower(piece)
			}
			all = append(all, anyOf{{[]byte(piece), fold}})
		}
	case syntax.OpCapture, syntax.OpPlus, syntax.OpConcat:
		for _, sub := range re.Sub {
			all = append(all, required(sub)...)
		}
	case syntax.OpAlternate:
		var either anyOf
		for _, sub := range re.Sub {
			best := longest(required(sub))
			if either = append(either, best...); best == nil || len(either) > maxAlternatives {
				return nil
			}
		}
		all = append(all, either)
	}
	return all
}

// longest picks the set that is likely to be met least often.
func longest(sets []anyOf) anyOf {
	if len(sets) == 0 {
		return nil
	}
	return slices.MaxFunc(sets, func(a, b anyOf) int { return 2*(a.shortest()-b.shortest()) + len(b) - len(a) })
}

// needle finds a literal by its rarest bytes.
type needle struct {
	literal
	// first and second are the offsets of the two rarest.
	first, second int
	// alone is true when the first is so rare that the processor's scan for one byte is quickest.
	alone bool
}

func needles(set anyOf) []needle {
	const common = " \t,et0rnas.iox()ol/c_dup1fm=g:2hb\"v"
	const commonFirst = common + "AS{}TyRE3C4I6P8w-N5OLDMk9F7*B[]UV&;G<>'+"
	var all []needle
	for _, l := range set {
		rank := func(offset int) uint { return uint(strings.IndexByte(commonFirst, l.text[offset])) }
		offsets := make([]int, len(l.text))
		for i := range offsets {
			offsets[i] = i
		}
		slices.SortStableFunc(offsets, func(a, b int) int { return cmp.Compare(rank(b), rank(a)) })
		all = append(all, needle{l, offsets[0], offsets[1], !l.fold && rank(offsets[0]) >= uint(len(common))})
	}
	return all
}

// index returns where the literal next starts at or after from, or len(data).
func (n *needle) index(data []byte, from int) int {
	for last := len(data) - len(n.text); from <= last; from++ {
		if !n.alone {
			from += skipToPair(data[from+n.first:last+n.first], data[from+n.second:last+n.second], n.text[n.first], n.text[n.second])
		} else if skip := bytes.IndexByte(data[from+n.first:last+n.first+1], n.text[n.first]); skip >= 0 {
			from += skip
		} else {
			break
		}
		if found := data[from : from+len(n.text)]; found[0]|caseBit == n.text[0]|caseBit && (bytes.Equal(found, n.text) || n.fold && bytes.EqualFold(found, n.text)) {
			return from
		}
	}
	return len(data)
}

const caseBit = 0x20

// skipToPair returns how many places can be passed over at which a does not hold x or b
// does not hold y, in either case. It looks at sixteen at a time.
func skipToPair(a, b []byte, x, y byte) int {
	const ones, highs, cases = 0x0101010101010101, 0x8080808080808080, caseBit * 0x0101010101010101
	xs, ys, length := ones*uint64(x|caseBit), ones*uint64(y|caseBit), len(a)
	for len(a) >= 16 && len(b) >= 16 {
		low := ((binary.LittleEndian.Uint64(a) | cases) ^ xs) | ((binary.LittleEndian.Uint64(b) | cases) ^ ys)
		high := ((binary.LittleEndian.Uint64(a[8:]) | cases) ^ xs) | ((binary.LittleEndian.Uint64(b[8:]) | cases) ^ ys)
		// Subtracting one borrows only at a byte that is zero.
		low, high = (low-ones)&^low&highs, (high-ones)&^high&highs
		if low != 0 {
			return length - len(a) + bits.TrailingZeros64(low)/8
		} else if high != 0 {
			return length - len(a) + 8 + bits.TrailingZeros64(high)/8
		}
		a, b = a[16:], b[16:]
	}
	return length - len(a)
}
