package transcript

import (
	"cmp"
	"slices"

	"github.com/z0g-dev/z0g/core/ui/tui/paint"
	"github.com/z0g-dev/z0g/core/ui/words"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

// agent is a subagent, which has one row under the call that started it.
type agent struct {
	label, doing string
	calls        int
	ended        pluginapi.Status
}

func (t *Transcript) agentRow(a *agent) string {
	mark := paint.Red.On("✗ ")
	switch a.ended {
	case "":
		mark = t.Theme.Violet.On("▸ ")
	case pluginapi.StatusDone:
		mark = paint.Green.On("✓ ")
	}
	return paint.Fit(margin+mark+safetext.Line(a.label)+paint.Dim.On(" · "+words.Join(words.Count(a.calls, "call"), a.doing)), t.Width)
}

// takeAgents removes the subagents once all have ended, and returns their rows. A
// harness reports no end for its own, so they end with the last call that is running.
func (t *Transcript) takeAgents(result pluginapi.Result) (rows []string) {
	for _, a := range t.agents {
		switch {
		case a.ended != "":
		case len(t.calls) > 0:
			return nil
		case result.Failed:
			a.ended, a.doing = pluginapi.StatusFailed, ""
		default:
			a.ended, a.doing = pluginapi.StatusDone, ""
		}
		rows = append(rows, t.agentRow(a))
	}
	t.agents = nil
	return rows
}

func (t *Transcript) applyAgent(event pluginapi.Event) {
	if event.Kind == pluginapi.KindUsage {
		return // a plugin's cost also bears its name, and is no subagent
	}
	at := slices.IndexFunc(t.agents, func(a *agent) bool { return a.label == event.Agent })
	if at < 0 {
		at, t.agents = len(t.agents), append(t.agents, &agent{label: event.Agent, doing: "thinking"})
	}
	switch a := t.agents[at]; event.Kind {
	case pluginapi.KindToolCall:
		if a.calls, a.doing = a.calls+1, verb(event.Call.Name)+" "+words.Subject(*event.Call); t.Full {
			t.put(oneLiner, t.quiet("["+a.label+"] "+a.doing))
		}
	case pluginapi.KindText:
		if t.Full {
			t.put(apart, t.quiet("["+a.label+"] "+event.Text))
		}
	case pluginapi.KindNotice:
		t.notice(pluginapi.Notice(event.Level, "["+a.label+"] "+event.Text))
	case pluginapi.KindEnd:
		a.ended, a.doing = event.End.Status, cmp.Or(event.End.Error, string(event.End.Status))
	}
}
