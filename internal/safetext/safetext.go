// Package safetext keeps text from models, files and programs from acting on a terminal.
package safetext

import (
	"strings"
	"unicode"
)

// Block returns text with newlines and tabs kept, and every other character that
// could move the cursor, start an escape sequence or reorder a line made visible.
// It works on any split of a stream between characters.
func Block(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case r < ' ':
			return '␀' + r
		case unicode.IsControl(r) || r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069':
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// Line is Block for text that must stay on one line.
func Line(text string) string {
	return strings.Join(strings.Fields(Block(text)), " ")
}
