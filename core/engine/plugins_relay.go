package engine

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/core/pluginhost"
	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/pluginapi"
)

// relay offers the plugins' and MCP servers' tools to a harness, as one MCP server
// on loopback. The calls run in this process, so they pass the usual pipeline and
// can ask the user, and the agent needs neither keys nor a way out of the sandbox.
type relay struct {
	mu         sync.Mutex
	http       *http.Server
	url, token string
	// server is the latest turn's.
	server *mcp.Server
}

// relayTools serves the tools until ctx ends. The address stays the same for the whole chat.
func (e *Engine) relayTools(ctx context.Context, harness string) ([]pluginapi.MCPServer, error) {
	offered := pluginapi.MCPServer{Name: "z0g"}
	server := mcp.NewServer(&mcp.Implementation{Name: offered.Name, Version: e.options.Version}, nil)
	for _, t := range e.Tools().Tools {
		if strings.HasPrefix(t.Name, "mcp_") || slices.ContainsFunc(e.plugins.All, func(p *pluginhost.Plugin) bool { return p.HasTool(t.Name) }) {
			offered.Judged = append(offered.Judged, t.Name)
			server.AddTool(&mcp.Tool{Name: t.Name, Description: t.Description, InputSchema: tool.Portable(t.Schema)}, e.relayCall(ctx, harness))
		}
	}
	if len(offered.Judged) == 0 {
		return nil, nil
	}
	r := &e.relay
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.http == nil {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		r.url, r.token = "http://"+listener.Addr().String(), "Bearer "+rand.Text()
		r.http = &http.Server{Handler: r.handler(r.token), ReadHeaderTimeout: time.Minute}
		go func(server *http.Server) { _ = server.Serve(listener) }(r.http)
	}
	r.server, offered.URL, offered.Headers = server, r.url, map[string]string{"Authorization": r.token}
	return []pluginapi.MCPServer{offered}, nil
}

func (r *relay) handler(token string) http.Handler {
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server {
		r.mu.Lock()
		defer r.mu.Unlock()
		return r.server
	}, &mcp.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true})
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if subtle.ConstantTimeCompare([]byte(request.Header.Get("Authorization")), []byte(token)) != 1 {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		handler.ServeHTTP(w, request)
	})
}

func (e *Engine) relayCall(turn context.Context, harness string) mcp.ToolHandler {
	// The harness shows the call and its result, and the scan around its turn finds the changes.
	pipeline := *e.pipeline
	pipeline.Tracker, pipeline.Emit = nil, func(event pluginapi.Event) {
		if event.Call == nil && event.Result == nil {
			e.emit(event)
		}
	}
	return func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		// It derives from the turn, so that a call after the turn's end runs nothing.
		running, cancel := context.WithCancel(turn)
		defer cancel()
		defer context.AfterFunc(ctx, cancel)()
		call := pluginapi.Call{ID: "relayed", Name: request.Params.Name, Args: request.Params.Arguments}
		if len(call.Args) <= len("null") {
			call.Args = []byte("{}")
		}
		result := pipeline.Run(running, tool.Step{Calls: []llm.Call{{Call: call}}, Origin: pluginapi.Origin{Harness: harness}, SeesImages: true})[0]
		content := []mcp.Content{&mcp.TextContent{Text: result.Text}}
		for _, image := range result.Images {
			content = append(content, &mcp.ImageContent{Data: image.Data, MIMEType: image.MediaType})
		}
		return &mcp.CallToolResult{Content: content, IsError: result.Failed}, nil
	}
}

func (r *relay) close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.http != nil {
		_ = r.http.Close()
		r.http, r.server = nil, nil
	}
}
