package zcode

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/internal/harness"
)

// event is a line of print mode, or the params of the app-server's session/event.
type event struct {
	Type, SessionID string
	Payload         payload
	// Print mode's last line has these, and no payload.
	Response   string
	Usage      *usage
	Projection projection
}

// payload has the fields of every type of event that is used.
type payload struct {
	Kind, Delta, Source    string
	ToolCallID, ToolName   string
	Input                  json.RawMessage
	StdoutTail, StderrTail string
	Result                 toolResult
	Error                  failure
	Decision, Reason       string
	Response, ResultType   string
	Usage                  *usage
	ProviderID, ModelID    string
	PreCompactTokenCount   int
	PostCompactTokenCount  int
	EventType              string
	Workflow               struct{ Name, Title, Message, Status string } `json:"payload"`
}

type toolResult struct {
	Success bool
	Content json.RawMessage
	Perf    struct {
		Detail struct{ Command struct{ ExitCode int } }
	}
}

type failure struct{ Message, UnderlyingErrorMessage string }

type usage struct{ InputTokens, OutputTokens, CacheReadTokens, ReasoningTokens int }

type projection struct{ ContextUsed, ContextWindow int }

// reader turns one turn's ZCode events into z0g's.
type reader struct {
	turn *harness.Turn

	mu sync.Mutex
	// calls holds what the model sent, since later events omit it, and outputs the tails that were shown.
	calls   map[string]payload
	outputs map[string]string
	// answer is the text of the unfinished reply. After a retry, repeat is the
	// part of it that may come again, and skipped the part that has.
	answer          strings.Builder
	repeat, skipped string
	streamed, spoke bool

	began, ended bool
	compacted    int
	failure      error
	reply        pluginapi.Reply
}

func newReader(t *harness.Turn) *reader {
	return &reader{turn: t, calls: map[string]payload{}, outputs: map[string]string{}}
}

func (r *reader) read(e event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch p := e.Payload; e.Type {
	case "turn.started":
		r.began, r.streamed = true, false
	case "model.streaming":
		r.stream(p)
	case "tool.updated":
		r.tool(p)
	case "permission.resolved":
		if p.Decision == "deny" {
			r.announce(p)
			r.turn.Deny(p.ToolCallID, "denied: "+cmp.Or(p.Reason, "it needs approval"))
			r.finish(p.ToolCallID, "", true)
		}
	case "streamRecovery.updated":
		if r.repeat == "" && r.answer.Len() > 0 {
			r.repeat, r.skipped = r.answer.String(), ""
			r.turn.Notice(pluginapi.LevelNote, "ZCode is retrying a broken reply.")
		}
	case "session.updated":
		r.session(p)
	case "workflow.run.progress":
		if w := p.Workflow; !strings.HasPrefix(p.EventType, "node-") && p.EventType != "usage-updated" {
			r.turn.Notice(pluginapi.LevelNote, strings.TrimSpace("ZCode workflow: "+strings.ReplaceAll(p.EventType, "-", " ")+" "+cmp.Or(w.Name, w.Title, w.Message, w.Status)))
		}
	case "turn.completed":
		r.complete(p.Response, p.Usage)
		if p.ResultType != "success" && p.ResultType != "" {
			r.failure = fmt.Errorf("ZCode ended the turn with %s", p.ResultType)
		}
	case "turn.failed":
		r.began, r.ended = true, true
		r.failure = errors.New(strings.TrimSpace("ZCode failed: " + p.Error.Message + " " + p.Error.UnderlyingErrorMessage))
	case "result":
		// It repeats turn.completed, and its usage covers only the first of several turns.
		if !r.ended {
			r.complete(e.Response, e.Usage)
		}
		r.measure(e.Projection)
	}
}

func (r *reader) measure(p projection) {
	r.reply.ContextUsed, r.reply.ContextWindow = p.ContextUsed, p.ContextWindow
}

func (r *reader) stream(p payload) {
	switch {
	case p.Kind == "tool_call":
		r.calls[p.ToolCallID] = p
	case p.Source == "subagent":
	case p.Kind == "reasoning_delta":
		r.turn.Say(pluginapi.KindReasoning, p.Delta)
	case p.Kind == "text_delta":
		r.say(r.unrepeated(p.Delta))
	}
}

// unrepeated drops the text that a retried stream sends a second time.
func (r *reader) unrepeated(delta string) string {
	repeat := r.repeat
	if rest, ok := strings.CutPrefix(repeat, delta); ok {
		r.repeat, r.skipped = rest, r.skipped+delta
		return ""
	}
	r.repeat = ""
	if rest, ok := strings.CutPrefix(delta, repeat); ok {
		return rest
	}
	return r.skipped + delta
}

