package pluginhost

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/internal/wire"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Tools returns the plugins' tools, less those whose name is reserved or taken by an earlier plugin.
func (s *Set) Tools(reserved []string, services func(*tool.Call) Services) []tool.Tool {
	var tools []tool.Tool
	taken := slices.Clone(reserved)
	for p := range s.usable {
		for _, spec := range p.Tools {
			schema, err := parseSchema(spec.Schema)
			if err != nil || slices.Contains(taken, spec.Name) {
				continue
			}
			taken = append(taken, spec.Name)
			tools = append(tools, tool.Tool{
				Name: spec.Name, Description: spec.Description, Schema: schema, Effect: spec.Effect,
				Prepare: func(ctx context.Context, call *tool.Call) (tool.Job, error) {
					return p.prepare(ctx, spec, call.Args, services(call))
				},
			})
		}
	}
	return tools
}

func (p *Plugin) prepare(ctx context.Context, spec pluginapi.ToolSpec, args json.RawMessage, services Services) (tool.Job, error) {
	job := tool.Job{Run: func(ctx context.Context) (output tool.Output, err error) {
		err = p.invoke(ctx, &invocation{method: wire.Tool, name: spec.Name, input: args, services: services}, &output.Text)
		return output, err
	}}
	if !spec.Preview {
		return job, nil
	}
	if err := p.invoke(ctx, &invocation{method: wire.Preview, name: spec.Name, input: args, services: services}, &job.Actions); err != nil {
		return tool.Job{}, err
	}
	for i := range job.Actions {
		job.Actions[i].Tool = spec.Name
		if err := resolve(services, &job.Actions[i]); err != nil {
			return tool.Job{}, err
		}
	}
	return job, nil
}

// Hooks returns the plugins' hooks on tool calls. A broken plugin keeps its
// veto hook, which then denies: a guard must not vanish with a bad update.
func (s *Set) Hooks(services func(*tool.Call) Services) []tool.Hook {
	var hooks []tool.Hook
	for _, p := range s.All {
		hook := tool.Hook{Name: "the " + p.Name + " plugin", Tools: p.HookedTools}
		if p.has(wire.BeforeTool) {
			hook.Before = func(ctx context.Context, call *tool.Call) (verdict pluginapi.Verdict, err error) {
				err = p.invoke(ctx, &invocation{method: wire.BeforeTool, input: call.Call, services: services(call)}, &verdict)
				return verdict, err
			}
		}
		if p.has(wire.AfterTool) && p.Problem == "" {
			hook.After = func(ctx context.Context, call *tool.Call, result pluginapi.Result) (text string, err error) {
				done := wire.Finished[pluginapi.Call, pluginapi.Result]{Call: call.Call, Result: result}
				err = p.invoke(ctx, &invocation{method: wire.AfterTool, input: done, services: services(call)}, &text)
				return text, err
			}
		}
		if !p.Disabled && (hook.Before != nil || hook.After != nil) {
			hooks = append(hooks, hook)
		}
	}
	return hooks
}

func (p *Plugin) has(hook string) bool { return slices.Contains(p.Hooks, hook) }
