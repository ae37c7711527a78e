package mcp

import (
	"encoding/json"

	"github.com/z0g-dev/z0g/core/tool"
)

// EveryTool returns the tools of [Hub.Tools] with none deferred, for a harness,
// which budgets its own prompt.
func (h *Hub) EveryTool() []tool.Tool {
	var tools []tool.Tool
	taken := map[string]bool{}
	for _, s := range h.Servers {
		listing := s.Listing()
		if listing == nil || s.Problem != "" {
			continue
		}
		for _, listed := range listing.Tools {
			if t := s.tool(uniqueName(s.Name, listed.Name, taken), listed); json.Unmarshal(listed.Schema, &t.Schema) == nil && t.Schema != nil {
				tools = append(tools, t)
			}
		}
		if listing.Resources {
			tools = append(tools, s.resourceTool(uniqueName(s.Name, "read_resource", taken)))
		}
	}
	return tools
}
