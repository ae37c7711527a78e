package zcode

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/plugins/internal/harness"
)

// openTimeout is how long the app-server gets to answer its first request.
const openTimeout = 30 * time.Second

var errNoAppServer = errors.New("ZCode's app-server cannot be used")

// session is what is known of a running app-server.
type session struct{ id, model string }

// snapshot is the result of creating, resuming or reading a session.
type snapshot struct {
	Protocol   struct{ Version int }
	Session    struct{ SessionID string }
	Projection projection
	Settings   struct {
		Model struct {
			Current   modelRef
			Available []model
		}
	}
}

type modelRef struct{ ProviderID, ModelID string }

func (m modelRef) String() string { return m.ProviderID + "/" + m.ModelID }

type model struct {
	Ref       modelRef
	Reasoning struct {
		DefaultLevel string
		Levels       []struct{ Value string }
	}
}

func appServer(launch harness.Launch) harness.Launch {
	launch.Args = slices.Concat(launch.Args, []string{"app-server", "--stdio"})
	return launch
}

// serve runs the turn on the chat's app-server, which it starts if need be.
func (s settings) serve(ctx context.Context, t *harness.Turn, launch harness.Launch) error {
	l := newListener(t)
	server, open, err := harness.Connect[session](t, appServer(launch), harness.Bare, l)
	if err != nil {
		return err
	}
	if open.id == "" {
		if *open, err = s.open(ctx, t, server); err != nil {
			return err
		}
	}
	// ZCode asks about nothing that only reads.
	if unheld := slices.DeleteFunc(slices.Clone(t.Task.Rules), func(rule string) bool {
		kind, _, _ := strings.Cut(rule, ":")
		return !slices.Contains([]string{"read", "web"}, strings.ToLower(strings.TrimSpace(kind)))
	}); len(unheld) > 0 {
		if err := t.Confirm("ZCode may read without asking, so it cannot honour the rules "+strings.Join(unheld, ", "), "use z0g's own harness"); err != nil {
			return err
		}
	}
	prompt, err := t.Prompt()
	if err != nil {
		return err
	}
	id := harness.Object{"sessionId": open.id}
	l.listen(open.id)
	if err := server.Call(ctx, "session/send", message(open.id, prompt, t), nil); err != nil {
		return withCure(fmt.Errorf("ZCode refused the prompt: %w", err))
	}

	select {
	case <-l.idle:
		var state snapshot
		_ = server.Call(ctx, "session/read", id, &state) // only the context's size depends on it
		l.mu.Lock()
		l.measure(state.Projection)
		l.mu.Unlock()
	case <-server.Ended:
		err = fmt.Errorf("ZCode's app-server ended mid-turn: %w", server.WhyEnded())
	case <-ctx.Done():
		stopping, cancel := context.WithTimeout(context.Background(), harness.Courtesy)
		defer cancel()
		_ = server.Call(stopping, "session/stop", id, nil)
		err = ctx.Err()
	}
	if err = cmp.Or(l.report(open.model), err); err != nil && l.wantedLogin.Load() {
		return fmt.Errorf("%w. The app-server cannot use a Z.ai login: set plugins.%s.transport to print", err, pluginName)
	}
	return withCure(err)
}

func message(id, prompt string, t *harness.Turn) harness.Object {
	params := harness.Object{"sessionId": id, "content": prompt}
	var attachments []harness.Object
	for _, file := range t.Files {
		kind := "file"
		if strings.HasPrefix(file.MediaType, "image/") {
			kind = "image"
		} else if file.MediaType == "application/pdf" {
			kind = "pdf"
		}
		attachments = append(attachments, harness.Object{"kind": kind, "filename": filepath.Base(file.Path), "localPath": file.Path})
	}
	if attachments != nil {
		params["attachments"] = attachments
	}
	return params
}

func workspace(dir string) harness.Object {
	return harness.Object{"workspace": harness.Object{"workspacePath": dir, "workspaceKey": dir}}
}

