package redact

import (
	"strings"
	"testing"
)

func TestKnownValuesGoInEverySpelling(t *testing.T) {
	var r Redactor
	key := strings.Repeat("aB", 32)
	r.Add("0x"+key, "short", "")
	got := r.Text("0x" + key + " " + strings.ToLower(key) + " short")
	if want := "[redacted] [redacted] short"; got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func TestScan(t *testing.T) {
	hex := strings.Repeat("1f", 32)
	for text, want := range map[string]string{
		"key sk-" + hex + ".":                         "key [redacted].",
		"PRIVATE_KEY=0x" + hex:                        "PRIVATE_KEY=[redacted]",
		"postgres://app:hunter22@db/x":                "postgres://app:[redacted]@db/x",
		`{"apiKey": "abcdefghijklmnop"}`:              `{"apiKey": "[redacted]"}`,
		"a\n-----BEGIN RSA PRIVATE KEY-----\nMII cut": "a\n[redacted]",
		"root 0x" + hex:                               "root 0x" + hex,
		"token := lexer.NextToken()":                  "token := lexer.NextToken()",
	} {
		got, kinds := Scan(text)
		if got != want || (len(kinds) > 0) != (text != want) {
			t.Errorf("Scan(%q) = %q, %v; want %q", text, got, kinds, want)
		}
	}
}
