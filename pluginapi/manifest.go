package pluginapi

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/internal/wire"
)

// Manifest is what `z0g-plugin-NAME describe` prints: all that z0g knows of a
// plugin before it starts it.
type Manifest struct {
	// Protocol is the major.minor version of the wire that the plugin speaks.
	Protocol  string        `json:"protocol"`
	Name      string        `json:"name"`
	Version   string        `json:"version,omitempty"`
	Summary   string        `json:"summary,omitempty"`
	Secrets   []string      `json:"secrets,omitempty"`
	Variables []string      `json:"variables,omitempty"`
	Tools     []ToolSpec    `json:"tools,omitempty"`
	Commands  []CommandSpec `json:"commands,omitempty"`
	// Hooks holds any of watch, before_tool, after_tool, doctor and attest.
	Hooks       []string `json:"hooks,omitempty"`
	Watched     []Kind   `json:"watched,omitempty"`
	WatchedIf   []string `json:"watched_if,omitempty"`
	HookedTools []string `json:"hooked_tools,omitempty"`
	Skills      []Skill  `json:"skills,omitempty"`
	Harnesses   []Offer  `json:"harnesses,omitempty"`
	Transports  []Offer  `json:"transports,omitempty"`
}

// ToolSpec describes a [Tool].
type ToolSpec struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Effect      Effect          `json:"effect,omitempty"`
	Schema      json.RawMessage `json:"schema,omitempty"`
	Preview     bool            `json:"preview,omitempty"`
}

// CommandSpec describes a [Command].
type CommandSpec struct {
	Name        string        `json:"name"`
	Summary     string        `json:"summary,omitempty"`
	Args        string        `json:"args,omitempty"`
	Flags       []Flag        `json:"flags,omitempty"`
	Subcommands []CommandSpec `json:"subcommands,omitempty"`
	// Group is true for a command that only holds subcommands.
	Group bool `json:"group,omitempty"`
}

// Offer describes a [Harness] or a [Transport].
type Offer struct {
	Name    string   `json:"name"`
	Aliases []string `json:"aliases,omitempty"`
	Summary string   `json:"summary,omitempty"`
}

// Manifest describes the plugin.
func (p Plugin) Manifest() Manifest {
	m := Manifest{
		Protocol: wire.Version, Name: p.Name, Version: p.Version, Summary: p.Summary,
		Secrets: p.Secrets, Variables: p.Variables, Commands: describeCommands(p.Commands),
		Watched: p.Hooks.Watched, WatchedIf: p.Hooks.WatchedIf, HookedTools: p.Hooks.Tools, Skills: p.Skills,
	}
	for _, t := range p.Tools {
		m.Tools = append(m.Tools, ToolSpec{t.Name, t.Description, t.Effect, t.Schema, t.Preview != nil})
	}
	for name, present := range map[string]bool{
		wire.Watch: p.Hooks.Watch != nil, wire.BeforeTool: p.Hooks.BeforeTool != nil, wire.AfterTool: p.Hooks.AfterTool != nil,
		wire.Doctor: p.Hooks.Doctor != nil, wire.Attest: p.Hooks.Attest != nil,
	} {
		if present {
			m.Hooks = append(m.Hooks, name)
		}
	}
	slices.Sort(m.Hooks)
	for _, h := range p.Harnesses {
		m.Harnesses = append(m.Harnesses, Offer{h.Name, h.Aliases, h.Summary})
	}
	for _, t := range p.Transports {
		m.Transports = append(m.Transports, Offer{Name: t.Name, Summary: t.Summary})
	}
	return m
}

func describeCommands(commands []Command) []CommandSpec {
	var specs []CommandSpec
	for _, c := range commands {
		specs = append(specs, CommandSpec{c.Name, c.Summary, c.Args, c.Flags, describeCommands(c.Subcommands), c.Run == nil})
	}
	return specs
}

// Declares reports whether name is among declared, where a trailing * matches any ending.
func Declares(declared []string, name string) bool {
	return slices.ContainsFunc(declared, func(pattern string) bool {
		prefix, wild := strings.CutSuffix(pattern, "*")
		return name == pattern || wild && strings.HasPrefix(name, prefix)
	})
}
