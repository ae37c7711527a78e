package tui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/ui/tui/editor"
	"github.com/z0g-dev/z0g/core/ui/tui/paint"
	"github.com/z0g-dev/z0g/core/ui/words"
	"github.com/z0g-dev/z0g/internal/safetext"
)

// frame is the redrawn part of the screen. The terminal's cursor is at x and y, and visible in a field.
type frame struct {
	rows    []string
	x, y    int
	inField bool
}

func (f *frame) add(rows ...string) { f.rows = append(f.rows, rows...) }

func (f *frame) field(field *editor.Editor, mark, placeholder string, width, height int) {
	rows, x, y := field.View(width, height)
	if field.Text() == "" {
		rows[0] = paint.Dim.On(placeholder)
	}
	f.x, f.y, f.inField = x+paint.Width(mark), y+len(f.rows), true
	f.add(paint.Hang(mark, rows)...)
}

// drawCaret marks the cursor's cell, for when the cursor itself is elsewhere.
func (f *frame) drawCaret(width int) {
	row := paint.Pad(f.rows[f.y], min(f.x+1, width))
	cell, cells := ansi.FirstGraphemeCluster(ansi.Strip(ansi.TruncateLeft(row, f.x, "")), ansi.GraphemeWidth)
	f.rows[f.y] = ansi.Truncate(row, f.x, "") + paint.Reverse.On(cell) + ansi.TruncateLeft(row, f.x+cells, "")
}

func (m *model) boxWidth() int { return m.width - 2 }

func (m *model) inputWidth() int { return m.boxWidth() - 2 }

// draw makes the frame that View shows.
func (m *model) draw() {
	f, parked := frame{rows: []string{" "}}, false
	if !m.leaving && m.pager == nil {
		f, parked = m.compose(), m.parked()
	}
	if m.screen.hideCursor(parked); parked {
		if m.draft.Text() != "" {
			f.drawCaret(m.width)
		}
		f.x, f.y = 0, 0
	}
	// tmux rewraps a row that was patched in place as if it were still full, which rewind could not foresee.
	sameWidth := func(a, b string) bool { return paint.Width(a) == paint.Width(b) }
	if f.y > 0 && !slices.EqualFunc(f.rows[:f.y], m.drawn.rows[:m.drawn.y], sameWidth) {
		m.cmds = append(m.cmds, tea.ClearScreen)
	}
	m.drawn = f
}

func (m *model) View() tea.View {
	if m.pager != nil && m.pager.open {
		return m.pager.view(m)
	}
	f := m.drawn
	// Bubble Tea puts the cursor back after a print only if the view has changed, so each print changes it unseen.
	view := tea.NewView(strings.Join(f.rows, "\n") + strings.Repeat("\x1b[m", m.prints%8))
	if f.inField {
		view.Cursor = tea.NewCursor(f.x, f.y)
	}
	return view
}

// parked is true in a turn, unless the user types while no output streams. The cursor then waits
// unseen at the frame's top, the one place from which the frame can be erased however a resize has wrapped it.
func (m *model) parked() bool {
	resting := m.draft.Text() == "" || m.lastKey.Sub(m.lastText) < pause
	return m.inTurn && resting && m.question == nil && m.picker == nil && !m.lent
}

// compose draws what is unfinished, and under it the box. The box is open to the right:
// a terminal that narrows would wrap a closed one, and push the transcript off the screen.
func (m *model) compose() frame {
	var box frame
	m.drawInput(&box)
	edge, title := m.theme.Violet, ""
	switch {
	case m.question != nil:
		edge = m.theme.Amber
	case len(m.jobs) > 0:
		title = " " + m.indicator()
	case m.draft.isShell():
		edge, title = m.theme.Teal, m.theme.Teal.On(" your own command, outside the sandbox")
	}
	f := frame{rows: []string{"", edge.On("╭─") + title}, x: box.x + 2, y: box.y + 2, inField: box.inField}
	for _, row := range box.rows {
		f.add(strings.TrimSuffix(edge.On("│")+" "+row, " "))
	}
	f.add(paint.Hang(edge.On("╰─ "), m.statusBar())...)

	// One row stays free, or there would be no room to print above the frame.
	live := paint.Last(m.transcript.Live(), min(m.height-1-len(f.rows), m.height*2/3))
	f.rows, f.y = slices.Concat(live, f.rows), f.y+len(live)
	if !f.inField {
		f.x, f.y = 0, len(f.rows)-1
	}
	top := min(max(len(f.rows)-(m.height-1), 0), f.y)
	f.rows, f.y = f.rows[top:min(len(f.rows), top+m.height-1)], f.y-top
	for i, row := range f.rows {
		f.rows[i] = paint.Fit(row, m.width)
	}
	return f
}

