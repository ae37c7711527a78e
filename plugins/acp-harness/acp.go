// Package acp lets any agent that speaks the Agent Client Protocol do a chat's coding.
package acp

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/internal/harness"
)

const pluginName = "acp-harness"

// Plugin returns the ACP harness plugin.
func Plugin(chats *harness.Chats) pluginapi.Plugin {
	offer := func(name, summary string) pluginapi.Harness {
		run := func(ctx context.Context, host pluginapi.Host, task pluginapi.Task) error {
			s, err := readSettings(host, name)
			if err != nil {
				return err
			}
			// An id means nothing to another agent, so the command is part of the conversation's name.
			agent := harness.Agent{Name: s.program, Label: s.program, Plugin: pluginName}
			return chats.Run(ctx, host, task, agent, s.Settings, s.work)
		}
		return pluginapi.Harness{Name: name, Summary: summary, Run: run, Close: chats.Close}
	}
	return pluginapi.Plugin{
		Name:      pluginName,
		Summary:   "Let any agent that speaks ACP do the coding.",
		Variables: variables(),
		Hooks:     pluginapi.Hooks{Doctor: doctor},
		Harnesses: []pluginapi.Harness{offer("acp", "the agent in plugins.acp-harness.command"), offer("opencode", "opencode, over ACP")},
	}
}

func variables() []string { return harness.Variables("OPENCODE_*") }

// settings are those under plugins.acp-harness.
type settings struct {
	harness.Settings
	// program is the agent's short name, such as gemini.
	program string
}

func readSettings(host pluginapi.Host, name string) (s settings, err error) {
	if err := host.Config(&s); err != nil {
		return s, err
	}
	if name == "opencode" && !isOpencode(s.Command) {
		s.Command = harness.Command{"opencode", "acp"}
	}
	if len(s.Command) == 0 {
		return s, fmt.Errorf("no agent is set: run z0g config set plugins.%s.command \"COMMAND\", such as \"opencode acp\"", pluginName)
	}
	s.program = filepath.Base(s.Command[0])
	if s.Command, err = s.Command.Find(); err != nil {
		return s, fmt.Errorf("%w: install it, or set plugins.%s.command to its path", err, pluginName)
	}
	return s, nil
}

func isOpencode(command harness.Command) bool {
	return strings.Contains(strings.Join(command, " "), "opencode")
}

// askAlways makes opencode, which by default asks about nothing, ask about everything.
// It passes on no question of a subagent, which would then wait for ever.
const askAlways = `{"*":"ask","read":"ask","edit":"ask","bash":"ask","webfetch":"ask","external_directory":"allow","todowrite":"allow","todoread":"allow","skill":"allow","task":"deny"}`

func (s settings) launch(host pluginapi.Host) harness.Launch {
	launch := harness.Launch{
		Args: s.Command,
		// A project's opencode.json could turn the questions off again, and start programs.
		Env: append(s.Environ(host, variables()), "OPENCODE_PERMISSION="+askAlways, "OPENCODE_DISABLE_PROJECT_CONFIG=1"),
	}
	// By convention an agent's folders bear its name: claude-agent-acp has ~/.claude.
	name := strings.FieldsFunc(s.program+"-agent", func(r rune) bool { return r == '-' || r == '.' })[0]
	launch.State = []string{"~/." + name}
	for _, base := range [][2]string{{"XDG_CONFIG_HOME", "~/.config"}, {"XDG_DATA_HOME", "~/.local/share"}, {"XDG_STATE_HOME", "~/.local/state"}, {"XDG_CACHE_HOME", "~/.cache"}} {
		dir := harness.Expand(cmp.Or(os.Getenv(base[0]), base[1]) + "/" + name)
		if launch.State = append(launch.State, dir); name == "opencode" {
			_ = os.MkdirAll(dir, 0o700) // it needs all four, and the sandbox can grant only what exists
		}
	}
	return launch
}

// doctor says nothing to those who use no ACP agent.
func doctor(_ context.Context, host pluginapi.Host) ([]pluginapi.Finding, error) {
	name := host.Info().Harness
	if name != "acp" && name != "opencode" {
		return nil, nil
	}
	finding := pluginapi.Finding{Subject: "ACP agent"}
	if s, err := readSettings(host, name); err != nil {
		finding.Text, finding.Fix, finding.Fatal = strings.Cut(err.Error(), ": ")
	} else {
		finding.Text = strings.Join(s.Command, " ")
	}
	return []pluginapi.Finding{finding}, nil
}
