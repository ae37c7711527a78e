package tool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

// mostParallel bounds the reads of one step that run at once.
const mostParallel = 8

// Pipeline runs calls. All its fields but Tracker, Hooks, Screen, Copied and Notes are required.
type Pipeline struct {
	// Tools is asked at each step, since the list may change.
	Tools  func() *Set
	Policy *policy.Policy
	// Project and WorkDir are those of the Policy.
	Project, WorkDir string
	Tracker          Tracker
	Hooks            func() []Hook
	Emit             func(pluginapi.Event)
	Ask              func(context.Context, pluginapi.Question) (pluginapi.Answer, error)
	// Grant stores the rules of an "always".
	Grant  func(rules []string) error
	Redact func(string) string
	// Screen hides the secrets that only the source of a tool's text gives away.
	Screen func(tool string, actions []pluginapi.Action, text string) string
	// Copied returns the place where a text repeats a marker that redaction made, or "".
	Copied func(text string) string
	// Notes returns what the model should know about the places that a call touched.
	Notes func([]pluginapi.Action) string
}

// Step is the calls of one reply.
type Step struct {
	Calls      []llm.Call
	Origin     pluginapi.Origin
	SeesImages bool
}

// Run runs a step's calls in order, and neighbours that only read at once. Every call gets a result.
func (p *Pipeline) Run(ctx context.Context, step Step) []pluginapi.Result {
	tools := p.Tools()
	for _, call := range step.Calls {
		p.Emit(pluginapi.Event{Kind: pluginapi.KindToolCall, Call: &call.Call})
	}
	reads := func(i int) bool {
		found := tools.byName[step.Calls[i].Name]
		return found != nil && found.Effect == pluginapi.Reads && len(p.hooksFor(found.Name)) == 0
	}
	results := make([]pluginapi.Result, len(step.Calls))
	run := func(i int) error {
		call := p.Begin(step.Calls[i].Call, step.Origin)
		call.SeesImages = step.SeesImages
		output, err := p.call(ctx, tools, call, step.Calls[i].Problem)
		results[i] = p.result(ctx, call, output, err)
		return nil
	}
	for first, end := 0, 0; first < len(step.Calls); first = end {
		var group errgroup.Group
		group.SetLimit(mostParallel)
		for end = first + 1; end < len(step.Calls) && reads(first) && reads(end); end++ {
			i := end
			group.Go(func() error { return run(i) })
		}
		_ = errors.Join(run(first), group.Wait())
		for i := first; i < end; i++ {
			p.Emit(pluginapi.Event{Kind: pluginapi.KindToolResult, Result: &results[i]})
		}
	}
	return results
}

// Begin makes the Call through which work is judged and checkpointed. Run does
// so for the model's calls; commands, hooks and harnesses use it for their own.
func (p *Pipeline) Begin(request pluginapi.Call, origin pluginapi.Origin) *Call {
	call := &Call{Call: request, Origin: origin, Emit: p.Emit}
	call.Ask = func(ctx context.Context, question pluginapi.Question) (pluginapi.Answer, error) {
		question.CallID = cmp.Or(question.CallID, call.ID)
		return p.Ask(ctx, question)
	}
	call.Do = func(ctx context.Context, job Job) (Output, error) { return p.do(ctx, call, job) }
	return call
}

func (p *Pipeline) call(ctx context.Context, tools *Set, call *Call, problem string) (output Output, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the tool crashed: %v", cause)
		}
	}()
	if ctx.Err() != nil {
		return output, errors.New("the turn was stopped before this call ran")
	}
	if problem != "" {
		return output, errors.New(problem)
	}
	found, err := tools.find(call.Name)
	if err != nil {
		return output, err
	}
	call.Name = found.Name
	if err := p.admit(ctx, found, call); err != nil {
		return output, err
	}
	job, err := found.Prepare(ctx, call)
	if err != nil {
		return output, err
	}
	if len(job.Actions) == 0 {
		job.Actions = []pluginapi.Action{{Effect: found.Effect}}
	}
	output, err = p.do(ctx, call, job)
	if p.Screen != nil && output.Text != "" {
		output.Text = p.Screen(call.Name, job.Actions, output.Text)
	}
	if errors.Is(err, pluginapi.ErrDenied) || ctx.Err() != nil {
		return output, err
	}
	output.notes = p.afterHooks(ctx, call, output, err)
	if p.Notes != nil {
		output.notes += p.Notes(job.Actions)
	}
	return output, err
}

// admit validates a call, and lets each hook veto or change it.
func (p *Pipeline) admit(ctx context.Context, tool *entry, call *Call) (err error) {
	if call.Args, err = conform(call.Args, tool.Schema, tool.resolved()); err != nil {
		return err
	}
	for _, hook := range p.hooksFor(call.Name) {
		if hook.Before == nil {
			continue
		}
		verdict, err := hook.Before(ctx, call)
		switch {
		case err != nil:
			return fmt.Errorf("%w: the hook %s failed: %w", pluginapi.ErrDenied, hook.Name, err)
		case verdict.Veto != "":
			return fmt.Errorf("%w by the hook %s: %s", pluginapi.ErrDenied, hook.Name, verdict.Veto)
		case verdict.Call != nil:
			if call.Args, err = conform(verdict.Call.Args, tool.Schema, tool.resolved()); err != nil {
				return fmt.Errorf("after the hook %s changed them: %w", hook.Name, err)
			}
		}
	}
	return nil
}

func (p *Pipeline) afterHooks(ctx context.Context, call *Call, output Output, failure error) string {
	var notes strings.Builder
	for _, hook := range p.hooksFor(call.Name) {
		if hook.After == nil {
			continue
		}
		var text string
		err := p.Tracked(ctx, call, nil, func() (err error) {
			text, err = hook.After(ctx, call, p.result(ctx, call, output, failure))
			return err
		})
		if err != nil {
			p.Emit(pluginapi.Notice(pluginapi.LevelWarning, fmt.Sprintf("the hook %s failed: %v", hook.Name, err)))
		}
		if text = strings.TrimSpace(text); text != "" {
			fmt.Fprintf(&notes, "\n\n[From the hook %s]\n%s", hook.Name, safetext.Clip(text, MaxResult/4))
		}
	}
	return notes.String()
}

func (p *Pipeline) hooksFor(name string) []Hook {
	if p.Hooks == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.Hooks()), func(hook Hook) bool {
		return len(hook.Tools) > 0 && !slices.ContainsFunc(hook.Tools, func(glob string) bool {
			matched, _ := path.Match(glob, name)
			return matched
		})
	})
}

func (p *Pipeline) result(ctx context.Context, call *Call, output Output, err error) pluginapi.Result {
	text := output.Text
	if err != nil {
		if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
			err = errors.New("interrupted")
		}
		text = strings.TrimLeft(strings.TrimRight(text, "\n")+"\nerror: "+err.Error(), "\n")
	}
	// Redaction comes first: a cut could leave half of a key unrecognised.
	text = strings.ToValidUTF8(safetext.Clip(p.Redact(text), MaxResult)+p.Redact(output.notes), "\uFFFD")
	return pluginapi.Result{CallID: call.ID, Name: call.Name, Text: text, Images: output.Images, Failed: err != nil, Denied: errors.Is(err, pluginapi.ErrDenied)}
}
