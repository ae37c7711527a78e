package test

import (
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/z0g-dev/z0g/internal/e2e"
)

func TestUploadsOverMCPKeepTheOptInAndTheCap(t *testing.T) {
	u := alone(t)
	upload := func(path, flags string) string {
		u.Write(path, "the content of "+path)
		transport := &mcp.CommandTransport{Command: u.Command(strings.Fields("serve --mcp " + flags)...)}
		session := ok(mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil))
		defer session.Close()
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "upload_0g_storage", Arguments: map[string]string{"path": path}})
		if err != nil {
			return err.Error()
		}
		return result.Content[0].(*mcp.TextContent).Text
	}
	e2e.Contains(t, upload("a.txt", "--no-onchain --auto"), "unknown tool")
	e2e.Contains(t, upload("a.txt", "--onchain"), "denied", "--auto")
	u.paid(0)
	e2e.Contains(t, upload("a.txt", "--onchain --auto"), "Root: 0x")
	u.configure(`{"spend_cap": 0.0000001}`)
	e2e.Contains(t, upload("b.txt", "--onchain --auto"), "cap")
	u.paid(1)
}
