package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Lent returns the tools that other programs may call: read_skill, and the plugins'.
func (e *Engine) Lent() []tool.Tool {
	set := e.Tools()
	lent := e.pluginTools(e.ownTools())
	return slices.DeleteFunc(slices.Clone(set.Tools), func(t tool.Tool) bool {
		return t.Name != "read_skill" && !slices.ContainsFunc(lent, func(other tool.Tool) bool { return other.Name == t.Name })
	})
}

// CallTool runs another program's call through the usual pipeline. One that may
// change or spend anything is a turn of its own, which undo and the spending cap see.
func (e *Engine) CallTool(ctx context.Context, name string, args json.RawMessage) pluginapi.Result {
	failed := func(err error) pluginapi.Result { return pluginapi.Result{Name: name, Text: err.Error(), Failed: true} }
	if err := cmp.Or(e.Config().CheckSafe(), e.unguarded); err != nil {
		return failed(err)
	}
	if slices.ContainsFunc(e.Tools().Tools, func(t tool.Tool) bool {
		return t.Name == name && (t.Effect == pluginapi.Harmless || t.Effect == pluginapi.Reads || t.Effect == pluginapi.Web)
	}) {
		unrecorded := *e.pipeline
		unrecorded.Emit = func(event pluginapi.Event) {
			if event.Kind == pluginapi.KindFileChange || event.Kind == pluginapi.KindToolOutput || event.Kind == pluginapi.KindNotice {
				e.emit(event)
			}
		}
		return callOne(ctx, &unrecorded, name, args)
	}
	var result pluginapi.Result
	err := e.exclusively(func() error {
		return e.inTurn(ctx, pluginapi.Event{Kind: pluginapi.KindTurn, Level: pluginapi.LevelNote, Text: "Another program called " + name + "."}, func(ctx context.Context) error {
			result = callOne(ctx, e.pipeline, name, args)
			return nil
		})
	})
	if err != nil && result.Name == "" {
		return failed(err)
	}
	return result
}

func callOne(ctx context.Context, pipeline *tool.Pipeline, name string, args json.RawMessage) pluginapi.Result {
	if len(args) == 0 || string(args) == "null" {
		args = []byte("{}")
	}
	return pipeline.Run(ctx, tool.Step{Calls: []llm.Call{{ID: "call", Name: name, Args: args}}, SeesImages: true})[0]
}
