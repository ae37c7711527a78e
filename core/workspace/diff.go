package workspace

import (
	"bytes"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// MaxEdited is the size of the largest file that a tool may rewrite.
const MaxEdited = 128 << 20

const contextLines = 3

// Diff returns the unified diff between two versions of a file, of which nil is an
// absent one. It is empty if either is binary.
func Diff(name string, before, after []byte) string {
	if IsBinary(before) || IsBinary(after) {
		return ""
	}
	old, updated := Lines(before), Lines(after)
	changes := DiffLines(old, updated)
	if len(changes) == 0 {
		return ""
	}
	// The library's own printer counts the lines before each change anew, which takes seconds in a long file.
	var out strings.Builder
	fmt.Fprintf(&out, "--- %s\n+++ %s\n", label("a/", name, before), label("b/", name, after))
	for len(changes) > 0 {
		near := 1
		for near < len(changes) && changes[near].Start-changes[near-1].End <= 2*contextLines {
			near++
		}
		writeHunk(&out, old, updated, changes[:near])
		changes = changes[near:]
	}
	return out.String()
}

// label spells a name as git does, so that git apply and patch find its end.
func label(side, name string, content []byte) string {
	if content == nil {
		return "/dev/null"
	}
	name = side + strings.TrimPrefix(name, "/")
	var escaped []byte
	for _, c := range []byte(name) {
		if c < ' ' || c == '"' || c == '\\' {
			escaped = fmt.Appendf(escaped, `\%03o`, c)
		} else {
			escaped = append(escaped, c)
		}
	}
	switch {
	case len(escaped) > len(name):
		return `"` + string(escaped) + `"`
	case strings.Contains(name, " "):
		return name + "\t"
	}
	return name
}

func writeHunk(out *strings.Builder, old, updated []string, changes []lcs.Diff) {
	first, last := changes[0], changes[len(changes)-1]
	lead, trail := min(contextLines, first.Start), min(contextLines, len(old)-last.End)
	span := func(start, end int) string {
		if start, end = start-lead, end+trail; end-start == 1 {
			return fmt.Sprint(end)
		}
		return fmt.Sprintf("%d,%d", min(start+1, end), end-start)
	}
	write := func(mark byte, lines []string) {
		for _, line := range lines {
			out.WriteByte(mark)
			if out.WriteString(line); !strings.HasSuffix(line, "\n") {
				out.WriteString("\n\\ No newline at end of file\n")
			}
		}
	}
	fmt.Fprintf(out, "@@ -%s +%s @@\n", span(first.Start, last.End), span(first.ReplStart, last.ReplEnd))
	done := first.Start - lead
	for _, change := range changes {
		write(' ', old[done:change.Start])
		write('-', old[change.Start:change.End])
		write('+', updated[change.ReplStart:change.ReplEnd])
		done = change.End
	}
	write(' ', old[done:done+trail])
}

// Lines returns a text file's lines, each with its ending.
func Lines(data []byte) []string {
	text, _ := Encoding(data).NewDecoder().Bytes(data)
	if EndsLinesInCR(text) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\r\n"))
	}
	return slices.Collect(strings.Lines(string(text)))
}

// DiffLines returns the ranges of a that b replaces. The library gives up after some
// fifty differences, so it is given only the stretches between lines that occur
// once on each side and in the same order.
func DiffLines(a, b []string) []lcs.Diff {
	head := 0
	for head < min(len(a), len(b)) && a[head] == b[head] {
		head++
	}
	for head < min(len(a), len(b)) && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	a, b = a[head:], b[head:]
	var all []lcs.Diff
	i, j := 0, 0
	for _, next := range append(anchors(a, b), [2]int{len(a), len(b)}) {
		if !slices.Equal(a[i:next[0]], b[j:next[1]]) {
			for _, d := range lcs.DiffLines(a[i:next[0]], b[j:next[1]]) {
				all = append(all, lcs.Diff{Start: head + i + d.Start, End: head + i + d.End, ReplStart: head + j + d.ReplStart, ReplEnd: head + j + d.ReplEnd})
			}
		}
		i, j = next[0]+1, next[1]+1
	}
	return all
}

// anchors returns the longest rising run of pairs of places of unique lines.
func anchors(a, b []string) [][2]int {
	type tally struct{ inA, inB, atB int }
	tallies := make(map[string]tally, len(a))
	for _, line := range a {
		tallies[line] = tally{inA: tallies[line].inA + 1}
	}
	for j, line := range b {
		if t, ok := tallies[line]; ok {
			tallies[line] = tally{t.inA, t.inB + 1, j}
		}
	}
	type link struct {
		pair     [2]int
		previous *link
	}
	ends := []*link{nil}
	for i, line := range a {
		if t := tallies[line]; t.inA == 1 && t.inB == 1 {
			length := sort.Search(len(ends)-1, func(k int) bool { return ends[k+1].pair[1] > t.atB }) + 1
			if length == len(ends) {
				ends = append(ends, nil)
			}
			ends[length] = &link{[2]int{i, t.atB}, ends[length-1]}
		}
	}
	var pairs [][2]int
	for l := ends[len(ends)-1]; l != nil; l = l.previous {
		pairs = append(pairs, l.pair)
	}
	slices.Reverse(pairs)
	return pairs
}
