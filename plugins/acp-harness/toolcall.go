package acp

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"mvdan.cc/sh/v3/syntax"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/internal/harness"
)

// toolCall is what an agent has said of one call so far.
type toolCall struct {
	ToolCallID, Name, Title, Kind, Status string
	RawInput, RawOutput                   json.RawMessage
	Locations                             []struct{ Path string }
	Content                               []struct {
		Type, Path, OldText, NewText string
		Content                      struct{ Text string }
	}

	shown    string
	finished bool
}

func (c *toolCall) apply(patch toolCall) {
	// Agents that send no name start with it as the title, and later describe the call there.
	if c.Name = cmp.Or(patch.Name, c.Name); c.Name == "" && !strings.ContainsAny(patch.Title, " /.") {
		c.Name = patch.Title
	}
	c.Title, c.Kind, c.Status = cmp.Or(patch.Title, c.Title), cmp.Or(patch.Kind, c.Kind), cmp.Or(patch.Status, c.Status)
	if len(patch.RawInput) > len("null") {
		c.RawInput = patch.RawInput
	}
	if patch.RawOutput != nil {
		c.RawOutput = patch.RawOutput
	}
	if len(patch.Locations) > 0 {
		c.Locations = patch.Locations
	}
	if patch.Content != nil {
		c.Content = patch.Content
	}
}

func (c *toolCall) name() string { return cmp.Or(c.Name, c.Kind, "tool") }

func (c *toolCall) args() json.RawMessage {
	if c.RawInput != nil {
		return c.RawInput
	}
	args, _ := json.Marshal(harness.Object{"description": c.Title})
	return args
}

func (c *toolCall) text() string {
	var parts []string
	for _, item := range c.Content {
		if item.Content.Text != "" {
			parts = append(parts, item.Content.Text)
		}
	}
	if parts == nil && len(c.RawOutput) > len("null") {
		text := string(c.RawOutput)
		_ = json.Unmarshal(c.RawOutput, &text)
		return text
	}
	return strings.Join(parts, "\n")
}

// exitedBadly finds the exit code of a command, which agents report as completed whatever it is.
func (c *toolCall) exitedBadly() bool {
	var output struct {
		ExitCode int `json:"exit_code"`
		Metadata struct{ Exit int }
	}
	return harness.Decode(c.RawOutput, &output) && (output.ExitCode != 0 || output.Metadata.Exit != 0)
}

// actions says what the call would do. Where that is unclear, it could do anything.
func (c *toolCall) actions() []pluginapi.Action {
	var in struct {
		Command             json.RawMessage
		URL, Path, FilePath string
		SnakePath           string `json:"file_path"`
	}
	harness.Decode(c.RawInput, &in)
	paths, diff := []string{in.Path, in.FilePath, in.SnakePath}, ""
	for _, location := range c.Locations {
		paths = append(paths, location.Path)
	}
	for _, item := range c.Content {
		if paths = append(paths, item.Path); item.Type == "diff" {
			diff += udiff.Unified(item.Path, item.Path, item.OldText, item.NewText)
		}
	}
	slices.Sort(paths)
	paths = slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return path == "" })
	each := func(effect pluginapi.Effect) (actions []pluginapi.Action) {
		for _, path := range paths {
			actions = append(actions, pluginapi.Action{Tool: c.name(), Effect: effect, Target: path, Detail: diff})
		}
		return actions
	}

	action := pluginapi.Action{Tool: c.name(), Detail: strings.TrimSpace(c.Title + "\n" + string(c.RawInput))}
	switch command := commandLine(in.Command); {
	case c.Kind == "execute" && command != "":
		action.Effect, action.Target, action.Detail = pluginapi.Runs, command, ""
	case (c.Kind == "edit" || c.Kind == "delete" || c.Kind == "move") && len(paths) > 0:
		return each(pluginapi.Edits)
	case (c.Kind == "read" || c.Kind == "search") && len(paths) > 0:
		return each(pluginapi.Reads)
	case c.Kind == "search" && !strings.Contains(strings.ToLower(c.name()), "web"):
		action.Effect = pluginapi.Reads
	case c.Kind == "fetch" || c.Kind == "search":
		action.Effect, action.Target = pluginapi.Web, in.URL
	case c.Kind == "think":
		action.Effect = pluginapi.Harmless
	}
	return []pluginapi.Action{action}
}

// commandLine reads a command given as a line, or as a program and its arguments.
func commandLine(raw json.RawMessage) (line string) {
	var words []string
	if json.Unmarshal(raw, &line) == nil || json.Unmarshal(raw, &words) != nil {
		return line
	}
	for i, word := range words {
		var err error
		if words[i], err = syntax.Quote(word, syntax.LangBash); err != nil {
			return ""
		}
	}
	return strings.Join(words, " ")
}