func (m *model) drawInput(f *frame) {
	q, p := m.question, m.picker
	for _, in := range paint.Last(slices.Concat(m.steered, m.held), when(q == nil, 3)) {
		f.add(paint.Dim.On("↳ queued: " + safetext.Short(m.engine.Redact(in.Text), m.width)))
	}
	if q != nil {
		q.draw(m, f)
	}
	switch {
	case q != nil && q.armed:
		q.drawField(m, f)
	case p != nil && !p.passing:
		p.draw(m, f)
	default:
		placeholder := "What shall we do?"
		if len(m.jobs) > 0 {
			placeholder = "Type to steer the next step"
		}
		f.field(&m.draft.Editor, m.theme.Violet.And(paint.Bold).On("❯ "), when(q == nil, placeholder), m.inputWidth(), max(m.height/3, 1))
		if f.add(m.list(m.menu.items, m.menu.selected, max(min(mostMenuRows, m.height-8), 1))...); p != nil {
			f.add("")
			p.draw(m, f)
		}
	}
}

const spinnerPace = 100 * time.Millisecond

func (m *model) indicator() string {
	took, mark, doing := time.Since(m.began), "●", "working"
	if !m.still {
		spinner := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
		mark = string(spinner[int(took/spinnerPace)%len(spinner)])
	}
	switch {
	case !m.inTurn || m.transcript.Working():
	case m.status.Harness != engine.Builtin:
		doing = safetext.Line(m.status.Harness) + " is working"
	case m.status.Privacy == llm.Local || m.status.Privacy == llm.External:
		doing = "thinking"
	default:
		doing = "thinking on 0G"
	}
	return m.theme.Violet.On(mark+" "+doing) + paint.Dim.On(fmt.Sprintf(" · %s · esc stops", took.Truncate(time.Second)))
}

// statusBar takes one row, or as many as it needs to leave nothing out.
func (m *model) statusBar() []string {
	if m.hint != "" {
		return []string{m.theme.Amber.On(m.hint)}
	}
	s, mode, privacy := m.status, m.theme.Violet, m.theme.Amber
	switch s.Mode {
	case policy.Auto:
		mode = m.theme.Amber
	case policy.Plan:
		mode = m.theme.Teal
	case policy.Unrestricted:
		mode = paint.Red
	}
	if slices.Contains([]string{"e2e", string(llm.Private), llm.Local}, s.Privacy) {
		privacy = paint.Green
	}
	var context, tokens string
	if s.ContextWindow > 0 {
		context = fmt.Sprintf("%d%% context", 100*s.ContextUsed/s.ContextWindow)
	} else if s.ContextUsed > 0 {
		context = words.Tokens(s.ContextUsed) + " context"
	}
	if s.Usage.Input > 0 {
		tokens = "↑" + words.Tokens(s.Usage.Input) + " ↓" + words.Tokens(s.Usage.Output)
	}
	return m.flow(mode.And(paint.Bold).On(string(s.Mode)), m.theme.Teal.On(when(s.Harness != engine.Builtin, safetext.Line(s.Harness))),
		safetext.Line(s.Model), privacy.On(safetext.Line(s.Privacy)),
		m.theme.Amber.On(when(!s.Sandboxed, "no sandbox")), m.theme.Amber.On(when(s.Onchain, "on-chain")), paint.Red.On(when(s.NeedsKey, "no key: /login")),
		paint.Dim.On(context), paint.Dim.On(tokens), paint.Dim.On(words.Cost(s.Usage)))
}

// flow puts dots between the parts, and starts a row where one does not fit.
func (m *model) flow(parts ...string) (rows []string) {
	for _, part := range parts {
		switch last := len(rows) - 1; {
		case part == "":
		case last >= 0 && paint.Width(rows[last])+3+paint.Width(part) <= m.width-3:
			rows[last] += paint.Dim.On(" · ") + part
		default:
			rows = append(rows, part)
		}
	}
	return rows
}
