package llm

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	firstPause = 400 * time.Millisecond
	// longestWait bounds all the pauses of one request together.
	longestWait = 2 * time.Minute
)

// Route is one turn's way through the chosen model and its fallbacks. Once it
// has moved on, it stays there. It is for one goroutine.
type Route struct {
	client  *Client
	current target
	rest    []string
}

// Route starts at the chosen model.
func (c *Client) Route(ctx context.Context) (*Route, error) {
	first, err := c.prepare(ctx, c.options.Model)
	if err != nil {
		return nil, err
	}
	return &Route{client: c, current: first, rest: c.fallbacks(first)}, nil
}

// Window returns the current model's context window in tokens, or 0 if it is unknown.
func (r *Route) Window() int { return r.client.describe(r.current).Context }

// Sees reports whether images may be sent to the current model.
func (r *Route) Sees() bool { return r.client.sees(r.current) }

// Advance moves to the next fallback and names it, if there is one.
func (r *Route) Advance(ctx context.Context) (string, bool) {
	for len(r.rest) > 0 {
		next, err := r.client.prepare(ctx, r.rest[0])
		// The catalogue may have come, or changed, since the list was made.
		if r.rest = r.rest[1:]; err != nil || !r.client.options.OwnFallbacks && next.tier.rank() < r.current.tier.rank() {
			continue
		}
		name := next.name
		if next.tier != r.current.tier && next.endpoint.Name == "" {
			name += " at the " + string(next.tier) + " tier"
		}
		r.current = next
		return name, true
	}
	return "", false
}

// Complete gets one whole reply. It retries and falls back under one budget, and says so as it goes.
func (r *Route) Complete(ctx context.Context, request Request) (*Reply, error) {
	c := r.client
	hasImages := slices.ContainsFunc(request.Messages, func(m *Message) bool { return len(m.Images) > 0 })
	if hasImages && r.current.endpoint.Name == "" {
		c.Catalogue.freshen(ctx)
	}
	if hasImages && !r.Sees() && len(request.Messages[len(request.Messages)-1].Images) > 0 {
		request.Emit(pluginapi.Notice(pluginapi.LevelWarning, r.current.name+" cannot see images, so it gets the text alone: z0g models shows which can"))
	}
	var waited time.Duration
	for retry, onModel := 1, 1; ; retry, onModel = retry+1, onModel+1 {
		if err := sleep(ctx, time.Until(time.Unix(0, c.pausedUntil.Load()))); err != nil {
			return nil, err
		}
		x := &exchange{client: c, target: r.current, request: request, assembly: assembly{prose: prose{emit: request.Emit}}}
		c.options.Log.Debug("request", "model", r.current.name, "tier", r.current.tier, "messages", len(request.Messages))
		reply, failed := x.run(ctx)
		if failed == nil {
			c.options.Log.Debug("reply", "origin", reply.Origin, "usage", reply.Usage)
			if r.current.endpoint.Name == "" && r.current.endpoint.IsRouter() {
				go c.Catalogue.freshen(context.WithoutCancel(ctx))
			}
			return reply, nil
		}
		if ctx.Err() != nil {
			x.assembly.prose.flush()
			return nil, context.Cause(ctx)
		}
		c.options.Log.Debug("request failed", "error", failed)
		if x.assembly.prose.shown() {
			request.Emit(pluginapi.Event{Kind: pluginapi.KindRestart, Text: failed.Error()})
		}
		if hasImages && r.Sees() && failed.status >= 400 && failed.mentions("image", "vision", "multimodal") && !errors.Is(failed, ErrTooLarge) {
			c.blind.Store(r.current.name, true)
			request.Emit(pluginapi.Notice(pluginapi.LevelWarning, fmt.Sprintf("%s refused an image (%v); going on without images", r.current.name, failed)))
			continue
		}

		final := r.current.endpoint.explain(failed)
		if failed.remedy == giveUp || c.options.Retries == 0 {
			return nil, final
		}
		if retry > c.options.Retries || failed.unreachable() && retry > 2 && !r.hasOtherEndpoint() {
			return nil, fmt.Errorf("%w (tried %d times)", final, retry)
		}
		trouble := fmt.Sprintf("%s failed (%v)", r.current.name, failed)
		if failed.remedy >= nextModel || failed.remedy == retryModel && onModel > 1 && (!failed.unreachable() || r.hasOtherEndpoint()) {
			if name, ok := r.Advance(ctx); ok {
				request.Emit(pluginapi.Notice(pluginapi.LevelWarning, fmt.Sprintf("%s; retry %d of %d with %s", trouble, retry, c.options.Retries, name)))
				onModel = 0
				continue
			}
		}
		if failed.remedy == otherModel {
			return nil, final
		}

		pause := failed.wait
		if pause == 0 {
			pause = firstPause << min(onModel-1, 6)
			pause -= rand.N(pause / 4)
		}
		if waited += pause; waited > longestWait {
			return nil, fmt.Errorf("%w (the next try would be in %v)", final, pause.Round(time.Second))
		}
		request.Emit(pluginapi.Notice(pluginapi.LevelWarning, fmt.Sprintf("%s; retry %d of %d in %v", trouble, retry, c.options.Retries, pause.Round(100*time.Millisecond))))
		if failed.remedy == waitOut {
			c.pausedUntil.Store(time.Now().Add(pause).UnixNano())
		}
		if err := sleep(ctx, pause); err != nil {
			return nil, err
		}
	}
}

func (r *Route) hasOtherEndpoint() bool {
	return slices.ContainsFunc(r.rest, func(name string) bool { return r.client.locate(name).endpoint != r.current.endpoint })
}

func sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	return context.Cause(ctx)
}
