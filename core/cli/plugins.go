package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/pluginhost"
)

// addPluginCommands adds the plugins' commands to the command line, before args are parsed.
func (a *app) addPluginCommands(_ *cobra.Command, _ []string) {}

// pluginCommands presents the plugins' commands, for the command line or the slash menu.
func (a *app) pluginCommands(_ *pluginhost.Set) []*cobra.Command { return nil }

func (a *app) pluginsCommand() *cobra.Command {
	return command("plugins", "List the plugins", a.withEngine(func(_ context.Context, e *engine.Engine, _ []string) error {
		for _, plugin := range e.Plugins().All {
			a.printf("%s\n", plugin.Name)
		}
		return nil
	}))
}