func (r *reader) say(text string) {
	if text == "" {
		return
	}
	if !r.streamed && r.spoke {
		r.turn.Say(pluginapi.KindText, "\n\n") // a background job's turn follows the first
	}
	r.streamed, r.spoke = true, true
	r.answer.WriteString(text)
	r.turn.Say(pluginapi.KindText, text)
}

func (r *reader) complete(response string, u *usage) {
	if !r.streamed {
		r.say(response)
	}
	if u != nil {
		r.reply.Usage = r.reply.Usage.Plus(pluginapi.Usage{Input: u.InputTokens, Output: u.OutputTokens, Cached: u.CacheReadTokens, Reasoning: u.ReasoningTokens})
	}
	r.ended, r.repeat = true, ""
	r.answer.Reset()
}

func (r *reader) session(p payload) {
	if p.ModelID != "" && r.reply.Origin.Model == "" && p.Source != "subagent" {
		r.reply.Origin.Model = p.ModelID
	}
	// One compaction is reported by more than one event.
	if p.PreCompactTokenCount > 0 && p.PostCompactTokenCount > 0 && p.PreCompactTokenCount != r.compacted {
		r.compacted = p.PreCompactTokenCount
		r.turn.Notice(pluginapi.LevelNote, fmt.Sprintf("ZCode compacted its conversation from %d to %d tokens.", p.PreCompactTokenCount, p.PostCompactTokenCount))
	}
}

// announce shows a call once, filling in from the model's own words what the event omits.
func (r *reader) announce(p payload) {
	known := r.calls[p.ToolCallID]
	if known.Kind == "finished" && p.Kind != "scheduled" {
		return
	}
	if len(p.Input) <= len("null") {
		p.Input = known.Input
	}
	p.ToolName = cmp.Or(p.ToolName, known.ToolName, "tool")
	r.calls[p.ToolCallID], r.repeat = p, ""
	r.answer.Reset()
	agent := ""
	if p.Source == "subagent" {
		agent = "subagent"
	}
	r.turn.Call(p.ToolCallID, p.ToolName, p.Input, agent)
}

func (r *reader) finish(id, text string, failed bool) {
	r.turn.Result(id, text, failed)
	r.calls[id] = payload{Kind: "finished"}
	delete(r.outputs, id+"1")
	delete(r.outputs, id+"2")
}

func (r *reader) tool(p payload) {
	id := p.ToolCallID
	switch p.Kind {
	case "scheduled":
		r.announce(p)
	case "progress":
		r.turn.Output(id, harness.Fresh(r.outputs[id+"1"], p.StdoutTail)+harness.Fresh(r.outputs[id+"2"], p.StderrTail))
		r.outputs[id+"1"], r.outputs[id+"2"] = p.StdoutTail, p.StderrTail
	case "error":
		r.announce(p)
		r.finish(id, p.Error.Message, true)
	case "result":
		r.announce(p)
		call, text := r.calls[id], string(p.Result.Content)
		_ = json.Unmarshal(p.Result.Content, &text)
		// ZCode counts a command that ran as a success, whatever its exit code.
		exited := call.ToolName == "Bash" && strings.HasPrefix(text, "Exit code ") && !strings.HasPrefix(text, "Exit code 0")
		failed := !p.Result.Success || exited || p.Result.Perf.Detail.Command.ExitCode != 0
		var input struct{ Todos []harness.PlanEntry }
		if call.ToolName == "TodoWrite" && !failed && harness.Decode(call.Input, &input) {
			r.turn.Plan(input.Todos)
		}
		r.finish(id, text, failed)
	}
}

// report emits the turn's usage, and returns its failure.
func (r *reader) report(model string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.reply.Origin.Model = cmp.Or(model, r.reply.Origin.Model); r.reply.Usage != (pluginapi.Usage{}) || r.ended && r.failure == nil {
		r.turn.Usage(r.reply)
	}
	return r.failure
}

// withCure adds the cure to ZCode's ways of saying that it has no model to use.
func withCure(err error) error {
	for _, symptom := range []string{"Model creation failed", "Select a model", "Model config is missing"} {
		if err != nil && strings.Contains(err.Error(), symptom) {
			return fmt.Errorf("%w. %s", err, loginCure)
		}
	}
	return err
}

const loginCure = "Run `zcode login` (a login in the desktop app does not count), or set plugins." + pluginName + ".use_router"
