package engine

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/z0g-dev/z0g/core/builtin"
	"github.com/z0g-dev/z0g/core/hooks"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/internal/textfile"
	"github.com/z0g-dev/z0g/pluginapi"
)

func (e *Engine) loadHooks() {
	cfg := e.Config()
	path := filepath.Join(cfg.State, "hooks.json")
	text, err := textfile.Read(path)
	if err == nil {
		err = e.hooks.Add(cfg.Show(path), text, ".")
	}
	e.skipHooks(text, err)
	if claim, _ := cfg.Claim(cfg.ProjectFile("hooks.json")); claim.Trusted {
		below, _ := filepath.Rel(filepath.Dir(filepath.Dir(claim.Path)), cfg.WorkDir)
		e.skipHooks(claim.Text, e.hooks.Add(cfg.Show(claim.Path), claim.Text, below))
	}
}

// skipHooks reports a file with a fault. One that may hold a veto stops all work, which would otherwise go unguarded.
func (e *Engine) skipHooks(text string, fault error) {
	switch {
	case fault == nil || os.IsNotExist(fault):
	case text == "" || strings.Contains(strings.ToLower(text), "pretool"):
		e.unguarded = fmt.Errorf("%w. Nothing runs without the file's preTool hooks: mend it, then start z0g again", fault)
	default:
		e.warnOnce("skipped " + fault.Error())
	}
}

// toolHooks leaves the user's commands out in plan mode, where no program may run.
func (e *Engine) toolHooks(shell *builtin.Shell) []tool.Hook {
	if e.policy.Mode() == policy.Plan {
		return e.pluginHooks()
	}
	return append(e.hooks.ForTools(shell, e.task()), e.pluginHooks()...)
}

// runHooks runs preRun or postRun commands. What they change belongs to the turn, so that undo still works.
func (e *Engine) runHooks(ctx context.Context, commands []hooks.Command) {
	for _, command := range commands {
		if ctx.Err() != nil || e.policy.Mode() == policy.Plan {
			return
		}
		var output string
		err := e.pipeline.Tracked(ctx, e.pipeline.Begin(pluginapi.Call{Name: "hook"}, pluginapi.Origin{}), nil, func() (err error) {
			output, err = command.Run(ctx, e.shell, hooks.Input{Task: e.task()})
			return err
		})
		if err != nil && ctx.Err() == nil {
			e.Notify(pluginapi.LevelWarning, strings.TrimSpace(fmt.Sprintf("the hook %s failed: %v\n%s", command.Name(), err, output)))
		} else if output != "" {
			e.Notify(pluginapi.LevelNote, output)
		}
	}
}

func (e *Engine) task() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.turn == nil {
		return ""
	}
	return e.turn.task
}
