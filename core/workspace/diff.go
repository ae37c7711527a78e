package workspace

import (
	"bytes"
	"fmt"
	"slices"
	"sort"
	"strings"

	udiff "github.com/aymanbagabas/go-udiff"
	"github.com/aymanbagabas/go-udiff/lcs"
)

// MaxEdited is the size of the largest file that a tool may rewrite.
const MaxEdited = 128 << 20

// Diff returns the unified diff between two versions of a file, of which nil is an
// absent one. It is empty if either is binary.
func Diff(name string, before, after []byte) string {
	if IsBinary(before) || IsBinary(after) {
		return ""
	}
	from, to := "a/"+strings.TrimPrefix(name, "/"), "b/"+strings.TrimPrefix(name, "/")
	if before == nil {
		from = "/dev/null"
	}
	if after == nil {
		to = "/dev/null"
	}
	old, updated := Lines(before), Lines(after)
	var edits []udiff.Edit
	offset, line := 0, 0
	offsetOf := func(target int) int {
		for ; line < target; line++ {
			offset += len(old[line])
		}
		return offset
	}
	for _, d := range DiffLines(old, updated) {
		edits = append(edits, udiff.Edit{Start: offsetOf(d.Start), End: offsetOf(d.End), New: strings.Join(updated[d.ReplStart:d.ReplEnd], "")})
	}
	text, err := udiff.ToUnified(from, to, strings.Join(old, ""), edits, udiff.DefaultContextLines)
	if err != nil {
		return fmt.Sprintf("no diff of %s: %v\n", name, err)
	}
	return text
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
