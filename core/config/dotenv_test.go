package config

import (
	"strings"
	"testing"
)

func TestValuesMeanWhatTheySay(t *testing.T) {
	for line, want := range map[string]string{`A=a$B`: "a$B", `A="${B}"`: "${B}", `A='$B' # c`: "$B", "A=a#b": "a#b", "A= # none": "", "export\tA=a=b": "a=b"} {
		if name, got, err := parseLine(line); name != "A" || got != want || err != nil {
			t.Errorf("%s gave %s, %q, %v", line, name, got, err)
		}
	}
}

func FuzzDotenvLine(f *testing.F) {
	f.Add(`export A="a\"b" # c`)
	f.Fuzz(func(t *testing.T, line string) {
		if _, value, err := parseLine("A=" + line + "sk-private"); err != nil && (value != "" || strings.Contains(err.Error(), "sk-private")) {
			t.Fatalf("the error quotes the key: %v", err)
		}
	})
}
