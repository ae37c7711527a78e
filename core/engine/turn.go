package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http/httptrace"
	"strings"

	"github.com/z0g-dev/z0g/pluginapi"
)

// Input is what the user sends.
type Input struct {
	Text        string
	Attachments []pluginapi.Attachment
}

// mostInput, in bytes, bounds a prompt and its attachments together.
const mostInput = 4 * MostAttached

// Check refuses input that is empty, or larger than any model takes.
func (in Input) Check() error {
	size := len(in.Text)
	for _, attachment := range in.Attachments {
		size += len(attachment.Data)
	}
	switch {
	case len(in.Text) > MostAttached || size > mostInput:
		return fmt.Errorf("the prompt is over the limit of %d MB, or of %d MB with its attachments: name the files in the task, so that the model reads them in parts", MostAttached>>20, mostInput>>20)
	case strings.TrimSpace(in.Text) == "" && len(in.Attachments) == 0:
		return errors.New("the task is empty")
	}
	return nil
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
	if err := cmp.Or(in.Check(), e.Config().CheckSafe(), e.unguarded); err != nil {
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
		e.releaseRules()
	}
	err = cmp.Or(context.Cause(ctx), err)
	stored := cmp.Or(e.publish(endOf(err)), e.sync())
	if err != nil {
		return TurnError{err, e.redactor.Text(err.Error())}
	}
	return stored
}

// releaseRules leaves the project's rules to the user, once nothing that could rewrite them runs.
func (e *Engine) releaseRules() {
	if !e.shell.Busy() && !e.lentSandbox.Load() {
		e.hold.End()
	}
}

func endOf(err error) pluginapi.Event {
	end := pluginapi.End{Status: pluginapi.StatusDone}
	if errors.Is(err, context.Canceled) {
		end.Status = pluginapi.StatusInterrupted
	} else if err != nil {
		end = pluginapi.End{Status: pluginapi.StatusFailed, Error: err.Error()}
	}
	return pluginapi.Event{Kind: pluginapi.KindEnd, End: &end}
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
