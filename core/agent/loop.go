// Package agent is z0g's own harness: the loop that asks a model and runs its calls.
package agent

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Harness does one turn's work, and reports it as events. The turn's prompt is already in the chat.
type Harness interface {
	Run(ctx context.Context, task pluginapi.Task) error
}

// Chat is the conversation that a loop works in. What Emit takes shows in Messages.
type Chat interface {
	Emit(pluginapi.Event)
	Messages() []*llm.Message
	// Tokens estimates the next request's size, given that of its fixed parts.
	Tokens(fixed int) int
	// TakeQueued adds the input that came since the last step, and reports whether the user sent any.
	TakeQueued() bool
}

// Loop is the built-in harness.
type Loop struct {
	Client *llm.Client
	System string
	Chat   Chat
	Tools  *tool.Pipeline
	// MaxSteps bounds the replies before the user is asked whether to go on.
	MaxSteps int
	// EscalateAfter is the run of failures that moves to the next model; 0 never does.
	EscalateAfter int
	// Budget fails once no more may be spent.
	Budget func() error
}

// mostContinuations bounds how often one answer may run into the output limit.
const mostContinuations = 3

// Run asks the model and runs its calls until it answers with none.
func (l *Loop) Run(ctx context.Context, _ pluginapi.Task) error {
	route, err := l.Client.Route(ctx)
	if err != nil {
		return err
	}
	watch := newWatch(l.EscalateAfter)
	window := &window{loop: l, route: route}
	continuations := 0
	l.Chat.TakeQueued()
	for step := 1; ; step++ {
		reply, err := window.complete(ctx)
		if err != nil {
			return err
		}
		l.Chat.Emit(pluginapi.Event{Kind: pluginapi.KindUsage, Reply: &reply.Reply})

		if len(reply.Calls) > 0 {
			continuations = 0
			watch.refuseRepeats(reply.Calls)
			results := l.Tools.Run(ctx, tool.Step{Calls: reply.Calls, Origin: reply.Origin, SeesImages: route.Sees()})
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			if err := l.heed(ctx, watch, route, reply.Calls, results); err != nil {
				return err
			}
		} else if reply.Cut {
			if continuations++; continuations > mostContinuations {
				return errors.New("the answer keeps running into the model's output limit: raise maxTokens, lower --effort, or ask for less")
			}
			l.Chat.Emit(Note("Your reply reached the output limit. Go on exactly where it stopped."))
		}
		if steered := l.Chat.TakeQueued(); !steered && len(reply.Calls) == 0 && !reply.Cut {
			return nil
		}
		if step%l.MaxSteps == 0 && !l.mayGoOn(ctx, step) {
			return fmt.Errorf("stopped at the limit of %d steps: go on with z0g --continue, or raise --max-steps", step)
		}
	}
}

// Note is an event that tells the model something in z0g's voice.
func Note(text string) pluginapi.Event {
	return pluginapi.Event{Kind: pluginapi.KindInput, Level: pluginapi.LevelNote, Text: text}
}

// heed escalates, or ends the turn, when the calls are getting nowhere.
func (l *Loop) heed(ctx context.Context, watch *watch, route *llm.Route, calls []llm.Call, results []pluginapi.Result) error {
	if struggling := watch.observe(calls, results); struggling != "" {
		if name, ok := route.Advance(ctx); ok {
			watch.forgive()
			l.Chat.Emit(pluginapi.Notice(pluginapi.LevelWarning, fmt.Sprintf("%s keeps failing; going on with %s", struggling, name)))
		}
	}
	return watch.stuck()
}

func (l *Loop) mayGoOn(ctx context.Context, steps int) bool {
	answer, err := l.Tools.Ask(ctx, pluginapi.Question{Text: fmt.Sprintf("The turn has taken %d steps. Go on?", steps), Options: []string{"yes", "no"}})
	return err == nil && (answer.Yes || strings.EqualFold(answer.Text, "yes") || strings.EqualFold(answer.Text, "y"))
}
