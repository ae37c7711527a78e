package engine

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/z0g-dev/z0g/core/mcp"
	"github.com/z0g-dev/z0g/internal/redact"
	"github.com/z0g-dev/z0g/internal/textfile"
)

// MCP returns the run's MCP servers.
func (e *Engine) MCP() *mcp.Hub { return e.mcp }

// loadMCP gathers the servers: the editor's, then the trusted project's, then the user's.
func (e *Engine) loadMCP() *mcp.Hub {
	cfg := e.Config()
	var definitions []mcp.Definition
	for _, server := range e.options.MCPServers {
		definitions = append(definitions, mcp.Definition{MCPServer: server, Source: "the editor"})
	}
	add := func(path, text string, project bool) {
		found, err := mcp.Parse(cfg.Show(path), text, func(name string) (string, error) {
			if _, ofPlugin := e.plugins.Secrets()[name]; project && (ofPlugin || cfg.IsOwnKey(name)) {
				return "", fmt.Errorf("a project's server gets none of z0g's keys, such as ${%s}: define it in your own mcp.json", name)
			}
			if redact.SecretName(name) {
				e.redactor.Add(cfg.Env(name))
			}
			return cfg.Env(name), nil
		})
		if definitions = append(definitions, found...); err != nil {
			e.warnOnce("skipped " + err.Error())
		}
	}
	for _, path := range []string{cfg.ProjectFile("mcp.json"), filepath.Join(cfg.Project, ".mcp.json")} {
		if claim, _ := cfg.Claim(path); claim.Trusted {
			add(path, claim.Text, true)
		}
	}
	if text, err := textfile.Read(cfg.UserMCP()); err == nil {
		add(cfg.UserMCP(), text, false)
	} else if !os.IsNotExist(err) {
		e.warnOnce("skipped " + err.Error())
	}
	for _, definition := range definitions {
		e.redactor.Add(definition.Secrets()...)
	}
	return mcp.NewHub(definitions, mcp.Options{
		WorkDir: cfg.WorkDir, CacheDir: filepath.Join(cfg.State, "cache"), Version: e.options.Version, Env: e.commandEnv(),
		Warn: e.warnOnce, Changed: e.toolsChanged,
	})
}
