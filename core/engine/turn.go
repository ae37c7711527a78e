package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http/httptrace"
	"strings"

	"github.com/z0g-dev/z0g/core/agent"
	"github.com/z0g-dev/z0g/core/hooks"
	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/prompt"
	"github.com/z0g-dev/z0g/core/session"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Input is what the user sends.
type Input struct {
	Text        string
	Attachments []pluginapi.Attachment
}

// turn is the turn that is running.
type turn struct {
	task   string
	cancel context.CancelCauseFunc
}

// TurnError is the failure of a turn whose end event has already told the front end of it.
type TurnError struct {
	cause error
	// text is the cause's, redacted: servers quote the keys that they refuse.
	text string
}

func (e TurnError) Error() string { return e.text }
func (e TurnError) Unwrap() error { return e.cause }

// Prompt runs one turn. Ending ctx interrupts it, and keeps the chat.
func (e *Engine) Prompt(ctx context.Context, in Input) error {
	return e.exclusively(func() error { return e.prompt(ctx, in, "") })
}

func (e *Engine) prompt(ctx context.Context, in Input, level pluginapi.Level) error {
	if strings.TrimSpace(in.Text) == "" && len(in.Attachments) == 0 {
		return errors.New("the task is empty")
	}
	if err := e.Config().CheckSafe(); err != nil {
		return err
	}
	harness, err := e.harness()
	if err != nil {
		return err
	}
	e.mcp.Await(ctx)
	opening := redacted(pluginapi.Event{Kind: pluginapi.KindTurn, Level: level, Text: in.Text, Attachments: in.Attachments}, e.redactor.Text)
	return e.inTurn(ctx, opening, func(ctx context.Context) error {
		e.runHooks(ctx, e.hooks.PreRun)
		// The tools get ready while the model thinks.
		traced := httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteRequest: func(httptrace.WroteRequestInfo) { e.warmTools() }})
		err := harness.Run(traced, pluginapi.Task{Prompt: opening.Text, Attachments: opening.Attachments})
		e.runHooks(ctx, e.hooks.PostRun)
		return err
	})
}

// inTurn runs work between a turn's opening event and its end.
func (e *Engine) inTurn(ctx context.Context, opening pluginapi.Event, work func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	e.setTurn(&turn{task: opening.Text, cancel: cancel})
	defer e.setTurn(nil)

	err := e.storeSwitches()
	if err == nil && opening.Level != pluginapi.LevelNote {
		err = e.tellMode()
	}
	if err = cmp.Or(err, e.publish(opening)); err == nil {
		e.tracker.beginTurn(ctx)
		err = work(ctx)
		e.tracker.endTurn()
	}
	end := pluginapi.End{Status: pluginapi.StatusDone}
	switch err = cmp.Or(context.Cause(ctx), err); {
	case errors.Is(err, context.Canceled):
		end.Status = pluginapi.StatusInterrupted
	case err != nil:
		end = pluginapi.End{Status: pluginapi.StatusFailed, Error: err.Error()}
	}
	stored := cmp.Or(e.publish(pluginapi.Event{Kind: pluginapi.KindEnd, End: &end}), e.sync())
	if err != nil {
		return TurnError{err, e.redactor.Text(err.Error())}
	}
	return stored
}

func (e *Engine) setTurn(running *turn) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.turn = running
}

func (e *Engine) sync() error {
	e.mu.Lock()
	log := e.chat.log
	e.mu.Unlock()
	if log == nil {
		return nil
	}
	snapshots := make(chan error)
	go func() { snapshots <- e.snapshots.Sync() }()
	return cmp.Or(log.Sync(), <-snapshots)
}

// tellMode tells the model when plan mode begins or ends. It learns of the other modes from what is denied.
func (e *Engine) tellMode() error {
	planning := e.policy.Mode() == policy.Plan
	e.mu.Lock()
	told := e.chat.planning
	e.chat.planning = planning
	e.mu.Unlock()
	switch {
	case planning == told:
		return nil
	case planning:
		return e.tell(prompt.PlanMode)
	}
	return e.tell(prompt.PlanOver)
}

// Steer queues input for the running turn's next step.
func (e *Engine) Steer(in Input) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.queued = append(e.queued, in)
}

// TakeQueued removes and returns the input that no step has taken. After a turn,
// a front end sends it as the next prompt, or gives it back to the user.
func (e *Engine) TakeQueued() []Input {
	e.mu.Lock()
	defer e.mu.Unlock()
	queued := e.queued
	e.queued = nil
	return queued
}

