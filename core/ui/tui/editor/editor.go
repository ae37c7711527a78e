// Package editor is a text field with a shell's keys. Unlike the textarea of
// Bubbles it keeps tabs, which a pasted Makefile needs.
package editor

import (
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/z0g-dev/z0g/core/ui/tui/paint"
)

// Editor holds text and a caret. Its zero value is empty.
type Editor struct {
	text string
	// caret is a byte offset, and killed the text that Ctrl+Y brings back.
	caret  int
	killed string
}

// Text returns all of the text.
func (e *Editor) Text() string { return e.text }

// Before returns the text before the caret.
func (e *Editor) Before() string { return e.text[:e.caret] }

// Set replaces the text, and puts the caret at its end.
func (e *Editor) Set(text string) { e.text, e.caret = text, len(text) }

// Insert types text.
func (e *Editor) Insert(text string) { e.Replace(0, text) }

// Replace puts text in place of so many bytes before the caret.
func (e *Editor) Replace(n int, text string) {
	e.text, e.caret = e.text[:e.caret-n]+text+e.text[e.caret:], e.caret-n+len(text)
}

// Key applies an editing key, and ignores any other.
func (e *Editor) Key(key tea.KeyPressMsg) {
	switch key.String() {
	case "left", "ctrl+b":
		e.caret = e.previous()
	case "right", "ctrl+f":
		e.caret = e.next(e.caret)
	case "alt+left", "ctrl+left", "alt+b":
		e.caret = e.wordStart()
	case "alt+right", "ctrl+right", "alt+f":
		e.caret = e.wordEnd()
	case "home", "ctrl+a":
		e.caret = e.lineStart()
	case "end", "ctrl+e":
		e.caret = e.lineEnd()
	case "backspace", "shift+backspace", "ctrl+h":
		e.cut(e.previous(), e.caret)
	case "delete", "ctrl+d":
		e.cut(e.caret, e.next(e.caret))
	case "ctrl+w", "alt+backspace", "ctrl+backspace":
		e.killed = e.cut(e.wordStart(), e.caret)
	case "alt+d":
		e.killed = e.cut(e.caret, e.wordEnd())
	case "ctrl+u":
		e.killed = e.cut(min(e.lineStart(), e.previous()), e.caret)
	case "ctrl+k":
		e.killed = e.cut(e.caret, max(e.lineEnd(), e.next(e.caret)))
	case "ctrl+y":
		e.Insert(e.killed)
	default:
		e.Insert(key.Text)
	}
}

// Clear empties the field, and keeps the text for Ctrl+Y.
func (e *Editor) Clear() { e.killed = e.cut(0, len(e.text)) }

func (e *Editor) cut(from, to int) (removed string) {
	removed = e.text[from:to]
	e.text, e.caret = e.text[:from]+e.text[to:], from
	return removed
}

func (e *Editor) next(at int) int {
	if at == len(e.text) {
		return at
	}
	cluster, _ := ansi.FirstGraphemeCluster(e.text[at:], ansi.GraphemeWidth)
	return at + max(len(cluster), 1)
}

func (e *Editor) previous() int {
	at := e.lineStart()
	if at == e.caret {
		return max(at-1, 0)
	}
	for e.next(at) < e.caret {
		at = e.next(at)
	}
	return at
}

func (e *Editor) lineStart() int { return strings.LastIndexByte(e.Before(), '\n') + 1 }

func (e *Editor) lineEnd() int {
	line, _, _ := strings.Cut(e.text[e.caret:], "\n")
	return e.caret + len(line)
}

func inWord(r rune) bool { return !unicode.IsSpace(r) }

func (e *Editor) wordStart() int {
	return len(strings.TrimRightFunc(strings.TrimRightFunc(e.Before(), unicode.IsSpace), inWord))
}

func (e *Editor) wordEnd() int {
	return len(e.text) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(e.text[e.caret:], unicode.IsSpace), inWord))
}

type span struct{ from, to int }

func (e *Editor) shown(from, to int) string { return paint.Safe(e.text[from:to]) }

// layout breaks the text into rows, at spaces where it can, and finds the caret's row.
func (e *Editor) layout(width int) (spans []span, y int) {
	from, space, used := 0, 0, 0
	for at := 0; at < len(e.text); {
		next := e.next(at)
		cells := paint.Width(e.shown(at, next))
		switch {
		case e.text[next-1] == '\n':
			spans, from, used = append(spans, span{from, at}), next, 0
		case used+cells > width && at > from:
			if space > from {
				at = space
			}
			spans, from, used, next = append(spans, span{from, at}), at, 0, at
		case e.text[at] == ' ':
			space, used = next, used+cells
		default:
			used += cells
		}
		at = next
	}
	spans = append(spans, span{from, len(e.text)})
	for y+1 < len(spans) && spans[y+1].from <= e.caret {
		y++
	}
	return spans, y
}

// View returns at most height rows around the caret, and the caret's cell in them.
func (e *Editor) View(width, height int) (rows []string, x, y int) {
	spans, y := e.layout(width)
	x = paint.Width(e.shown(spans[y].from, e.caret))
	top := max(min(y-height/2, len(spans)-height), 0)
	for _, row := range spans[top:min(top+height, len(spans))] {
		rows = append(rows, e.shown(row.from, row.to))
	}
	return rows, x, y - top
}

// Move takes the caret up or down by rows, and reports whether there was such a row.
func (e *Editor) Move(by, width int) bool {
	spans, y := e.layout(width)
	if y+by < 0 || y+by >= len(spans) {
		return false
	}
	x, row := paint.Width(e.shown(spans[y].from, e.caret)), spans[y+by]
	if y+by+1 < len(spans) && spans[y+by+1].from == row.to {
		// The end of a wrapped row is the start of the next.
		row.to--
	}
	for e.caret = row.from; e.caret < row.to && e.next(e.caret) <= row.to && paint.Width(e.shown(row.from, e.next(e.caret))) <= x; {
		e.caret = e.next(e.caret)
	}
	return true
}
