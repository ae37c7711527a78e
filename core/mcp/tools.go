package mcp

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	// promptBudget is the most, in bytes, that servers' tools add to each request before the model must look them up.
	promptBudget = 16 << 10
	// mostOffered keeps a request, with the tools that are looked up, under some servers' limit of 128.
	mostOffered = 64
	// longestName is the model API's limit.
	longestName    = 64
	mostFound      = 8
	mostLoaded     = 32
	mostDescribing = 2000
	callLimit      = 10 * time.Minute
)

// Tools returns the servers' tools as they are known now. A server's hints, such
// as read-only, are only its own word, so every tool's effect is undeclared.
func (h *Hub) Tools() []tool.Tool { return h.within(promptBudget, mostOffered) }

// EveryTool returns them with none deferred, for a harness, which budgets its own prompt.
func (h *Hub) EveryTool() []tool.Tool { return h.within(math.MaxInt, math.MaxInt) }

func (h *Hub) within(budget, room int) []tool.Tool {
	h.mu.Lock()
	loaded := slices.Clone(h.loaded)
	h.mu.Unlock()
	var tools, deferred []tool.Tool
	var crowded []string
	taken := map[string]bool{}
	for _, s := range h.Servers {
		listing := s.Listing()
		if listing == nil || s.Problem != "" {
			continue
		}
		size := 0
		for _, listed := range listing.Tools {
			size += len(listed.Name) + min(len(listed.Description), mostDescribing) + len(listed.Schema)
		}
		fits := size <= budget && len(listing.Tools) <= room
		if fits {
			budget, room = budget-size, room-len(listing.Tools)
		} else {
			crowded = append(crowded, fmt.Sprintf("%s (%d tools)", s.Name, len(listing.Tools)))
		}
		for _, listed := range listing.Tools {
			t := s.tool(uniqueName(s.Name, listed.Name, taken), listed)
			if t.Deferred = !fits && !slices.Contains(loaded, t.Name); !fits {
				deferred = append(deferred, t)
			}
			// Reading a schema takes time, and the server checks the arguments of a tool that has none.
			if !t.Deferred {
				var err error
				if t.Schema, err = parseSchema(listed.Schema); err != nil {
					h.options.Warn(fmt.Sprintf("left out the tool %s: %v", t.Name, err))
					continue
				}
			}
			tools = append(tools, t)
		}
		if listing.Resources {
			tools = append(tools, s.resourceTool(uniqueName(s.Name, "read_resource", taken)))
		}
	}
	if len(deferred) > 0 {
		tools = append(tools, h.finder(deferred, crowded))
	}
	return tools
}

func plain(name string) string {
	return strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '-' {
			return r
		}
		return '_'
	}, name)
}

// uniqueName gives mcp_SERVER__TOOL, ending in a hash where that is too long or taken.
func uniqueName(server, own string, taken map[string]bool) string {
	name := "mcp_" + plain(server) + "__" + plain(own)
	for salt := 0; len(name) > longestName || taken[name]; salt++ {
		sum := sha256.Sum256(fmt.Append(nil, server, 0, own, salt))
		name = fmt.Sprintf("%.*s_%x", longestName-7, fmt.Sprintf("mcp_%.24s__%s", plain(server), plain(own)), sum[:3])
	}
	taken[name] = true
	return name
}

func (s *Server) tool(name string, listed ListedTool) tool.Tool {
	return tool.Tool{Name: name, Description: safetext.Clip(listed.Description, mostDescribing), Prepare: func(_ context.Context, call *tool.Call) (tool.Job, error) {
		return s.job(call, listed.ReadOnly, func(ctx context.Context, session *sdk.ClientSession) (tool.Output, error) {
			token := fmt.Sprint(s.hub.tokens.Add(1))
			s.progress.Store(token, call.Progress)
			defer s.progress.Delete(token)
			params := &sdk.CallToolParams{Name: listed.Name, Arguments: call.Args}
			params.SetProgressToken(token)
			result, err := session.CallTool(ctx, params)
			if err != nil {
				return tool.Output{}, err
			}
			output := render(result.Content)
			if output.Text == "" && result.StructuredContent != nil {
				structured, _ := json.Marshal(result.StructuredContent)
				output.Text = string(structured)
			}
			if result.IsError {
				return tool.Output{}, errors.New(output.Text)
			}
			return output, nil
		}), nil
	}}
}

