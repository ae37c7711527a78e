package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/pluginhost"
	"github.com/z0g-dev/z0g/internal/pluginflags"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

// addPluginCommands adds the plugins' commands to the command line, if args might name or list one.
func (a *app) addPluginCommands(root *cobra.Command, args []string) {
	var early flags
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	early.define(set)
	set.BoolP("help", "h", false, "")
	set.SetOutput(io.Discard)
	set.ParseErrorsAllowlist.UnknownFlagsHandling = pflag.IgnoreUnknownFlag
	_ = set.Parse(args) // the real parse reports any fault
	word := set.Arg(0)
	if strings.Contains(word, " ") || word != "help" && slices.ContainsFunc(root.Commands(), func(own *cobra.Command) bool { return own.Name() == word }) {
		return
	}
	cfg, err := config.Load(early.cwd, nil)
	if err != nil {
		return
	}
	plugins := engine.LoadPlugins(cfg, nil)
	// The engine takes these over, unless it needs them with a log.
	if !cfg.Debug && !set.Changed("debug") {
		a.options.Plugins = plugins
	}
	root.AddCommand(a.pluginCommands(plugins)...)
}

// ownNames are the commands that no plugin can take.
func (a *app) ownNames() []string {
	names := []string{"completion", "sandbox", "exit", "quit"}
	for _, cmd := range a.own {
		names = append(names, cmd.Name())
	}
	return names
}

// pluginCommands presents the plugins' commands, for the command line or the slash menu.
func (a *app) pluginCommands(plugins *pluginhost.Set) []*cobra.Command {
	var commands []*cobra.Command
	own, absent := a.ownNames(), plugins.KnownCommands()
	for _, offered := range plugins.Commands() {
		if delete(absent, offered.Name); !slices.Contains(own, offered.Name) {
			commands = append(commands, a.pluginCommand(offered.Plugin.Name, nil, offered.CommandSpec))
		}
	}
	// These keep a command whose plugin is missing from going to the model as a task.
	for _, name := range slices.Sorted(maps.Keys(absent)) {
		if !slices.Contains(own, name) {
			commands = append(commands, &cobra.Command{Use: name, Hidden: true, DisableFlagParsing: true, RunE: func(*cobra.Command, []string) error {
				return fmt.Errorf("%w%s", plugins.Missing(name, absent[name]), when(!a.inChat, ". To give these words as a task, put them in quotes"))
			}})
		}
	}
	return commands
}

func (a *app) pluginCommand(plugin string, parent []string, spec pluginapi.CommandSpec) *cobra.Command {
	words := append(slices.Clip(parent), spec.Name)
	cmd := &cobra.Command{Use: safetext.Line(spec.Name + " " + spec.Args), Short: safetext.Line(spec.Summary), Args: cobra.ArbitraryArgs}
	shown := slices.Clone(spec.Flags)
	for i, flag := range shown {
		shown[i].Usage, shown[i].Value = safetext.Line(flag.Usage), safetext.Line(flag.Value)
	}
	given := pluginflags.Bind(cmd.Flags(), shown)
	for _, sub := range spec.Subcommands {
		cmd.AddCommand(a.pluginCommand(plugin, words, sub))
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case spec.Group && len(args) == 0:
			return cmd.Help()
		case spec.Group:
			return noSubcommand(cmd, args[0])
		}
		return a.runPluginCommand(cmd.Context(), engine.PluginCommand{Plugin: plugin, Words: words, Args: args, Flags: given})
	}
	return cmd
}

func (a *app) runPluginCommand(ctx context.Context, command engine.PluginCommand) error {
	e, err := a.openChat(engine.ToLook)
	switch {
	case e == nil || err != nil && a.flags.resume != "":
		return err
	case err != nil && !errors.Is(err, engine.ErrNoChat):
		// Many commands need no chat, so a damaged one does not stop them.
		e.Notify(pluginapi.LevelWarning, err.Error())
	}
	command.Yes, command.JSON, command.Print = a.flags.yes, a.flags.json, a.printRaw
	if a.inChat {
		// At once, since a command may go on for long.
		command.Print = func(text string) { e.Notify(pluginapi.LevelOutput, text) }
	}
	return e.RunPluginCommand(ctx, command)
}
