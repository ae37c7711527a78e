package zcode

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/internal/harness"
)

// listener hears from the app-server during one turn.
type listener struct {
	*reader
	// session is set once the prompt is on its way. Earlier events are not this turn's.
	session atomic.Value
	// idle is closed when the server is ready for another prompt.
	idle     chan struct{}
	goIdle   func()
	released bool
	// answers has one for each requestId, since an unanswered request is sent again and again.
	answers     sync.Map
	wantedLogin atomic.Bool
}

func newListener(t *harness.Turn) *listener {
	l := &listener{reader: newReader(t), idle: make(chan struct{})}
	l.goIdle = sync.OnceFunc(func() { close(l.idle) })
	return l
}

func (l *listener) listen(session string) { l.session.Store(session) }

func (l *listener) Notified(method string, params json.RawMessage) {
	var n struct {
		event
		Reason string
	}
	if !harness.Decode(params, &n) || l.session.Load() == nil || n.SessionID != "" && n.SessionID != l.session.Load() {
		return
	}
	if method == "session/event" {
		l.read(n.event)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if method == "state.updated" && n.Reason == "prompt_failed" {
		// A refused prompt may give no other sign.
		l.ended, l.failure = true, cmp.Or(l.failure, errors.New("ZCode refused the prompt, and gave no reason"))
	}
	l.released = l.released || method == "state.updated" && (n.Reason == "prompt_completed" || n.Reason == "prompt_failed")
	if l.released && l.ended {
		l.goIdle()
	}
}

// request has the fields of both kinds of question.
type request struct {
	payload
	RequestID string
	Schema    struct{ Interaction string }
	Questions []struct {
		Question string
		Options  []struct{ Label string }
	}
}

func (l *listener) Requested(method string, params json.RawMessage) any {
	var r request
	harness.Decode(params, &r)
	once := func(answer func(request) harness.Object) harness.Object {
		first, _ := l.answers.LoadOrStore(method+cmp.Or(r.RequestID, string(params)), sync.OnceValue(func() harness.Object { return answer(r) }))
		return first.(func() harness.Object)()
	}
	switch method {
	case "interaction/requestPermission":
		return once(l.permit)
	case "interaction/requestUserInput":
		return once(l.relay)
	case "interaction/requestProviderRuntimeHeaders":
		l.wantedLogin.Store(true)
	}
	return routine{}.Requested(method, params)
}

// routine answers the requests that need no user.
type routine struct{}

func (routine) Notified(string, json.RawMessage) {}

func (routine) Requested(method string, _ json.RawMessage) any {
	switch method {
	case "session/requestRuntimePreferences":
		return harness.Object{"nativeSearchEnhancementsEnabled": false}
	case "interaction/requestOfficialMcpAuthHeaders":
		return harness.Object{"ok": false, "reason": "official_auth_unavailable"}
	case "interaction/requestProviderRuntimeHeaders":
		return harness.Object{"headersApplied": false}
	}
	return nil
}

// permit allows one call at most: ZCode would store a wider answer, and stop asking.
func (l *listener) permit(r request) harness.Object {
	l.mu.Lock()
	l.announce(r.payload)
	l.mu.Unlock()
	if err := l.turn.Approve(action(r.ToolName, r.Input)); err != nil {
		l.turn.Deny(r.ToolCallID, err.Error())
		return harness.Object{"decision": "deny", "reason": err.Error()}
	}
	return harness.Object{"decision": "allow"}
}

// action says what one of ZCode's calls would do. A tool that is not known could do anything.
func action(tool string, input json.RawMessage) pluginapi.Action {
	var in struct {
		Command, Path, URL string
		FilePath           string `json:"file_path"`
		NotebookPath       string `json:"notebook_path"`
	}
	harness.Decode(input, &in)
	path := cmp.Or(in.FilePath, in.NotebookPath, in.Path)
	switch {
	case tool == "Bash" && in.Command != "":
		return pluginapi.Action{Tool: tool, Effect: pluginapi.Runs, Target: in.Command}
	case (tool == "Write" || strings.HasSuffix(tool, "Edit")) && path != "" && !strings.HasPrefix(tool, "mcp_"):
		return pluginapi.Action{Tool: tool, Effect: pluginapi.Edits, Target: path, Detail: string(input)}
	case tool == "Read" || tool == "Glob" || tool == "Grep":
		return pluginapi.Action{Tool: tool, Effect: pluginapi.Reads, Target: path}
	case tool == "WebFetch" || tool == "WebSearch":
		return pluginapi.Action{Tool: tool, Effect: pluginapi.Web, Target: in.URL, Detail: string(input)}
	}
	return pluginapi.Action{Tool: tool, Detail: string(input)}
}

// relay puts ZCode's questions to the user.
func (l *listener) relay(r request) harness.Object {
	decline := harness.Object{"action": "decline"}
	if r.Schema.Interaction == "plan_approval" {
		return decline // only the user leaves plan mode, with z0g's own switch
	}
	answers := map[string]string{}
	for _, q := range r.Questions {
		question := pluginapi.Question{Text: q.Question}
		for _, option := range q.Options {
			question.Options = append(question.Options, option.Label)
		}
		answer, err := l.turn.Ask(question)
		if err != nil || answer.Text == "" {
			return decline
		}
		answers[q.Question] = answer.Text
	}
	return harness.Object{"action": "accept", "content": harness.Object{"answers": answers}}
}
