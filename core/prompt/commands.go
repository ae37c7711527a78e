package prompt

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Command is a prompt that the user keeps in a file and calls as /NAME.
type Command struct {
	Name, Description, Template string
}

// Commands finds the project's and the user's commands. The project's win.
func (f Files) Commands() []Command {
	var commands []Command
	for _, dir := range []string{f.ProjectFile("commands"), filepath.Join(f.State, "commands")} {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			name, isMarkdown := strings.CutSuffix(strings.ToLower(entry.Name()), ".md")
			name = strings.ReplaceAll(name, " ", "-")
			if !isMarkdown || strings.HasPrefix(name, ".") || slices.ContainsFunc(commands, func(c Command) bool { return c.Name == name }) {
				continue
			}
			path := filepath.Join(dir, entry.Name())
			text, ok := f.read(path, filepath.Dir(dir) != f.State)
			if !ok {
				continue
			}
			fields, body, err := splitFrontMatter(text)
			if err != nil {
				f.Warn(fmt.Sprintf("skipped %s:%v", f.Show(path), err))
				continue
			}
			commands = append(commands, Command{Name: name, Description: describe(fields, body), Template: body})
		}
	}
	return commands
}

// Expand puts the arguments where the template marks their place, or else after it.
func (c Command) Expand(arguments string) string {
	if !strings.Contains(c.Template, "$ARGUMENTS") && !strings.Contains(c.Template, "{{args}}") {
		return strings.TrimSpace(c.Template + "\n\n" + arguments)
	}
	return strings.NewReplacer("$ARGUMENTS", arguments, "{{args}}", arguments).Replace(c.Template)
}
