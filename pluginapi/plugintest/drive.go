package plugintest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/z0g-dev/z0g/internal/pluginflags"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Tool calls a tool as z0g does for the model: it validates the arguments, has
// Allow judge the preview or else the effect, and runs it. args is any value
// that encodes to a JSON object.
func (h *Host) Tool(name string, args any) (string, error) {
	h.t.Helper()
	i := slices.IndexFunc(h.plugin.Tools, func(t pluginapi.Tool) bool { return t.Name == name })
	if i < 0 {
		h.t.Fatalf("the plugin has no tool %q", name)
	}
	tool, ctx, host := h.plugin.Tools[i], h.t.Context(), modelHost{h}
	encoded, err := json.Marshal(args)
	if err != nil {
		return "", err
	}
	if err := validate(tool.Schema, encoded); err != nil {
		return "", err
	}
	var actions []pluginapi.Action
	if tool.Preview != nil {
		if actions, err = tool.Preview(ctx, host, encoded); err != nil {
			return "", err
		}
	}
	if len(actions) == 0 {
		actions = []pluginapi.Action{{Tool: name, Effect: tool.Effect}}
	}
	for _, action := range actions {
		if err := h.Approve(ctx, action); err != nil {
			return "", err
		}
	}
	return tool.Run(ctx, host, encoded)
}

type modelHost struct{ *Host }

func (h modelHost) Info() pluginapi.Info {
	info := h.Run
	info.ByModel = true
	return info
}

func validate(rawSchema, args json.RawMessage) error {
	if len(rawSchema) == 0 {
		return nil
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal(rawSchema, &schema); err != nil {
		return err
	}
	// z0g takes a schema of any draft.
	schema.Schema = ""
	resolved, err := schema.Resolve(nil)
	if err != nil {
		return err
	}
	var value any
	if err := json.Unmarshal(args, &value); err != nil {
		return err
	}
	return resolved.Validate(value)
}

// Command runs a command line, such as "proof", "verify", "--min-level", "2".
func (h *Host) Command(words ...string) error {
	h.t.Helper()
	depth := 0
	for depth < len(words) && h.plugin.Command(words[:depth+1]...).Name != "" {
		depth++
	}
	command := h.plugin.Command(words[:depth]...)
	if command.Run == nil {
		return pluginapi.UsageError(fmt.Sprintf("%q is not a command", strings.Join(words, " ")))
	}
	invocation, err := pluginflags.Parse(command.Flags, words[depth:])
	if err != nil {
		return err
	}
	return command.Run(h.t.Context(), h, invocation)
}

// Append adds events to the open chat, and passes the watched ones to the
// plugin's Watch hook. An error from the hook fails the test.
func (h *Host) Append(events ...pluginapi.Event) {
	for _, event := range events {
		h.mu.Lock()
		chat := h.Chats[h.Run.ChatID]
		chat.Events = append(chat.Events, event)
		h.Chats[h.Run.ChatID] = chat
		h.mu.Unlock()
		if hooks := h.plugin.Hooks; hooks.Watch != nil && h.plugin.Manifest().Watches(event) {
			if err := hooks.Watch(h.t.Context(), h, event); err != nil {
				h.t.Errorf("watching a %s event: %v", event.Kind, err)
			}
		}
	}
}

// Put writes a file in the project and returns its path.
func (h *Host) Put(name, content string) string {
	h.t.Helper()
	path := filepath.Join(h.Run.WorkDir, name)
	if err := write(path, []byte(content)); err != nil {
		h.t.Fatal(err)
	}
	return path
}

// Get reads a file in the project.
func (h *Host) Get(name string) string {
	h.t.Helper()
	content, err := os.ReadFile(filepath.Join(h.Run.WorkDir, name))
	if err != nil {
		h.t.Fatal(err)
	}
	return string(content)
}

// Printed returns all that the plugin has printed.
func (h *Host) Printed() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.printed.String()
}

// ProgressLines returns the progress that the plugin has shown.
func (h *Host) ProgressLines() []string { return snapshot(h, &h.progress) }

// Events returns what the plugin has emitted.
func (h *Host) Events() []pluginapi.Event { return snapshot(h, &h.events) }

// Actions returns every action that was judged, file access included.
func (h *Host) Actions() []pluginapi.Action { return snapshot(h, &h.actions) }

// Questions returns what the plugin has asked.
func (h *Host) Questions() []pluginapi.Question { return snapshot(h, &h.questions) }

func snapshot[T any](h *Host, list *[]T) []T {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(*list)
}
