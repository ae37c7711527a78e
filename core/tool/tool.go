// Package tool is the one pipeline that every tool call passes: validate, hooks,
// policy, approval, checkpoint, run, redact and cap, record.
package tool

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/z0g-dev/z0g/pluginapi"
)

// MaxResult is the most text, in bytes, that one call gives the model. The
// pipeline cuts the middle of anything longer, so tools that can page stay below it.
const MaxResult = 48 << 10

// Tool is something that the model may call.
type Tool struct {
	Name        string
	Description string
	Schema      *jsonschema.Schema
	// Effect is the most that a call can do. Calls that only read run in parallel.
	Effect pluginapi.Effect
	// Deferred tools can be called, but the model must look them up first.
	Deferred bool
	// Prepare works out what a call would do. It must change and reveal nothing:
	// the policy has not spoken yet.
	Prepare func(ctx context.Context, call *Call) (Job, error)
}

// Job is a prepared call.
type Job struct {
	// Actions are judged before Run, with paths absolute and links resolved.
	// Without any, the tool's Effect is judged.
	Actions []pluginapi.Action
	// Preview, if set, gives the diff or other detail to show with an approval.
	Preview func() string
	// Run does the work. Its error, after any text, goes to the model as a failed result.
	Run func(ctx context.Context) (Output, error)
}

// Output is what a tool gives back.
type Output struct {
	Text   string
	Images []pluginapi.Attachment

	// notes are what hooks and the project's instructions add.
	notes string
}

// Call is a call in progress, and the tool's way to reach the chat.
type Call struct {
	pluginapi.Call
	// Origin is the reply that asked for the call.
	Origin pluginapi.Origin
	// SeesImages is true when that model takes images.
	SeesImages bool
	// Approved is true during Run when the user allowed every action, once or by
	// rule. Such a command runs outside the sandbox.
	Approved bool
	// ReadOnly is true during Run when the command was judged to change nothing.
	ReadOnly bool
	// Emit adds an event to the chat. It is safe for concurrent use.
	Emit func(pluginapi.Event)
	// Ask puts a question to the user, or fails with [pluginapi.ErrNoAnswer].
	Ask func(context.Context, pluginapi.Question) (pluginapi.Answer, error)
	// Do judges, checkpoints and runs a further job that came to light during the
	// call. A refusal wraps [pluginapi.ErrDenied]. A job with no Run is only judged.
	Do func(context.Context, Job) (Output, error)

	// tracked is set while a scan of the whole tree surrounds the call.
	tracked atomic.Bool
	// edited holds the paths that the call was allowed to edit.
	edited sync.Map
}

// Progress shows live output of the call.
func (c *Call) Progress(text string) {
	c.Emit(pluginapi.Event{Kind: pluginapi.KindToolOutput, Text: text, Call: &pluginapi.Call{ID: c.ID}})
}

// New makes a tool of a function whose arguments are a struct. Fields without
// omitempty are required, and a jsonschema tag describes a field.
func New[A any](name, description string, effect pluginapi.Effect, prepare func(context.Context, *Call, A) (Job, error)) Tool {
	schema, err := jsonschema.For[A](nil)
	if err != nil {
		panic(fmt.Sprintf("tool %s: %v", name, err))
	}
	tighten(schema)
	return Tool{
		Name: name, Description: description, Schema: schema, Effect: effect,
		Prepare: func(ctx context.Context, call *Call) (Job, error) {
			if err := checkNames(call.Args, schema); err != nil {
				return Job{}, err
			}
			var args A
			if err := json.Unmarshal(call.Args, &args); err != nil {
				return Job{}, fmt.Errorf("reading the arguments: %w", err)
			}
			return prepare(ctx, call, args)
		},
	}
}

// tighten drops what Go's types add to a schema and a model has no use for.
func tighten(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	if len(schema.Types) == 2 && schema.Types[0] == "null" {
		schema.Type, schema.Types = schema.Types[1], nil
	}
	if schema.Properties != nil {
		schema.AdditionalProperties = nil
	}
	tighten(schema.Items)
	for _, property := range schema.Properties {
		tighten(property)
	}
}

// Tracker finds and stores the file changes that a job makes.
type Tracker interface {
	// Track snapshots the given absolute paths, or the whole tree when there are
	// none. Its result reports what has changed since.
	Track(ctx context.Context, paths []string) (changes func() ([]pluginapi.Change, error), err error)
}

// Hook looks at calls before and after they run. The user's hook commands and
// plugins' hooks both take this form.
type Hook struct {
	// Name says whose hook it is, in messages.
	Name string
	// Tools are globs of the tool names that it wants. None means all.
	Tools []string
	// Before may veto or change a call. An error denies it.
	Before func(ctx context.Context, call *Call) (pluginapi.Verdict, error)
	// After returns text to add to the result. What it changes on disk is checkpointed.
	After func(ctx context.Context, call *Call, result pluginapi.Result) (string, error)
}
