package prompt

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func FuzzCommandFile(f *testing.F) {
	f.Add([]byte("\ufeff---\r\ndescription: d\r\n---\r\nReview $ARGUMENTS, {{args}}."), "$ARGUMENTS {{args}} $1")
	f.Add([]byte("\xff\xfea\x00"), "b")
	state := f.TempDir()
	if err := os.Mkdir(filepath.Join(state, "commands"), 0o700); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, content []byte, arguments string) {
		if err := os.WriteFile(filepath.Join(state, "commands", "My Own.md"), content, 0o600); err != nil {
			t.Fatal(err)
		}
		warning := ""
		commands := Files{State: state, Project: state, WorkDir: state, Warn: func(text string) { warning = text }}.Commands()
		if len(commands) == 0 {
			if !strings.Contains(warning, "My Own.md") {
				t.Fatalf("the file was skipped with the warning %q", warning)
			}
			return
		}
		c, arguments := commands[0], strings.TrimSpace(arguments)
		places := strings.Count(c.Template, "$ARGUMENTS") + strings.Count(c.Template, "{{args}}")
		// The arguments come through whole, and are not expanded in turn.
		expanded := c.Expand(arguments)
		if c.Name != "my-own" || strings.Contains(c.Description, "\n") || !strings.Contains(expanded, arguments) || len(expanded) > len(c.Template)+2+max(places, 1)*len(arguments) {
			t.Fatalf("%+v gave %q", c, expanded)
		}
	})
}
