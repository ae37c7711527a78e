package tui

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/ui/tui/paint"
	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/pluginapi"
)

func offscreen(t testing.TB, options engine.Options) *model {
	t.Setenv("ZOG_HOME", t.TempDir())
	t.Setenv("ZOG_BASE_URL", "http://127.0.0.1:1/v1")
	cfg, err := config.Load(t.TempDir(), nil)
	if err != nil {
		t.Fatal(err)
	}
	front := New()
	e, err := engine.New(cfg, front, options)
	if err != nil {
		t.Fatal(err)
	}
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		e.Close()
		null.Close()
	})
	return newModel(t.Context(), front, e, Options{}, newScreen(null))
}

func TestAFirstRunWalksThroughLogin(t *testing.T) {
	m := offscreen(t, engine.Options{Commands: func(e *engine.Engine) []engine.Command {
		return []engine.Command{{Name: "login", Run: func(context.Context, engine.Input) error {
			e.Notify(pluginapi.LevelOutput, "login ran")
			return nil
		}}}
	}})
	m.status.NeedsKey = true
	m.Update(step((*model).start))
	e2e.Contains(t, m.View().Content, "no key: /login")
	m.running.Wait()
	m.drain()
	e2e.Contains(t, strings.Join(append(m.unprinted, m.transcript.Take()...), "\n"), "https://pc.0g.ai", "login ran")
}

func TestAJobsPanicReachesBubbleTea(t *testing.T) {
	m := offscreen(t, engine.Options{})
	m.run(func(context.Context) error { panic("broken") })
	m.running.Wait()
	defer func() { e2e.Contains(t, fmt.Sprint(recover()), "broken") }()
	m.drain()
}

func TestKeysGoToTheDraftUntilTheUserPauses(t *testing.T) {
	m := offscreen(t, engine.Options{})
	q := &question{Confirm: true, answers: make(chan pluginapi.Answer, 1)}
	m.draft.Set("I was sa")
	m.unprinted, m.lastKey = nil, time.Now().Add(time.Hour)
	m.pose(q)
	q.arm(m)
	m.key(tea.KeyPressMsg{Code: 'y', Text: "y"})
	if q.armed || m.draft.Text() != "I was say" {
		t.Fatalf("the draft is %q, and the answer %q", m.draft.Text(), q.field.Text())
	}
	m.lastKey = time.Now().Add(-time.Hour)
	if q.arm(m); !q.armed {
		t.Fatal("the question takes no keys after a pause")
	}
}

func TestTheCursorLeavesTheDraftWhileOutputStreams(t *testing.T) {
	m := offscreen(t, engine.Options{})
	m.draft.Set("a日b")
	m.front.Show(pluginapi.Event{Kind: pluginapi.KindTurn})
	m.front.Show(pluginapi.Event{Kind: pluginapi.KindText, Text: "streaming"})
	m.Update(step((*model).drain))
	if m.drawn.y != 0 || !strings.Contains(m.View().Content, paint.Reverse.On(" ")) {
		t.Fatalf("the cursor is in row %d of %q", m.drawn.y, m.drawn.rows)
	}
	m.Update(tea.KeyPressMsg{Code: tea.KeyLeft})
	m.Update(tea.KeyPressMsg{Code: tea.KeyLeft})
	m.Update(step(func(m *model) { m.lastKey = m.lastText }))
	e2e.Contains(t, m.View().Content, paint.Reverse.On("日"))
	e2e.Contains(t, ansi.Strip(m.View().Content), "❯ a日b\n")
	m.Update(step(func(m *model) { m.lastKey = m.lastText.Add(pause) }))
	if m.drawn.y == 0 || m.drawn.x != 5 {
		t.Fatalf("after a key in a lull, the cursor is at %d, %d", m.drawn.x, m.drawn.y)
	}
}

func TestHistoryIsThereForTheFirstKey(t *testing.T) {
	for _, key := range []tea.KeyPressMsg{{Code: tea.KeyUp}, {Code: 'r', Mod: tea.ModCtrl}} {
		m := offscreen(t, engine.Options{})
		if err := appendHistory(m.historyFile(), "sent yesterday"); err != nil {
			t.Fatal(err)
		}
		m.Update(key)
		e2e.Contains(t, m.View().Content, "sent yesterday")
	}
}

func TestNothingIsFoundOnlyAfterTheSearch(t *testing.T) {
	m := offscreen(t, engine.Options{})
	var settle func(tea.Model, tea.Cmd)
	settle = func(_ tea.Model, cmd tea.Cmd) {
		if cmd == nil {
			return
		}
		switch msg := cmd().(type) {
		case tea.BatchMsg:
			for _, each := range msg {
				settle(m, each)
			}
		case step:
			settle(m.Update(msg))
		}
	}
	for _, msg := range []tea.Msg{step(func(m *model) { m.pickChat(false) }), tea.KeyPressMsg{Code: 'a', Text: "a"}, tea.PasteMsg{Content: "pasted"}} {
		_, cmd := m.Update(msg)
		e2e.Contains(t, m.View().Content, "searching…")
		settle(m, cmd)
		e2e.Contains(t, m.View().Content, "nothing found")
	}
}

func TestTheFrameFitsAnyWindow(t *testing.T) {
	m := offscreen(t, engine.Options{})
	m.draft.Set(strings.Repeat("日本 word\n", 30))
	m.transcript.Apply(pluginapi.Event{Kind: pluginapi.KindText, Text: "|a|b|\n|-|-|\n" + strings.Repeat("|word|日本|\n", 40)})
	for _, show := range []func(){func() {}, m.pickHarness, func() {
		m.question = &question{Text: "Allow?", Confirm: true, Detail: "@@ -1 +1 @@\n-a\n+b\n", armed: true}
	}} {
		show()
		for size := 1; size < 60; size++ {
			m.Update(tea.WindowSizeMsg{Width: size, Height: size/2 + 1})
			view := m.View()
			if rows := len(m.drawn.rows); rows >= m.height || view.Cursor != nil && view.Cursor.Y >= rows {
				t.Fatalf("at %d the frame is\n%s", size, view.Content)
			}
			for _, row := range m.drawn.rows {
				if paint.Width(row) > m.width {
					t.Fatalf("at %d, %q is too wide", size, row)
				}
			}
		}
	}
}

// BenchmarkDraw times one message, from its events to its frames, early and late in a chat.
// Run it with -benchtime 100x, so that the early case stays early.
func BenchmarkDraw(b *testing.B) {
	for _, before := range []int{5, 5000} {
		b.Run(fmt.Sprint("message-", before), func(b *testing.B) {
			m := offscreen(b, engine.Options{})
			message := func() {
				for _, event := range []pluginapi.Event{
					{Kind: pluginapi.KindTurn, Text: "a question"},
					{Kind: pluginapi.KindText, Text: "## An answer\n\nWith **bold** text and a `name`.\n```go\nfunc main() {"},
					{Kind: pluginapi.KindText, Text: "}\n```\nThe end."},
					{Kind: pluginapi.KindUsage, Reply: &pluginapi.Reply{}},
					{Kind: pluginapi.KindEnd, End: &pluginapi.End{Status: pluginapi.StatusDone}},
				} {
					m.front.Show(event)
					m.Update(step((*model).drain))
					m.View()
					m.filter(m, printNext{})
				}
			}
			for range before {
				message()
			}
			for b.Loop() {
				message()
			}
		})
	}
}
