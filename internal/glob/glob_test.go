package glob

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

func TestExpansionsAreValidAndMatchWhatTheLibraryDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func(most int, pieces ...string) (joined string) {
		for range 1 + random.IntN(most) {
			joined += pieces[random.IntN(len(pieces))]
		}
		return joined
	}
	for range 100_000 {
		pattern := text(7, "a", "b", "/", "?", "{", ",", "}", "[", "]", "!", `\`, "{a,b}", "[ab]")
		patterns, err := Expand(pattern)
		if err != nil {
			continue
		}
		if slices.ContainsFunc(patterns, func(p string) bool { return !doublestar.ValidatePattern(p) }) {
			t.Fatalf("%q gave %q", pattern, patterns)
		}
		matches := func(name string) bool {
			return slices.ContainsFunc(patterns, func(p string) bool { return doublestar.MatchUnvalidated(p, name) })
		}
		if name := text(3, "a", "b", "/", ",", "]"); doublestar.MatchUnvalidated(pattern, name) && !matches(name) || !strings.Contains(pattern, `\`) && !matches(pattern) {
			t.Fatalf("%q gave %q, which miss %q or itself", pattern, patterns, name)
		}
	}
}
