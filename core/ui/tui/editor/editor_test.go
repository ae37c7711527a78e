package editor

import (
	"strings"
	"testing"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"pgregory.net/rapid"

	"github.com/z0g-dev/z0g/core/ui/tui/paint"
)

func ctrl(letter rune) tea.KeyPressMsg { return tea.KeyPressMsg{Code: letter, Mod: tea.ModCtrl} }

func TestKeys(t *testing.T) {
	for _, c := range [][3]string{
		{"one two", "w", "one |"},
		{"one two", "way", "two|one "},
		{"a\nbc", "bu", "a\n|c"},
		{"a\nbc", "abk", "a|bc"},
		{"e\u0301👩‍👩‍👧", "h", "e\u0301|"},
		{"e\u0301x", "ad", "|x"},
	} {
		var e Editor
		e.Set(c[0])
		for _, letter := range c[1] {
			e.Key(ctrl(letter))
		}
		if e.Insert("|"); e.Text() != c[2] {
			t.Errorf("%q after ctrl+%s is %q, want %q", c[0], c[1], e.Text(), c[2])
		}
	}
}

func TestTheCaretStaysInViewAndTheRowsHoldAllText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var e Editor
		width := rapid.IntRange(4, 20).Draw(t, "width")
		for _, act := range rapid.SliceOf(rapid.SampledFrom([]string{"word", " ", "\n", "\t", "日本", "e\u0301", "\x1b", "^b", "^f", "^h", "^w", "^u", "^y", "up", "down"})).Draw(t, "acts") {
			switch {
			case act == "up":
				e.Move(-1, width)
			case act == "down":
				e.Move(1, width)
			case act[0] == '^':
				e.Key(ctrl(rune(act[1])))
			default:
				e.Insert(act)
			}
		}
		rows, x, y := e.View(width, 1<<20)
		if !utf8.ValidString(e.Before()) || x > paint.Width(rows[y]) || paint.Width(rows[y]) > width || strings.Join(rows, "") != paint.Safe(strings.ReplaceAll(e.Text(), "\n", "")) {
			t.Fatalf("%q is drawn as %q with the caret at %d,%d", e.Text(), rows, x, y)
		}
	})
}
