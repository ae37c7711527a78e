package acp

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"github.com/z0g-dev/z0g/core/ui/words"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

// mostLive is the end of a command's output, in bytes, that an editor is shown while it runs.
const mostLive = 8 << 10

// call is a tool call that the editor is showing. Its id is z0g's, since models reuse theirs.
type call struct {
	id    sdk.ToolCallId
	title string
	live  string
	diffs []sdk.ToolCallContent
	files []sdk.ToolCallLocation
}

// Show sends an event to the editor.
func (s *session) Show(event pluginapi.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stop != nil {
		s.show(event)
	} else if event.Kind == pluginapi.KindNotice {
		s.held = append(s.held, event)
	}
}

func (s *session) show(event pluginapi.Event) {
	if event.Agent != "" {
		return
	}
	switch event.Kind {
	case pluginapi.KindText:
		s.update(sdk.UpdateAgentMessageText(event.Text))
	case pluginapi.KindReasoning:
		s.update(sdk.UpdateAgentThoughtText(event.Text))
	case pluginapi.KindRestart:
		s.update(sdk.UpdateAgentMessageText("\n\n*(The reply starts again.)*\n\n"))
	case pluginapi.KindNotice:
		s.update(sdk.UpdateAgentMessageText("\n" + safetext.Fenced("", event.Text)))
	case pluginapi.KindUsage:
		if reply := event.Reply; reply.ContextWindow > 0 {
			s.update(sdk.SessionUpdate{UsageUpdate: &sdk.SessionUsageUpdate{Used: int64(reply.ContextUsed), Size: int64(reply.ContextWindow)}})
		}
	case pluginapi.KindPlan:
		entries := []sdk.PlanEntry{}
		for _, step := range event.Plan {
			entries = append(entries, sdk.PlanEntry{Content: step.Step, Status: sdk.PlanEntryStatus(step.Status), Priority: sdk.PlanEntryPriorityMedium})
		}
		s.update(sdk.UpdatePlan(entries...))
	case pluginapi.KindToolCall:
		s.start(*event.Call)
	case pluginapi.KindToolOutput:
		if c := s.calls[event.Call.ID]; c != nil {
			c.live += event.Text
			c.live = strings.ToValidUTF8(c.live[max(0, len(c.live)-mostLive):], "")
			s.update(sdk.UpdateToolCall(c.id, sdk.WithUpdateStatus(sdk.ToolCallStatusInProgress), sdk.WithUpdateContent(asContent(c.live))))
		}
	case pluginapi.KindFileChange:
		s.showChange(*event.Change)
	case pluginapi.KindToolResult:
		s.finish(*event.Result)
	}
}

func asContent(text string) []sdk.ToolCallContent {
	return []sdk.ToolCallContent{sdk.ToolContent(sdk.TextBlock(safetext.Fenced("", text)))}
}

