// Package bundle makes the copy of a chat that may leave the machine.
package bundle

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
)

// Bundle is a chat without its notices, questions, settings, images and secrets.
type Bundle struct {
	// Chat holds Evidence too, as its last event.
	Chat     pluginapi.Chat
	Evidence evidence.Set
	scrub    *scrubber
}

// Make copies what a reader needs. known are secret values to remove, beside all that looks like one.
func Make(chat pluginapi.Chat, set evidence.Set, known ...string) (*Bundle, error) {
	b := &Bundle{Chat: chat, scrub: newScrubber(known)}
	if b.Chat.Events = conversation(chat.Events); len(b.Chat.Events) == 0 {
		return nil, errors.New("the chat is empty, so there is nothing to share")
	}
	opening := b.Chat.Events[0].Text
	b.scrub.events(b.Chat.Events)
	// A title that was cut from the first prompt may end in part of a secret, which no pattern finds.
	if clean := b.Chat.Events[0].Text; clean != opening && strings.HasSuffix(chat.Title, "…") {
		chat.Title = safetext.Short(clean, utf8.RuneCountInString(chat.Title))
	}
	b.Chat.Title = b.scrub.text(chat.Title)
	set = set.For(b.Chat.Events)
	b.Evidence = set
	if len(set.Replies) == 0 {
		return b, nil
	}
	b.scrub.evidence(set)
	data, err := json.Marshal(set)
	last := b.Chat.Events[len(b.Chat.Events)-1]
	b.Chat.Events = append(b.Chat.Events, pluginapi.Event{
		Kind: pluginapi.KindRecord, Time: last.Time, Turn: last.Turn,
		Record: &pluginapi.Record{Owner: evidence.Owner, Name: evidence.RecordName, Data: data},
	})
	return b, err
}

// conversation keeps what was said and done. It joins streamed text, across whose pieces a secret could hide.
func conversation(events []pluginapi.Event) (kept []pluginapi.Event) {
	type stream struct {
		at   int
		text strings.Builder
	}
	open := map[string]*stream{}
	for _, event := range events {
		switch event.Kind {
		case pluginapi.KindText, pluginapi.KindReasoning:
			s := open[event.Agent]
			if s == nil || kept[s.at].Kind != event.Kind {
				s = &stream{at: len(kept)}
				open[event.Agent], kept = s, append(kept, event)
			}
			s.text.WriteString(event.Text)
			kept[s.at].Text = s.text.String()
		case pluginapi.KindTurn, pluginapi.KindInput, pluginapi.KindRestart, pluginapi.KindUsage, pluginapi.KindToolCall,
			pluginapi.KindFileChange, pluginapi.KindToolResult, pluginapi.KindPlan, pluginapi.KindEnd:
			delete(open, event.Agent)
			kept = append(kept, event)
		}
	}
	return kept
}

// Conversation returns the chat without its evidence.
func (b *Bundle) Conversation() *pluginapi.Chat {
	chat := b.Chat
	chat.Events = slices.DeleteFunc(slices.Clone(chat.Events), evidence.IsRecord)
	return &chat
}

// Describe says what a reader will get and what was taken out.
func (b *Bundle) Describe() string {
	lines := []string{fmt.Sprintf("Chat:     %q", b.Chat.Title), "Includes: " + Contents(b.Chat)}
	if files := ChangedFiles(b.Chat); len(files) > 0 {
		lines = append(lines, "Diffs of: "+strings.Join(files, ", "))
	}
	return strings.Join(append(lines, b.Removed()), "\n")
}

// Removed says what was taken out.
func (b *Bundle) Removed() string {
	var found []string
	for _, kind := range slices.Sorted(maps.Keys(b.scrub.found)) {
		found = append(found, fmt.Sprintf("%s (%d)", kind, b.scrub.found[kind]))
	}
	if found == nil {
		found = []string{"the scan found no secrets"}
	}
	return "Removed:  " + strings.Join(found, ", ")
}

// Contents counts what a chat holds.
func Contents(chat pluginapi.Chat) string {
	kinds := map[pluginapi.Kind]int{}
	for _, event := range chat.Events {
		kinds[event.Kind]++
	}
	text := fmt.Sprintf("%s, %s, %s with output, %s",
		Count(kinds[pluginapi.KindTurn], "prompt"), Count(kinds[pluginapi.KindText], "answer"),
		Count(kinds[pluginapi.KindToolCall], "tool call"), Count(kinds[pluginapi.KindFileChange], "file change"))
	if kinds[pluginapi.KindReasoning] > 0 {
		text += ", the model's reasoning"
	}
	if slices.ContainsFunc(chat.Events, evidence.IsRecord) {
		text += ", enclave evidence"
	}
	return text
}

// ChangedFiles lists the paths that a chat changed.
func ChangedFiles(chat pluginapi.Chat) (paths []string) {
	for _, event := range chat.Events {
		if event.Change != nil {
			paths = append(paths, event.Change.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Count writes "1 prompt" or "2 prompts".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
