package harness

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	recordName   = "conversation"
	recordFormat = 1
	// maxHistory keeps a replay well inside a model's window.
	maxHistory = 100_000
)

// conversation is the vendor's side of a chat, as it is stored with the chat.
type conversation struct {
	Format  int    `json:"format"`
	Harness string `json:"harness"`
	ID      string `json:"id,omitempty"`
	// Primed is set once a turn has succeeded, to the hash of the instructions that it had.
	Primed string `json:"primed,omitempty"`
}

func (t *Turn) recall() error {
	if last := t.chat.stored; t.Task.Resumable && last.Harness == t.Name {
		t.conversation = last // reading the records takes as long as the chat is
		return nil
	}
	records, err := t.Host.Records(t.ctx, recordName)
	if err != nil || len(records) == 0 {
		return err
	}
	var last conversation
	if json.Unmarshal(records[len(records)-1].Data, &last) == nil && t.Task.Resumable && last.Format == recordFormat && last.Harness == t.Name {
		t.conversation = last
		return nil
	}
	// If this turn fails before it gets an id, the next must not find the stale one.
	return t.store(conversation{})
}

func (t *Turn) store(c conversation) error {
	c.Format, c.Harness = recordFormat, t.Name
	t.mu.Lock()
	same := t.conversation == c
	t.conversation, t.chat.stored = c, c
	t.mu.Unlock()
	if same {
		return nil
	}
	return t.Host.Record(context.WithoutCancel(t.ctx), recordName, c)
}

// Conversation returns the vendor's id to resume, or "".
func (t *Turn) Conversation() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.conversation.ID
}

// Remember stores the vendor's id with the chat.
func (t *Turn) Remember(id string) error {
	if id == t.Conversation() {
		return nil
	}
	return t.store(conversation{ID: id})
}

// Lost gives up an id that the vendor cannot resume. The stored one stays until there is another.
func (t *Turn) Lost(cause error) {
	t.Notice(pluginapi.LevelNote, fmt.Sprintf("%s could not resume its conversation (%v), so the chat's history is replayed.", t.Label, cause))
	t.mu.Lock()
	defer t.mu.Unlock()
	t.conversation = conversation{}
}

func (t *Turn) instructionsHash() string { return shortHash([]byte(t.Task.Instructions)) }

func shortHash(data []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(data)) }

func (t *Turn) prime() error {
	return t.store(conversation{ID: t.Conversation(), Primed: t.instructionsHash()})
}

// Prompt returns the text to send. Until a turn of this conversation has
// succeeded, the instructions and the chat's history come first.
func (t *Turn) Prompt() (string, error) {
	var parts []string
	if t.Task.Instructions != "" && t.conversation.Primed != t.instructionsHash() {
		parts = append(parts, "<instructions>\n"+t.Task.Instructions+"\n</instructions>")
	}
	if t.conversation.Primed == "" || t.conversation.ID == "" {
		chat, err := t.Host.Chat(t.ctx, "")
		if err != nil {
			return "", err
		}
		if history := history(chat.Events); history != "" {
			parts = append(parts, "This conversation began elsewhere. Files may have changed since, or been restored.\n<history>\n"+history+"\n</history>")
		}
	}
	prompt := t.Task.Prompt
	if strings.TrimSpace(prompt) == "" {
		prompt = "See the attached files."
	} else if len(parts) == 0 && strings.HasPrefix(strings.TrimSpace(prompt), "/") {
		// Agents take a leading slash as one of their own commands, such as /logout.
		parts = append(parts, "The user says:")
	}
	return strings.ReplaceAll(strings.Join(append(parts, prompt), "\n\n"), "\x00", "\uFFFD"), nil
}

// history writes out the turns before the present one, keeping the latest if they are too long.
func history(events []pluginapi.Event) string {
	var entries []string
	var answer strings.Builder
	complete := 0
	add := func(format string, args ...any) {
		if answer.Len() > 0 {
			entries = append(entries, "Assistant: "+answer.String())
			answer.Reset()
		}
		if format != "" {
			entries = append(entries, fmt.Sprintf(format, args...))
		}
	}
	for _, event := range events {
		switch kind := event.Kind; {
		case event.Agent != "":
		case kind == pluginapi.KindTurn:
			add("User: %s", event.Text)
			complete = len(entries) - 1
		case kind == pluginapi.KindInput:
			add("User: %s", event.Text)
		case kind == pluginapi.KindText:
			answer.WriteString(event.Text)
		case kind == pluginapi.KindRestart:
			answer.Reset()
		case kind == pluginapi.KindUsage:
			add("")
		case kind == pluginapi.KindToolCall && event.Call != nil:
			add("Tool call: %s %.500s", event.Call.Name, event.Call.Args)
		case kind == pluginapi.KindToolResult && event.Result != nil:
			add("Tool result: %.500s", event.Result.Text)
		}
	}
	text := strings.Join(entries[:complete], "\n\n")
	if len(text) > maxHistory {
		const opening = maxHistory / 10 // the first request often states the goal
		text = strings.ToValidUTF8(text[:opening]+"\n\n[…left out…]\n\n"+text[len(text)-maxHistory+opening:], "")
	}
	return text
}