func (s *session) start(request pluginapi.Call) *call {
	if s.count++; s.calls == nil {
		s.calls = map[string]*call{}
	}
	c := &call{id: sdk.ToolCallId("call-" + strconv.Itoa(s.count)), title: strings.TrimSpace(request.Name + " " + words.Subject(request))}
	s.calls[request.ID] = c
	var args struct{ Path string }
	if _ = json.Unmarshal(request.Args, &args); args.Path != "" {
		c.files = []sdk.ToolCallLocation{{Path: absolute(s.dir, args.Path)}}
	}
	kind := cmp.Or(map[string]sdk.ToolKind{
		"read_file": sdk.ToolKindRead, "list_dir": sdk.ToolKindRead, "read_skill": sdk.ToolKindRead, "search_files": sdk.ToolKindSearch,
		"write_file": sdk.ToolKindEdit, "edit_file": sdk.ToolKindEdit, "run_bash": sdk.ToolKindExecute, "update_plan": sdk.ToolKindThink,
		"web_fetch": sdk.ToolKindFetch, "web_search": sdk.ToolKindFetch,
	}[request.Name], sdk.ToolKindOther)
	s.update(sdk.StartToolCall(c.id, c.title, sdk.WithStartKind(kind), sdk.WithStartStatus(sdk.ToolCallStatusPending), sdk.WithStartLocations(c.files), sdk.WithStartRawInput(request.Args)))
	return c
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

func (s *session) showChange(change pluginapi.Change) {
	c, hasCall := s.calls[change.CallID]
	if !hasCall {
		// A hook's or a harness's change belongs to no call.
		c = s.start(pluginapi.Call{ID: change.CallID, Name: words.Changed(change), Args: []byte("{}")})
		defer s.finish(pluginapi.Result{CallID: change.CallID})
	}
	path := absolute(s.engine.Config().Project, change.Path)
	if len(c.diffs) == 0 {
		c.files = nil
	}
	c.files = append(c.files, sdk.ToolCallLocation{Path: path})
	if change.Diff == "" {
		c.diffs = append(c.diffs, asContent(words.Changed(change))...)
		return
	}
	before, hasBefore := s.engine.Text(change.Before)
	after, hasAfter := s.engine.Text(change.After)
	switch {
	case !hasBefore || !hasAfter:
		c.diffs = append(c.diffs, asContent(change.Diff)...)
	case change.Before == nil:
		c.diffs = append(c.diffs, sdk.ToolDiffContent(path, after))
	default:
		c.diffs = append(c.diffs, sdk.ToolDiffContent(path, after, before))
	}
}

func (s *session) finish(result pluginapi.Result) {
	c := s.calls[result.CallID]
	if c == nil {
		return
	}
	delete(s.calls, result.CallID)
	status, content := sdk.ToolCallStatusCompleted, c.diffs
	if result.Failed {
		status = sdk.ToolCallStatusFailed
	}
	if result.Text != "" {
		content = append(content, asContent(result.Text)...)
	}
	options := []sdk.ToolCallUpdateOpt{sdk.WithUpdateStatus(status), sdk.WithUpdateContent(content)}
	if len(c.files) > 0 {
		options = append(options, sdk.WithUpdateLocations(c.files))
	}
	s.update(sdk.UpdateToolCall(c.id, options...))
}

// Ask puts an approval, a confirmation or a choice to the editor. It has no way to ask for text.
func (s *session) Ask(ctx context.Context, question pluginapi.Question) (pluginapi.Answer, error) {
	options, answers := choices(question)
	s.mu.Lock()
	s.count++
	subject := call{id: sdk.ToolCallId(fmt.Sprint("question-", s.count)), title: question.Text}
	if c := s.calls[question.CallID]; c != nil {
		subject = *c
	}
	prompting := s.stop != nil
	s.mu.Unlock()
	if len(options) == 0 || !prompting {
		return pluginapi.Answer{}, pluginapi.ErrNoAnswer
	}
	response, err := s.connection.RequestPermission(ctx, sdk.RequestPermissionRequest{SessionId: s.id, Options: options, ToolCall: sdk.ToolCallUpdate{
		ToolCallId: subject.id, Title: sdk.PatchSet(subject.title), Content: sdk.PatchSet(asContent(words.Question(question))),
	}})
	if err != nil || response.Outcome.Selected == nil {
		return pluginapi.Answer{}, cmp.Or(ctx.Err(), err)
	}
	return answers[response.Outcome.Selected.OptionId], nil
}

func choices(question pluginapi.Question) (options []sdk.PermissionOption, answers map[sdk.PermissionOptionId]pluginapi.Answer) {
	answers = map[sdk.PermissionOptionId]pluginapi.Answer{}
	add := func(id sdk.PermissionOptionId, name string, kind sdk.PermissionOptionKind, answer pluginapi.Answer) {
		options, answers[id] = append(options, sdk.PermissionOption{OptionId: id, Name: name, Kind: kind}), answer
	}
	for i, option := range question.Options {
		add(sdk.PermissionOptionId(strconv.Itoa(i)), option, sdk.PermissionOptionKindAllowOnce, pluginapi.Answer{Text: option})
	}
	if words.YesOrNo(question) {
		add("allow", "Allow", sdk.PermissionOptionKindAllowOnce, pluginapi.Answer{Yes: true})
		if len(question.Grants) > 0 {
			add("always", "Always allow "+strings.Join(question.Grants, ", "), sdk.PermissionOptionKindAllowAlways, pluginapi.Answer{Yes: true, Always: true})
		}
		add("reject", "Reject", sdk.PermissionOptionKindRejectOnce, pluginapi.Answer{})
	}
	return options, answers
}
