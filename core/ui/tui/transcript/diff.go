package transcript

import (
	"fmt"
	"strings"

	"github.com/z0g-dev/z0g/core/ui/tui/paint"
)

// IsDiff reports whether text holds a unified diff.
func IsDiff(text string) bool { return strings.Contains("\n"+text, "\n@@ -") }

// Diff draws a unified diff with line numbers. What lies outside its hunks is kept as it is.
func Diff(diff string, width int) (rows []string) {
	var before, after, beforeLeft, afterLeft int
	follows := false
	for line := range strings.Lines(paint.Safe(diff)) {
		line = strings.TrimSuffix(line, "\n")
		var from, to string
		if beforeLeft <= 0 && afterLeft <= 0 {
			if n, _ := fmt.Sscanf(line, "@@ -%s +%s @@", &from, &to); n < 2 {
				rows, follows = append(rows, paint.Break(paint.Bold.On(line), width)...), false
				continue
			}
			before, beforeLeft = hunkRange(from)
			after, afterLeft = hunkRange(to)
			if follows {
				rows = append(rows, paint.Dim.On("   ⋮"))
			}
			follows = true
			continue
		}
		number, style := fmt.Sprintf("%4d ", after), paint.Plain
		switch line += " "[min(len(line), 1):]; line[0] {
		case '-':
			number, style = fmt.Sprintf("%4d ", before), paint.Red
			before, beforeLeft = before+1, beforeLeft-1
		case '+':
			style, after, afterLeft = paint.Green, after+1, afterLeft-1
		case ' ':
			before, beforeLeft, after, afterLeft = before+1, beforeLeft-1, after+1, afterLeft-1
		default:
			rows = append(rows, paint.Break(paint.Dim.On(line), width)...)
			continue
		}
		mark := paint.Dim.On(number) + style.On(line[:1]) + " "
		rows = append(rows, paint.Hang(mark, paint.Break(style.On(line[1:]), width-len(number)-2))...)
	}
	return rows
}

func hunkRange(text string) (start, count int) {
	if n, _ := fmt.Sscanf(text, "%d,%d", &start, &count); n < 2 {
		count = 1
	}
	return start, count
}
