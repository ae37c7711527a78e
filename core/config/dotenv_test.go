package config

import (
	"maps"
	"strings"
	"testing"

	"github.com/joho/godotenv"
)

func TestValuesMeanWhatTheySay(t *testing.T) {
	for line, want := range map[string]string{`A=a$B`: "a$B", `A='C:\a\'`: `C:\a\`, `A="pa\ss"`: `pa\ss`, `A="\"a\""`: `"a"`, `A="a\\" # b`: `a\`, `A="a\nb\$"`: "a\nb$",
		`A="${B}"`: "${B}", `A='$B' # c`: "$B", "A=a#b": "a#b", "A= # none": "", "A=k # see #3": "k", "A=`a\n'b'`": "a\n'b'", "export\tA=a=b": "a=b"} {
		if name, got, err := parseAssignment(line); name != "A" || got != want || err != nil {
			t.Errorf("%s gave %s, %q, %v", line, name, got, err)
		}
	}
	for _, line := range []string{`A="a"b`, `A="a`, `A='a' B=b`} {
		if _, got, err := parseAssignment(line); err == nil {
			t.Errorf("%s gave %q", line, got)
		}
	}
}

// A project's .env is also read by its own programs.
func TestOrdinaryValuesReadAsInGodotenv(t *testing.T) {
	const text = "# note\nA=plain\nexport B = spaced out # note\nC='single # kept'\nD=\"two\nlines\\n3\"\nE=\nF=postgres://u:p@h/db?x=1#y\n"
	want, err := godotenv.Unmarshal(text)
	got := map[string]string{}
	for _, a := range assignments(text) {
		if a.name != "" {
			got[a.name] = a.value
		}
	}
	if err != nil || len(got) != 6 || !maps.Equal(got, want) {
		t.Errorf("read %q, and godotenv %q, %v", got, want, err)
	}
}

func FuzzDotenv(f *testing.F) {
	f.Add(`export A="a\"b" # c`)
	f.Add("'one\ntwo'\nB=-----BEGIN X-----\nbody\n-----END X-----\nC=")
	f.Fuzz(func(t *testing.T, text string) {
		var whole strings.Builder
		text = "A=" + text + "sk-private"
		for line, a := range assignments(text) {
			if whole.WriteString(a.text); line == 1 && a.err != nil && (a.value != "" || strings.Contains(a.err.Error(), "sk-private")) {
				t.Fatalf("the error quotes the key: %v", a.err)
			}
		}
		if whole.String() != text {
			t.Fatalf("saving would turn it into %q", whole.String())
		}
	})
}
