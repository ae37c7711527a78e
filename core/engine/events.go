package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/z0g-dev/z0g/core/session"
	"github.com/z0g-dev/z0g/pluginapi"
)

// emit is publish for callers inside a turn, which a failure to store ends.
func (e *Engine) emit(event pluginapi.Event) { _ = e.publish(event) }

// publish is the one way into a chat: it redacts an event, stores it, folds it in and shows it.
func (e *Engine) publish(event pluginapi.Event) error {
	if !session.Whole(&event) {
		return fmt.Errorf("an event of the kind %q lacks its content", event.Kind)
	}
	event = redacted(event, e.redactor.Text)
	e.showing.Lock()
	defer e.showing.Unlock()

	e.mu.Lock()
	event.Time, event.Turn = time.Now().UTC(), len(e.chat.state.Turns)
	if event.Kind == pluginapi.KindTurn && event.Agent == "" {
		event.Turn++
	}
	if event.Kind == pluginapi.KindUsage {
		e.spent, e.replied = e.spent+event.Reply.Usage.CostUSD, e.replied || event.Agent == ""
	}
	var err error
	passing := event.Kind == pluginapi.KindToolOutput || event.Level == pluginapi.LevelOutput ||
		e.turn == nil && (event.Kind == pluginapi.KindNotice || event.Kind == pluginapi.KindQuestion)
	if !passing {
		err = e.keep(&event)
	}
	if err != nil && e.turn != nil {
		e.turn.cancel(err)
	}
	e.mu.Unlock()

	e.front.Show(event)
	if e.watchers != nil {
		e.watchers.Send(event)
	}
	return err
}

// Notify tells the user something.
func (e *Engine) Notify(level pluginapi.Level, text string) { e.emit(pluginapi.Notice(level, text)) }

type confirmedKey struct{}

// Confirmed is [Options.Yes] for the one command that runs under the returned context.
func Confirmed(ctx context.Context) context.Context {
	return context.WithValue(ctx, confirmedKey{}, true)
}

// Ask puts a question to the user, after any that is still open.
func (e *Engine) Ask(ctx context.Context, question pluginapi.Question) (pluginapi.Answer, error) {
	if slices.ContainsFunc(question.Actions, e.disguised) {
		return pluginapi.Answer{}, errors.New("the command cannot be shown whole, since a secret's value covers part of its syntax: write it without that value")
	}
	ownConfirmation := question.Confirm && len(question.Actions) == 0 && question.CallID == ""
	if ownConfirmation && (e.options.Yes || ctx.Value(confirmedKey{}) != nil) {
		return pluginapi.Answer{Yes: true}, nil
	}
	select {
	case e.asking <- struct{}{}:
		defer func() { <-e.asking }()
	case <-ctx.Done():
		return pluginapi.Answer{}, ctx.Err()
	}
	event := redacted(pluginapi.Event{Kind: pluginapi.KindQuestion, Question: &question}, e.redactor.Text)
	answer, err := e.front.Ask(ctx, *event.Question)
	switch {
	case ownConfirmation && errors.Is(err, pluginapi.ErrNoAnswer):
		err = fmt.Errorf("%w %q: pass --yes to confirm", err, question.Text)
	case err == nil && question.Secret:
		e.redactor.Add(answer.Text)
	case err == nil:
		event.Answer = &answer
		e.emit(event)
	}
	return answer, err
}
