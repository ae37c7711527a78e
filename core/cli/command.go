package cli

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/pluginapi"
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

// chatRoot builds the commands afresh around a chat's engine, so that no flag's value outlives its use.
func chatRoot(e *engine.Engine, out *strings.Builder) (*cobra.Command, []*cobra.Command) {
	a := &app{engine: e, inChat: true, out: out}
	root := &cobra.Command{Use: "/", SilenceErrors: true, SilenceUsage: true, CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true}}
	root.PersistentFlags().BoolVar(&a.flags.json, "json", false, "print the result as JSON")
	root.PersistentFlags().BoolVarP(&a.flags.yes, "yes", "y", false, "answer the command's own confirmation")
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usage("%v", err) })
	root.SetOut(out)
	var offered []*cobra.Command
	for _, cmd := range append(a.commands(), a.pluginCommands(e.Plugins())...) {
		if cmd.Annotations[where] != shellOnly {
			offered = append(offered, cmd)
			root.AddCommand(cmd)
		}
	}
	root.SetHelpCommand(&cobra.Command{Hidden: true})
	return root, offered
}

// slashCommands presents the commands to an engine.
func slashCommands(e *engine.Engine) []engine.Command {
	var commands []engine.Command
	_, offered := chatRoot(e, &strings.Builder{})
	for _, cmd := range offered {
		name, args, _ := strings.Cut(cmd.Use, " ")
		commands = append(commands, engine.Command{Name: name, Args: args, Summary: cmd.Short, Hidden: cmd.Hidden, Run: func(ctx context.Context, line string) error {
			words := splitWords(line)
			if cmd.Annotations[freeText] != "" && line != "" {
				words = []string{"--", line}
			}
			var out strings.Builder
			root, _ := chatRoot(e, &out)
			root.SetArgs(append([]string{name}, words...))
			err := root.ExecuteContext(ctx)
			if out.Len() > 0 {
				e.Notify(pluginapi.LevelOutput, out.String())
			}
			if errors.Is(err, errReported) {
				return errors.New("/" + name + " found a problem")
			}
			return err
		}})
	}
	return commands
}

// splitWords parts a line at spaces, but not inside quotes round a word or a flag's value. Any other quote is text.
func splitWords(line string) (words []string) {
	for _, parts := range regexp.MustCompile(`([\w-]+=)?(?:"([^"]*)"|'([^']*)')(?:\s|$)|(\S+)`).FindAllStringSubmatch(line, -1) {
		words = append(words, strings.Join(parts[1:], ""))
	}
	return words
}

func noSubcommand(cmd *cobra.Command, word string) error {
	return usage("%s has no subcommand %q: see %[1]s --help%[3]s", cmd.CommandPath(), word, when(cmd.Root().Name() == "z0g", ", or put a task in quotes"))
}
