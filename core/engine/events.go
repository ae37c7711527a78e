package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/segmentio/encoding/json"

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

// Ask puts a question to the user, after any that is still open.
func (e *Engine) Ask(ctx context.Context, question pluginapi.Question) (pluginapi.Answer, error) {
	ownConfirmation := question.Confirm && len(question.Actions) == 0 && question.CallID == ""
	if ownConfirmation && e.options.Yes {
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

// redacted returns an event with its text cleaned, and leaves the original as it is.
func redacted(event pluginapi.Event, clean func(string) string) pluginapi.Event {
	event.Text = clean(event.Text)
	event.Attachments = slices.Clone(event.Attachments)
	for i, attachment := range event.Attachments {
		if !strings.HasPrefix(attachment.MediaType, "image/") {
			event.Attachments[i].Data = []byte(clean(string(attachment.Data)))
		}
	}
	edit(&event.Call, func(call *pluginapi.Call) { call.Args = validObject([]byte(clean(string(call.Args)))) })
	edit(&event.Result, func(result *pluginapi.Result) { result.Text = clean(result.Text) })
	edit(&event.Change, func(change *pluginapi.Change) { change.Diff = clean(change.Diff) })
	edit(&event.Answer, func(answer *pluginapi.Answer) { answer.Text = clean(answer.Text) })
	edit(&event.End, func(end *pluginapi.End) { end.Error = clean(end.Error) })
	edit(&event.Question, func(question *pluginapi.Question) {
		question.Text, question.Detail, question.Actions = clean(question.Text), clean(question.Detail), slices.Clone(question.Actions)
		for i, action := range question.Actions {
			question.Actions[i].Target, question.Actions[i].Detail = clean(action.Target), clean(action.Detail)
		}
	})
	return event
}

// edit points a set field at a changed copy of its value.
func edit[T any](field **T, change func(*T)) {
	if *field != nil {
		value := **field
		change(&value)
		*field = &value
	}
}

func validObject(args []byte) []byte {
	if len(args) > 0 && !json.Valid(args) {
		return []byte("{}")
	}
	return args
}
