package acp

import (
	"cmp"
	"encoding/json"
	"strings"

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

	// folder is where a command runs, which opencode leaves out of its request for permission.
	folder string
	// approval is the file that lets the command through the gate.
	approval string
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
		var in struct{ Workdir, Cwd string }
		harness.Decode(patch.RawInput, &in)
		c.folder = cmp.Or(in.Workdir, in.Cwd, c.folder)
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

// command is the line that an execute call runs, or "".
func (c *toolCall) command() string {
	var in struct{ Command json.RawMessage }
	harness.Decode(c.RawInput, &in)
	return commandLine(in.Command)
}

// streaming reports whether the call was announced before its arguments had come.
func (c *toolCall) streaming() bool {
	return cmp.Or(c.Status, "pending") == "pending" && (len(c.RawInput) <= len("{}") || c.Kind == "execute" && c.command() == "")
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
