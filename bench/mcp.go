//go:build linux

package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var mcpSizes = []int{100, 1000}

// crowdedServer has count tools and count resources, each of 5 KB for every one of them.
func crowdedServer(count int) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "crowded"}, &mcp.ServerOptions{PageSize: 100})
	type args struct {
		Text string `json:"text"`
	}
	text := strings.Repeat("A line of a document that has fifty letters in it\n", 100*count)
	for i := range count {
		name, description := fmt.Sprint("topic", i), strings.Repeat("It does much. ", 20)
		mcp.AddTool(server, &mcp.Tool{Name: name, Description: description}, func(_ context.Context, _ *mcp.CallToolRequest, a args) (*mcp.CallToolResult, any, error) {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: name + " got " + a.Text}}}, nil, nil
		})
		server.AddResource(&mcp.Resource{URI: "doc:///" + name, Name: name, Description: description}, func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
			return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{Text: text}}}, nil
		})
	}
	return server
}

// mcpCases start with the server's list cached, and include connecting to it.
func mcpCases(s *services) (cases []wideCase) {
	for _, count := range mcpSizes {
		setup := fmt.Sprintf(`export HOME=$0; mkdir -p "$HOME"; ../full/z0g mcp add s %s/mcp/%d; ../full/z0g mcp test`, s.site(), count)
		add := func(name string, steps ...step) {
			cases = append(cases, wideCase{name, setup, script{steps: steps, services: s.Mux}})
		}
		add(fmt.Sprintf("find_tools among %d of MCP, then a call", count),
			step{kind: "find_tools", args: object{"query": "topic77"}, want: "loaded mcp_s__topic77"}, step{kind: "mcp_s__topic77", args: object{"text": "it"}, want: "topic77 got it"})
		add(fmt.Sprintf("Listing %d MCP resources", count), step{kind: "mcp_s__read_resource", args: object{}, want: "doc:///topic1"})
		add("An MCP resource of "+inBytes(5000*count), step{kind: "mcp_s__read_resource", args: object{"uri": "doc:///topic1"}, want: "fifty letters"})
	}
	return cases
}
