// Package z0gcode reads the chats and share bundles that z0gcode wrote. It takes
// from them no system prompt, no mode and no path outside the project.
package z0gcode

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/pluginapi"
)

// Harness is the Origin.Harness of all that z0gcode did.
const Harness = "z0gcode"

type session struct {
	ID       string    `json:"id"`
	Title    string    `json:"title"`
	Created  time.Time `json:"created"`
	Updated  time.Time `json:"updated"`
	Messages []message `json:"messages"`
}

type message struct {
	Role       string `json:"role"`
	Content    string `json:"content"`
	ToolCallID string `json:"tool_call_id"`
	ToolCalls  []struct {
		ID       string `json:"id"`
		Function struct {
			Name      string `json:"name"`
			Arguments string `json:"arguments"`
		} `json:"function"`
	} `json:"tool_calls"`
}

type provenance struct {
	Entries []entry `json:"entries"`
}

type entry struct {
	Path       string `json:"path"`
	Before     string `json:"sha256_before"`
	After      string `json:"sha256_after"`
	Model      string `json:"model"`
	ResponseID string `json:"response_id"`
	Trace      struct {
		Provider  string `json:"provider"`
		RequestID string `json:"request_id"`
	} `json:"tee_trace"`
}

func (e entry) origin() pluginapi.Origin {
	return pluginapi.Origin{Harness: Harness, Model: e.Model, ResponseID: e.ResponseID, Provider: e.Trace.Provider, RequestID: e.Trace.RequestID}
}

// FromBundle reads a decrypted share bundle.
func FromBundle(data []byte) (pluginapi.Chat, error) {
	var bundle struct {
		Session    *session   `json:"session"`
		Provenance provenance `json:"provenance"`
	}
	if err := json.Unmarshal(data, &bundle); err != nil {
		return pluginapi.Chat{}, fmt.Errorf("reading z0gcode's bundle: %w", err)
	}
	if bundle.Session == nil {
		return pluginapi.Chat{}, errors.New("z0gcode's bundle holds no chat")
	}
	turns := bundle.Session.turns()
	if len(turns) > 0 {
		last := &turns[len(turns)-1]
		for _, e := range bundle.Provenance.Entries {
			if name, ok := inside(e.Path); ok {
				*last = append(*last, pluginapi.Event{Kind: pluginapi.KindFileChange, Change: &pluginapi.Change{
					Path: name, Before: &pluginapi.FileState{SHA256: e.Before}, After: &pluginapi.FileState{SHA256: e.After},
					Lost: "a shared chat holds no file contents", Origin: e.origin(),
				}})
			}
		}
	}
	return bundle.Session.chat(turns), nil
}

// turns groups the messages as events, each group opening with its prompt.
func (s *session) turns() [][]pluginapi.Event {
	var turns [][]pluginapi.Event
	add := func(event pluginapi.Event) {
		if event.Kind == pluginapi.KindTurn || len(turns) == 0 {
			turns = append(turns, nil)
			if event.Kind != pluginapi.KindTurn {
				turns[0] = append(turns[0], pluginapi.Event{Kind: pluginapi.KindTurn, Text: s.Title})
			}
		}
		turns[len(turns)-1] = append(turns[len(turns)-1], event)
	}
	names := map[string]string{}
	for _, m := range s.Messages {
		switch m.Role {
		case "user":
			add(pluginapi.Event{Kind: pluginapi.KindTurn, Text: m.Content})
		case "tool":
			add(pluginapi.Event{Kind: pluginapi.KindToolResult, Result: &pluginapi.Result{CallID: m.ToolCallID, Name: names[m.ToolCallID], Text: m.Content}})
		case "assistant":
			if m.Content != "" {
				add(pluginapi.Event{Kind: pluginapi.KindText, Text: m.Content})
			}
			for _, call := range m.ToolCalls {
				args := bytes.TrimSpace([]byte(call.Function.Arguments))
				if !json.Valid(args) || args[0] != '{' {
					args = []byte("{}")
				}
				names[call.ID] = call.Function.Name
				add(pluginapi.Event{Kind: pluginapi.KindToolCall, Call: &pluginapi.Call{ID: call.ID, Name: call.Function.Name, Args: args}})
			}
		}
	}
	return turns
}

func (s *session) chat(turns [][]pluginapi.Event) pluginapi.Chat {
	chat := pluginapi.Chat{ID: s.ID, Title: s.Title, Created: storable(s.Created)}
	for i, turn := range turns {
		for _, event := range append(turn, pluginapi.Event{Kind: pluginapi.KindEnd, End: &pluginapi.End{Status: pluginapi.StatusDone}}) {
			event.Turn = i + 1
			event.Time = storable(cmp.Or(event.Time, s.Created))
			chat.Events = append(chat.Events, event)
		}
	}
	return chat
}

// storable drops a time that JSON reads but cannot write, such as one with an offset of 24 hours.
func storable(t time.Time) time.Time {
	if _, err := t.MarshalJSON(); err != nil {
		return time.Time{}
	}
	return t
}

// inside cleans a relative path, and refuses one that leaves the project or
// names a folder whose files run programs.
func inside(name string) (string, bool) {
	name = path.Clean(name)
	reserved := slices.ContainsFunc(strings.Split(strings.ToLower(name), "/"), func(part string) bool {
		return part == "" || part == "." || part == ".." || part == ".git" || part == ".z0g"
	})
	return name, !reserved
}
