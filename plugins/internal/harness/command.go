package harness

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/shell"
)

// Command is a program and its first arguments. In settings it is a list, or one line.
type Command []string

// UnmarshalJSON accepts either form.
func (c *Command) UnmarshalJSON(data []byte) (err error) {
	var line string
	if json.Unmarshal(data, &line) != nil {
		return json.Unmarshal(data, (*[]string)(c))
	}
	*c, err = ParseCommand(line)
	return err
}

// ParseCommand splits a line as a shell would, unless the whole of it is a file's path.
func ParseCommand(line string) (Command, error) {
	if _, err := os.Stat(line); err == nil && filepath.IsAbs(line) {
		return Command{line}, nil
	}
	words, err := shell.Fields(line, nil)
	if err != nil {
		return nil, fmt.Errorf("the command %q: %w", line, err)
	}
	return words, nil
}

// Find returns the command with its program's full path. A script that cannot run by itself is given to Node.
func (c Command) Find() (Command, error) {
	program, err := exec.LookPath(Expand(c[0]))
	if _, absent := os.Stat(c[0]); err != nil && absent == nil && slices.Contains([]string{".js", ".cjs", ".mjs"}, filepath.Ext(c[0])) {
		return append(Command{"node"}, c...).Find()
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not installed, or not executable", c[0])
	}
	return append(Command{program}, c[1:]...), nil
}

// Expand replaces a leading ~ with the user's home.
func Expand(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(os.Getenv("HOME"), rest)
	}
	return path
}
