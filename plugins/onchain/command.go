package onchain

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/z0g-dev/z0g/internal/place"
	"github.com/z0g-dev/z0g/pluginapi"
)

type run = func(context.Context, pluginapi.Host, pluginapi.Invocation) error

// command makes a command that takes the arguments in its usage, such as "pull ROOT [FILE]".
func command(usage, summary string, do run, flags ...pluginapi.Flag) pluginapi.Command {
	name, args, _ := strings.Cut(usage, " ")
	most := len(strings.Fields(args))
	least := most - strings.Count(args, "[")
	return pluginapi.Command{Name: name, Args: args, Summary: summary, Flags: flags,
		Run: func(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
			// z0gcode's slash commands take switches as bare words, as in /share anchor.
			for len(in.Args) > most && slices.ContainsFunc(flags, func(f pluginapi.Flag) bool { return f.Value == "" && f.Name == in.Args[len(in.Args)-1] }) {
				if in.Flags == nil {
					in.Flags = map[string][]string{}
				}
				in.Flags[in.Args[len(in.Args)-1]], in.Args = []string{"true"}, in.Args[:len(in.Args)-1]
			}
			if len(in.Args) < least || len(in.Args) > most && !strings.Contains(args, "...") {
				return pluginapi.UsageError("usage: " + usage)
			}
			return do(ctx, host, in)
		},
	}
}

// orATask adds a cure to the failures of commands whose name may have begun a task, as in z0g deploy the app.
func orATask(commands ...pluginapi.Command) []pluginapi.Command {
	for i, c := range commands {
		if c.Run == nil {
			continue
		}
		commands[i].Run = func(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
			err := c.Run(ctx, host, in)
			if err == nil || len(in.Args) == 0 || len(in.Flags) > 0 || strings.TrimFunc(in.Args[0], unicode.IsLetter) != "" || slices.ContainsFunc(c.Flags, func(f pluginapi.Flag) bool { return f.Name == in.Args[0] }) {
				return err
			}
			if _, absent := os.Stat(typedPath(host, in.Args[0])); absent == nil && len(in.Args) == 1 {
				return err
			}
			return fmt.Errorf("%w. To give these words as a task, put them in quotes", err)
		}
	}
	return commands
}

// fields are a command's result under --json.
type fields = map[string]any

// note tells the user something without adding to a command's output.
func note(host pluginapi.Host, level pluginapi.Level, format string, args ...any) {
	host.Emit(pluginapi.Notice(level, fmt.Sprintf(format, args...)))
}

// typedPath resolves a path that the user gave in a setting.
func typedPath(host pluginapi.Host, path string) string {
	return place.Expand(path, host.Info().WorkDir, os.Getenv("HOME"))
}
