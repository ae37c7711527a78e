package mcp

import (
	"strings"
	"testing"
)

func FuzzDefinitions(f *testing.F) {
	f.Add(`{"servers":{"a":{"command":"${A}","args":["${B:-c}"],"env":{"D":"${"}}},"mcpServers":{"b":{"url":"http://x"},"c":null}}`)
	f.Fuzz(func(t *testing.T, text string) {
		definitions, err := Parse("mcp.json", text, func(string) (string, error) { return "${again}", nil })
		if err != nil && !strings.HasPrefix(err.Error(), "mcp.json") {
			t.Fatalf("the error does not name the file: %v", err)
		}
		taken := map[string]bool{}
		for _, d := range definitions {
			if name := uniqueName(d.Name, d.Command, taken); d.Problem == "" && (d.Command == "") == (d.URL == "") || len(name) > longestName || plain(name) != name {
				t.Fatalf("%+v as %s", d, name)
			}
		}
	})
}
