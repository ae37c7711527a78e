package harness

import (
	"os"
	"slices"
	"strings"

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
