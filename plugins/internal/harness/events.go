package harness

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/pluginapi"
)

// call is a tool call that has been announced and has no result yet.
type call struct {
	pluginapi.Call
	agent string
	// denial is why z0g refused it, if it did.
	denial string
}

func (t *Turn) emit(event pluginapi.Event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.over {
		t.Host.Emit(event)
	}
}

// Say passes on a piece of the answer or of the reasoning.
func (t *Turn) Say(kind pluginapi.Kind, text string) {
	if text != "" {
		t.emit(pluginapi.Event{Kind: kind, Text: text})
	}
}

// Notice tells the user something.
func (t *Turn) Notice(level pluginapi.Level, text string) { t.emit(pluginapi.Notice(level, text)) }

// Plan replaces the checklist.
func (t *Turn) Plan(entries []PlanEntry) {
	var steps []pluginapi.Step
	for _, entry := range entries {
		steps = append(steps, pluginapi.Step{Step: entry.Content, Status: entry.Status})
	}
	t.emit(pluginapi.Event{Kind: pluginapi.KindPlan, Plan: steps})
}

// PlanEntry is a line of an agent's checklist.
type PlanEntry struct{ Content, Status string }

// Usage reports the turn's tokens, with their cost if the model's price is known.
func (t *Turn) Usage(reply pluginapi.Reply) {
	model := reply.Origin.Model
	price, known := t.Prices[model]
	if !known {
		price, known = t.Prices[model[strings.Index(model, "/")+1:]]
	}
	if known && !reply.Usage.Priced {
		reply.Usage.CostUSD, reply.Usage.Priced = price.Cost(reply.Usage), true
	}
	t.emit(pluginapi.Event{Kind: pluginapi.KindUsage, Reply: &reply})
}

func (t *Turn) find(id string) int {
	return slices.IndexFunc(t.calls, func(c *call) bool { return c.ID == id })
}

// Call announces a tool call, unless it is open already. agent labels a subagent's.
func (t *Turn) Call(id, name string, args json.RawMessage, agent string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.over || t.find(id) >= 0 {
		return
	}
	if !bytes.HasPrefix(args, []byte("{")) {
		args = json.RawMessage("{}")
	}
	c := &call{ID: id, Name: name, Args: args, agent: agent}
	t.calls = append(t.calls, c)
	t.Host.Emit(pluginapi.Event{Kind: pluginapi.KindToolCall, Call: &c.Call, Agent: agent})
}

// Output shows a call's live output.
func (t *Turn) Output(id, text string) {
	if text != "" {
		t.emit(pluginapi.Event{Kind: pluginapi.KindToolOutput, Call: &pluginapi.Call{ID: id}, Text: text})
	}
}

// Deny notes why a call was refused, to be given as its result.
func (t *Turn) Deny(id, reason string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if i := t.find(id); i >= 0 && t.calls[i].denial == "" {
		t.calls[i].denial = reason
	}
}

// Result ends a call, if it is open.
func (t *Turn) Result(id, text string, failed bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if i := t.find(id); i >= 0 {
		t.finish(t.calls[i], text, failed)
		t.calls = slices.Delete(t.calls, i, i+1)
	}
}

func (t *Turn) finish(c *call, text string, failed bool) {
	result := pluginapi.Result{CallID: c.ID, Name: c.Name, Text: text, Failed: failed}
	if c.denial != "" && failed {
		result.Text, result.Denied = c.denial, true
	}
	t.Host.Emit(pluginapi.Event{Kind: pluginapi.KindToolResult, Result: &result, Agent: c.agent})
}

func (t *Turn) closeCalls() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, c := range t.calls {
		t.finish(c, "the turn ended before this call did", true)
	}
	t.calls, t.over = nil, true
}

// Fresh returns the part of an output's latest tail that the previous tail did not hold.
func Fresh(previous, latest string) string {
	const window = 256
	if rest, grew := strings.CutPrefix(latest, previous); grew {
		return rest
	}
	_, rest, overlaps := strings.Cut(latest, previous[max(0, len(previous)-window):])
	if overlaps {
		return rest
	}
	return latest
}
