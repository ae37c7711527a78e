package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/core/builtin"
	"github.com/z0g-dev/z0g/core/goal"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Outcome is how a goal went.
type Outcome struct {
	// Command is empty when none was found, and the work went unchecked.
	Command string `json:"command"`
	Passed  bool   `json:"passed"`
	Rounds  int    `json:"rounds"`
	// ChangedChecks are the tests that were there before, and that the agent changed.
	ChangedChecks []string `json:"changed_tests,omitempty"`
}

// check is a goal's command. One that z0g chose, and the user never saw, runs in the sandbox.
type check struct {
	builtin.Command
	dir string
}

// Goal runs turns until the check passes.
func (e *Engine) Goal(ctx context.Context, in Input) (outcome Outcome, err error) {
	err = e.exclusively(func() error {
		chosen, err := e.chooseCheck(ctx, "")
		if err != nil {
			return err
		}
		first := len(e.Turns()) + 1
		defer func() { outcome.ChangedChecks = e.reportChangedChecks(first, chosen.Line) }()
		for level := pluginapi.Level(""); ; level = pluginapi.LevelNote {
			outcome.Rounds++
			if err := e.prompt(ctx, in, level); err != nil {
				return err
			}
			idle := len(e.standing(len(e.Turns()))) == 0
			if chosen.Line == "" {
				// The turn may have made the project.
				chosen = e.detectCheck()
			}
			if outcome.Command = chosen.Line; chosen.Line == "" {
				e.Notify(pluginapi.LevelWarning, "the work is unchecked, since no test command was found: pass --verify COMMAND, or write one in .z0g/verify")
				return nil
			}
			var failure string
			err := e.pipeline.Tracked(ctx, e.pipeline.Begin(pluginapi.Call{Name: "verify"}, pluginapi.Origin{}), nil, func() (err error) {
				failure, err = e.runCheck(ctx, chosen)
				return err
			})
			switch outcome.Passed = err == nil && failure == ""; {
			case err != nil || outcome.Passed:
				return err
			case outcome.Rounds >= e.Config().GoalRounds:
				return fmt.Errorf("the goal is not met after %d round(s): `%s` still fails. Go on with z0g --continue, or raise --rounds\n%s", outcome.Rounds, chosen.Line, failure)
			case idle && outcome.Rounds > 1:
				return fmt.Errorf("the goal is not met, and round %d made no progress: `%s` still fails\n%s", outcome.Rounds, chosen.Line, failure)
			}
			in = Input{Text: fmt.Sprintf("The goal is not met: `%s` fails. Mend the cause, and do not weaken the check.\n\n%s", chosen.Line, failure)}
		}
	})
	return outcome, err
}

// Verify runs a command once, or with none a goal's check.
func (e *Engine) Verify(ctx context.Context, command string) error {
	return e.exclusively(func() error {
		chosen, err := e.chooseCheck(ctx, command)
		if err != nil {
			return err
		}
		if chosen.Line == "" {
			return errors.New("no test command was found: give one, or write it in .z0g/verify")
		}
		failure, err := e.runCheck(ctx, chosen)
		e.tracker.warn(append(e.shell.Sweep(), e.shell.SweepBuried()...))
		if err == nil && failure != "" {
			err = fmt.Errorf("`%s` fails:\n%s", chosen.Line, failure)
		}
		return err
	})
}

func (e *Engine) chooseCheck(ctx context.Context, command string) (check, error) {
	if e.policy.Mode() == policy.Plan {
		return check{}, errors.New("plan mode runs no check: switch to ask or auto")
	}
	if command = cmp.Or(command, e.options.Check); command != "" {
		return check{Line: command}, nil
	}
	cfg := e.Config()
	claim, exists := cfg.Claim(cfg.ProjectFile("verify"))
	if !exists {
		return e.detectCheck(), nil
	}
	if !claim.Trusted {
		answer, err := e.Ask(ctx, pluginapi.Question{Text: fmt.Sprintf("Run the check in %s?", cfg.Show(claim.Path)), Detail: claim.Text, Confirm: true})
		if !answer.Yes && ctx.Err() == nil {
			err = fmt.Errorf("%s is not trusted, so nothing ran. It holds:\n%s\nRun z0g trust to accept it, or pass --verify COMMAND", cfg.Show(claim.Path), strings.TrimSpace(claim.Text))
		}
		if err != nil {
			return check{}, err
		}
	}
	return check{Line: strings.TrimSpace(claim.Text), dir: filepath.Dir(filepath.Dir(claim.Path))}, nil
}

func (e *Engine) detectCheck() check {
	for _, dir := range e.Config().Roots() {
		if line := goal.Detect(dir); line != "" {
			return check{Line: line, Confined: true, dir: dir}
		}
	}
	return check{}
}

// runCheck returns the useful part of a failure, or "" for a pass.
func (e *Engine) runCheck(ctx context.Context, c check) (string, error) {
	e.Notify(pluginapi.LevelNote, "Checking: "+c.Line)
	command := c.Command
	command.Timeout = seconds(e.Config().VerifyTimeout)
	if strings.Contains(c.Line, "\n") {
		// The shell would report only the last line's outcome.
		command.Line = "set -e; " + c.Line
	}
	if c.dir != "" {
		command.Line, command.Env = `cd -- "$CHECK_DIR" || exit`+"\n"+command.Line, []string{"CHECK_DIR=" + c.dir}
	}
	useful := &goal.Excerpt{Clean: e.redactPrinted}
	command.Tee = useful
	result, err := e.shell.Run(ctx, command)
	e.releaseRules()
	for _, warning := range result.Warnings {
		e.Notify(pluginapi.LevelWarning, warning)
	}
	excerpt := useful.String()
	switch {
	case err != nil || ctx.Err() != nil:
		return "", errors.Join(err, ctx.Err())
	case result.TimedOut:
		return fmt.Sprintf("%s\n(stopped after %v: verifyTimeout)", excerpt, command.Timeout), nil
	case result.ExitCode != 0:
		return fmt.Sprintf("%s\n(exit code %d)", excerpt, result.ExitCode), nil
	}
	e.Notify(pluginapi.LevelNote, "The check passes.")
	return "", nil
}

func (e *Engine) reportChangedChecks(first int, command string) []string {
	var changed []string
	seen := map[string]bool{}
	for _, change := range e.changesOf(e.standing(first)) {
		if !seen[change.Path] && change.Before != nil && change.Tool != "verify" && goal.IsCheck(change.Path, command) {
			changed = append(changed, change.Path)
		}
		seen[change.Path] = true
	}
	if len(changed) > 0 {
		slices.Sort(changed)
		e.Notify(pluginapi.LevelWarning, "the agent changed the tests that it had to pass, so review them: "+strings.Join(changed, ", "))
	}
	return changed
}
