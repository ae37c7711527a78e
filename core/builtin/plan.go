package builtin

import (
	"context"
	"errors"

	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Plan is the tool that replaces the chat's checklist.
func Plan() tool.Tool {
	type args struct {
		Plan []pluginapi.Step `json:"plan"`
	}
	plan := tool.New("update_plan", "Replace the checklist that the user sees.", pluginapi.Harmless,
		func(_ context.Context, call *tool.Call, a args) (tool.Job, error) {
			return tool.Job{Run: func(context.Context) (tool.Output, error) {
				call.Emit(pluginapi.Event{Kind: pluginapi.KindPlan, Plan: a.Plan})
				return tool.Output{Text: "ok"}, nil
			}}, nil
		})
	plan.Schema.Properties["plan"].Items.Properties["status"].Enum = []any{"pending", "in_progress", "completed"}
	return plan
}

// AskUser is the tool that puts a question to the user.
func AskUser() tool.Tool {
	type args struct {
		Question string   `json:"question"`
		Options  []string `json:"options,omitempty"`
	}
	return tool.New("ask_user", "Ask the user, when the choice is theirs and the project cannot tell you.", pluginapi.Harmless,
		func(_ context.Context, call *tool.Call, a args) (tool.Job, error) {
			return tool.Job{Run: func(ctx context.Context) (tool.Output, error) {
				answer, err := call.Ask(ctx, pluginapi.Question{Text: a.Question, Options: a.Options})
				if err == nil && answer.Text == "" {
					err = errors.New("the user gave no answer")
				}
				return tool.Output{Text: answer.Text}, err
			}}, nil
		})
}
