// Package subagent has the tools that hand parts of a task to agents with contexts of their own.
package subagent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

const mostReaders, mostWriters = 64, 16

// Assignment is one subagent's work.
type Assignment struct {
	Label, Prompt string
	// Copy is where a subagent that may write works. A read-only one has none.
	Copy *Copy
}

// Crew runs subagents.
type Crew struct {
	Parallel  int
	Workspace *workspace.Workspace
	Pipeline  *tool.Pipeline
	// PatchDir keeps the patches that could not be merged.
	PatchDir string
	// Run does an assignment and returns the subagent's last words.
	Run func(context.Context, Assignment) (string, error)
}

type args struct {
	Tasks []struct {
		Prompt string `json:"prompt"`
		Label  string `json:"label,omitempty"`
	} `json:"tasks"`
}

// Tools returns spawn_subagents and spawn_write_subagents.
func (c *Crew) Tools() []tool.Tool {
	return []tool.Tool{
		tool.New("spawn_subagents", "Research in parallel with read-only agents. Each sees only its prompt.", pluginapi.Harmless,
			func(_ context.Context, call *tool.Call, a args) (tool.Job, error) {
				return tool.Job{Run: func(ctx context.Context) (tool.Output, error) {
					return c.each(ctx, call, a, mostReaders, c.Run)
				}}, nil
			}),
		tool.New("spawn_write_subagents", "The same for independent edits, each in its own worktree, then merged. Auto mode only.", pluginapi.Harmless,
			func(_ context.Context, call *tool.Call, a args) (tool.Job, error) {
				return tool.Job{Run: func(ctx context.Context) (tool.Output, error) { return c.write(ctx, call, a) }}, nil
			}),
	}
}

// each works on every task, a bounded number at once. It fails only if they all do.
func (c *Crew) each(ctx context.Context, call *tool.Call, a args, most int, work func(context.Context, Assignment) (string, error)) (tool.Output, error) {
	if len(a.Tasks) == 0 || len(a.Tasks) > most {
		return tool.Output{}, fmt.Errorf("give from 1 to %d tasks", most)
	}
	reports := make([]string, len(a.Tasks))
	failures := make([]error, len(a.Tasks))
	var group errgroup.Group
	group.SetLimit(c.Parallel)
	for i, task := range a.Tasks {
		label := fmt.Sprintf("%d %s", i+1, safetext.Short(cmp.Or(task.Label, task.Prompt), 40))
		group.Go(func() error {
			report, status := "", "done"
			if failures[i] = ctx.Err(); failures[i] == nil {
				report, failures[i] = work(ctx, Assignment{Label: label, Prompt: task.Prompt})
			}
			if failures[i] != nil {
				status = "FAILED: " + failures[i].Error()
			}
			call.Progress(label + ": " + status + "\n")
			reports[i] = fmt.Sprintf("## %s: %s\n%s", label, status, safetext.Clip(report, tool.MaxResult/len(a.Tasks)-100))
			return nil
		})
	}
	_ = group.Wait()
	output := tool.Output{Text: strings.Join(reports, "\n\n")}
	for _, failure := range failures {
		if failure == nil {
			return output, ctx.Err()
		}
	}
	return output, cmp.Or(ctx.Err(), errors.New("every subagent failed"))
}

func (c *Crew) write(ctx context.Context, call *tool.Call, a args) (tool.Output, error) {
	if mode := c.Pipeline.Policy.Mode(); mode != policy.Auto && mode != policy.Unrestricted {
		return tool.Output{}, fmt.Errorf("%w: subagents may write only in auto mode (--auto), so make the edits yourself", pluginapi.ErrDenied)
	}
	yard, err := newYard(ctx, c.Workspace)
	if err != nil {
		return tool.Output{}, err
	}
	defer yard.close()
	return c.each(ctx, call, a, mostWriters, func(ctx context.Context, assignment Assignment) (string, error) {
		var err error
		if assignment.Copy, err = yard.copy(ctx); err != nil {
			return "", err
		}
		report, err := c.Run(ctx, assignment)
		if err == nil {
			err = c.merge(ctx, yard, call, assignment.Copy)
		}
		if err != nil && len(assignment.Copy.changes) > 0 {
			// Also after an interrupt, which is when finished work would otherwise be lost.
			patch, keepErr := assignment.Copy.keepPatch(context.WithoutCancel(ctx), c.PatchDir)
			if keepErr != nil {
				return report, errors.Join(err, keepErr)
			}
			err = fmt.Errorf("%w; none of its edits were applied, and its patch is kept in %s", err, patch)
			call.Emit(pluginapi.Notice(pluginapi.LevelWarning, fmt.Sprintf("subagent %s: %v", assignment.Label, err)))
		}
		return report, err
	})
}
