package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// The annotation that keeps a command to one of the two places, and the one that
// gives a slash command the rest of its line as one argument.
const (
	where     = "where"
	chatOnly  = "chat"
	shellOnly = "shell"
	freeText  = "text"
)

// command makes a command whose arguments are checked against use, such as "rename ID TITLE..." or "diff [TURN]".
func command(use, short string, run func(ctx context.Context, args []string) error) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Annotations: map[string]string{}}
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return run(cmd.Context(), args) }
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		shown := strings.Fields(use)[1:]
		least := len(shown) - strings.Count(use, "[")
		// An unset shell variable must not pass for "the latest chat".
		if at := slices.Index(args, ""); at >= 0 && at < len(shown) && strings.Trim(shown[at], "[]") == "ID" {
			return usage("the ID given to %s is empty", cmd.CommandPath())
		}
		if len(args) >= least && (len(args) <= len(shown) || strings.Contains(use, "...")) {
			return nil
		}
		line := strings.TrimSuffix(cmd.UseLine(), " [flags]")
		if cmd.HasSubCommands() {
			return noSubcommand(cmd, args[0])
		}
		if cmd.Parent() == cmd.Root() && len(args) > len(shown) && cmd.Root().Name() == "z0g" {
			return usage("usage: %s. To give these words as a task, put them in quotes", line)
		}
		return usage("usage: %s", line)
	}
	return cmd
}

// showSwitchesBare keeps pflag from offering "[=true|false]" after each switch in the help.
func showSwitchesBare(root *cobra.Command) {
	help := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		for _, set := range []*pflag.FlagSet{cmd.LocalFlags(), cmd.InheritedFlags()} {
			set.VisitAll(func(flag *pflag.Flag) {
				if flag.Value.Type() == "bool" {
					flag.Value = struct{ pflag.Value }{flag.Value}
				}
			})
		}
		help(cmd, args)
	})
}

func only(place string, cmd *cobra.Command) *cobra.Command {
	cmd.Annotations[where] = place
	return cmd
}

func withText(cmd *cobra.Command) *cobra.Command {
	cmd.Annotations[freeText] = "yes"
	return cmd
}

func with(cmd *cobra.Command, subcommands ...*cobra.Command) *cobra.Command {
	cmd.AddCommand(subcommands...)
	return cmd
}

func noSubcommand(cmd *cobra.Command, word string) error {
	return usage("%s has no subcommand %q: see %[1]s --help%[3]s", cmd.CommandPath(), word, when(cmd.Root().Name() == "z0g", ", or put a task in quotes"))
}
