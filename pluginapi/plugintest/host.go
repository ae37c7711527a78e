// Package plugintest runs a plugin's functions in process, against a host that a
// test sets up and inspects.
//
//	host := plugintest.New(t, myPlugin())
//	host.Put("notes.txt", "one two")
//	text, err := host.Tool("count_words", map[string]any{"path": "notes.txt"})
package plugintest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/z0g-dev/z0g/internal/wire"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Host is a [pluginapi.Host] over a temporary project. Set its fields before the first call.
type Host struct {
	// Run is what Info returns.
	Run pluginapi.Info
	// Settings stands for plugins.<name>, as any value that encodes to a JSON object.
	Settings any
	// Vars is the user's environment. The plugin sees only the names that it declares.
	Vars map[string]string
	// Answer answers questions. Without it, they fail with [pluginapi.ErrNoAnswer].
	Answer func(pluginapi.Question) (pluginapi.Answer, error)
	// Allow stands for the policy and the user. Without it, every action is allowed.
	Allow func(pluginapi.Action) bool
	// Chats holds the stored chats by id. The open one is Run.ChatID.
	Chats map[string]pluginapi.Chat
	// SandboxWords is what Sandbox returns.
	SandboxWords []string

	t      testing.TB
	plugin pluginapi.Plugin

	mu        sync.Mutex
	printed   strings.Builder
	progress  []string
	events    []pluginapi.Event
	actions   []pluginapi.Action
	questions []pluginapi.Question
}

var _ pluginapi.Host = (*Host)(nil)

// New returns a host for the plugin, in ask mode, with an empty project and an empty open chat.
func New(t testing.TB, plugin pluginapi.Plugin) *Host {
	t.Helper()
	project, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	data := t.TempDir()
	return &Host{
		t: t, plugin: plugin,
		Run: pluginapi.Info{
			Project: project, WorkDir: project, ChatID: "chat-1", Mode: "ask", Version: "test",
			DataDir: filepath.Join(data, "user"), ProjectDataDir: filepath.Join(data, "project"),
		},
		Vars:  map[string]string{},
		Chats: map[string]pluginapi.Chat{"chat-1": {ID: "chat-1", Created: time.Now()}},
	}
}

// Info returns Run.
func (h *Host) Info() pluginapi.Info { return h.Run }

// Config decodes Settings into target.
func (h *Host) Config(target any) error {
	section, err := json.Marshal(h.Settings)
	return cmp.Or(err, wire.DecodeConfig(h.plugin.Name, section, target))
}

// Env returns a declared name's value in Vars. Like z0g, it also honours the env_passthrough setting.
func (h *Host) Env(name string) string {
	var settings struct {
		Passed []string `json:"env_passthrough"`
	}
	_ = recode(h.Settings, &settings)
	if !pluginapi.Declares(slices.Concat(h.plugin.Secrets, h.plugin.Variables, settings.Passed), name) {
		return ""
	}
	return h.Vars[name]
}

// Logger discards what it is given.
func (h *Host) Logger() hclog.Logger { return hclog.NewNullLogger() }

// Print adds to [Host.Printed]. Like z0g, it ends the text with a newline.
func (h *Host) Print(text string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.printed.WriteString(strings.TrimSuffix(text, "\n") + "\n")
}

// Progress adds to [Host.ProgressLines].
func (h *Host) Progress(text string) { add(h, &h.progress, text) }

// Emit adds to [Host.Events].
func (h *Host) Emit(event pluginapi.Event) { add(h, &h.events, event) }

// Ask adds to [Host.Questions] and calls Answer.
func (h *Host) Ask(_ context.Context, question pluginapi.Question) (pluginapi.Answer, error) {
	add(h, &h.questions, question)
	if h.Answer == nil {
		return pluginapi.Answer{}, pluginapi.ErrNoAnswer
	}
	return h.Answer(question)
}

// Approve adds to [Host.Actions] and calls Allow.
func (h *Host) Approve(_ context.Context, action pluginapi.Action) error {
	add(h, &h.actions, action)
	if h.Allow != nil && !h.Allow(action) {
		return fmt.Errorf("%w: %s %s", pluginapi.ErrDenied, action.Effect, action.Target)
	}
	return nil
}

// Locate resolves path from the working folder and has Allow judge it. Files named .env* are secret.
func (h *Host) Locate(ctx context.Context, path string, effect pluginapi.Effect) (pluginapi.File, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(h.Run.WorkDir, path)
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	file := pluginapi.File{Path: path, Secret: strings.HasPrefix(filepath.Base(path), ".env")}
	return file, h.Approve(ctx, pluginapi.Action{Effect: effect, Target: path})
}

// ReadFile reads a file that Allow lets it read.
func (h *Host) ReadFile(ctx context.Context, path string) ([]byte, error) {
	file, err := h.Locate(ctx, path, pluginapi.Reads)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(file.Path)
}

// WriteFile writes a file that Allow lets it edit.
func (h *Host) WriteFile(ctx context.Context, path string, data []byte) error {
	file, err := h.Locate(ctx, path, pluginapi.Edits)
	if err != nil {
		return err
	}
	return write(file.Path, data)
}

func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}

// Chat returns one of Chats.
func (h *Host) Chat(_ context.Context, id string) (pluginapi.Chat, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if id == "" {
		id = h.Run.ChatID
	}
	var chat pluginapi.Chat
	if _, ok := h.Chats[id]; !ok {
		return chat, fmt.Errorf("no chat %q: %w", id, fs.ErrNotExist)
	}
	err := recode(h.Chats[id], &chat)
	return chat, err
}

// ImportChat adds to Chats.
func (h *Host) ImportChat(_ context.Context, chat pluginapi.Chat) (string, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	chat.ID = fmt.Sprintf("imported-%d", len(h.Chats))
	h.Chats[chat.ID] = chat
	return chat.ID, nil
}

// Record adds a record event to the open chat.
func (h *Host) Record(_ context.Context, name string, data any) error {
	encoded, err := json.Marshal(data)
	if err != nil {
		return err
	}
	h.Append(pluginapi.Event{Kind: pluginapi.KindRecord, Time: time.Now(), Record: &pluginapi.Record{Owner: h.plugin.Name, Name: name, Data: encoded}})
	return nil
}

// Records reads the open chat's record events.
func (h *Host) Records(ctx context.Context, name string) ([]pluginapi.Record, error) {
	chat, err := h.Chat(ctx, "")
	var records []pluginapi.Record
	for _, event := range chat.Events {
		if r := event.Record; r != nil && r.Owner == h.plugin.Name && r.Name == name {
			records = append(records, *r)
		}
	}
	return records, err
}

// Sandbox returns SandboxWords.
func (h *Host) Sandbox(context.Context, []string, []string) ([]string, error) {
	return h.SandboxWords, nil
}

func add[T any](h *Host, list *[]T, item T) {
	h.mu.Lock()
	defer h.mu.Unlock()
	*list = append(*list, item)
}

// recode copies a value through JSON, as the wire does.
func recode(value, target any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, target)
}
