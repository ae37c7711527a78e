package harness

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/shell"

	"github.com/z0g-dev/z0g/pluginapi"
)

// Settings are those that every harness plugin takes.
type Settings struct {
	Command        Command            `json:"command"`
	Timeout        pluginapi.Duration `json:"timeout"`
	EnvPassthrough []string           `json:"env_passthrough"`
	// Writable are further paths that the agent may write in the sandbox.
	Writable []string `json:"writable"`
	// Prices are by model.
	Prices map[string]Price `json:"prices"`
}

// Price is in US dollars for a million tokens.
type Price struct {
	Input, Output float64
	// Cached is the price of cached input; without it, that costs as much as the rest.
	Cached *float64
}

// Cost prices a usage.
func (p Price) Cost(usage pluginapi.Usage) float64 {
	cached := p.Input
	if p.Cached != nil {
		cached = *p.Cached
	}
	return (float64(usage.Input-usage.Cached)*p.Input + float64(usage.Cached)*cached + float64(usage.Output)*p.Output) / 1e6
}

// Command is a program and its first arguments. In settings it is a list, or one line.
type Command []string

// UnmarshalJSON accepts either form.
func (c *Command) UnmarshalJSON(data []byte) (err error) {
	var line string
	if json.Unmarshal(data, &line) != nil {
		return json.Unmarshal(data, (*[]string)(c))
	}
	*c, err = ParseCommand(line)
	return err
}

// ParseCommand splits a line as a shell would, unless the whole of it is a file's path.
func ParseCommand(line string) (Command, error) {
	if _, err := os.Stat(line); err == nil && filepath.IsAbs(line) {
		return Command{line}, nil
	}
	words, err := shell.Fields(line, nil)
	if err != nil {
		return nil, fmt.Errorf("the command %q: %w", line, err)
	}
	return words, nil
}

// Find returns the command with its program's full path. A script that cannot run by itself is given to Node.
func (c Command) Find() (Command, error) {
	program, err := exec.LookPath(Expand(c[0]))
	if _, absent := os.Stat(c[0]); err != nil && absent == nil && slices.Contains([]string{".js", ".cjs", ".mjs"}, filepath.Ext(c[0])) {
		return append(Command{"node"}, c...).Find()
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not installed, or not executable", c[0])
	}
	return append(Command{program}, c[1:]...), nil
}

// Expand replaces a leading ~ with the user's home.
func Expand(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(os.Getenv("HOME"), rest)
	}
	return path
}

// Variables returns the names that any agent gets, and those of its vendor.
func Variables(vendor ...string) []string {
	return append([]string{
		"HOME", "PATH", "USER", "SHELL", "TERM", "TZ", "TMPDIR", "TMP", "TEMP", "LANG*", "LC_*", "SSL_*", "SSH_AUTH_SOCK", "NODE_EXTRA_CA_CERTS",
		"XDG_CONFIG_*", "XDG_DATA_*", "XDG_CACHE_HOME", "XDG_STATE_HOME",
		"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "all_proxy", "no_proxy",
	}, vendor...)
}

// Environ returns the agent's whole environment: the listed variables, and those that the user passes through.
func (s Settings) Environ(host pluginapi.Host, listed []string) []string {
	listed = slices.Concat(listed, s.EnvPassthrough)
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return !pluginapi.Declares(listed, name)
	})
	for _, name := range s.EnvPassthrough {
		if value := host.Env(name); value != "" {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// MCPServers puts servers into the form that ACP and ZCode both take.
func MCPServers(servers []pluginapi.MCPServer) []Object {
	pairs := func(values map[string]string) []Object {
		list := []Object{}
		for name, value := range values {
			list = append(list, Object{"name": name, "value": value})
		}
		return list
	}
	list := []Object{}
	for _, s := range servers {
		if s.Command != "" {
			list = append(list, Object{"name": s.Name, "command": s.Command, "args": append([]string{}, s.Args...), "env": pairs(s.Env)})
		} else {
			list = append(list, Object{"name": s.Name, "type": "http", "url": s.URL, "headers": pairs(s.Headers)})
		}
	}
	return list
}
