package glob

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
)

// A deny rule may match more than the library would, and never less.
func FuzzExpandLosesNoMatch(f *testing.F) {
	f.Add("src/{a,b{c,d}}/**.go", "src/bd/x.go")
	f.Add(`app/[id]/\{x\}`, "app/i/{x}")
	f.Add("{[],]}", ",")
	f.Add("***/**/", "a")
	f.Add("{[],]},]", ",")
	f.Fuzz(func(t *testing.T, pattern, name string) {
		patterns, err := Expand(pattern)
		if err != nil || !utf8.ValidString(pattern) || len(pattern) > 40 || len(name) > 40 || slices.Contains(strings.Split(name, "/"), "") {
			return
		}
		matches := func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, name) }
		for _, each := range patterns {
			if !doublestar.ValidatePattern(each) {
				t.Fatalf("%q gave the invalid %q", pattern, each)
			}
		}
		// Between braces, the library's matcher takes a class's comma for a separator, unlike its validator.
		if strings.Contains(pattern, "{") && strings.Contains(pattern, "[") {
			return
		}
		if matches(pattern) && !slices.ContainsFunc(patterns, matches) {
			t.Fatalf("%q matches %q, but none of %q does", pattern, name, patterns)
		}
	})
}
