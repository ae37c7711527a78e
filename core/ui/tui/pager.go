package tui

import (
	"fmt"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/z0g-dev/z0g/core/ui/tui/editor"
	"github.com/z0g-dev/z0g/core/ui/tui/paint"
	"github.com/z0g-dev/z0g/core/ui/tui/transcript"
	"github.com/z0g-dev/z0g/pluginapi"
)

// pager shows the whole chat, unfolded, on the alternate screen.
type pager struct {
	// Until it is open the frame is blank, so that none is left to rewrap behind it.
	open   bool
	events []pluginapi.Event
	rows   []string
	top    int

	query     editor.Editor
	searching bool
}

// blankFor gives Bubble Tea time to draw an empty frame.
const blankFor = 3 * time.Second / framesPerSecond

func (m *model) redraw(events []pluginapi.Event, full bool) []string {
	t := transcript.Transcript{Theme: &m.theme, Width: m.width, Dir: m.transcript.Dir, Full: full}
	for _, event := range events {
		t.Apply(event)
	}
	return append(t.Take(), t.Live()...)
}

func (m *model) openPager() {
	p, outputs := &pager{}, m.transcript.Outputs()
	m.pager = p
	m.later(func() step {
		blank := time.After(blankFor)
		chat, err := m.engine.Chat("")
		<-blank
		return func(m *model) {
			m.failed(err)
			p.events, p.open = append(chat.Events, outputs...), true
			p.draw(m)
		}
	})
}

func (m *model) closePager() {
	if m.pager = nil; m.question != nil && !m.question.armed {
		m.after(glance, m.question.arm)
	}
}

func (p *pager) draw(m *model) {
	fromEnd := len(p.rows) - p.top
	p.rows = m.redraw(p.events, true)
	p.scroll(m, len(p.rows)-fromEnd)
}

func (p *pager) scroll(m *model, top int) { p.top = max(min(top, len(p.rows)-(m.height-1)), 0) }

func (p *pager) key(m *model, key tea.KeyPressMsg) {
	name, page := key.String(), m.height-2
	if p.searching {
		if p.searching = name != "enter" && name != "esc" && name != "ctrl+c"; name == "enter" {
			p.find(m, 1)
		}
		p.query.Key(key)
		return
	}
	switch name {
	case "q", "esc", "ctrl+c", "ctrl+o":
		m.closePager()
	case "up", "k":
		p.scroll(m, p.top-1)
	case "down", "j", "enter":
		p.scroll(m, p.top+1)
	case "pgup", "b", "ctrl+u":
		p.scroll(m, p.top-page)
	case "pgdown", "space", "ctrl+d":
		p.scroll(m, p.top+page)
	case "home", "g":
		p.scroll(m, 0)
	case "end", "G":
		p.scroll(m, len(p.rows))
	case "/":
		p.searching = true
		p.query.Set("")
	case "n":
		p.find(m, 1)
	case "N":
		p.find(m, -1)
	}
}

func (p *pager) matches(row string) bool {
	return p.query.Text() != "" && strings.Contains(strings.ToLower(ansi.Strip(row)), strings.ToLower(p.query.Text()))
}

// find puts the next match at the top, and wraps around.
func (p *pager) find(m *model, by int) {
	for i, n := 1, len(p.rows); i <= n; i++ {
		if at := (p.top + i*by + n) % n; p.matches(p.rows[at]) {
			p.top = at
			return
		}
	}
	m.hint = "not found"
}

func (p *pager) view(m *model) tea.View {
	f := frame{rows: make([]string, m.height-1)}
	shown := copy(f.rows, p.rows[p.top:])
	for i, row := range f.rows {
		if !p.searching && p.matches(row) {
			f.rows[i] = paint.Reverse.On(ansi.Strip(row))
		}
	}
	if p.searching {
		f.field(&p.query, m.theme.Violet.On("/"), "", m.inputWidth(), 1)
	} else {
		place := fmt.Sprintf(" %d/%d ", p.top+shown, len(p.rows))
		news := m.theme.Amber.On(when(m.question != nil, " z0g needs an answer") + when(m.hint != "", " "+m.hint))
		f.add(paint.Fit(m.theme.Violet.And(paint.Reverse).On(place)+news+paint.Dim.On(" q close · ↑↓ space b g G move · / n N search"), m.width))
	}
	view := tea.NewView(strings.Join(f.rows, "\n"))
	if view.AltScreen = true; f.inField {
		view.Cursor = tea.NewCursor(f.x, f.y)
	}
	return view
}
