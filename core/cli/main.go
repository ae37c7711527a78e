// Package cli defines z0g's commands and flags, once, for the command line and
// the slash menu. It is the only place that builds an engine.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/sandbox"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

// version and commit are set by the linker.
var version, commit = "0.1.0", ""

// The exit codes. A signal gives 128 and its number.
const (
	exitFailed = 1
	exitUsage  = 2
)

// errReported ends a command that has already said what is wrong.
var errReported = errors.New("failed")

// Main runs z0g and returns its exit code.
func Main(args []string) int {
	if len(args) > 1 && args[0] == "sandbox" && strings.HasPrefix(args[1], "{") {
		fmt.Fprintln(os.Stderr, "z0g:", sandbox.Exec(args[1:]))
		return 126
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	a := newApp()
	signalled := make(chan syscall.Signal, 1)
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		for received := range signals {
			number := received.(syscall.Signal)
			switch {
			case number == syscall.SIGINT && a.ownsInterrupt.Load():
			case ctx.Err() != nil && number == syscall.SIGINT:
				os.Exit(128 + int(number))
			case ctx.Err() == nil:
				signalled <- number
				cancel()
			}
		}
	}()

	root := a.root()
	args = joinResume(args)
	a.addPluginCommands(root, args)
	root.SetArgs(commandFirst(root, args))
	err := misreadFlag(root.PersistentFlags(), args)
	if err == nil {
		err = root.ExecuteContext(ctx)
	}
	err = errors.Join(err, a.close(), a.stdout.err)
	if ctx.Err() != nil {
		return 128 + int(<-signalled)
	}
	return a.exit(err)
}

func (a *app) exit(err error) int {
	if err == nil {
		return 0
	}
	if _, shown := errors.AsType[engine.TurnError](err); !shown && !errors.Is(err, errReported) || a.flags.jsonl {
		fmt.Fprintln(os.Stderr, "z0g:", safetext.Block(a.redact(err.Error())))
	}
	if _, usage := errors.AsType[pluginapi.UsageError](err); usage {
		return exitUsage
	}
	return exitFailed
}

func usage(format string, args ...any) error {
	return pluginapi.UsageError(fmt.Sprintf(format, args...))
}

func fullVersion() string {
	revision := commit
	if revision == "" {
		revision = recordedCommit()
	}
	return fmt.Sprintf("%s (commit %.12s)", version, revision)
}

// recordedCommit is what go install notes in a binary.
func recordedCommit() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return "unknown"
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "z0g [task]",
		Short: "A coding agent whose model runs privately on 0G Compute",
		Long: `z0g is a coding agent whose model runs privately on 0G Compute.

  z0g                      open the interactive chat
  z0g "fix the tests"      do one task, and exit
  git diff | z0g "review"  piped input joins the task`,
		Args: cobra.ArbitraryArgs, SilenceErrors: true, SilenceUsage: true, DisableSuggestions: true,
		Version: fullVersion(),
		RunE:    a.runTask,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return usage("%v: see %s --help, or put -- before a task that starts with a dash", err, cmd.CommandPath())
	})
	a.flags.define(root.PersistentFlags())
	showSwitchesBare(root)
	a.own = a.commands()
	for _, cmd := range a.own {
		if cmd.Annotations[where] != chatOnly {
			root.AddCommand(cmd)
		}
	}
	root.InitDefaultHelpCmd()
	subcommand(root, "help").Args = func(_ *cobra.Command, args []string) error {
		if found, _, _ := root.Find(args); found == root && len(args) > 0 {
			return usage("there is no command %q: z0g help lists them. To give these words as a task, put them in quotes", args[0])
		}
		return nil
	}
	// Cobra checks the arguments only of a command that can run.
	root.InitDefaultCompletionCmd()
	completion := subcommand(root, "completion")
	completion.Use, completion.Args = "completion SHELL", cobra.ArbitraryArgs
	completion.RunE = func(*cobra.Command, []string) error {
		return usage("usage: z0g completion bash|zsh|fish|powershell. To give these words as a task, put them in quotes")
	}
	return root
}

// commands lists z0g's own commands, in the order of the slash menu.
func (a *app) commands() []*cobra.Command {
	var all []*cobra.Command
	for _, group := range [][]*cobra.Command{
		a.taskCommands(), a.switchCommands(), a.chatCommands(), a.undoCommands(), a.provenanceCommands(),
		{a.modelsCommand(), a.skillsCommand(), a.pluginsCommand(), a.mcpCommand(), a.serveCommand(), a.doctorCommand()}, a.configCommands(),
	} {
		all = append(all, group...)
	}
	return all
}
