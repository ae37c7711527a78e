package engine

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/z0g-dev/z0g/core/builtin"
	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/prompt"
	"github.com/z0g-dev/z0g/core/session"
	"github.com/z0g-dev/z0g/core/subagent"
	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/pluginapi"
)

func (e *Engine) crew() *subagent.Crew {
	cfg := e.Config()
	return &subagent.Crew{Parallel: cfg.MaxParallel, Workspace: e.workspace, Pipeline: e.pipeline, PatchDir: filepath.Join(cfg.ProjectState, "patches"), Run: e.runSubagent}
}

// runSubagent runs the usual loop with a conversation and tools of its own, and the chat's client and budget.
func (e *Engine) runSubagent(ctx context.Context, job subagent.Assignment) (string, error) {
	loop, err := e.loop()
	if err != nil {
		return "", err
	}
	aside := &aside{e: e, job: job}
	pipeline := *e.pipeline
	pipeline.Emit, pipeline.Tracker, pipeline.Notes = aside.Emit, nil, nil
	pipeline.Ask = func(context.Context, pluginapi.Question) (pluginapi.Answer, error) {
		return pluginapi.Answer{}, pluginapi.ErrNoAnswer
	}
	space, mode, role := e.workspace, policy.Plan, prompt.Reader
	tools := []tool.Tool{builtin.ReadSkill(e.enabledSkills)}
	if job.Copy != nil {
		box, shell := e.newShell(job.Copy.Workspace, nil)
		defer job.Copy.Store.Close()
		defer box.Close()
		defer shell.Close()
		space, mode, role = job.Copy.Workspace, e.policy.Mode(), prompt.Writer
		tools = append(tools, shell.Tools()...)
		tracked := &tracker{store: job.Copy.Store, shell: shell, emit: aside.Emit}
		tracked.beginTurn(ctx)
		defer tracked.endTurn()
		pipeline.Tracker, pipeline.Hooks = tracked, func() []tool.Hook { return e.toolHooks(shell) }
		loop.System = strings.Replace(loop.System, e.workspace.WorkDir, space.WorkDir, 1)
	}
	pipeline.Policy, pipeline.Project, pipeline.WorkDir = e.policy.Within(space.Project, space.WorkDir, mode), space.Project, space.WorkDir
	for _, file := range builtin.Files(space, pipeline.Policy.Hides) {
		if job.Copy != nil || file.Effect == pluginapi.Reads {
			tools = append(tools, file)
		}
	}
	set := tool.NewSet(tools)
	pipeline.Tools = func() *tool.Set { return set }
	loop.System, loop.Chat, loop.Tools = loop.System+"\n\n"+role, aside, &pipeline

	aside.Emit(pluginapi.Event{Kind: pluginapi.KindTurn, Text: job.Prompt})
	err = loop.Run(ctx, pluginapi.Task{})
	aside.Emit(endOf(err))
	if messages := aside.Messages(); messages[len(messages)-1].Role == llm.Assistant {
		return messages[len(messages)-1].Text, err
	}
	return "", err
}

// aside is a subagent's conversation. Its events go into the chat under its label, as its transcript.
type aside struct {
	session.Conversation
	e   *Engine
	job subagent.Assignment
	// text waits for its reply's end, so that the pieces of many subagents do not mingle.
	text strings.Builder
}

func (a *aside) TakeQueued() bool { return false }

func (a *aside) Emit(event pluginapi.Event) {
	if event.Kind == pluginapi.KindToolOutput {
		return
	}
	a.Apply(&event)
	switch event.Kind {
	case pluginapi.KindText:
		a.text.WriteString(event.Text)
	case pluginapi.KindRestart:
		a.text.Reset()
	case pluginapi.KindReasoning:
	case pluginapi.KindFileChange:
		// It becomes the chat's when it is merged.
		a.job.Copy.Note(*event.Change)
	default:
		if a.text.Len() > 0 {
			a.e.emit(pluginapi.Event{Kind: pluginapi.KindText, Agent: a.job.Label, Text: a.text.String()})
			a.text.Reset()
		}
		event.Agent = a.job.Label
		a.e.emit(event)
	}
}
