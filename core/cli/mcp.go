package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/mcp"
	"github.com/z0g-dev/z0g/core/ui/words"
)

const mcpTestLimit = 30 * time.Second

func (a *app) mcpCommand() *cobra.Command {
	var project bool
	var env, headers []string
	var add *cobra.Command
	add = command("add NAME COMMAND...", "Add a server: a URL, or after -- a command", func(_ context.Context, args []string) error {
		if args[0] == "" {
			return usage("the server's name is empty")
		}
		entry, err := mcpEntry(args[1:], env, headers, add.ArgsLenAtDash() == 1)
		if err != nil {
			return err
		}
		return a.editMCP(project, args[0], entry)
	})
	add.Flags().StringArrayVar(&env, "env", nil, "a `NAME=value` for the command (repeatable)")
	add.Flags().StringArrayVar(&headers, "header", nil, "a `Name: value` for the URL (repeatable)")
	remove := command("remove NAME", "Remove a server", func(_ context.Context, args []string) error { return a.editMCP(project, args[0], nil) })
	for _, cmd := range []*cobra.Command{add, remove} {
		cmd.Flags().BoolVar(&project, "project", false, "in the project's .z0g/mcp.json, not your own file")
	}
	return with(command("mcp", "List, add, remove and test MCP servers", a.withEngine(a.listMCP)),
		command("list", "List the servers", a.withEngine(a.listMCP)), add, remove,
		command("test [NAME]", "Start the servers, and list what they offer", a.withEngine(a.testMCP)),
	)
}

func mcpEntry(words, env, headers []string, afterDashes bool) (map[string]any, error) {
	entry, section, separator, pairs := map[string]any{"command": words[0], "args": words[1:]}, "env", "=", env
	isURL := strings.HasPrefix(words[0], "http://") || strings.HasPrefix(words[0], "https://")
	if isURL {
		entry, section, separator, pairs = map[string]any{"url": words[0]}, "headers", ":", headers
	}
	if !isURL && !afterDashes {
		// z0g would take the command's flags, such as npx's -y, for its own.
		return nil, usage("put -- before a command, as in z0g mcp add NAME -- COMMAND, or start a URL with http:// or https://")
	}
	if isURL && len(words)+len(env) > 1 || !isURL && len(headers) > 0 {
		return nil, usage("a URL takes only --header, and a command only arguments and --env")
	}
	values := map[string]string{}
	for _, pair := range pairs {
		name, value, ok := strings.Cut(pair, separator)
		if !ok {
			return nil, usage("write each of %s as NAME%sVALUE", section, separator)
		}
		values[strings.TrimSpace(name)], entry[section] = strings.TrimSpace(value), values
	}
	return entry, nil
}

// editMCP adds a server's entry, or with none removes it.
func (a *app) editMCP(project bool, name string, entry map[string]any) error {
	cfg, err := a.config()
	if err != nil {
		return err
	}
	path, edit := cfg.UserMCP(), config.EditJSON
	if project {
		path, edit = cmp.Or(cfg.ProjectFile("mcp.json"), filepath.Join(cfg.Project, ".z0g", "mcp.json")), cfg.EditProjectJSON
	}
	err = edit(path, func(tree map[string]any) error {
		servers, _ := tree["mcpServers"].(map[string]any)
		for _, section := range mcp.Sections() {
			if held, ok := tree[section].(map[string]any); ok && (held[name] != nil || servers == nil) {
				servers = held
			}
		}
		switch {
		case entry == nil && servers[name] == nil:
			return fmt.Errorf("%s has no server %q: z0g mcp shows where each is defined", cfg.Show(path), name)
		case entry == nil:
			delete(servers, name)
		case servers[name] != nil:
			return fmt.Errorf("%s already has a server %q: remove it first", cfg.Show(path), name)
		case servers == nil:
			tree["mcpServers"] = map[string]any{name: entry}
		default:
			servers[name] = entry
		}
		return nil
	})
	if err == nil {
		a.printf("Saved %s.%s%s\n", cfg.Show(path), when(project, " Review it with z0g trust."), when(a.inChat, " It holds from the next start."))
	}
	return err
}

func describeListing(listing *mcp.Listing) string {
	if listing == nil {
		return "not started yet"
	}
	return words.Join(words.Count(len(listing.Tools), "tool"), when(len(listing.Prompts) > 0, words.Count(len(listing.Prompts), "prompt")), when(listing.Resources, "resources"))
}

// listMCP leaves out commands and URLs, into which keys have been expanded.
func (a *app) listMCP(_ context.Context, e *engine.Engine, _ []string) error {
	var rows [][]string
	entries := []map[string]string{}
	for _, s := range e.MCP().Servers {
		transport, state := cmp.Or(when(s.URL != "", "http"), "stdio"), cmp.Or(s.Problem, describeListing(s.Listing()))
		rows = append(rows, []string{s.Name, transport, s.Source, state})
		entries = append(entries, map[string]string{"name": s.Name, "transport": transport, "source": s.Source, "state": state})
	}
	if a.flags.json {
		return a.printJSON(entries)
	}
	if a.printTable(rows); len(rows) == 0 {
		a.printf("No MCP servers. Add one with: z0g mcp add NAME -- COMMAND\n")
	}
	return nil
}

func (a *app) testMCP(ctx context.Context, e *engine.Engine, args []string) error {
	servers := slices.DeleteFunc(slices.Clone(e.MCP().Servers), func(s *mcp.Server) bool { return len(args) == 1 && s.Name != args[0] })
	if len(e.MCP().Servers) == 0 {
		return errors.New("there is no MCP server to test: add one with z0g mcp add NAME -- COMMAND")
	} else if len(servers) == 0 {
		return fmt.Errorf("there is no server %q: z0g mcp lists them", args[0])
	}
	ctx, cancel := context.WithTimeout(ctx, mcpTestLimit)
	defer cancel()
	failures := make([]error, len(servers))
	var group sync.WaitGroup
	for i, s := range servers {
		group.Go(func() { failures[i] = s.Connect(ctx) })
	}
	group.Wait()
	var err error
	var results []serverTest
	for i, s := range servers {
		result := serverTest{Name: s.Name, Tools: []string{}}
		if failures[i] != nil {
			result.Error, err = a.redact(failures[i].Error()), errReported
		} else {
			result.offers = describeListing(s.Listing())
			for _, t := range s.Listing().Tools {
				result.Tools = append(result.Tools, t.Name)
			}
		}
		results = append(results, result)
	}
	if a.flags.json {
		return cmp.Or(a.printJSON(results), err)
	}
	for _, result := range results {
		if result.Error != "" {
			a.printf("FAIL  %s\n", result.Error)
			continue
		}
		a.printf("ok    %s: %s\n", result.Name, result.offers)
		for _, name := range result.Tools {
			a.printf("%s", when(len(args) == 1, "      "+name+"\n"))
		}
	}
	return err
}

type serverTest struct {
	Name   string   `json:"name"`
	Tools  []string `json:"tools"`
	Error  string   `json:"error,omitempty"`
	offers string
}
