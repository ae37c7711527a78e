// Package goal knows how projects are checked, and what in a failed check matters.
package goal

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/internal/textfile"
)

// Detect returns the usual test command for the kind of project in dir, or "".
func Detect(dir string) string {
	has := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			_, err := os.Stat(filepath.Join(dir, name))
			return err == nil
		})
	}
	var manifest struct{ Scripts struct{ Test string } }
	_ = textfile.ReadJSON(filepath.Join(dir, "package.json"), &manifest)
	var makefile string
	for _, name := range []string{"GNUmakefile", "makefile", "Makefile"} {
		if makefile == "" {
			makefile, _ = textfile.Read(filepath.Join(dir, name))
		}
	}
	switch {
	case manifest.Scripts.Test != "" && !strings.Contains(manifest.Scripts.Test, "no test specified"):
		return "npm test"
	case has("go.mod"):
		return "go test ./..."
	case has("Cargo.toml"):
		return "cargo test"
	case has("foundry.toml"):
		return "forge test"
	case has("pytest.ini", "conftest.py", "pyproject.toml", "setup.py", "tox.ini"):
		return "python3 -m pytest"
	case regexp.MustCompile(`(?m)^(?:[\w.-]+ +)*test(?: +[\w.-]+)* *:(?:[^=]|$)`).MatchString(makefile):
		return "make test"
	}
	return ""
}

// IsCheck reports whether a file, by its slash path, is a test or a part of the command that runs them.
func IsCheck(file, command string) bool {
	name := strings.ToLower(path.Base(file))
	inFolder := func(folder string) bool { return strings.Contains("/"+file, "/"+folder+"/") }
	inName := func(part string) bool { return strings.Contains(name, part) }
	isScript := func(word string) bool {
		script := slices.Contains([]string{"", ".sh", ".py", ".js", ".mjs"}, path.Ext(name))
		return script && path.Clean(strings.Trim(word, `"';`)) == file
	}
	return slices.ContainsFunc([]string{"test", "tests", "__tests__", "spec", "testdata", "__snapshots__"}, inFolder) ||
		slices.ContainsFunc([]string{"_test.", ".test.", ".spec.", "_spec.", ".t.sol", "conftest.py"}, inName) ||
		strings.HasPrefix(name, "test_") || strings.HasPrefix(name, "test.") ||
		slices.ContainsFunc(strings.Fields(command), isScript) ||
		name == "makefile" && strings.HasPrefix(command, "make") || name == "package.json" && strings.HasPrefix(command, "npm")
}
