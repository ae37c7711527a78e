package mcp

import (
	"bytes"
	"encoding/json"
	"io"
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

func FuzzServerOutput(f *testing.F) {
	f.Add("banner\n{\"level\":1}\r\n {\"jsonrpc\":\"2.0\",\"id\":1} \r\n{\"jsonrpc\":\"2.0\"}")
	f.Fuzz(func(t *testing.T, printed string) {
		passed, err := io.ReadAll(onlyMessages(io.NopCloser(strings.NewReader(printed))))
		for line := range bytes.Lines(passed) {
			if err != nil || !json.Valid(line) || !strings.Contains(printed, strings.TrimSuffix(string(line), "\n")) {
				t.Fatalf("passed %q, %v", line, err)
			}
		}
	})
}

func FuzzListing(f *testing.F) {
	f.Add([]byte(`{"tools":[{"name":"a","schema":{"type":"object"}},{"name":"a","schema":null}],"prompts":[{"name":"P","arguments":[{"name":"x"},null]}],"resources":true}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		hub := NewHub([]Definition{{}}, Options{Warn: func(string) {}})
		defer hub.cancel()
		if hub.Servers[0].listing = new(Listing); json.Unmarshal(data, hub.Servers[0].listing) != nil {
			return
		}
		names := map[string]bool{}
		for _, offered := range hub.Tools() {
			if names[offered.Name] || len(offered.Name) > longestName {
				t.Fatalf("the name %s is taken or too long", offered.Name)
			}
			names[offered.Name] = true
		}
		for _, prompt := range hub.Prompts() {
			if strings.ContainsAny(prompt.Name, " /") {
				t.Fatalf("nobody can type /%s", prompt.Name)
			}
		}
	})
}
