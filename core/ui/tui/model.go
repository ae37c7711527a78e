package tui

import (
	"context"
	"os"
	"strings"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/term"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/ui/tui/paint"
	"github.com/z0g-dev/z0g/core/ui/tui/transcript"
	"github.com/z0g-dev/z0g/pluginapi"
)

type model struct {
	ctx     context.Context
	front   *Front
	engine  *engine.Engine
	options Options
	screen  *screen
	theme   paint.Theme
	still   bool
	// width leaves out the last column, where terminals differ on when to wrap.
	width, height int

	transcript transcript.Transcript
	status     engine.Status
	// unprinted are finished rows on their way to the scrollback.
	unprinted []string
	printing  bool
	prints    int
	drawn     frame
	cmds      []tea.Cmd

	draft    draft
	menu     menu
	history  history
	picker   *picker
	question *question
	pager    *pager
	// hint stands in the status bar until the next key.
	hint    string
	lastKey time.Time
	// lastText is when output last streamed.
	lastText time.Time

	jobs    map[*job]bool
	running sync.WaitGroup
	began   time.Time
	ticking bool
	inTurn  bool
	// steered went to the engine, and held waits for a turn to steer.
	steered, held []engine.Input
	// planned is true after a turn that ended in plan mode.
	planned bool
	// lent is true while the user's editor has the terminal.
	lent, leaving bool
}

func newModel(ctx context.Context, front *Front, e *engine.Engine, options Options, out *screen) *model {
	m := &model{ctx: ctx, front: front, engine: e, options: options, screen: out, theme: paint.Neutral(), still: os.Getenv("Z0G_NO_ANIM") != "", jobs: map[*job]bool{}}
	m.transcript.Theme, m.transcript.Dir, m.status = &m.theme, e.Config().WorkDir, e.Status()
	m.history.stored = sync.OnceValue(func() []string { return readHistory(m.historyFile()) })
	width, height, _ := term.GetSize(int(out.Fd()))
	if width == 0 || height == 0 {
		width, height = 80, 24
	}
	m.resize(width, height)
	m.transcript.Print(m.intro())
	m.drawn = m.compose()
	return m
}

func (m *model) Init() tea.Cmd {
	return tea.Batch(tea.RequestBackgroundColor, func() tea.Msg { return step((*model).start) })
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case step:
		msg(m)
	case tea.KeyPressMsg:
		m.key(msg)
		m.lastKey = time.Now()
	case tea.PasteMsg:
		m.paste(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(msg.Content))
		m.lastKey = time.Now()
	case tea.WindowSizeMsg:
		m.resize(msg.Width, msg.Height)
	case tea.ResumeMsg:
		m.closePager()
	case tea.BackgroundColorMsg:
		m.theme = paint.For(msg.IsDark())
	}
	if m.question != nil {
		m.question.fit(m)
	}
	m.print()
	m.draw()
	cmds := m.cmds
	m.cmds = nil
	return m, tea.Batch(cmds...)
}

func (m *model) resize(width, height int) {
	if width <= m.width && m.pager == nil {
		m.screen.rewind(m.drawn, width)
	}
	m.width, m.height = max(width-1, 8), max(height, 2)
	if m.transcript.Width = m.width; m.pager != nil {
		m.pager.draw(m)
	}
}

// later does slow work off the screen's goroutine, and then the step that it returns.
func (m *model) later(work func() step) { m.cmds = append(m.cmds, func() tea.Msg { return work() }) }

func (m *model) after(wait time.Duration, do step) {
	m.cmds = append(m.cmds, tea.Tick(wait, func(time.Time) tea.Msg { return do }))
}

type printNext struct{}

func (m *model) print() {
	m.unprinted = append(m.unprinted, m.transcript.Take()...)
	if len(m.unprinted) > 0 && !m.printing && m.pager == nil && !m.leaving {
		m.printing = true
		m.cmds = append(m.cmds, func() tea.Msg { return printNext{} })
	}
}

// filter turns printNext into a print at the last moment: Bubble Tea can only
// print as many rows at once as fit above the frame that is then on screen.
func (m *model) filter(_ tea.Model, msg tea.Msg) tea.Msg {
	if m.screen.holding {
		m.screen.hold(false)
	}
	if _, due := msg.(printNext); !due {
		return msg
	}
	if m.printing = false; m.pager != nil || m.leaving {
		return nil
	}
	var rows []string
	for room := max(m.height-len(m.drawn.rows), 1); len(m.unprinted) > 0 && len(rows) < room; {
		if row := m.unprinted[0]; paint.Width(row) > m.width {
			m.unprinted = append(paint.Break(row, m.width), m.unprinted[1:]...)
		}
		rows, m.unprinted = append(rows, m.unprinted[0]), m.unprinted[1:]
	}
	m.prints++
	m.screen.hold(true)
	m.cmds = append(m.cmds, func() tea.Msg { return step(func(*model) {}) })
	return tea.Println(m.screen.finished(rows))()
}

func (m *model) drain() {
	stale := false
	for _, next := range m.front.take() {
		if next.step != nil {
			next.step(m)
			continue
		}
		m.transcript.Apply(next.event)
		stale = stale || next.event.Kind == pluginapi.KindUsage
		if next.event.Agent == "" {
			m.follow(next.event)
		}
	}
	if stale {
		m.refresh()
	}
}

func (m *model) follow(event pluginapi.Event) {
	switch event.Kind {
	case pluginapi.KindTurn:
		held := m.held
		m.inTurn, m.planned, m.held = true, false, nil
		for _, in := range held {
			m.steer(in)
		}
	case pluginapi.KindText, pluginapi.KindReasoning, pluginapi.KindToolOutput:
		m.lastText = time.Now()
	case pluginapi.KindInput:
		if event.Level != pluginapi.LevelNote && len(m.steered) > 0 {
			m.steered = m.steered[1:]
		}
	case pluginapi.KindEnd:
		m.inTurn, m.planned = false, m.status.Mode == policy.Plan && event.End.Status == pluginapi.StatusDone
	}
}

func (m *model) refresh() {
	before := m.status
	m.status = m.engine.Status()
	if m.planned && m.status.Mode != policy.Plan && len(m.jobs) == 0 && before.ChatID == m.status.ChatID {
		m.offerPlan()
	}
	m.planned = m.planned && m.status.Mode == policy.Plan && before.ChatID == m.status.ChatID
}

func (m *model) tell(level pluginapi.Level, text string) {
	m.transcript.Apply(pluginapi.Notice(level, m.engine.Redact(text)))
}

// failed shows an error, if there is one.
func (m *model) failed(err error) bool {
	if err != nil {
		m.tell(pluginapi.LevelError, err.Error())
	}
	return err != nil
}

func (m *model) leave() {
	m.leaving, m.pager = true, nil
	m.cmds = append(m.cmds, tea.Quit)
}

// farewell prints what the screen had no time for, once the terminal is the shell's again.
func (m *model) farewell() {
	for _, next := range m.front.take() {
		m.transcript.Apply(next.event)
	}
	if len(m.engine.Turns()) > 0 {
		m.transcript.Print([]string{paint.Dim.On("To go on: z0g --resume " + m.engine.Status().ChatID)})
	}
	m.printNow()
}

// printNow is for when Bubble Tea does not have the terminal.
func (m *model) printNow() {
	_, _ = m.screen.WriteString("\r" + m.screen.finished(append(append(m.unprinted, m.transcript.Take()...), "")))
}
