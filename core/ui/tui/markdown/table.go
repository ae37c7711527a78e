package markdown

import (
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/core/ui/tui/paint"
)

const columnGap = "   "

func isDivider(text string) bool {
	return strings.Contains(text, "|") && strings.Contains(text, "-") && strings.Trim(text, "|-: ") == ""
}

func cells(line string) []string {
	// Safe text has no NUL, so one can stand for an escaped bar.
	line = strings.ReplaceAll(line, `\|`, "\x00")
	all := strings.Split(strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|"), "|")
	for i, cell := range all {
		all[i] = strings.ReplaceAll(strings.TrimSpace(cell), "\x00", "|")
	}
	return all
}

// drawTable takes a head, a divider and a body, and narrows the widest columns until they fit.
func (s *Stream) drawTable(lines []string, width int) (rows []string) {
	var grid [][]string
	var widths []int
	style := paint.Bold
	for _, line := range slices.Concat(lines[:1], lines[2:]) {
		row := cells(line)
		for i := range row {
			if row[i] = s.inline(row[i], style); i == len(widths) {
				widths = append(widths, 1)
			}
			widths[i] = max(widths[i], min(paint.Width(row[i]), width))
		}
		grid, style = append(grid, row), paint.Plain
	}
	total := len(columnGap) * (len(widths) - 1)
	for _, w := range widths {
		total += w
	}
	for ; total > width; total-- {
		widest := slices.Index(widths, slices.Max(widths))
		if widths[widest]--; widths[widest] < 8 {
			return records(grid, width)
		}
	}
	aligns := cells(lines[1])
	for n, row := range grid {
		if rows = append(rows, tableRow(row, widths, aligns)...); n == 0 {
			rows = append(rows, paint.Dim.On(strings.Repeat("─", total)))
		}
	}
	return rows
}

func tableRow(row []string, widths []int, aligns []string) (rows []string) {
	left := 0
	for i, cell := range row {
		for y, part := range paint.Wrap(cell, widths[i]) {
			if y == len(rows) {
				rows = append(rows, "")
			}
			at := left
			if i < len(aligns) && strings.HasSuffix(aligns[i], "-:") && aligns[i][0] != ':' {
				at += widths[i] - paint.Width(part)
			}
			rows[y] = paint.Pad(rows[y], at) + part
		}
		left += widths[i] + len(columnGap)
	}
	return rows
}

// records lists a table that is too wide for columns.
func records(grid [][]string, width int) (rows []string) {
	if len(grid) == 1 {
		return paint.Wrap(strings.Join(grid[0], columnGap), width)
	}
	for _, row := range grid[1:] {
		for i, cell := range row {
			if i < len(grid[0]) {
				cell = grid[0][i] + ": " + cell
			}
			rows = append(rows, paint.Wrap(cell, width)...)
		}
		rows = append(rows, "")
	}
	return rows[:len(rows)-1]
}
