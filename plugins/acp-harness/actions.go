package acp

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"mvdan.cc/sh/v3/syntax"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/internal/harness"
)

// actions says what the call would do. Where that is unclear, it could do anything.
func (c *toolCall) actions(workDir string) []pluginapi.Action {
	var in struct {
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
	switch command := c.command(); {
	case c.Kind == "execute" && command != "":
		if c.folder != "" && c.folder != workDir {
			command = shellLine("cd", c.folder) + " && " + command
		}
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
	return shellLine(words...)
}

// shellLine quotes words, and is empty if no shell could take them.
func shellLine(words ...string) string {
	for i, word := range words {
		var err error
		if words[i], err = syntax.Quote(word, syntax.LangBash); err != nil {
			return ""
		}
	}
	return strings.Join(words, " ")
}
