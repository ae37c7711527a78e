package workspace

import (
	"bytes"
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

// needle finds a literal by its rarest byte, for which the processor scans many bytes at a time.
type needle struct {
	literal
	rare   byte
	offset int
}

func needles(set anyOf) []needle {
	const commonFirst = " \t,et0rnas.iox()ol/c_dup1fm=g:2hb\"vAS{}TyRE3C4I6P8w-N5OLDMk9F7*B[]UV&;G<>'+"
	rarity := func(b byte) int {
		if rank := strings.IndexByte(commonFirst, b); rank >= 0 {
			return rank
		}
		return len(commonFirst)
	}
	var all []needle
	for _, l := range set {
		rare := slices.MaxFunc(l.text, func(a, b byte) int { return rarity(a) - rarity(b) })
		offset := bytes.IndexByte(l.text, rare)
		all = append(all, needle{l, rare, offset})
		if l.fold && 'a' <= rare && rare <= 'z' {
			all = append(all, needle{l, rare - 'a' + 'A', offset})
		}
	}
	return all
}

// index returns where the literal next starts at or after from, or len(data).
func (n *needle) index(data []byte, from int) int {
	for last := len(data) - len(n.text); from <= last; from++ {
		skip := bytes.IndexByte(data[from+n.offset:last+n.offset+1], n.rare)
		if skip < 0 {
			break
		}
		from += skip
		if data[from]|0x20 != n.text[0]|0x20 {
			continue
		}
		if found := data[from : from+len(n.text)]; bytes.Equal(found, n.text) || n.fold && bytes.EqualFold(found, n.text) {
			return from
		}
	}
	return len(data)
}
