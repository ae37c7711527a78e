package redact

import (
	"strings"
	"testing"
)

func TestKnownValuesGoInEverySpelling(t *testing.T) {
	var r Redactor
	key := strings.Repeat("aB", 32)
	r.Add("0x"+key, "short", "postgres", "")
	got := r.Text("0x" + key + " " + strings.ToLower(key) + " short postgres")
	if want := "[redacted] [redacted] short postgres"; got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func TestScan(t *testing.T) {
	hex := strings.Repeat("1f", 32)
	for text, want := range map[string]string{
		"key sk-" + hex + ".":                                "key [redacted].",
		"PRIVATE_KEY=0x" + hex:                               "PRIVATE_KEY=[redacted]",
		"postgres://app:hunter22@db/x":                       "postgres://app:[redacted]@db/x",
		`{"apiKey": "abcdefghijklmnop"}`:                     `{"apiKey": "[redacted]"}`,
		"a\n-----BEGIN RSA PRIVATE KEY-----\nMII cut":        "a\n[redacted]",
		"root 0x" + hex:                                      "root 0x" + hex,
		`"İ\nsk-` + hex + ` task-` + hex:                     `"İ\n[redacted] task-` + hex,
		"Wallet is " + hex + ", Bearer " + hex:               "Wallet is [redacted], Bearer [redacted]",
		"t eyJabcdefghijk.abcdefghijk.abcdefghijk x":         "t [redacted] x",
		"mnemonic: " + strings.Repeat("word ", 11) + "word.": "mnemonic: [redacted].",
		"A_KEY=12345678 B_TOKEN='12345678'":                  "A_KEY=[redacted] B_TOKEN='[redacted]'",
		"token := lexer.NextToken()":                         "token := lexer.NextToken()",
	} {
		got, kinds := Scan(text)
		if got != want || (len(kinds) > 0) != (text != want) {
			t.Errorf("Scan(%q) = %q, %v; want %q", text, got, kinds, want)
		}
	}
}

func BenchmarkScan10MB(b *testing.B) {
	const page = "// See https://example.com/a for who may ask-for a private key: me@example.com.\n"
	filler := strings.Repeat("\tif err := run(ctx, args); err != nil {\n\t\treturn err\n\t}\n", 16)
	unit := page + filler + "token := lexer.NextToken()\n"
	text := strings.Repeat(unit, 10<<20/len(unit)) + "sk-" + strings.Repeat("a", 30)
	for b.Loop() {
		if _, kinds := Scan(text); len(kinds) != 1 {
			b.Fatal(kinds)
		}
	}
}

func FuzzAKeyIsHiddenWhateverIsRoundIt(f *testing.F) {
	f.Add("TOKEN='İ\\n-----BEGIN PRIVATE KEY-----\n", "://a:b@ bearer eyJ")
	f.Fuzz(func(t *testing.T, before, after string) {
		const body = "Zq81Zq81Zq81Zq81Zq81Zq81"
		if strings.Contains(before+after, "Zq81") {
			return
		}
		text := before + " ghp_" + body + body + " " + after
		var r Redactor
		r.Add(before + "\n" + body + "\n" + after)
		if scanned, _ := Scan(text); strings.Contains(scanned, body) || strings.Count(before, "n")+strings.Count(before, "\n") < 400 && strings.Contains(r.Text(text), body) {
			t.Fatalf("got %q and %q", scanned, r.Text(text))
		}
	})
}
