package tool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/pluginapi"
)

// do judges a job, asks if it must, and runs it between checkpoints.
func (p *Pipeline) do(ctx context.Context, call *Call, job Job) (Output, error) {
	job.Actions = slices.Clone(job.Actions)
	question := pluginapi.Question{}
	var reasons, paths []string
	approved, grantable, wholeTree := true, true, false
	for i := range job.Actions {
		action := &job.Actions[i]
		action.Tool = cmp.Or(action.Tool, call.Name)
		verdict := p.Policy.Judge(*action)
		switch verdict.Decision {
		case policy.Deny:
			return Output{}, fmt.Errorf("%w: %s", pluginapi.ErrDenied, verdict.Reason)
		case policy.Confirm:
			question.Actions = append(question.Actions, *action)
			question.Grants = append(question.Grants, verdict.Grants...)
			reasons, grantable = append(reasons, verdict.Reason), grantable && len(verdict.Grants) > 0
		case policy.Allow:
			approved = approved && verdict.Approved
		}
		switch {
		case verdict.ReadOnly:
		case action.Effect == pluginapi.Edits && action.Target != "":
			paths = append(paths, action.Target)
		case action.Effect == pluginapi.Edits || action.Effect == pluginapi.Runs || action.Effect == pluginapi.Undeclared:
			wholeTree = true
		}
	}
	if wholeTree || len(paths) > 0 {
		if err := p.checkMarkers(call); err != nil {
			return Output{}, err
		}
	}
	if len(reasons) > 0 {
		if !grantable {
			question.Grants = nil
		}
		if job.Preview != nil {
			question.Detail = job.Preview()
		}
		if err := p.confirm(ctx, call, question, strings.Join(slices.Compact(reasons), "; ")); err != nil {
			return Output{}, err
		}
	}
	for _, path := range paths {
		call.edited.Store(path, true)
	}
	if job.Run == nil || ctx.Err() != nil {
		return Output{}, ctx.Err()
	}

	var output Output
	run := func() (err error) {
		output, err = job.Run(ctx)
		return err
	}
	if slices.ContainsFunc(job.Actions, func(action pluginapi.Action) bool { return action.Effect == pluginapi.Runs }) {
		call.Approved, call.ReadOnly = approved, !wholeTree
	}
	var err error
	switch {
	case wholeTree:
		err = p.Tracked(ctx, call, nil, run)
	case len(paths) > 0:
		err = p.Tracked(ctx, call, paths, run)
	default:
		err = run()
	}
	return output, err
}

func (p *Pipeline) confirm(ctx context.Context, call *Call, question pluginapi.Question, reason string) error {
	question.Text = fmt.Sprintf("Allow %s? It asks because %s.", question.Actions[0].Tool, reason)
	question.Grants = slices.Compact(question.Grants)
	answer, err := call.Ask(ctx, question)
	switch {
	case errors.Is(err, pluginapi.ErrNoAnswer):
		return fmt.Errorf("%w: %s, and nobody is there to approve it. %s", pluginapi.ErrDenied, reason, p.howToAllow(question))
	case err != nil:
		return err
	case !answer.Yes && !answer.Always:
		return fmt.Errorf("%w by the user. %s", pluginapi.ErrDenied, cmp.Or(answer.Text, "Do not try another way to do the same thing."))
	case answer.Always && len(question.Grants) > 0:
		p.Policy.Grant(question.Grants...)
		if err := p.Grant(question.Grants); err != nil {
			p.Emit(pluginapi.Notice(pluginapi.LevelWarning, "the grant holds only for this run: "+err.Error()))
		}
	}
	// The user may have switched to plan mode while the question was open.
	for _, action := range question.Actions {
		if verdict := p.Policy.Judge(action); verdict.Decision == policy.Deny {
			return fmt.Errorf("%w: %s", pluginapi.ErrDenied, verdict.Reason)
		}
	}
	return nil
}

func (p *Pipeline) howToAllow(question pluginapi.Question) string {
	ways := []string{"run z0g in a terminal"}
	if len(question.Grants) > 0 {
		flags := "pass"
		for _, grant := range question.Grants {
			flags += " --allow '" + strings.ReplaceAll(grant, "'", `'\''`) + "'"
		}
		ways = append(ways, flags)
	}
	if auto := p.Policy.Within(p.Project, p.WorkDir, policy.Auto); !slices.ContainsFunc(question.Actions, func(action pluginapi.Action) bool {
		return auto.Judge(action).Decision != policy.Allow
	}) {
		ways = append(ways, "pass --auto")
	}
	return "To allow it, the user can " + strings.Join(ways, ", or ") + "."
}
