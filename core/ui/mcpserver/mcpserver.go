// Package mcpserver is the front end behind `z0g serve --mcp`: another agent calls z0g's tools, or hands it a task.
package mcpserver

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/mcp"
	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/core/ui/jsonl"
	"github.com/z0g-dev/z0g/core/ui/words"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Server serves one engine's tools.
type Server struct {
	Version string
	// Log shows notices, away from the protocol.
	Log engine.Frontend
	// Models returns the catalogue as `z0g models --json` gives it.
	Models func(context.Context, *engine.Engine) (any, error)
	// Delegate builds the engine for one task.
	Delegate func(engine.Frontend) (*engine.Engine, error)

	relay relay
	// busy lets one call at a time into the engine.
	busy chan struct{}
}

// Frontend is what the served engine must be built with.
func (s *Server) Frontend() engine.Frontend {
	s.relay.log = s.Log
	return &s.relay
}

type taskArgs struct {
	Task string `json:"task" jsonschema:"what to do, with all the context that it needs"`
	Chat string `json:"chat,omitempty" jsonschema:"the session of an earlier result, to go on with it"`
}

// Offer returns the tools to serve.
func (s *Server) Offer(e *engine.Engine) *mcp.Offer {
	s.busy = make(chan struct{}, 1)
	tools := append(e.Lent(),
		tool.New[struct{}]("list_models", "List the models of 0G Compute, with prices, limits and privacy tiers.", pluginapi.Harmless, nil),
		tool.New[taskArgs]("run_task", "Hand a coding task in this project to z0g, whose model runs privately. Gives its answer and the files that it changed.", pluginapi.Undeclared, nil),
	)
	return mcp.NewOffer(s.Version, tools, func(ctx context.Context, caller *mcp.Caller, name string, args json.RawMessage) pluginapi.Result {
		switch name {
		case "list_models":
			return result(s.Models(ctx, e))
		case "run_task":
			return s.runTask(ctx, caller, args)
		}
		select {
		case s.busy <- struct{}{}:
			defer func() { <-s.busy }()
		case <-ctx.Done():
			return result(nil, ctx.Err())
		}
		s.relay.serve(ctx, caller)
		defer s.relay.serve(ctx, nil)
		return e.CallTool(ctx, name, args)
	})
}

func (s *Server) runTask(ctx context.Context, caller *mcp.Caller, raw json.RawMessage) pluginapi.Result {
	var args taskArgs
	if err := json.Unmarshal(raw, &args); err != nil || args.Task == "" {
		return result(nil, errors.New("task must be a string that says what to do"))
	}
	tally := &jsonl.Tally{Frontend: &relay{log: s.Log, ctx: ctx, caller: caller}}
	e, err := s.Delegate(tally)
	if err != nil {
		return result(nil, err)
	}
	if args.Chat != "" {
		err = e.Open(args.Chat, engine.ToContinue)
	}
	if err == nil {
		err = e.Prompt(ctx, engine.Input{Text: args.Task})
	}
	status := e.Status()
	err = cmp.Or(err, e.Close())
	outcome := result(tally.Summary(status, err), nil)
	outcome.Failed = err != nil
	return outcome
}

func result(value any, err error) pluginapi.Result {
	text, encodeErr := json.Marshal(value)
	if err = cmp.Or(err, encodeErr); err != nil {
		return pluginapi.Result{Text: err.Error(), Failed: true}
	}
	return pluginapi.Result{Text: string(text)}
}

// relay passes progress and approvals on to the client whose call is running.
type relay struct {
	log    engine.Frontend
	mu     sync.Mutex
	ctx    context.Context
	caller *mcp.Caller
}

func (r *relay) serve(ctx context.Context, caller *mcp.Caller) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ctx, r.caller = ctx, caller
}

func (r *relay) current() (context.Context, *mcp.Caller) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.ctx, r.caller
}

func (r *relay) Show(event pluginapi.Event) {
	switch ctx, caller := r.current(); {
	case event.Kind == pluginapi.KindNotice:
		r.log.Show(event)
	case caller == nil:
	case event.Kind == pluginapi.KindToolCall:
		caller.Progress(ctx, event.Call.Name+" "+words.Subject(*event.Call))
	case event.Kind == pluginapi.KindToolOutput:
		caller.Progress(ctx, strings.TrimSpace(event.Text))
	}
}

func (r *relay) Ask(ctx context.Context, question pluginapi.Question) (pluginapi.Answer, error) {
	_, caller := r.current()
	if caller == nil || !words.YesOrNo(question) {
		return pluginapi.Answer{}, pluginapi.ErrNoAnswer
	}
	yes, err := caller.Confirm(ctx, words.Question(question))
	return pluginapi.Answer{Yes: yes}, err
}
