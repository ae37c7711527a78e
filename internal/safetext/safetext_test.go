package safetext

import (
	"strings"
	"testing"
	"unicode"
)

func FuzzTextStaysText(f *testing.F) {
	f.Add("a\x1b]0;title\x07\u009b\r\n\u202e````\xff"+strings.Repeat("é", 60), uint8(50))
	f.Fuzz(func(t *testing.T, text string, limit uint8) {
		if strings.ContainsFunc(Block(text), func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }) {
			t.Fatalf("Block gave %q", Block(text))
		}
		if short := Short(text, 1+int(limit)); strings.ContainsFunc(short, unicode.IsControl) || len([]rune(short)) > 1+int(limit) {
			t.Fatalf("Short gave %q", short)
		}
		if clipped := Clip(text, 48+int(limit)); len(clipped) > 48+int(limit) {
			t.Fatalf("Clip gave %d bytes", len(clipped))
		}
		if fence, _, _ := strings.Cut(Fenced("", text), "\n"); strings.Contains(text, fence) {
			t.Fatal("the text can close its fence")
		}
	})
}
