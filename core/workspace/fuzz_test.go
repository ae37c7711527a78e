package workspace

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzSearchAgreesWithRegexp(f *testing.F) {
	f.Add(`(?i)\bfoo(bar|ba[rz])+$`, "x\nFOObaz\nfoobar y")
	f.Add(`^$|[^a]é{2}`, "a\n\nbéé")
	f.Fuzz(func(t *testing.T, pattern, text string) {
		matcher, err := compile(pattern)
		if err != nil || len(pattern) > 60 || strings.Contains(text, "\r") {
			return
		}
		searcher := matcher.newSearcher(t.Context(), len(text))
		searcher.found = &Found{}
		searcher.lines("file", []byte(text), 1)
		want := 0
		for line := range strings.Lines(text) {
			if matcher.regexp.MatchString(strings.TrimSuffix(line, "\n")) {
				want++
			}
		}
		if got := len(searcher.found.Hits); got != want {
			t.Fatalf("found %d lines, want %d", got, want)
		}
		indexed := index{files: map[Stat]trigrams{{}: trigramsOf([]byte(text))}}
		if want > 0 && !IsBinary([]byte(text)) && indexed.rulesOut(Stat{}, matcher.required) {
			t.Fatal("the index rules out a file that matches")
		}
	})
}

func FuzzEditKeepsWhatIsRoundTheMatch(f *testing.F) {
	f.Add("\tif a {\r\n\t\tb\r\n\t}\r\n", "    if a {\n        b", "    if c {\n        d", false)
	f.Fuzz(func(t *testing.T, middle, old, replacement string, all bool) {
		const head, tail = "\x01head\xe9\n", "\n\x02tail"
		edited, _, err := Edit{Old: old, New: replacement, All: all}.Apply(head + middle + tail)
		if err != nil || strings.TrimSpace(old) == "" || !utf8.ValidString(old) || strings.ContainsAny(old, "\x01\x02headtil") {
			return
		}
		if !strings.HasPrefix(edited, strings.TrimSpace(head)) || !strings.HasSuffix(edited, strings.TrimSpace(tail)) {
			t.Fatalf("got %q", edited)
		}
	})
}

func FuzzTextGivesBackItsBytes(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00\r\x00\n\x00"))
	f.Add([]byte("\ufeff\ufeffcaf\xe9\r"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, err := Decode(data); err == nil && string(text.Encode(text.Body)) != string(data) {
			t.Fatalf("got %q", text.Encode(text.Body))
		}
	})
}

func FuzzDiffLinesRebuild(f *testing.F) {
	f.Add("a\nb\nc\nb\n", "c\nb\na\nd")
	f.Fuzz(func(t *testing.T, before, after string) {
		a, b := Lines([]byte(before)), Lines([]byte(after))
		var rebuilt []string
		done := 0
		for _, d := range DiffLines(a, b) {
			rebuilt, done = slices.Concat(rebuilt, a[done:d.Start], b[d.ReplStart:d.ReplEnd]), d.End
		}
		if diff := Diff("f", []byte(before), []byte(after)); !slices.Equal(append(rebuilt, a[done:]...), b) || strings.HasPrefix(diff, "no diff") {
			t.Fatalf("got %q and %s", rebuilt, diff)
		}
	})
}