func (s *Server) job(call *tool.Call, readOnly bool, run func(context.Context, *sdk.ClientSession) (tool.Output, error)) tool.Job {
	action := pluginapi.Action{Effect: pluginapi.Undeclared}
	if readOnly {
		action.Detail = policy.ClaimsReadOnly
	}
	return tool.Job{Actions: []pluginapi.Action{action}, Preview: func() string { return string(call.Args) }, Run: func(ctx context.Context) (tool.Output, error) {
		ctx, cancel := context.WithTimeout(ctx, callLimit)
		defer cancel()
		a, err := s.await(ctx)
		if err != nil {
			return tool.Output{}, err
		}
		output, err := run(ctx, a.session)
		if errors.Is(err, sdk.ErrConnectionClosed) || errors.Is(err, sdk.ErrSessionMissing) || errors.Is(err, io.EOF) {
			s.drop(a)
			why := " (" + err.Error() + ")"
			if errors.Is(err, io.EOF) {
				why = ""
			}
			err = fmt.Errorf("it has stopped%s, and the next call starts it again%s", why, a.link.lastWords())
		}
		if err != nil {
			return output, fmt.Errorf("the MCP server %s: %w", s.Name, s.discreet(err))
		}
		return output, nil
	}}
}

func (s *Server) resourceTool(name string) tool.Tool {
	type args struct {
		URI string `json:"uri,omitempty"`
	}
	return tool.New(name, "Read a resource of this server. With no uri, list them.", pluginapi.Undeclared, func(_ context.Context, call *tool.Call, a args) (tool.Job, error) {
		return s.job(call, true, func(ctx context.Context, session *sdk.ClientSession) (tool.Output, error) {
			if a.URI == "" {
				return listResources(ctx, session)
			}
			result, err := session.ReadResource(ctx, &sdk.ReadResourceParams{URI: a.URI})
			if err != nil {
				return tool.Output{}, err
			}
			var parts []sdk.Content
			for _, contents := range result.Contents {
				parts = append(parts, &sdk.EmbeddedResource{Resource: contents})
			}
			return render(parts), nil
		}), nil
	})
}

func listResources(ctx context.Context, session *sdk.ClientSession) (tool.Output, error) {
	var text strings.Builder
	resources, err := collect(session.Resources(ctx, nil))
	for _, r := range resources {
		fmt.Fprintf(&text, "%s  %s %s\n", r.URI, r.Name, safetext.Short(r.Description, 120))
	}
	// Many servers with resources do not know this request.
	templates, _ := collect(session.ResourceTemplates(ctx, nil))
	for _, r := range templates {
		fmt.Fprintf(&text, "%s  %s %s\n", r.URITemplate, r.Name, safetext.Short(r.Description, 120))
	}
	return tool.Output{Text: text.String()}, err
}

// finder is the tool that loads deferred ones.
func (h *Hub) finder(deferred []tool.Tool, servers []string) tool.Tool {
	type args struct {
		Query string `json:"query"`
	}
	description := "Find and load tools by keyword or name, from the MCP servers " + strings.Join(servers, ", ") + "."
	return tool.New("find_tools", description, pluginapi.Harmless, func(_ context.Context, _ *tool.Call, a args) (tool.Job, error) {
		return tool.Job{Run: func(context.Context) (tool.Output, error) {
			found := search(deferred, a.Query)
			var text strings.Builder
			h.mu.Lock()
			for i, t := range found {
				if i < mostFound {
					h.loaded = append(slices.DeleteFunc(h.loaded, func(name string) bool { return name == t.Name }), t.Name)
					fmt.Fprintf(&text, "loaded %s: %s\n", t.Name, safetext.Short(t.Description, 200))
				} else {
					fmt.Fprintf(&text, "%s\n", t.Name)
				}
			}
			h.loaded = h.loaded[max(0, len(h.loaded)-mostLoaded):]
			h.mu.Unlock()
			if len(found) == 0 {
				return tool.Output{}, errors.New("no tool matches: a server's name lists all of its tools")
			}
			h.options.Changed()
			return tool.Output{Text: text.String()}, nil
		}}, nil
	})
}

// search ranks tools by the query's words, which count most in a name.
func search(tools []tool.Tool, query string) []tool.Tool {
	scores := map[string]int{}
	for _, t := range tools {
		name, description := strings.ToLower(t.Name), strings.ToLower(t.Description)
		for word := range strings.FieldsSeq(strings.ToLower(query)) {
			if strings.HasSuffix(name, "_"+word) || name == word {
				scores[t.Name] += 8
			} else if strings.Contains(name, word) {
				scores[t.Name] += 3
			} else if strings.Contains(description, word) {
				scores[t.Name]++
			}
		}
	}
	found := slices.DeleteFunc(slices.Clone(tools), func(t tool.Tool) bool { return scores[t.Name] == 0 })
	slices.SortStableFunc(found, func(a, b tool.Tool) int { return scores[b.Name] - scores[a.Name] })
	return found
}
