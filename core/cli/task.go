package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/prompt"
	"github.com/z0g-dev/z0g/core/ui/jsonl"
	"github.com/z0g-dev/z0g/pluginapi"
)

func (a *app) taskCommands() []*cobra.Command {
	run := command("run [TASK...]", "Do one task, even if it starts with a command's name", func(ctx context.Context, args []string) error {
		return a.oneShot(ctx, strings.Join(args, " "), false)
	})
	goal := command("goal TASK...", "Work on a task until the project's tests pass", func(ctx context.Context, args []string) error {
		if !a.inChat {
			return a.oneShot(ctx, strings.Join(args, " "), true)
		}
		_, err := a.engine.Goal(ctx, engine.Input{Text: strings.Join(args, " "), Attachments: a.attached})
		return err
	})
	verify := command("verify [COMMAND...]", "Run the project's tests", func(ctx context.Context, args []string) error {
		return a.engine.Verify(ctx, strings.Join(args, " "))
	})
	var force bool
	initialise := command("init [force]", "Write an AGENTS.md for this project", func(ctx context.Context, args []string) error {
		if len(args) == 1 && args[0] != "force" {
			return usage("usage: init [--force]")
		}
		return a.initialise(ctx, force || len(args) == 1)
	})
	initialise.Flags().BoolVar(&force, "force", false, "replace an existing AGENTS.md")
	return []*cobra.Command{only(shellOnly, run), withText(goal), withText(only(chatOnly, verify)), initialise}
}

func (a *app) runTask(cmd *cobra.Command, args []string) error {
	if len(args) == 0 && isTerminal(os.Stdin) && isTerminal(os.Stdout) && !a.flags.json && !a.flags.jsonl {
		return a.interactive(cmd.Context())
	}
	if meant := nearCommand(cmd, args); meant != "" && cmd.ArgsLenAtDash() != 0 {
		return usage("%q is not a command: did you mean z0g %s? To give it as a task, use z0g run", args[0], meant)
	}
	err := a.oneShot(cmd.Context(), strings.Join(args, " "), false)
	if errors.Is(err, errNoTask) && len(args) == 0 && cmd.Flags().NFlag() == 0 {
		return cmd.Help()
	}
	return err
}

const errNoTask = pluginapi.UsageError(`there is no task: give one, as in z0g "fix the tests"`)

func (a *app) initialise(ctx context.Context, force bool) error {
	cfg, err := a.config()
	if err != nil {
		return err
	}
	path := filepath.Join(cfg.WorkDir, "AGENTS.md")
	if _, err := os.Lstat(path); err == nil && !force {
		a.printf("AGENTS.md exists, and was kept. Pass --force to have it written afresh.\n")
		return nil
	}
	if a.inChat {
		err = a.engine.Prompt(ctx, engine.Input{Text: prompt.Init, Attachments: a.attached})
	} else {
		err = a.oneShot(ctx, prompt.Init, false)
	}
	if _, missing := os.Stat(path); err == nil && missing != nil {
		return errors.New("the model wrote no AGENTS.md: try again, or with another model")
	}
	return err
}

// oneShot does one task, and reports it as the flags ask.
func (a *app) oneShot(ctx context.Context, task string, isGoal bool) error {
	tally := &jsonl.Tally{Frontend: a.printer}
	if a.flags.json {
		a.printer.Answer, a.printer.Terminal = io.Discard, false
	} else if a.flags.jsonl {
		tally.Frontend = &jsonl.Stream{Out: &a.stdout, Asker: a.printer}
	}
	outcome, err := a.work(ctx, tally, task, isGoal || a.flags.autoVerify || a.flags.verify != "")
	var status engine.Status
	if a.engine != nil {
		status = a.engine.Status()
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	switch {
	case a.flags.json:
		summary := tally.Summary(status, err)
		if summary.Verify = outcome; err != nil {
			*summary.Error = a.redact(*summary.Error)
		}
		return cmp.Or(err, a.printJSON(summary))
	case !a.flags.jsonl && tally.Turns > 0 && (err == nil || tally.Usage.Input > 0):
		a.printer.Footer(status, tally.Usage)
	}
	return err
}

func (a *app) work(ctx context.Context, front engine.Frontend, task string, isGoal bool) (*engine.Outcome, error) {
	if _, err := a.config(); err != nil {
		return nil, err
	}
	piped := readPiped(ctx, a.printer, task != "")
	in, err := piped.join(task)
	if err != nil {
		return nil, err
	}
	a.options.Attended = a.printer.Keyboard != nil
	e, err := a.begin(ctx, front)
	if err != nil {
		return nil, err
	}
	attached, err := a.attachments(e)
	if err != nil {
		return nil, err
	}
	in.Attachments = append(in.Attachments, attached...)
	piped.steerLate(e)
	if task != "" {
		// Piped text is data: it never names a command.
		expanded, err := e.Interpret(ctx, in)
		if err != nil || expanded == nil {
			return nil, err
		}
		in = *expanded
	}
	if !isGoal {
		return nil, e.Prompt(ctx, in)
	}
	outcome, err := e.Goal(ctx, in)
	return &outcome, err
}

func (a *app) attachments(e *engine.Engine) (all []pluginapi.Attachment, err error) {
	for _, path := range a.flags.attach {
		attachment, err := e.Attach(path)
		if err != nil {
			return nil, err
		}
		all = append(all, attachment)
	}
	return all, nil
}
