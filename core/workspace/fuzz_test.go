package workspace

import (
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
