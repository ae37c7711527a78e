package cli

import (
	"slices"
	"strings"
	"testing"
)

// Cobra gets the user's words in another order, but none is lost, and none after -- moves.
func FuzzCommandLine(f *testing.F) {
	f.Add("--force\n--resume\n2027-a\nundo\n--\n--resume\nchats")
	f.Add("--model\nchats\n-y\nmcp\n--env\nA=b\nadd\n-\nchast")
	f.Add("-\xff")
	root := (&app{}).root()
	f.Fuzz(func(t *testing.T, line string) {
		args := joinResume(strings.Split(line, "\n"))
		ordered := commandFirst(root, slices.Clone(args))
		nearCommand(root, args)
		at := slices.Index(args, "--")
		if !slices.Equal(slices.Sorted(slices.Values(ordered)), slices.Sorted(slices.Values(args))) || at == 0 && !slices.Equal(ordered, args) {
			t.Fatalf("%q became %q", args, ordered)
		}
	})
}

func FuzzSlashArguments(f *testing.F) {
	f.Add(`a "b c" 'd' it's`, "it's")
	f.Add(`"a" <(b) ~root @(c) {d,e}`, "two words")
	f.Fuzz(func(t *testing.T, line, word string) {
		if words := splitWords(line); len(strings.Join(words, "")) > len(line) {
			t.Fatalf("something was expanded: %q", words)
		}
		if word != "" && !strings.ContainsFunc(word, func(r rune) bool { return r < ' ' || r > '~' || r == '\'' }) {
			if words := splitWords("a '" + word + "'"); !slices.Equal(words, []string{"a", word}) {
				t.Fatalf("'%s' gave %q", word, words)
			}
		}
	})
}
