package engine

import (
	"cmp"
	"context"

	"github.com/z0g-dev/z0g/core/pluginhost"
	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/pluginapi"
)

// services is what one invocation of a plugin may ask of the engine.
type services struct {
	e    *Engine
	call *tool.Call
	// byModel is false for a command, a watcher or a transport.
	byModel bool
	// command is the line that the user typed, and print takes its output.
	command string
	print   func(string)
}

func (e *Engine) services(call *tool.Call) pluginhost.Services {
	if call != nil {
		return services{e: e, call: call, byModel: true}
	}
	return services{e: e, call: e.pipeline.Begin(pluginapi.Call{Name: "plugin"}, pluginapi.Origin{})}
}

// CommandServices returns the services for a plugin's command that the user typed.
func (e *Engine) CommandServices(name string, print func(string)) pluginhost.Services {
	return services{e: e, call: e.pipeline.Begin(pluginapi.Call{Name: name}, pluginapi.Origin{}), command: name, print: print}
}

func (s services) Info() pluginapi.Info {
	cfg := s.e.Config()
	s.e.mu.Lock()
	defer s.e.mu.Unlock()
	return pluginapi.Info{
		Project: cfg.Project, WorkDir: cfg.WorkDir, ProjectDataDir: cfg.ProjectState, ChatID: s.e.chat.ID,
		Mode: string(s.e.policy.Mode()), ByModel: s.byModel, Trusted: len(cfg.Claims) > 0 && len(cfg.Untrusted()) == 0, Onchain: *s.e.switches.Onchain,
		JSON: s.e.options.JSON, BaseURL: cfg.BaseURL, Model: cfg.Model, Privacy: cfg.Privacy, Version: s.e.options.Version,
	}
}

func (s services) Print(text string) {
	if s.print == nil {
		s.e.Notify(pluginapi.LevelNote, text)
		return
	}
	s.print(s.e.redactor.Text(text))
}

func (s services) Progress(text string)       { s.call.Progress(text + "\n") }
func (s services) Emit(event pluginapi.Event) { s.e.emit(event) }

func (s services) Ask(ctx context.Context, question pluginapi.Question) (pluginapi.Answer, error) {
	// --yes is the user's word on their own command, not on what a model started.
	if s.byModel {
		question.CallID = cmp.Or(question.CallID, s.call.ID, s.call.Name)
	}
	return s.call.Ask(ctx, question)
}

func (s services) Approve(ctx context.Context, action pluginapi.Action) error {
	_, err := s.call.Do(ctx, tool.Job{Actions: []pluginapi.Action{action}})
	return err
}

func (s services) Resolve(path string) (string, error) { return s.e.workspace.Resolve(path) }

func (s services) Locate(ctx context.Context, path string, effect pluginapi.Effect) (pluginapi.File, error) {
	absolute, err := s.Resolve(path)
	if err == nil {
		err = s.Approve(ctx, pluginapi.Action{Effect: effect, Target: absolute})
	}
	return pluginapi.File{Path: absolute, Secret: s.e.policy.IsSecret(absolute)}, err
}

func (s services) WriteFile(ctx context.Context, path string, data []byte) error {
	absolute, err := s.Resolve(path)
	if err != nil {
		return err
	}
	write := func(ctx context.Context) error {
		_, err := s.call.Do(ctx, tool.Job{
			Actions: []pluginapi.Action{{Effect: pluginapi.Edits, Target: absolute}},
			Run: func(context.Context) (tool.Output, error) {
				return tool.Output{}, s.e.workspace.WriteFile(absolute, data)
			},
		})
		return err
	}
	if s.command == "" {
		return write(ctx)
	}
	// A turn of its own lets undo take back this write alone.
	opening := pluginapi.Event{Kind: pluginapi.KindTurn, Level: pluginapi.LevelNote, Text: "The user ran /" + s.command + ", which wrote " + s.e.workspace.Rel(absolute) + "."}
	return s.e.exclusively(func() error { return s.e.inTurn(ctx, opening, write) })
}

func (s services) Chat(_ context.Context, id string) (pluginapi.Chat, error) {
	chat, err := s.e.Chat(id)
	for i, event := range chat.Events {
		chat.Events[i] = redacted(event, s.e.redactor.Text)
	}
	return chat, err
}

func (s services) ImportChat(_ context.Context, chat pluginapi.Chat) (string, error) {
	return s.e.Import(chat)
}

func (s services) Record(record pluginapi.Record) error {
	return cmp.Or(s.e.publish(pluginapi.Event{Kind: pluginapi.KindRecord, Record: &record}), s.e.sync())
}

func (s services) Records(owner, name string) ([]pluginapi.Record, error) {
	contents, err := s.e.read("")
	if err != nil {
		return nil, err
	}
	var records []pluginapi.Record
	for _, event := range contents.Events {
		if record := event.Record; record != nil && record.Owner == owner && record.Name == name {
			records = append(records, *record)
		}
	}
	return records, nil
}

func (s services) Sandbox(writable, readable []string) ([]string, error) {
	return s.e.sandbox.Prefix(writable, readable)
}
