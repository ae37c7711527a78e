// Package markdown draws Markdown for a terminal as it arrives. Rows that went
// to the scrollback cannot be redrawn, so blocks are told a line at a time, and
// only a table waits for its end.
package markdown

import (
	"strings"
	"unicode/utf8"

	"github.com/z0g-dev/z0g/core/ui/tui/paint"
)

// A longer line or table is drawn in parts, so that a frame's cost is bounded.
const mostLine, mostTableRows = 4000, 200

// Stream is one answer. Its zero value needs only a Theme.
type Stream struct {
	Theme *paint.Theme

	partial string
	// fence is the run of marks that opened the present code block, at fenceIndent.
	fence       string
	fenceIndent int
	code        Highlighter
	table       []string
	// spaced is true when a blank row is due, and begun once there is a row.
	spaced, begun bool
}

// Write takes the next piece, which must be safe text, and returns the rows that it finishes.
func (s *Stream) Write(piece string, width int) (rows []string) {
	s.partial += piece
	for {
		line, _, whole := strings.Cut(s.partial[:min(len(s.partial), mostLine)], "\n")
		if !whole && len(s.partial) <= mostLine {
			return rows
		}
		rest := s.partial[len(line)+1:]
		if !whole {
			at := strings.LastIndexByte(line, ' ') + 1
			if at == 0 {
				for at = mostLine; at > mostLine-utf8.UTFMax && !utf8.RuneStart(s.partial[at]); {
					at--
				}
			}
			line, rest = s.partial[:at], s.partial[at:]
		}
		s.partial = rest
		rows = append(rows, s.line(strings.TrimSuffix(line, "␍"), width)...)
	}
}

// Rest returns the rows that would follow if the answer ended here.
func (s Stream) Rest(width int) (rows []string) {
	if s.partial != "" {
		rows = s.line(s.partial, width)
	}
	return append(rows, s.endTable(width)...)
}

func (s *Stream) line(line string, width int) []string {
	text := strings.TrimSpace(line)
	indent := len(line) - len(strings.TrimLeft(line, " "))
	if s.fence != "" {
		if strings.HasPrefix(text, s.fence) && strings.Trim(text, s.fence[:1]) == "" && indent < s.fenceIndent+4 {
			s.fence, s.spaced = "", true
			return nil
		}
		margin := strings.Repeat(" ", min(s.fenceIndent, width/2)+2)
		return s.put(paint.Hang(margin, paint.Break(s.code.Line(line[min(indent, s.fenceIndent):]), width-len(margin))))
	}
	if s.tabular(text) {
		if s.table = append(s.table, text); len(s.table) < mostTableRows {
			return nil
		}
		head := s.table[:2:2]
		rows := s.endTable(width)
		s.table = head
		return rows
	}
	rows := s.endTable(width)
	if fence := opening(text); fence != "" {
		name, _, _ := strings.Cut(strings.TrimSpace(text[len(fence):]), " ")
		s.fence, s.fenceIndent, s.code, s.spaced = fence, indent, NewHighlighter(name, s.Theme), true
		return rows
	}
	if strings.Contains(text, "|") && s.tabular(text) {
		s.table = []string{text}
		return rows
	}
	if text == "" {
		s.spaced = true
		return rows
	}
	return append(rows, s.put(s.block(text, min(indent, width/2), width))...)
}

// tabular says whether a line may be a table's head, or goes on with one.
func (s *Stream) tabular(text string) bool {
	if len(s.table) == 1 {
		return isDivider(text)
	}
	_, _, listed := listItem(text)
	return strings.Contains(text, "|") && !listed && opening(text) == "" && text[0] != '#' && text[0] != '>'
}

func (s *Stream) put(rows []string) []string {
	if len(rows) == 0 {
		return nil
	}
	if s.spaced && s.begun {
		rows = append([]string{""}, rows...)
	}
	s.spaced, s.begun = false, true
	return rows
}

func (s *Stream) endTable(width int) []string {
	lines := s.table
	s.table = nil
	switch len(lines) {
	case 0:
		return nil
	case 1:
		return s.put(s.block(lines[0], 0, width))
	}
	return s.put(s.drawTable(lines, width))
}

func opening(text string) string {
	for _, mark := range []string{"`", "~"} {
		if rest := strings.TrimLeft(text, mark); len(text)-len(rest) >= 3 && !strings.Contains(rest, mark) {
			return text[:len(text)-len(rest)]
		}
	}
	return ""
}

func (s *Stream) block(text string, indent, width int) []string {
	margin := strings.Repeat(" ", indent)
	if title := strings.TrimLeft(text, "#"); title != text && len(text)-len(title) <= 6 && strings.HasPrefix(title, " ") {
		style := paint.Bold
		if s.spaced = true; len(text)-len(title) <= 2 {
			style = style.And(s.Theme.Violet)
		}
		return paint.Wrap(s.inline(title, style), width)
	}
	if marks := strings.ReplaceAll(text, " ", ""); len(marks) >= 3 && strings.ContainsAny(marks[:1], "-*_=") && strings.Trim(marks, marks[:1]) == "" {
		return []string{paint.Dim.On(strings.Repeat("─", max(min(width, 40), 1)))}
	}
	if quoted, ok := strings.CutPrefix(text, ">"); ok && width > 12 {
		rows := s.block(strings.TrimSpace(quoted), 0, width-indent-2)
		for i, row := range rows {
			rows[i] = margin + paint.Dim.On("│ ") + row
		}
		return rows
	}
	if mark, item, ok := listItem(text); ok {
		return paint.Para(margin+s.Theme.Violet.On(mark)+" ", s.inline(item, paint.Plain), width)
	}
	return paint.Para(margin, s.inline(text, paint.Plain), width)
}

func listItem(text string) (mark, item string, ok bool) {
	mark, item, spaced := strings.Cut(text, " ")
	switch number := strings.TrimRight(mark, ".)"); {
	case !spaced:
		return "", "", false
	case mark != "-" && mark != "*" && mark != "+":
		return mark, item, number != "" && len(number) < 10 && len(number) == len(mark)-1 && strings.Trim(number, "0123456789") == ""
	case strings.HasPrefix(item, "[ ] "):
		return "○", item[4:], true
	case strings.HasPrefix(item, "[x] "):
		return "✓", item[4:], true
	}
	return "•", item, true
}
