// Package jsonl reports a run to programs: as a stream of events, or as one summary.
package jsonl

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/internal/fastjson"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Stream is a front end that writes each event as a line of JSON.
type Stream struct {
	Out io.Writer
	// Asker takes the questions.
	Asker engine.Frontend
	line  []byte
}

// Show writes an event.
func (s *Stream) Show(event pluginapi.Event) {
	line, err := fastjson.AppendLine(s.line[:0], &event)
	if err == nil {
		s.line = line
		_, _ = s.Out.Write(s.line)
	}
}

// Ask passes a question on.
func (s *Stream) Ask(ctx context.Context, question pluginapi.Question) (pluginapi.Answer, error) {
	return s.Asker.Ask(ctx, question)
}

// Summary is what --json prints. All but its last four fields are z0gcode's.
type Summary struct {
	OK        bool     `json:"ok"`
	Steps     int      `json:"steps"`
	Model     string   `json:"model"`
	FinalText string   `json:"finalText"`
	Files     []string `json:"files"`
	Changes   []Change `json:"changes"`
	Usage     struct {
		Prompt     int `json:"prompt"`
		Completion int `json:"completion"`
		Total      int `json:"total"`
	} `json:"usage"`
	Session *string  `json:"session"`
	Error   *string  `json:"error"`
	CostUSD *float64 `json:"cost_usd"`
	// Privacy is the weakest that any reply of the run had.
	Privacy *string         `json:"privacy"`
	Verify  *engine.Outcome `json:"verify,omitempty"`
}

// Change credits a changed file to a model and a 0G provider.
type Change struct {
	Path  string  `json:"path"`
	Model string  `json:"model"`
	Node  *string `json:"node"`
}

// Tally is a front end that sums up a run, and passes everything on to another.
type Tally struct {
	engine.Frontend
	// Usage is the run's total, and Turns its count of turns.
	Usage pluginapi.Usage
	Turns int

	summary Summary
	privacy string
	text    strings.Builder
	// replyStart is where the latest reply begins in text.
	replyStart int
}

// Show counts an event.
func (t *Tally) Show(event pluginapi.Event) {
	t.Frontend.Show(event)
	if event.Kind == pluginapi.KindUsage {
		t.Usage, t.privacy = t.Usage.Plus(event.Reply.Usage), weaker(t.privacy, event.Reply.Origin.Privacy)
	}
	if event.Agent != "" {
		return
	}
	switch event.Kind {
	case pluginapi.KindTurn:
		t.Turns++
		t.cutText(0)
	case pluginapi.KindToolCall:
		t.cutText(0)
	case pluginapi.KindRestart:
		t.cutText(t.replyStart)
	case pluginapi.KindText:
		t.text.WriteString(event.Text)
	case pluginapi.KindNotice:
		// A slash command's result is the run's answer.
		if event.Level == pluginapi.LevelOutput {
			t.text.WriteString(event.Text)
		}
	case pluginapi.KindUsage:
		t.summary.Steps++
		t.summary.Model, t.replyStart = cmp.Or(event.Reply.Origin.Model, t.summary.Model), t.text.Len()
	case pluginapi.KindFileChange:
		if change := event.Change; !change.IsFolder() {
			t.summary.Changes = append(t.summary.Changes, Change{change.Path, cmp.Or(change.Origin.Model, change.Origin.Harness), OrNull(change.Origin.Provider)})
		}
	}
}

func (t *Tally) cutText(length int) {
	kept := t.text.String()[:length]
	t.text.Reset()
	t.text.WriteString(kept)
	t.replyStart = length
}

// Summary returns the run's outcome.
func (t *Tally) Summary(status engine.Status, err error) Summary {
	s := t.summary
	s.OK, s.Model, s.FinalText, s.Privacy = err == nil, cmp.Or(s.Model, status.Model), t.text.String(), OrNull(t.privacy)
	s.Usage.Prompt, s.Usage.Completion, s.Usage.Total = t.Usage.Input, t.Usage.Output, t.Usage.Input+t.Usage.Output
	s.Files, s.Changes = []string{}, append([]Change{}, s.Changes...)
	seen := map[string]bool{}
	for _, change := range s.Changes {
		if !seen[change.Path] {
			s.Files, seen[change.Path] = append(s.Files, change.Path), true
		}
	}
	if t.Turns > 0 {
		s.Session = &status.ChatID
	}
	if t.Usage.Priced {
		s.CostUSD = &t.Usage.CostUSD
	}
	if err != nil {
		s.Error = OrNull(err.Error())
	}
	return s
}

// weaker picks the weaker of two labels. A transport's name outranks them all.
func weaker(a, b string) string {
	rank := func(label string) int {
		return slices.Index([]string{"local", "private", "enclave", "verified", "standard", "unconfirmed", "external"}, label)
	}
	if a == "" || rank(b) > rank(a) {
		return b
	}
	return a
}

// OrNull makes a zero value null in JSON.
func OrNull[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}
