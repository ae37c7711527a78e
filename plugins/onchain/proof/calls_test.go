package proof

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
)

func TestUnpatchTakesAnyDiffBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a\n", "b\n", "c\r\n", "\n", "-- d\n", "@@ +1,0 \n", "\\ e\n", "f"}
	for range 2000 {
		var before, after strings.Builder
		for range random.IntN(30) {
			piece, fate := pieces[random.IntN(len(pieces))], random.IntN(12)
			if fate != 0 {
				before.WriteString(piece)
			}
			if fate != 1 {
				after.WriteString(piece)
			}
		}
		diff := udiff.Unified("a", "b", before.String(), after.String())
		if got := unpatch(append([]byte{}, after.String()...), diff); diff != "" && string(got) != before.String() {
			t.Fatalf("got %q, want %q, from %q by\n%s", got, before.String(), after.String(), diff)
		}
	}
}

func FuzzUnpatch(f *testing.F) {
	f.Add("a\nb", "a\nc\n", "@@ -1 +9999999999,0 @@\n-x\n\\ y\n")
	f.Fuzz(func(t *testing.T, before, after, junk string) {
		unpatch([]byte(after), junk)
		if !utf8.ValidString(before + "\n" + after) {
			return
		}
		diff := udiff.Unified("a", "b", before, after)
		if got := unpatch(append([]byte{}, after...), diff); diff != "" && string(got) != before {
			t.Fatalf("got %q, want %q, by\n%s", got, before, diff)
		}
	})
}
