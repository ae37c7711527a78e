// Package paint colours and measures rows of text. A row never leaves a style
// open, so rows can be printed, cut or dropped one by one.
package paint

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/z0g-dev/z0g/internal/safetext"
)

// Style is a list of SGR parameters.
type Style string

// The styles that suit any background, since the terminal's own palette decides them.
const (
	Plain     Style = ""
	Bold      Style = "1"
	Dim       Style = "2"
	Italic    Style = "3"
	Underline Style = "4"
	Reverse   Style = "7"
	Red       Style = "31"
	Green     Style = "32"
)

const reset = "\x1b[m"

// On returns text in the style. The text must have no styles of its own.
func (s Style) On(text string) string {
	if s == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + reset
}

// And combines two styles.
func (s Style) And(other Style) Style { return Style(strings.Trim(string(s+";"+other), ";")) }

// Theme holds the colours that depend on the background.
type Theme struct{ Violet, Amber, Teal Style }

// Neutral is legible on any background, for use until the terminal has named its own.
func Neutral() Theme { return Theme{Violet: "38;5;99", Amber: "38;5;166", Teal: "38;5;31"} }

// For returns the theme for a dark or a light background.
func For(dark bool) Theme {
	if dark {
		return Theme{Violet: "38;5;141", Amber: "38;5;215", Teal: "38;5;80"}
	}
	return Theme{Violet: "38;5;56", Amber: "38;5;130", Teal: "38;5;24"}
}

// Safe makes foreign text harmless and measurable.
func Safe(text string) string { return strings.ReplaceAll(safetext.Block(text), "\t", "    ") }

// Width counts display cells.
func Width(row string) int { return ansi.StringWidth(row) }

// Fit cuts a row to a width.
func Fit(row string, width int) string { return ansi.Truncate(row, max(width, 1), "…") }

// Pad fills a row to a width.
func Pad(row string, width int) string { return row + strings.Repeat(" ", max(width-Width(row), 0)) }

// Wrap breaks prose at spaces.
func Wrap(text string, width int) []string {
	width = max(width, 2)
	// A hyphen at the edge can leave ansi.Wrap's row too long.
	return rows(ansi.Hardwrap(ansi.Wrap(text, width, ""), width, true))
}

// Break breaks code at the edge, and keeps every space.
func Break(text string, width int) []string { return rows(ansi.Hardwrap(text, max(width, 2), true)) }

func rows(text string) []string {
	all := strings.Split(text, "\n")
	open := ""
	for i, row := range all {
		row, open = open+row, ""
		if at := strings.LastIndex(row, "\x1b["); at >= 0 && !strings.HasPrefix(row[at:], reset) {
			open = row[at : at+strings.IndexByte(row[at:], 'm')+1]
			row += reset
		}
		all[i] = row
	}
	return all
}

// Hang puts a mark before the first row, and as much space before the others.
func Hang(mark string, rows []string) []string {
	space := strings.Repeat(" ", Width(mark))
	for i := range rows {
		if i == 0 || rows[i] != "" {
			rows[i] = mark + rows[i]
		}
		mark = space
	}
	return rows
}

// Para wraps prose behind a mark.
func Para(mark, text string, width int) []string { return Hang(mark, Wrap(text, width-Width(mark))) }

// Last returns at most the last n rows.
func Last[Row any](rows []Row, n int) []Row { return rows[max(len(rows)-max(n, 0), 0):] }
