package engine

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/z0g-dev/z0g/core/mcp"
	"github.com/z0g-dev/z0g/pluginapi"
)

// relay offers the plugins' and MCP servers' tools to a harness, as one MCP server
// on loopback. The calls run in this process, so they pass the usual pipeline and
// can ask the user, and the agent needs neither keys nor a way out of the sandbox.
type relay struct {
	mu     sync.Mutex
	server pluginapi.MCPServer
	stop   func()
	// turn is the latest turn's. A call after its end runs nothing.
	turn context.Context
}

// relayTools serves the tools until ctx ends. The address stays the same for as long as the tools do.
func (e *Engine) relayTools(ctx context.Context) ([]pluginapi.MCPServer, error) {
	tools := append(e.pluginTools(e.ownTools()), e.mcp.EveryTool()...)
	var names []string
	for _, t := range tools {
		names = append(names, t.Name)
	}
	r := &e.relay
	if !slices.Equal(names, r.server.Judged) {
		r.close()
	}
	if len(tools) == 0 {
		return nil, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.turn = ctx; r.stop == nil {
		url, stop, err := mcp.NewOffer(e.options.Version, tools, e.relayCall).Listen(0)
		if err != nil {
			return nil, err
		}
		e.redactor.Add(url[strings.LastIndexByte(url, '/')+1:])
		r.server, r.stop = pluginapi.MCPServer{Name: "z0g", URL: url, Judged: names}, stop
	}
	return []pluginapi.MCPServer{r.server}, nil
}

func (e *Engine) relayCall(ctx context.Context, _ *mcp.Caller, name string, args json.RawMessage) pluginapi.Result {
	e.relay.mu.Lock()
	running, cancel := context.WithCancel(e.relay.turn)
	e.relay.mu.Unlock()
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	// The harness shows the call and its result, and the scan around its turn finds the changes.
	pipeline := *e.pipeline
	pipeline.Tracker, pipeline.Emit = nil, func(event pluginapi.Event) {
		if event.Call == nil && event.Result == nil {
			e.emit(event)
		}
	}
	return callOne(running, &pipeline, name, args)
}

func (r *relay) close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stop != nil {
		r.stop()
		r.server, r.stop = pluginapi.MCPServer{}, nil
	}
}
