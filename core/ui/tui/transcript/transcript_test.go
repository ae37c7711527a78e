package transcript

import (
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"github.com/z0g-dev/z0g/core/ui/tui/paint"
	"github.com/z0g-dev/z0g/pluginapi"
)

func check(t *testing.T, rows []string, want string) {
	t.Helper()
	if got := strings.Trim(ansi.Strip(strings.Join(rows, "\n")), "\n"); got != want {
		t.Fatalf("got\n%s\nwant\n%s", got, want)
	}
}

func after(events ...pluginapi.Event) *Transcript {
	t := &Transcript{Theme: &paint.Theme{}, Width: 80}
	for _, event := range events {
		t.Apply(event)
	}
	return t
}

func TestDiffNumbersLinesThatLookLikeHeaders(t *testing.T) {
	check(t, Diff("+++ b/a\n@@ -3,2 +3,2 @@\n--- old\n+++ new\n \n@@ -20 +20 @@\n-x\n+y\ncosts $1\n", 40),
		"+++ b/a\n   3 - -- old\n   3 + ++ new\n   4   \n   ⋮\n  20 - x\n  20 + y\ncosts $1")
}

func TestARestartVoidsTheUnfinishedReply(t *testing.T) {
	text := func(piece string) pluginapi.Event { return pluginapi.Event{Kind: pluginapi.KindText, Text: piece} }
	restart, usage := pluginapi.Event{Kind: pluginapi.KindRestart}, pluginapi.Event{Kind: pluginapi.KindUsage}
	check(t, after(text("void"), restart, text("good"), usage).Take(), "  good")
	check(t, after(text("seen\nvoid"), restart, text("good"), usage).Take(), "  seen\n\n  The reply above was cut off, and starts again\n\n  good")
}

func TestSubagentsMayReuseTheCallsID(t *testing.T) {
	call := func(agent, name string) pluginapi.Event {
		return pluginapi.Event{Kind: pluginapi.KindToolCall, Agent: agent, Call: &pluginapi.Call{ID: "1", Name: name}}
	}
	result := pluginapi.Event{Kind: pluginapi.KindToolResult, Agent: "scout", Result: &pluginapi.Result{CallID: "1"}}
	chat := after(call("", "spawn_subagents"), call("scout", "list_dir"), result)
	check(t, chat.Live(), "○ Subagents\n  ▸ scout · 1 call · List")
	chat.Apply(pluginapi.Event{Kind: pluginapi.KindEnd, Agent: "scout", End: &pluginapi.End{Status: pluginapi.StatusDone}})
	result.Agent = ""
	chat.Apply(result)
	check(t, append(chat.Take(), chat.Live()...), "● Subagents\n  ✓ scout · 1 call · done")
}

func TestOnlyARunningSubagentHasALiveRow(t *testing.T) {
	call := func(agent, name string) pluginapi.Event {
		return pluginapi.Event{Kind: pluginapi.KindToolCall, Agent: agent, Call: &pluginapi.Call{ID: name, Name: name}}
	}
	result := func(name string) pluginapi.Event {
		return pluginapi.Event{Kind: pluginapi.KindToolResult, Result: &pluginapi.Result{CallID: name}}
	}
	cost := pluginapi.Event{Kind: pluginapi.KindUsage, Agent: "media", Reply: &pluginapi.Reply{}}
	check(t, after(call("", "generate_image"), cost).Live(), "○ generate_image")
	chat := after(call("", "Task"), call("subagent", "Grep"), result("Task"))
	check(t, append(chat.Take(), chat.Live()...), "● Task\n  ✓ subagent · 1 call")
}

func FuzzDiff(f *testing.F) {
	f.Add("+++ b/a\n@@ -3,2 +3,2 @@\n--- old\n+++ 日本\n\n\\ No newline\n@@ -20 +20 @@\n-x\x1b[2J\n+y\n")
	f.Fuzz(func(t *testing.T, diff string) {
		for _, row := range Diff(diff, 40) {
			if strings.ContainsFunc(ansi.Strip(row), unicode.IsControl) || strings.Contains(row, "\x1b[2J") {
				t.Fatalf("%q would act on the terminal", row)
			}
		}
	})
}

func TestACommandsTableWrapsWithinItsLastColumn(t *testing.T) {
	script := Transcript{Theme: &paint.Theme{}, Width: 30}
	script.Apply(pluginapi.Notice(pluginapi.LevelOutput, "/undo  Take back the files of a turn\n/new   Start"))
	if got := strings.Join(script.Take(), "\n"); got != "\n  /undo  Take back the files\n         of a turn\n  /new   Start" {
		t.Fatal(got)
	}
}
