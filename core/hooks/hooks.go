// Package hooks runs the shell commands of hooks.json around turns and tool calls.
package hooks

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/z0g-dev/z0g/core/builtin"
	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/internal/textfile"
	"github.com/z0g-dev/z0g/pluginapi"
)

// mostVariable keeps a variable under the system's limit on one string. Standard input has it all.
const mostVariable = 100 << 10

// Hooks are the commands of one or more files.
type Hooks struct {
	PreRun, PostRun, PreTool, PostTool []Command
}

// Command is one hook.
type Command struct {
	Command string `json:"command"`
	// Tools are globs of tool names. None means all.
	Tools []string `json:"tools"`

	// below is the way from the folder that it runs in down to the working folder.
	below string
}

// Add takes in a file's text. A file with a fault adds nothing. Its commands run in
// the folder from which below leads to the working folder, where their own paths hold.
func (h *Hooks) Add(path, text, below string) error {
	var file map[string]json.RawMessage
	if err := textfile.ParseJSON(path, text, &file); err != nil {
		return err
	}
	next := *h
	points := map[string]*[]Command{"preRun": &next.PreRun, "postRun": &next.PostRun, "preTool": &next.PreTool, "postTool": &next.PostTool}
	for name, value := range file {
		if name == "version" || name == "$schema" {
			continue
		}
		line := 1 + strings.Count(text[:max(strings.Index(text, `"`+name+`"`), 0)], "\n")
		if points[name] == nil {
			return fmt.Errorf("%s:%d: %q is not one of preRun, postRun, preTool, postTool", path, line, name)
		}
		commands, err := parse(value)
		if err != nil {
			return fmt.Errorf("%s:%d: %s: %w", path, line, name, err)
		}
		for _, command := range commands {
			command.below = below
			*points[name] = append(*points[name], command)
		}
	}
	*h = next
	return nil
}

func parse(value json.RawMessage) ([]Command, error) {
	var entries []json.RawMessage
	if json.Unmarshal(value, &entries) != nil {
		entries = []json.RawMessage{value}
	}
	var commands []Command
	for _, entry := range entries {
		var command Command
		// With "tools" misspelt, a hook would run for every tool.
		object := json.NewDecoder(bytes.NewReader(entry))
		object.DisallowUnknownFields()
		if json.Unmarshal(entry, &command.Command) != nil && (object.Decode(&command) != nil || command.Command == "") {
			return nil, errors.New(`a hook is a command, or {"command": "…", "tools": ["edit_file"]}`)
		}
		for _, glob := range command.Tools {
			if _, err := path.Match(glob, ""); err != nil {
				return nil, fmt.Errorf("tools: %q is not a tool's name or a glob such as *_file", glob)
			}
		}
		if command.Command != "" {
			commands = append(commands, command)
		}
	}
	return commands, nil
}

// Input is what a hook is told: as JSON on standard input, and in part as variables. None of it is ever shell text.
type Input struct {
	Task   string            `json:"task"`
	Call   *pluginapi.Call   `json:"call,omitempty"`
	Result *pluginapi.Result `json:"result,omitempty"`
}

// Run runs the hook and returns its output. Any exit but 0 is an error.
func (c Command) Run(ctx context.Context, shell *builtin.Shell, input Input) (string, error) {
	stdin, err := json.Marshal(input)
	if err != nil {
		return "", err
	}
	var name string
	var args struct{ Path string }
	if input.Call != nil {
		name = input.Call.Name
		_ = json.Unmarshal(input.Call.Args, &args)
	}
	line := c.Command
	if c.below != "." {
		line = "cd -P " + strings.Repeat("../", 1+strings.Count(c.below, "/")) + " || exit\n" + line
		if args.Path != "" && !filepath.IsAbs(args.Path) {
			args.Path = filepath.Join(c.below, args.Path)
		}
	}
	var env []string
	for variable, value := range map[string]string{"TASK": input.Task, "TOOL": name, "FILE": args.Path} {
		env = append(env, variable+"="+strings.ReplaceAll(safetext.Clip(value, mostVariable), "\x00", ""))
	}
	result, err := shell.Run(ctx, builtin.Command{Line: line, Env: env, Stdin: stdin})
	switch {
	case err != nil:
	case result.TimedOut:
		err = errors.New("it ran out of time (commandTimeout)")
	case result.ExitCode != 0:
		err = exitError(result.ExitCode)
	}
	return strings.TrimSpace(result.Output), err
}

type exitError int

func (e exitError) Error() string { return fmt.Sprintf("exit code %d", int(e)) }

// Name identifies the hook in a message.
func (c Command) Name() string { return "`" + safetext.Short(c.Command, 60) + "`" }

// ForTools gives the tool hooks in the form that the pipeline takes from plugins too.
func (h Hooks) ForTools(shell *builtin.Shell, task string) []tool.Hook {
	var all []tool.Hook
	for _, c := range h.PreTool {
		all = append(all, tool.Hook{Name: c.Name(), Tools: c.Tools, Before: func(ctx context.Context, call *tool.Call) (pluginapi.Verdict, error) {
			output, err := c.Run(ctx, shell, Input{Task: task, Call: &call.Call})
			if _, refused := errors.AsType[exitError](err); refused {
				return pluginapi.Verdict{Veto: cmp.Or(output, err.Error())}, nil
			}
			return pluginapi.Verdict{}, err
		}})
	}
	for _, c := range h.PostTool {
		all = append(all, tool.Hook{Name: c.Name(), Tools: c.Tools, After: func(ctx context.Context, call *tool.Call, result pluginapi.Result) (string, error) {
			output, err := c.Run(ctx, shell, Input{Task: task, Call: &call.Call, Result: &result})
			if _, complained := errors.AsType[exitError](err); complained {
				return output + "\n(" + err.Error() + ")", nil
			}
			return output, err
		}})
	}
	return all
}
