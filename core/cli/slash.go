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

// chatRoot builds the commands afresh around a chat's engine, so that no flag's value outlives its use.
func chatRoot(e *engine.Engine, out *strings.Builder, attached []pluginapi.Attachment) (*cobra.Command, []*cobra.Command) {
	a := &app{engine: e, inChat: true, out: out, attached: attached}
	root := &cobra.Command{Use: "/", SilenceErrors: true, SilenceUsage: true, CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true}}
	root.PersistentFlags().BoolVar(&a.flags.json, "json", false, "print the result as JSON")
	root.PersistentFlags().BoolVarP(&a.flags.yes, "yes", "y", false, "answer the command's own confirmation")
	root.PersistentPreRun = func(cmd *cobra.Command, _ []string) {
		if a.flags.yes {
			cmd.SetContext(engine.Confirmed(cmd.Context()))
		}
	}
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usage("%v", err) })
	root.SetOut(out)
	showSwitchesBare(root)
	var offered []*cobra.Command
	a.own = a.commands()
	for _, cmd := range slices.Concat(a.own, a.pluginCommands(e.Plugins())) {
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
	_, offered := chatRoot(e, &strings.Builder{}, nil)
	for _, cmd := range offered {
		name, args, _ := strings.Cut(cmd.Use, " ")
		commands = append(commands, engine.Command{Name: name, Args: args, Summary: cmd.Short, Hidden: cmd.Hidden, Run: func(ctx context.Context, in engine.Input) error {
			words := splitWords(in.Text)
			if cmd.Annotations[freeText] != "" && in.Text != "" {
				words = []string{"--", in.Text}
			}
			var out strings.Builder
			root, _ := chatRoot(e, &out, in.Attachments)
			root.SetArgs(append([]string{name}, words...))
			err := root.ExecuteContext(ctx)
			if out.Len() > 0 {
				e.Notify(pluginapi.LevelOutput, out.String())
			}
			if errors.Is(err, errReported) {
				return errors.New("/" + name + " found a problem")
			}
			if wrong, ok := errors.AsType[pluginapi.UsageError](err); ok {
				// Cobra puts a space after the root's name.
				return usage("%s", strings.ReplaceAll(string(wrong), "/ "+name, "/"+name))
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
