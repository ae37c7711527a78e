// Package mcp connects to Model Context Protocol servers, and serves z0g's tools as one.
package mcp

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/internal/textfile"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Definition is one configured server.
type Definition struct {
	pluginapi.MCPServer
	// Source is the file that defines it, for messages.
	Source string `json:"source"`
	// Problem says why the server cannot be used.
	Problem string `json:"problem,omitempty"`
}

// Sections are the two spellings of the key that holds a file's servers.
func Sections() []string { return []string{"mcpServers", "servers"} }

// Parse reads a file's servers. lookup gives the values for ${NAME} and ${NAME:-default}.
func Parse(source, text string, lookup func(name string) (string, error)) ([]Definition, error) {
	var file struct {
		MCPServers map[string]json.RawMessage `json:"mcpServers"`
		Servers    map[string]json.RawMessage `json:"servers"`
	}
	if err := textfile.ParseJSON(source, text, &file); err != nil {
		return nil, err
	}
	if file.Servers == nil && file.MCPServers == nil && (strings.Contains(text, `"command"`) || strings.Contains(text, `"url"`)) {
		return nil, fmt.Errorf(`%s: the servers belong under "mcpServers"`, source)
	}
	entries := map[string]json.RawMessage{}
	maps.Copy(entries, file.Servers)
	maps.Copy(entries, file.MCPServers)
	var definitions []Definition
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		var entry struct {
			pluginapi.MCPServer
			Type     string
			Disabled bool
		}
		err := json.Unmarshal(entries[name], &entry)
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("%s cannot be a JSON %s: args is a list of strings, and env and headers hold strings", cmp.Or(strings.TrimPrefix(mismatch.Field, "MCPServer."), "a server"), mismatch.Value)
		} else if entry.Type == "sse" {
			err = errors.New("the old SSE transport is not supported: use the server's streamable HTTP address")
		}
		if entry.Disabled {
			continue
		}
		definition := Definition{MCPServer: entry.MCPServer, Source: source}
		definition.Name = name
		if err = cmp.Or(err, definition.expand(lookup), definition.check()); err != nil {
			definition.Problem = err.Error()
		}
		definitions = append(definitions, definition)
	}
	return definitions, nil
}

func (d *Definition) check() error {
	address, err := url.Parse(d.URL)
	switch {
	case (d.Command == "") == (d.URL == ""):
		return errors.New(`it needs either "command" or "url"`)
	case d.URL != "" && (err != nil || address.Scheme != "http" && address.Scheme != "https"):
		return errors.New("its url must start with http:// or https://")
	}
	return nil
}

func (d *Definition) expand(lookup func(string) (string, error)) (err error) {
	expand := func(text string) string {
		var out strings.Builder
		for {
			before, rest, opens := strings.Cut(text, "${")
			reference, after, closes := strings.Cut(rest, "}")
			if !opens || !closes {
				return out.String() + text
			}
			name, fallback, hasFallback := strings.Cut(strings.TrimPrefix(reference, "env:"), ":-")
			value, refused := lookup(name)
			if err = cmp.Or(err, refused); value == "" && !hasFallback {
				err = cmp.Or(err, fmt.Errorf("${%s} is not set: export it, or put it in ~/.z0gcode/.env", name))
			}
			out.WriteString(before + cmp.Or(value, fallback))
			text = after
		}
	}
	d.Command, d.URL = expand(d.Command), expand(d.URL)
	for i := range d.Args {
		d.Args[i] = expand(d.Args[i])
	}
	for _, values := range []map[string]string{d.Env, d.Headers} {
		for name := range values {
			values[name] = expand(values[name])
		}
	}
	return err
}
