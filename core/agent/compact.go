package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/core/session"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	// fullPercent of the window leaves the rest for the reply.
	fullPercent = 80
	// leastRoom, in tokens, is where shrinking gives up.
	leastRoom = 150
	// mostParts bounds the requests of one summary.
	mostParts = 8

	summariser = "You keep the notes of a coding agent whose context is full. Merge the notes so far and the transcript into new notes: " +
		"what the user asked for and ruled out, decisions, files changed, commands and their outcomes, what is left to do. " +
		"Keep exact names, paths and errors. Reply with the notes alone, in under 600 words."
)

// window keeps a turn's requests within the model's context.
type window struct {
	loop  *Loop
	route *llm.Route
	// learnt is a limit in tokens that a refusal showed, when the catalogue gave none or a wrong one.
	learnt int
}

// complete gets the next reply, and shrinks the conversation first if it must.
func (w *window) complete(ctx context.Context) (*llm.Reply, error) {
	chat := w.loop.Chat
	request := llm.Request{System: w.loop.System, Tools: w.loop.Tools.Tools().Offered, Emit: chat.Emit}
	fixed := request.Tokens()
	limit := w.route.Window() * fullPercent / 100
	if w.learnt > 0 {
		limit = w.learnt
	}
	shrink := limit > 0 && chat.Tokens(fixed) > limit && llm.Tokens(chat.Messages()...) > leastRoom
	for {
		if shrink {
			if err := w.compact(ctx, max(limit-fixed, leastRoom), false); err != nil {
				return nil, err
			}
		}
		if err := w.loop.Budget(); err != nil {
			return nil, err
		}
		request.Messages = chat.Messages()
		reply, err := w.route.Complete(ctx, request)
		if !errors.Is(err, llm.ErrTooLarge) {
			return reply, err
		}
		size := llm.Tokens(request.Messages...)
		if shrink {
			size = min(size, limit-fixed)
		}
		if size <= leastRoom {
			return nil, fmt.Errorf("%w: even an empty chat is too large for it, so pick a model with a larger window, or load fewer tools and instructions", err)
		}
		limit, shrink = fixed+size*2/3, true
		w.learnt = limit
	}
}

// Compact replaces the conversation with a summary, at the user's wish.
func (l *Loop) Compact(ctx context.Context) error {
	route, err := l.Client.Route(ctx)
	if err != nil {
		return err
	}
	room := route.Window() / 2
	if room == 0 {
		room = 32_000
	}
	return (&window{loop: l, route: route}).compact(ctx, room, true)
}

// compact brings the messages well under room tokens, by the gentlest way that
// does: dropping old output, then a summary, then cutting the latest messages.
func (w *window) compact(ctx context.Context, room int, all bool) error {
	messages := w.loop.Chat.Messages()
	plan := session.Compaction{Keep: tail(messages, room/3)}
	if all {
		plan.Keep = 0
	}
	size := func() int { return llm.Tokens(plan.Apply(messages)...) }
	did := "dropped old tool output"
	// If the latest messages alone are too large, cutting them may be all that is needed.
	if kept := messages[len(messages)-plan.Keep:]; llm.Tokens(kept...) > room*2/3 {
		plan.Clip = max(room/2*llm.BytesPerToken/len(kept), 100)
		did = "cut the middle out of the latest messages, which alone did not fit"
	}
	if earlier := messages[:len(messages)-plan.Keep]; len(earlier) > 0 && (all || size() > room*3/4 || size() >= llm.Tokens(messages...)) {
		summary, err := w.summarise(ctx, earlier, room)
		if err != nil {
			return err
		}
		if plan.Summary = summary; plan.Clip == 0 {
			did = "summarised the earlier messages"
		}
	}
	w.loop.Chat.Emit(session.Record(plan))
	level := pluginapi.LevelNote
	if plan.Clip > 0 {
		level = pluginapi.LevelWarning
	}
	w.loop.Chat.Emit(pluginapi.Notice(level, fmt.Sprintf("Compacted the context from about %d to %d tokens: %s.", llm.Tokens(messages...), size(), did)))
	return nil
}

// tail counts the latest messages that fit in room. It takes at least the last
// prompt or step, and never parts a call from its results.
func tail(messages []*llm.Message, room int) int {
	keep := 0
	for i, message := range slices.Backward(messages) {
		if room -= llm.Tokens(message); room < 0 && keep > 0 {
			break
		}
		if message.Role != llm.Tool {
			keep = len(messages) - i
		}
	}
	return keep
}

// summarise folds messages into notes, a part at a time, in smaller parts if the server refuses one.
func (w *window) summarise(ctx context.Context, messages []*llm.Message, room int) (string, error) {
	part := room * llm.BytesPerToken * 2 / 3
	text, request := transcript(messages, part)
	notes := ""
	for text != "" && part >= leastRoom {
		if err := w.loop.Budget(); err != nil {
			return "", err
		}
		text = safetext.Clip(text, part*mostParts)
		piece := text[:min(part, len(text))]
		reply, err := w.route.Complete(ctx, llm.Request{
			System:   summariser,
			Messages: []*llm.Message{{Role: llm.User, Text: "Notes so far:\n" + safetext.Clip(notes, part/2) + "\n\nTranscript:\n" + strings.ToValidUTF8(piece, "")}},
			Emit: func(event pluginapi.Event) {
				if event.Kind == pluginapi.KindNotice {
					w.loop.Chat.Emit(event)
				}
			},
		})
		if errors.Is(err, llm.ErrTooLarge) {
			part /= 2
			continue
		}
		if err != nil {
			return "", fmt.Errorf("summarising the chat: %w", err)
		}
		w.loop.Chat.Emit(pluginapi.Event{Kind: pluginapi.KindUsage, Agent: "summary", Reply: &reply.Reply})
		notes, text = reply.Text, text[len(piece):]
	}
	// What no request could take goes in as it is, cut short.
	limit := room * llm.BytesPerToken / 6
	return safetext.Clip(notes+text, limit) + latestRequest + safetext.Clip(request, limit), nil
}

const latestRequest = "\n\nThe user's latest request before this point:\n"

// transcript writes messages out for a summary, and finds the user's latest words among them.
func transcript(messages []*llm.Message, limit int) (text, request string) {
	var out strings.Builder
	for _, message := range messages {
		if message.Role == llm.Tool {
			fmt.Fprintf(&out, "result: %s\n", safetext.Clip(message.Text, 600))
			continue
		}
		fmt.Fprintf(&out, "%s: %s\n", message.Role, safetext.Clip(message.Text, limit))
		for _, call := range message.Calls {
			fmt.Fprintf(&out, "call: %s %s\n", call.Name, safetext.Clip(string(call.Args), 400))
		}
		if _, earlier, summary := strings.Cut(message.Text, latestRequest); message.Role == llm.User && summary {
			request = earlier
		} else if message.Role == llm.User && !strings.HasPrefix(message.Text, "[z0g]") {
			request = message.Text
		}
	}
	return out.String(), request
}