// sessionParams holds what create and resume share. The schemas are strict, so nothing is sent empty.
func (s settings) sessionParams(t *harness.Turn) harness.Object {
	params := workspace(t.Info.WorkDir)
	// Only the user changes z0g's mode.
	params["toolDenylist"] = append([]string{"EnterPlanMode", "ExitPlanMode"}, s.DisallowedTools...)
	if len(t.Task.MCPServers) > 0 {
		params["mcpServers"] = harness.MCPServers(t.Task.MCPServers)
	}
	if s.workflows() {
		params["dynamicWorkflowEnabled"], params["dynamicWorkflowMode"] = true, s.WorkflowMode
	}
	return params
}

func (s settings) resumeOrCreate(ctx context.Context, t *harness.Turn, server *harness.Server) (state snapshot, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, openTimeout, fmt.Errorf("it did not answer within %s", openTimeout))
	defer cancel()
	var lost error
	if id := t.Conversation(); id != "" {
		params := s.sessionParams(t)
		params["sessionId"] = id
		lost = server.Call(ctx, "session/resume", params, &state)
		if _, refused := errors.AsType[*harness.Refusal](lost); !refused {
			return state, cmp.Or(lost, state.usable())
		}
	}
	params := s.sessionParams(t)
	params["mode"], params["titleGenerationEnabled"] = "build", false
	if err = server.Call(ctx, "session/create", params, &state); err == nil {
		err = state.usable()
	}
	// Print mode may yet resume it, if the app-server is of no use.
	if err == nil && lost != nil {
		t.Lost(lost)
	}
	return state, err
}

func (state snapshot) usable() error {
	switch {
	case state.Protocol.Version != 1 || state.Session.SessionID == "":
		return fmt.Errorf("it speaks version %d of its protocol, not 1", state.Protocol.Version)
	case len(state.Settings.Model.Available) == 0:
		return errors.New("it has no model, since a Z.ai login does not carry over to it")
	}
	return nil
}

func (s settings) open(ctx context.Context, t *harness.Turn, server *harness.Server) (session, error) {
	state, err := s.resumeOrCreate(ctx, t, server)
	if err != nil {
		return session{}, fmt.Errorf("%w: %w", errNoAppServer, err)
	}
	open := session{id: state.Session.SessionID, model: state.Settings.Model.Current.ModelID}
	call := func(method string, params harness.Object) {
		if params["sessionId"] = open.id; err == nil {
			err = server.Call(ctx, method, params, nil)
		}
	}
	call("session/subscribe", harness.Object{"deliveryKind": "desktop-continuous"})
	// In build mode ZCode asks about every change, so z0g's policy decides in each of its own modes.
	call("session/setMode", harness.Object{"mode": "build"})
	if t.Info.Mode == "plan" {
		call("session/setMode", harness.Object{"mode": "plan"})
	}
	if wanted := cmp.Or(s.routerModel(t), t.Task.Model); wanted != "" || open.model == "" {
		chosen, missing := choose(state.Settings.Model.Available, wanted)
		if missing != nil {
			return open, missing
		}
		open.model = chosen.Ref.ModelID
		call("session/setModel", harness.Object{"model": chosen.selection(), "persistAsWorkspaceLastUsed": false})
	}
	if err != nil {
		return open, fmt.Errorf("ZCode refused %w", err)
	}
	return open, t.Remember(open.id)
}

// choose finds a model by ID or PROVIDER/ID. With no name it takes the first.
func choose(available []model, name string) (model, error) {
	var names []string
	for _, m := range available {
		if name == "" || strings.EqualFold(name, m.Ref.ModelID) || strings.EqualFold(name, m.Ref.String()) {
			return m, nil
		}
		names = append(names, m.Ref.String())
	}
	return model{}, fmt.Errorf("ZCode has no model %s: it has %s", name, strings.Join(names, ", "))
}

func (m model) selection() harness.Object {
	selection := harness.Object{"providerId": m.Ref.ProviderID, "modelId": m.Ref.ModelID}
	if levels := m.Reasoning.Levels; len(levels) > 0 {
		// A level is required. The top one, max, is refused by some servers.
		selection["options"] = harness.Object{"reasoningLevel": cmp.Or(m.Reasoning.DefaultLevel, levels[(len(levels)-1)/2].Value)}
	}
	return selection
}
