package engine

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/core/builtin"
	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Command is a slash command.
type Command struct {
	// Name has no slash, and Args shows its arguments in a menu.
	Name, Args, Summary string
	// Hidden commands stay out of menus.
	Hidden bool
	// Run does the work, and prints through notices at LevelOutput. A command that
	// stands for a prompt has Expand instead.
	Run    func(ctx context.Context, args Input) error
	Expand func(ctx context.Context, args string) (string, error)
}

// Commands lists the slash commands. Of two with one name, z0g's own wins.
func (e *Engine) Commands() []Command {
	var commands []Command
	if e.options.Commands != nil {
		commands = e.options.Commands(e)
	}
	for _, custom := range e.instructions.Commands() {
		// A hidden one only stands for a plugin that is missing.
		commands = slices.DeleteFunc(commands, func(other Command) bool { return other.Name == custom.Name && other.Hidden })
		if slices.ContainsFunc(commands, func(other Command) bool { return other.Name == custom.Name }) {
			e.warnOnce(fmt.Sprintf("skipped your command /%s, since z0g has one of that name: rename its file", custom.Name))
			continue
		}
		commands = append(commands, Command{Name: custom.Name, Summary: custom.Description, Expand: func(_ context.Context, args string) (string, error) {
			return custom.Expand(args), nil
		}})
	}
	for _, prompt := range e.mcp.Prompts() {
		commands = append(commands, Command{Name: prompt.Name, Args: prompt.Args, Summary: prompt.Summary, Expand: prompt.Expand})
	}
	return commands
}

// SplitCommand parts "/name args". A path or a comment at the start of a prompt is no command.
func SplitCommand(text string) (name, args string, ok bool) {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "/") {
		return "", "", false
	}
	word := strings.Fields(text)[0]
	if strings.ContainsAny(word[1:], "/*") {
		return "", "", false
	}
	return strings.ToLower(word[1:]), strings.TrimSpace(text[len(word):]), true
}

// Interpret runs a slash command, or returns the prompt that the input stands for.
func (e *Engine) Interpret(ctx context.Context, in Input) (prompt *Input, err error) {
	name, args, isCommand := SplitCommand(in.Text)
	if !isCommand {
		return &in, nil
	}
	if name == "" {
		name = "help"
	} else if strings.Contains(name, ":") {
		e.mcp.Await(ctx)
	}
	for _, command := range e.Commands() {
		switch {
		case command.Name != name:
		case command.Expand == nil:
			in.Text = args
			return nil, command.Run(ctx, in)
		default:
			in.Text, err = command.Expand(ctx, args)
			return &in, err
		}
	}
	// A prompt may start with a folder such as /tmp, but a folder named /config hides no command.
	if _, err := os.Stat(strings.Fields(in.Text)[0]); err == nil {
		return &in, nil
	}
	return nil, pluginapi.UsageError(fmt.Sprintf("there is no command /%s: /help lists them", safetext.Short(name, 40)))
}

// Submit takes whatever the user sent: a slash command, or a prompt.
func (e *Engine) Submit(ctx context.Context, in Input) error {
	prompt, err := e.Interpret(ctx, in)
	if err != nil || prompt == nil {
		return err
	}
	return e.Prompt(ctx, *prompt)
}

// Shell runs the user's own command, outside the sandbox, and tells the model
// what it printed. What it changes is the user's, and is not undone.
func (e *Engine) Shell(ctx context.Context, line string, live func(string)) (result builtin.Result, err error) {
	err = e.exclusively(func() error {
		if result, err = e.shell.Run(ctx, builtin.Command{Line: line, Live: live, Timeout: seconds(3600)}); err != nil {
			return err
		}
		return e.tell(fmt.Sprintf("The user ran `%s`, which exited with %d:\n%s", line, result.ExitCode, safetext.Clip(e.redactPrinted(result.Output), tool.MaxResult/4)))
	})
	return result, err
}
