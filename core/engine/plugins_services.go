package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"sync"

	"github.com/z0g-dev/z0g/core/pluginhost"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/pluginapi"
)

// services is what one invocation of a plugin may ask of the engine.
type services struct {
	e    *Engine
	call *tool.Call
	// byModel is false for a command, a watcher or a transport.
	byModel bool
	// cleared holds the file actions that were allowed, so that writing a located file does not ask again.
	cleared sync.Map
}

func (e *Engine) services(call *tool.Call) pluginhost.Services {
	if call != nil {
		return &services{e: e, call: call, byModel: true}
	}
	return &services{e: e, call: e.pipeline.Begin(pluginapi.Call{Name: "plugin"}, pluginapi.Origin{})}
}

func (s *services) Info() pluginapi.Info {
	cfg := s.e.Config()
	s.e.mu.Lock()
	defer s.e.mu.Unlock()
	return pluginapi.Info{
		Project: cfg.Project, WorkDir: cfg.WorkDir, ProjectDataDir: cfg.ProjectState, ChatID: s.e.chat.ID,
		Mode: string(s.e.policy.Mode()), ByModel: s.byModel, Trusted: len(cfg.Claims) > 0 && len(cfg.Untrusted()) == 0, Onchain: *s.e.switches.Onchain,
		JSON: s.e.options.JSON, BaseURL: cfg.BaseURL, Model: cfg.Model, Privacy: cfg.Privacy, Version: s.e.options.Version,
		Router: s.e.OnRouter(), Harness: s.e.switches.Harness,
	}
}

func (s *services) Settings(plugin string) json.RawMessage {
	settings := s.e.Config().Plugins[plugin]
	if settings == nil {
		return nil
	}
	section, _ := json.Marshal(settings)
	return section
}

// Environment has the API key only where z0g itself would send it, since plugins call the same endpoint.
func (s *services) Environment() map[string]string {
	cfg := s.e.Config()
	variables := maps.Clone(cfg.Variables())
	if endpoint(cfg).Key == "" {
		delete(variables, "ZOG_API_KEY")
	}
	return variables
}

func (s *services) Print(text string)          { s.e.Notify(pluginapi.LevelNote, text) }
func (s *services) Progress(text string)       { s.call.Progress(text + "\n") }
func (s *services) Emit(event pluginapi.Event) { s.e.emit(event) }

func (s *services) Ask(ctx context.Context, question pluginapi.Question) (pluginapi.Answer, error) {
	// --yes is the user's word on their own command, not on what a model started.
	if s.byModel {
		question.CallID = cmp.Or(question.CallID, s.call.ID, s.call.Name)
	}
	return s.call.Ask(ctx, question)
}

func (s *services) Approve(ctx context.Context, action pluginapi.Action) error {
	_, err := s.call.Do(ctx, tool.Job{Actions: []pluginapi.Action{action}})
	return err
}

func (s *services) Resolve(path string) (string, error) { return s.e.workspace.Resolve(path) }

func (s *services) Locate(ctx context.Context, path string, effect pluginapi.Effect) (pluginapi.File, error) {
	absolute, err := s.Resolve(path)
	action := pluginapi.Action{Effect: effect, Target: absolute}
	if _, cleared := s.cleared.Load(action); err == nil && (!cleared || s.e.policy.Judge(action).Decision == policy.Deny) {
		if err = s.Approve(ctx, action); err == nil {
			s.cleared.Store(action, true)
		}
	}
	return pluginapi.File{Path: absolute, Secret: s.e.policy.IsSecret(absolute)}, err
}

func (s *services) WriteFile(ctx context.Context, path string, data []byte) error {
	file, err := s.Locate(ctx, path, pluginapi.Edits)
	if err != nil {
		return err
	}
	return s.write(ctx, file.Path, data)
}

func (s *services) write(ctx context.Context, absolute string, data []byte) error {
	return s.e.pipeline.Tracked(ctx, s.call, []string{absolute}, func() error { return s.e.workspace.WriteFile(absolute, data) })
}

func (s *services) Chat(_ context.Context, id string) (pluginapi.Chat, error) {
	chat, err := s.e.Chat(id)
	for i, event := range chat.Events {
		chat.Events[i] = redacted(event, s.e.redactor.Text)
	}
	return chat, err
}

func (s *services) ImportChat(_ context.Context, chat pluginapi.Chat) (string, error) {
	return s.e.Import(chat)
}

func (s *services) Record(record pluginapi.Record) error {
	return cmp.Or(s.e.publish(pluginapi.Event{Kind: pluginapi.KindRecord, Record: &record}), s.e.sync())
}

func (s *services) Records(owner, name string) ([]pluginapi.Record, error) {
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

func (s *services) Sandbox(writable, readable []string) ([]string, error) {
	s.e.lentSandbox.Store(true)
	return s.e.sandbox.Prefix(writable, readable)
}
