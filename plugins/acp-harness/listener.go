package acp

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/internal/harness"
)

// listener hears from the agent during one turn.
type listener struct {
	turn  *harness.Turn
	gated bool

	mu sync.Mutex
	// session is set once the prompt is on its way. Before that, a loaded session replays its past.
	session    *session
	calls      map[string]*toolCall
	used, size int
	total      float64
}

func (l *listener) listen(s *session) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.session = s
}

// update has the fields of every kind of session update but those about tools.
type update struct {
	SessionUpdate      string
	Content            struct{ Text string }
	Entries            []harness.PlanEntry
	Title, Description string
	Status             string
	Used, Size         int
	Cost               struct {
		Amount   float64
		Currency string
	}
}

func (l *listener) Notified(method string, params json.RawMessage) {
	var n struct {
		SessionID string
		Update    json.RawMessage
	}
	var u update
	l.mu.Lock()
	defer l.mu.Unlock()
	if method != "session/update" || !harness.Decode(params, &n) || !harness.Decode(n.Update, &u) || l.session == nil || n.SessionID != l.session.id {
		return
	}
	switch u.SessionUpdate {
	case "agent_message_chunk":
		l.turn.Say(pluginapi.KindText, u.Content.Text)
	case "agent_thought_chunk":
		l.turn.Say(pluginapi.KindReasoning, u.Content.Text)
	case "tool_call", "tool_call_update":
		l.progress(l.merge(n.Update, u.SessionUpdate == "tool_call"))
	case "plan":
		l.turn.Plan(u.Entries)
	case "usage_update":
		if l.used, l.size = u.Used, u.Size; u.Cost.Currency == "USD" {
			l.total = u.Cost.Amount
		}
	case "notice":
		l.turn.Notice(pluginapi.LevelNote, strings.TrimSpace(l.turn.Label+": "+u.Title+" "+u.Description))
	case "compaction_update":
		l.turn.Notice(pluginapi.LevelNote, l.turn.Label+" compaction: "+strings.ReplaceAll(u.Status, "_", " "))
	}
}

// merge applies an update to what is known of its call.
func (l *listener) merge(data json.RawMessage, opens bool) *toolCall {
	var patch toolCall
	harness.Decode(data, &patch)
	call := l.calls[patch.ToolCallID]
	if call == nil || opens && call.finished {
		call = &toolCall{ToolCallID: patch.ToolCallID}
		l.calls[patch.ToolCallID] = call
	}
	call.apply(patch)
	return call
}

func (l *listener) progress(call *toolCall) {
	if call.finished || call.streaming() {
		return
	}
	l.announce(call)
	text := call.text()
	if call.finished = call.Status == "completed" || call.Status == "failed"; call.finished {
		_ = os.Remove(call.approval) // one that stays goes with the chat's cache
		l.turn.Result(call.ToolCallID, text, call.Status == "failed" || call.exitedBadly())
	} else {
		l.turn.Output(call.ToolCallID, harness.Fresh(call.shown, text))
		call.shown = text
	}
}

func (l *listener) announce(call *toolCall) {
	if !call.finished {
		l.turn.Call(call.ToolCallID, call.name(), call.args(), "")
	}
}

// Requested answers only requests for permission. Agents use their own file and terminal tools.
func (l *listener) Requested(method string, params json.RawMessage) any {
	var request struct {
		ToolCall json.RawMessage
		Options  []permissionOption
	}
	if method != "session/request_permission" || !harness.Decode(params, &request) {
		return nil
	}
	folderKnown := l.awaitFolder(request.ToolCall)
	l.mu.Lock()
	call := l.merge(request.ToolCall, true)
	l.announce(call)
	id, actions := call.ToolCallID, call.actions(l.turn.Info.WorkDir)
	if !folderKnown {
		actions = append(actions, pluginapi.Action{Tool: call.name(), Detail: "In a folder that the agent has not stated: " + call.command()})
	}
	l.mu.Unlock()

	// "Always" is never chosen: the agent would store it, and stop asking.
	kind := "allow_once"
	err := l.turn.Approve(actions...)
	if err == nil {
		err = l.openGate(call)
	}
	if errors.Is(err, context.Canceled) {
		kind = "none" // ACP asks for the cancelled outcome here
	} else if err != nil {
		kind = "reject_once"
		l.turn.Deny(id, err.Error())
	}
	if i := slices.IndexFunc(request.Options, func(o permissionOption) bool { return o.Kind == kind }); i >= 0 {
		return harness.Object{"outcome": harness.Object{"outcome": "selected", "optionId": request.Options[i].OptionID}}
	}
	return harness.Object{"outcome": harness.Object{"outcome": "cancelled"}}
}

// awaitFolder gives a command's arguments, which may name another folder, time to catch up with the request to run it.
func (l *listener) awaitFolder(request json.RawMessage) (known bool) {
	var asked toolCall
	harness.Decode(request, &asked)
	for deadline := time.Now().Add(2 * time.Second); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		l.mu.Lock()
		call := l.calls[asked.ToolCallID]
		overtaken := call == nil && l.gated && asked.Kind == "execute" || call != nil && call.folder != "" && call.streaming()
		if l.mu.Unlock(); !overtaken {
			return true
		}
	}
	return false
}

type permissionOption struct{ OptionID, Kind string }
