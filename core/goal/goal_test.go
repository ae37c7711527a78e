package goal

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestDetect(t *testing.T) {
	for _, c := range []struct{ file, content, want string }{
		{"go.mod", "", "go test ./..."},
		{"package.json", "\ufeff" + `{"scripts": {"test": "vitest"}}`, "npm test"},
		{"package.json", `{"scripts": {"test": "echo \"Error: no test specified\" && exit 1"}}`, ""},
		{"Cargo.toml", "", "cargo test"},
		{"foundry.toml", "", "forge test"},
		{"pyproject.toml", "", "python3 -m pytest"},
		{"Makefile", "all:\r\ntest: all\r\n", "make test"},
		{"Makefile", "latest:\n", ""},
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, c.file), []byte(c.content), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := Detect(dir); got != c.want {
			t.Errorf("%s %q gives %q, want %q", c.file, c.content, got, c.want)
		}
	}
}

func TestIsCheck(t *testing.T) {
	for file, want := range map[string]bool{"a/b_test.go": true, "src/x.spec.ts": true, "tests/data.json": true, "check.sh": true, "contest/main.go": false, "out.txt": false} {
		if got := IsCheck(file, "./check.sh out.txt"); got != want {
			t.Errorf("%s: got %v", file, got)
		}
	}
}

func TestAMakefilesTestTargetIsFound(t *testing.T) {
	for text, want := range map[string]string{"check test: all\n": "make test", "a:\r\ntest :\r\n": "make test", "test:=1\nunit-test:\n": ""} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "makefile"), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		if got := Detect(dir); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func FuzzExcerpt(f *testing.F) {
	f.Add(strings.Repeat("FAIL \xff日本\r\n", 50)+"end", uint8(7))
	f.Fuzz(func(t *testing.T, output string, cut uint8) {
		whole, parted := &Excerpt{Clean: strings.Clone}, &Excerpt{Clean: strings.Clone}
		_, _ = whole.Write([]byte(output))
		for piece := range slices.Chunk([]byte(output), int(cut)+1) {
			_, _ = parted.Write(piece)
		}
		if got := whole.String(); got != parted.String() || len(got) > mostExcerpt || !utf8.ValidString(got) {
			t.Fatalf("%q whole, and %q in pieces", got, parted.String())
		}
	})
}