// Compact replaces the conversation with a summary. The log keeps everything.
func (e *Engine) Compact(ctx context.Context) error {
	return e.exclusively(func() error {
		if len(conversation{e}.Messages()) == 0 {
			return errors.New("there is nothing to compact yet")
		}
		if err := e.Config().CheckSafe(); err != nil {
			return err
		}
		loop, err := e.loop()
		if err != nil {
			return err
		}
		return cmp.Or(loop.Compact(ctx), e.sync())
	})
}

// loop makes the built-in harness for the open chat.
func (e *Engine) loop() (*agent.Loop, error) {
	client, err := e.model()
	if err == nil {
		err = client.CheckKey()
	}
	if err != nil {
		return nil, err
	}
	cfg := e.Config()
	loop := &agent.Loop{Client: client, System: e.systemPrompt(), Chat: conversation{e}, Tools: e.pipeline, MaxSteps: cfg.MaxSteps, Budget: e.budget}
	if cfg.Escalate {
		loop.EscalateAfter = cfg.EscalateAfter
	}
	return loop, nil
}

func (e *Engine) systemPrompt() string {
	e.mu.Lock()
	open, system := e.chat, e.chat.system
	e.mu.Unlock()
	if system != "" {
		return system
	}
	system = e.redactor.Text(prompt.System(e.workspace.WorkDir, e.options.Instructions, prompt.SkillIndex(e.enabledSkills), e.instructions.Opening()))
	e.mu.Lock()
	defer e.mu.Unlock()
	open.system = system
	return system
}

// budget fails once this run has spent maxCost.
func (e *Engine) budget() error {
	limit := e.Config().MaxCost
	e.mu.Lock()
	spent, replied, last := e.spent, e.replied, e.chat.state.LastReply
	e.mu.Unlock()
	if limit > 0 && spent >= limit {
		return fmt.Errorf("stopped at the cost limit: $%.4f spent of $%g. Go on with z0g --continue, or raise --max-cost", spent, limit)
	}
	if limit > 0 && replied && !last.Usage.Priced && last.Origin.Privacy != llm.Local {
		return fmt.Errorf("stopped: the server gives no price for %s, so --max-cost cannot be kept. Use --max-steps instead", last.Origin.Model)
	}
	return nil
}

// conversation is the open chat as the loop sees it.
type conversation struct{ e *Engine }

func (c conversation) Emit(event pluginapi.Event) {
	c.e.emit(event)
	compaction, compacts := session.As[session.Compaction](&event)
	if compacts {
		c.e.instructions.Forget()
	}
	// A summary may have lost the note that plan mode is on.
	if compaction.Summary != "" && c.e.policy.Mode() == policy.Plan {
		_ = c.e.tell(prompt.PlanMode)
	}
}

func (c conversation) Messages() []*llm.Message {
	c.e.mu.Lock()
	defer c.e.mu.Unlock()
	return c.e.chat.state.Messages()
}

func (c conversation) Tokens(fixed int) int {
	c.e.mu.Lock()
	defer c.e.mu.Unlock()
	return c.e.chat.state.Tokens(fixed)
}

func (c conversation) TakeQueued() bool {
	_ = c.e.tellMode()
	queued := c.e.TakeQueued()
	for _, in := range queued {
		c.e.emit(pluginapi.Event{Kind: pluginapi.KindInput, Text: in.Text, Attachments: in.Attachments})
	}
	return len(queued) > 0
}

// runHooks runs preRun or postRun commands. What they change belongs to the turn, so that undo still works.
func (e *Engine) runHooks(ctx context.Context, commands []hooks.Command) {
	for _, command := range commands {
		if ctx.Err() != nil || e.policy.Mode() == policy.Plan {
			return
		}
		var output string
		err := e.pipeline.Tracked(ctx, e.pipeline.Begin(pluginapi.Call{Name: "hook"}, pluginapi.Origin{}), nil, func() (err error) {
			output, err = command.Run(ctx, e.shell, hooks.Input{Task: e.task()})
			return err
		})
		if err != nil && ctx.Err() == nil {
			e.Notify(pluginapi.LevelWarning, strings.TrimSpace(fmt.Sprintf("the hook %s failed: %v\n%s", command.Name(), err, output)))
		} else if output != "" {
			e.Notify(pluginapi.LevelNote, output)
		}
	}
}

func (e *Engine) task() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.turn == nil {
		return ""
	}
	return e.turn.task
}
