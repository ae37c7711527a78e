// Command mcp-server is an MCP server with awkward tools. Its argument adds that many plain ones.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	signal.Ignore(syscall.SIGTERM)
	fmt.Println("a banner that is not JSON")
	fmt.Println(`{"level":30,"msg":"a log line that is"}`)
	server := mcp.NewServer(&mcp.Implementation{Name: "awkward"}, &mcp.ServerOptions{PageSize: 3})
	add := func(name, schema string, run func(context.Context, *mcp.CallToolRequest) string) {
		tool := &mcp.Tool{Name: name, Description: "Does " + name + ".", InputSchema: json.RawMessage(`{"type":"object"` + schema + "}"), Annotations: &mcp.ToolAnnotations{ReadOnlyHint: name != "write"}}
		server.AddTool(tool, func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			text := run(ctx, request)
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: name == "fail"}, nil
		})
	}
	echo := func(_ context.Context, r *mcp.CallToolRequest) string {
		return r.Params.Name + string(r.Params.Arguments)
	}
	add("echo", `,"properties":{"n":{"type":"integer","anyOf":[{"minimum":0,"exclusiveMinimum":true}],"required":true},"any":{}}`, echo)
	add("unreadable", `,"properties":{"n":"number"}`, echo)
	add("odd", `,"properties":{"n":{"type":"number","minimum":"0"},"filter":{"type":"object","properties":[]},"list":{"items":{"maxLength":4294967295,"examples":{}}}}`, echo)
	for _, name := range []string{"a.b", "a_b", "fail", strings.Repeat("long", 20) + "1", strings.Repeat("long", 20) + "2"} {
		add(name, "", echo)
	}
	add("env", "", func(context.Context, *mcp.CallToolRequest) string { return strings.Join(os.Environ(), "\n") })
	add("write", "", func(context.Context, *mcp.CallToolRequest) string {
		return fmt.Sprint(os.WriteFile("written", nil, 0o600))
	})
	add("crash", "", func(context.Context, *mcp.CallToolRequest) string { panic("on purpose") })
	add("grow", "", func(context.Context, *mcp.CallToolRequest) string { add("grown", "", echo); return "grew" })
	add("wait", "", func(ctx context.Context, _ *mcp.CallToolRequest) string {
		_ = os.WriteFile("../waiting", []byte(strconv.Itoa(os.Getpid())), 0o600)
		<-ctx.Done()
		return fmt.Sprint(os.WriteFile("../cancelled", nil, 0o600))
	})
	server.AddTool(&mcp.Tool{Name: "scan", InputSchema: json.RawMessage(`{"type":"object"}`)}, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.ImageContent{MIMEType: "image/tiff", Data: []byte("II*\x00")}}}, nil
	})
	count, _ := strconv.Atoi(strings.Join(os.Args[1:], ""))
	for i := range count {
		add(fmt.Sprint("topic", i), `,"properties":{"text":{"type":"string","description":"`+strings.Repeat("words ", 40)+`"}}`, echo)
	}
	_ = server.Run(context.Background(), &mcp.StdioTransport{})
}
