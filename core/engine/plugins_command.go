package engine

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/pluginapi"
)

// PluginCommand is a plugin's command as the user typed it.
type PluginCommand struct {
	Plugin string
	// Words name the command, such as "proof", "verify".
	Words []string
	pluginapi.Invocation
	Yes, JSON bool
	// Print takes the command's result, a line or more at a time.
	Print func(string)
}

// RunPluginCommand runs it on the open chat.
func (e *Engine) RunPluginCommand(ctx context.Context, command PluginCommand) error {
	if err := e.Config().CheckSafe(); err != nil {
		return err
	}
	plugin := e.plugins.Find(command.Plugin)
	if plugin == nil {
		return e.plugins.Missing(command.Words[0], command.Plugin)
	}
	call := e.pipeline.Begin(pluginapi.Call{Name: command.Words[0]}, pluginapi.Origin{})
	host := commandServices{&services{e: e, call: call}, command, new(writtenIn)}
	return plugin.RunCommand(ctx, host, command.Words, command.Invocation)
}

// commandServices act for the user, who has already said what they want.
type commandServices struct {
	*services
	command PluginCommand
	written *writtenIn
}

// writtenIn is the turn that holds a command's writes.
type writtenIn struct {
	chat string
	turn int
}

func (s commandServices) Info() pluginapi.Info {
	info := s.services.Info()
	info.JSON = s.command.JSON
	return info
}

func (s commandServices) Print(text string) {
	s.command.Print(strings.TrimSuffix(s.e.redactor.Text(text), "\n") + "\n")
}

func (s commandServices) Progress(text string) { s.e.Notify(pluginapi.LevelNote, text) }

func (s commandServices) Ask(ctx context.Context, question pluginapi.Question) (pluginapi.Answer, error) {
	if s.command.Yes && question.Confirm && len(question.Actions) == 0 {
		return pluginapi.Answer{Yes: true}, nil
	}
	return s.services.Ask(ctx, question)
}

// Locate applies only the deny rules: the modes are there to hold back a model.
func (s commandServices) Locate(_ context.Context, path string, effect pluginapi.Effect) (pluginapi.File, error) {
	absolute, err := s.Resolve(path)
	if err != nil {
		return pluginapi.File{}, err
	}
	own := s.e.policy.Within(s.e.workspace.Project, s.e.workspace.WorkDir, policy.Unrestricted)
	if verdict := own.Judge(pluginapi.Action{Effect: effect, Target: absolute}); verdict.Decision == policy.Deny {
		return pluginapi.File{}, fmt.Errorf("%w: %s", pluginapi.ErrDenied, verdict.Reason)
	}
	return pluginapi.File{Path: absolute, Secret: s.e.policy.IsSecret(absolute)}, nil
}

// WriteFile writes in a turn of the command's own, so that undo takes back all its writes and nothing else.
func (s commandServices) WriteFile(ctx context.Context, path string, data []byte) error {
	file, err := s.Locate(ctx, path, pluginapi.Edits)
	if err != nil {
		return err
	}
	e := s.e
	opening := pluginapi.Event{Kind: pluginapi.KindTurn, Level: pluginapi.LevelNote, Text: "The user ran /" + strings.Join(s.command.Words, " ") + ", which wrote " + e.workspace.Rel(file.Path) + "."}
	return e.exclusively(func() error {
		e.mu.Lock()
		taken := e.chat.stored && e.chat.log == nil && e.lockChat() != nil
		e.mu.Unlock()
		if taken { // by another z0g
			e.swap(newChat(""))
		}
		latest := func() writtenIn { return writtenIn{e.Status().ChatID, len(e.Turns())} }
		if *s.written == latest() {
			if err := s.write(ctx, file.Path, data); err != nil {
				return err
			}
			return cmp.Or(e.tell(opening.Text), e.sync())
		}
		defer func() { *s.written = latest() }()
		return e.inTurn(ctx, opening, func(ctx context.Context) error { return s.write(ctx, file.Path, data) })
	})
}
