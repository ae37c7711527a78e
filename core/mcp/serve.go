package mcp

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Handler runs a call for a client.
type Handler func(ctx context.Context, caller *Caller, name string, args json.RawMessage) pluginapi.Result

// Offer is a set of tools that z0g serves.
type Offer struct {
	server *sdk.Server
	// paused holds the callers who owe an answer, by the state that they were given.
	paused sync.Map
}

// NewOffer describes the tools to clients, and has handle run them.
func NewOffer(version string, tools []tool.Tool, handle Handler) *Offer {
	server := sdk.NewServer(&sdk.Implementation{Name: "z0g", Version: version}, nil)
	offer := &Offer{server: server}
	for _, t := range tools {
		readOnly := t.Effect == pluginapi.Harmless || t.Effect == pluginapi.Reads
		described := &sdk.Tool{Name: t.Name, Description: t.Description, InputSchema: tool.Portable(t.Schema), Annotations: &sdk.ToolAnnotations{ReadOnlyHint: readOnly}}
		server.AddTool(described, func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			return offer.call(ctx, request, func(ctx context.Context, caller *Caller) *sdk.CallToolResult {
				result := handle(ctx, caller, t.Name, request.Params.Arguments)
				content := []sdk.Content{&sdk.TextContent{Text: result.Text}}
				for _, image := range result.Images {
					content = append(content, &sdk.ImageContent{MIMEType: image.MediaType, Data: image.Data})
				}
				return &sdk.CallToolResult{Content: content, IsError: result.Failed}
			})
		})
	}
	return offer
}

// Stdio serves one client on standard input and output, until it leaves.
func (o *Offer) Stdio(ctx context.Context) error { return o.server.Run(ctx, &sdk.StdioTransport{}) }

// Listen serves streamable HTTP on a loopback port, or a free one for 0. The
// URL's path is a secret, which keeps other local users and web pages out.
func (o *Offer) Listen(port int) (url string, stop func(), err error) {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return "", nil, err
	}
	path := "/" + rand.Text()
	mux := http.NewServeMux()
	mux.Handle(path, sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return o.server }, &sdk.StreamableHTTPOptions{MaxRequestBodyBytes: longestMessage}))
	server := &http.Server{Handler: http.NewCrossOriginProtection().Handler(mux), ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }()
	return "http://" + listener.Addr().String() + path, func() { server.Close() }, nil
}
