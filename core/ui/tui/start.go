package tui

import (
	"context"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/ui/tui/paint"
	"github.com/z0g-dev/z0g/core/ui/words"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

// start runs once the input box is up, and leaves all that is slow to other goroutines.
func (m *model) start() {
	for _, path := range m.options.Attach {
		if attachment, err := m.engine.Attach(path); !m.failed(err) {
			m.draft.attach(attachment)
		}
	}
	m.later(func() step {
		m.engine.Warm(m.ctx)
		m.history.stored()
		return func(*model) {}
	})
	switch {
	case m.status.NeedsKey:
		m.login()
	case m.options.Start != InOpenChat:
		m.pickChat(m.options.Start == OfferChats)
	case len(m.engine.Turns()) > 0:
		m.run(func(context.Context) error { return m.showChat() })
	}
}

func (m *model) intro() []string {
	cfg := m.engine.Config()
	zero, slash := paint.Bold.On, m.theme.Violet.On
	rows := []string{
		zero("  ▄▀▀▀▀▄") + slash("▀") + "   ",
		zero("  █  ") + slash("▄▀") + zero("█") + "    ",
		zero("  █") + slash("▄▀") + zero("  █") + "    ",
		slash(" ▄") + zero("▀▄▄▄▄▀") + "    ",
	}
	for i, text := range []string{
		paint.Bold.On("z0g") + " " + paint.Dim.On(m.options.Version),
		safetext.Line(cfg.Show(cfg.WorkDir)),
		paint.Dim.On("/ commands · " + when(m.width > 50, "@ files · ! shell · ") + "? keys"),
	} {
		rows[i+1] = paint.Fit(rows[i+1]+text, m.width)
	}
	return rows
}

func (m *model) login() {
	m.transcript.Print(slices.Concat(
		paint.Para("  ", paint.Bold.On("Welcome.")+" z0g needs a key for 0G Compute.", m.width),
		paint.Para("  1. ", "Open "+m.theme.Violet.On("https://pc.0g.ai")+" and connect a wallet.", m.width),
		paint.Para("  2. ", "Add some credit, and create an API key (sk-…).", m.width),
		paint.Para("  3. ", "Paste it below. Esc skips this, and /login brings it back.", m.width),
	))
	m.run(func(ctx context.Context) error { return m.engine.Submit(ctx, engine.Input{Text: "/login"}) })
}

// mostReplayed bounds the events and rows of a resumed chat that are drawn again.
const mostReplayed = 300

// showChat draws the latest part of the open chat. It runs off the screen's goroutine.
func (m *model) showChat() error {
	chat, err := m.engine.Chat("")
	if err != nil || !slices.ContainsFunc(chat.Events, func(event pluginapi.Event) bool { return event.Kind == pluginapi.KindTurn }) {
		return err
	}
	m.front.post(func(m *model) {
		past := m.redraw(paint.Last(chat.Events, mostReplayed), false)
		note := ""
		if len(chat.Events) > mostReplayed || len(past) > mostReplayed {
			note = "ctrl+o shows its start"
		}
		heading := paint.Fit(paint.Dim.On("── "+words.Join(chat.Title, note)+" "+strings.Repeat("─", 8)), m.width)
		m.transcript.Print(append([]string{heading}, paint.Last(past, mostReplayed)...))
	})
	return nil
}
