package goal

import (
	"bytes"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/internal/safetext"
)

const (
	mostExcerpt = 6 << 10
	mostLine    = 400
	// longestRead leaves a key in the shown part of a line whole, for Clean to find.
	longestRead = 8 * mostLine
	// following is the number of lines kept after one that reports a failure, and ending that kept at the end.
	following = 6
	ending    = 30
)

// Excerpt takes in a check's output, however long, and keeps the first lines that report failures, and its end.
type Excerpt struct {
	// Clean takes secrets out of a line.
	Clean func(string) string

	partial []byte
	// last are the latest lines, which move on into early if they matter.
	last  []string
	early strings.Builder
	// owed counts the lines still to be kept after a failure.
	owed    int
	skipped bool
}

func (x *Excerpt) Write(p []byte) (int, error) {
	for piece := range bytes.Lines(p) {
		x.partial = append(x.partial, piece[:min(len(piece), max(longestRead-len(x.partial), 0))]...)
		if piece[len(piece)-1] == '\n' {
			x.endLine()
		}
	}
	return len(p), nil
}

func (x *Excerpt) endLine() {
	x.last, x.partial = append(x.last, strings.TrimRight(string(x.partial), "\r\n")), x.partial[:0]
	if len(x.last) <= ending {
		return
	}
	line := x.last[0]
	if x.last = x.last[1:]; x.early.Len() < mostExcerpt*2/3 && reportsFailure(line) {
		x.owed = 1 + following
	}
	if x.owed > 0 {
		x.owed, x.skipped = x.owed-1, false
		x.early.WriteString(x.shown(line))
	} else if !x.skipped {
		x.skipped = true
		x.early.WriteString("…\n")
	}
}

func reportsFailure(line string) bool {
	line = strings.ToLower(line)
	if trimmed := strings.TrimLeft(line, " \t-="); strings.HasPrefix(trimmed, "pass") || strings.HasPrefix(trimmed, "ok ") || strings.HasPrefix(trimmed, "run ") || strings.HasPrefix(trimmed, "✓") {
		return false
	}
	return slices.ContainsFunc([]string{"fail", "error", "panic", "assert", "expected", "traceback", "not ok", "✖", "✗"}, func(sign string) bool { return strings.Contains(line, sign) })
}

func (x *Excerpt) shown(line string) string {
	line = x.Clean(line)
	return strings.ToValidUTF8(line[:min(len(line), mostLine)], "") + "\n"
}

func (x *Excerpt) String() string {
	if len(x.partial) > 0 {
		x.endLine()
	}
	text := x.early.String()
	for _, line := range x.last {
		text += x.shown(line)
	}
	return strings.TrimSpace(safetext.Clip(text, mostExcerpt))
}
