package pluginhost

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/internal/wire"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Command is a plugin's command.
type Command struct {
	pluginapi.CommandSpec
	Plugin *Plugin
}

// Commands returns the plugins' commands, less those whose name an earlier plugin has taken.
func (s *Set) Commands() []Command {
	var commands []Command
	for p := range s.usable {
		for _, spec := range p.Commands {
			if !slices.ContainsFunc(commands, func(c Command) bool { return c.Name == spec.Name }) {
				commands = append(commands, Command{spec, p})
			}
		}
	}
	return commands
}

// RunCommand runs the command that the words name, such as "proof", "verify".
func (p *Plugin) RunCommand(ctx context.Context, services Services, words []string, typed pluginapi.Invocation) error {
	err := p.invoke(ctx, &invocation{method: wire.Command, name: strings.Join(words, " "), input: typed, services: services}, nil)
	if errors.Is(err, wire.ErrUsage) {
		return pluginapi.UsageError(err.Error())
	}
	return err
}

// Harness is a plugin's harness.
type Harness struct {
	pluginapi.Offer
	Plugin *Plugin
}

// Harnesses returns the plugins' harnesses. Of two with one name, the first counts.
func (s *Set) Harnesses() []Harness {
	var harnesses []Harness
	for p := range s.usable {
		for _, offer := range p.Harnesses {
			harnesses = append(harnesses, Harness{offer, p})
		}
	}
	return harnesses
}

// Harness finds a harness by its name or an alias.
func (s *Set) Harness(name string) (Harness, bool) {
	for _, harness := range s.Harnesses() {
		if slices.Contains(namesOf(harness.Offer), name) {
			return harness, true
		}
	}
	return Harness{}, false
}

// Run does one turn's work.
func (h Harness) Run(ctx context.Context, services Services, task pluginapi.Task) error {
	return h.Plugin.invoke(ctx, &invocation{method: wire.Harness, name: h.Name, input: task, services: services}, nil)
}

// Close releases what the harness keeps for the chat.
func (h Harness) Close(ctx context.Context, services Services) error {
	h.Plugin.mu.Lock()
	idle := h.Plugin.process == nil || h.Plugin.process.gone()
	h.Plugin.mu.Unlock()
	if idle {
		return nil
	}
	return h.Plugin.invoke(ctx, &invocation{method: wire.CloseHarness, name: h.Name, services: services}, nil)
}

// Doctor returns the plugins' findings, and one for each plugin that fails.
func (s *Set) Doctor(ctx context.Context, services Services) []pluginapi.Finding {
	var findings []pluginapi.Finding
	for _, p := range s.All {
		var own []pluginapi.Finding
		var err error
		switch {
		case p.Disabled:
		case p.Problem != "":
			err = errors.New(p.Problem)
		case p.has(wire.Doctor):
			err = p.invoke(ctx, &invocation{method: wire.Doctor, services: services}, &own)
		}
		if err != nil {
			own = []pluginapi.Finding{{Subject: "plugin " + p.Name, Text: err.Error(), Fix: "update it, or run `z0g plugins disable " + p.Name + "`"}}
		}
		findings = append(findings, own...)
	}
	return findings
}

// Attest returns what the plugins can prove about the open chat's replies.
func (s *Set) Attest(ctx context.Context, services Services) ([]pluginapi.Assurance, error) {
	var assurances []pluginapi.Assurance
	var failures []error
	for p := range s.usable {
		if p.has(wire.Attest) {
			var own []pluginapi.Assurance
			failures = append(failures, p.invoke(ctx, &invocation{method: wire.Attest, services: services}, &own))
			assurances = append(assurances, own...)
		}
	}
	return assurances, errors.Join(failures...)
}
