package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/session"
	"github.com/z0g-dev/z0g/pluginapi"
)

// commandFirst moves a command's name before its own flags, as in "z0g --force undo".
// Cobra would take the name for the value of a flag that it does not know yet.
func commandFirst(root *cobra.Command, args []string) []string {
	var names, rest []string
	cmd, unknownFlag := root, false
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		if arg := args[i]; strings.HasPrefix(arg, "-") {
			flag := findFlag(arg, root.PersistentFlags(), cmd.Flags())
			rest, unknownFlag = append(rest, arg), flag == nil && !strings.Contains(arg, "=")
			if flag != nil && flag.NoOptDefVal == "" && i+1 < len(args) {
				i++
				rest = append(rest, args[i])
			}
		} else if sub := subcommand(cmd, arg); sub != nil {
			cmd, names, unknownFlag = sub, append(names, arg), false
		} else if unknownFlag {
			rest, unknownFlag = append(rest, arg), false
		} else {
			break
		}
	}
	return slices.Concat(names, rest, args[len(names)+len(rest):])
}

// misreadFlag refuses what pflag would misread: a switch before "off", which it turns on, a flag whose
// value is missing, which swallows the next flag, and a word like an option of go test, which it drops.
func misreadFlag(set *pflag.FlagSet, args []string) error {
	args = append(slices.Clip(args), "--")
	for i := 0; args[i] != "--" && args[0] != cobra.ShellCompRequestCmd; i++ {
		flag, next := findFlag(args[i], set), args[i+1]
		nextName, _, _ := strings.Cut(next, "=")
		switch {
		case strings.HasPrefix(args[i], "-test."):
			return usage("unknown flag in %q: put -- before a task that holds it", args[i])
		case flag == nil || !strings.HasPrefix(args[i], "-"):
		case flag.NoOptDefVal == "" && strings.HasPrefix(next, "-") && findFlag(nextName, set) != nil:
			return usage("%s needs a value, and got the flag %s", args[i], next)
		case flag.Value.Type() == "bool" && (next == "off" || next == "false"):
			return usage("%s. If that word starts the task, put the task in quotes", takesNoValue(set, flag.Name, next))
		}
	}
	return nil
}

func takesNoValue(set *pflag.FlagSet, name, value string) string {
	return fmt.Sprintf("--%s takes no value, so %q would not turn it off: leave it out%s", name, value, when(set.Lookup("no-"+name) != nil, ", or pass --no-"+name))
}

func findFlag(arg string, sets ...*pflag.FlagSet) *pflag.Flag {
	for _, set := range sets {
		if flag := set.Lookup(strings.TrimPrefix(arg, "--")); flag != nil {
			return flag
		}
		if len(arg) == 2 && set.ShorthandLookup(arg[1:]) != nil {
			return set.ShorthandLookup(arg[1:])
		}
	}
	return nil
}

func subcommand(cmd *cobra.Command, name string) *cobra.Command {
	for _, sub := range cmd.Commands() {
		if sub.Name() == name {
			return sub
		}
	}
	return nil
}

// nearCommand names the command of which a task is a slip: one word alone, or with one of its subcommands.
func nearCommand(root *cobra.Command, args []string) string {
	if len(args) == 0 {
		return ""
	}
	word := strings.ToLower(args[0])
	if len(args) == 1 && (word == "version" || word == "resume") && root.Flags().NFlag() == 0 {
		return "--" + word
	}
	for _, cmd := range root.Commands() {
		if !cmd.Hidden && isSlip(word, cmd.Name()) && (len(args) == 1 || subcommand(cmd, args[1]) != nil) {
			return cmd.Name()
		}
	}
	return ""
}

// warnOfMisnamedPlugins names the settings that were nearly an installed plugin's. Those
// of any other name may wait for a plugin that this machine lacks.
func warnOfMisnamedPlugins(e *engine.Engine) {
	for name := range e.Config().Plugins {
		for _, plugin := range e.Plugins().All {
			if e.Plugins().Find(name) == nil && (isSlip(strings.ToLower(name), plugin.Name) || name+"-harness" == plugin.Name) {
				e.Notify(pluginapi.LevelWarning, fmt.Sprintf("skipped the settings under plugins.%s, since no plugin has that name: write plugins.%s", name, plugin.Name))
			}
		}
	}
}

// isSlip reports whether a word is a name with two letters swapped, or one added, missed or wrong.
// Short names have too many real words next to them, such as "lint" and "go", for more than a swap or a repeat.
func isSlip(word, name string) bool {
	same := 0
	for same < min(len(word), len(name)) && word[same] == name[same] {
		same++
	}
	w, n := word[same:], name[same:]
	after := func(text string) string { return text[min(1, len(text)):] }
	swapped := len(w) > 1 && len(n) > 1 && w[0] == n[1] && w[1] == n[0] && w[2:] == n[2:]
	repeated := same > 0 && w == word[same-1:same]+n
	return w == n || swapped || repeated || len(name) > 4 && (after(w) == n || w == after(n) || len(name) > 5 && after(w) == after(n))
}

// joinResume turns "--resume ID" into "--resume=ID", since the flag's value is optional.
func joinResume(args []string) []string {
	for i := 0; i+1 < len(args) && args[i] != "--"; i++ {
		if args[i] != "--resume" || strings.HasPrefix(args[i+1], "-") || strings.Contains(args[i+1], " ") {
			continue
		}
		looksLikeID := session.ValidID(args[i+1]) && (strings.ContainsAny(args[i+1], "0123456789") || i+2 < len(args))
		beforeQuotedTask := i+2 < len(args) && strings.Contains(args[i+2], " ") && args[i+1] != "run" && args[i+1] != "goal"
		if looksLikeID || beforeQuotedTask {
			return append(append(args[:i:i], "--resume="+args[i+1]), args[i+2:]...)
		}
	}
	return args
}
