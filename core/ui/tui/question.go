package tui

import (
	"slices"
	"strconv"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/z0g-dev/z0g/core/ui/tui/editor"
	"github.com/z0g-dev/z0g/core/ui/tui/paint"
	"github.com/z0g-dev/z0g/core/ui/tui/transcript"
	"github.com/z0g-dev/z0g/core/ui/words"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

// A question takes keys only once it has been up for a glance and the user has paused
// in typing, so that nothing meant for the draft, or for the question before, answers it.
const glance, pause = 200 * time.Millisecond, 700 * time.Millisecond

// question is the engine's question. Its answer is always a typed line, which the arrows can fill in.
type question struct {
	pluginapi.Question
	answers chan pluginapi.Answer
	field   editor.Editor
	armed   bool
	// body is drawn for width. One that does not fit on the screen goes to the scrollback, whole.
	body    []string
	width   int
	printed bool
}

func (q *question) yesOrNo() bool { return words.YesOrNo(q.Question) }

func (m *model) pose(q *question) {
	if m.question = q; q.Secret {
		// A key that is pasted early must not land in the draft.
		q.armed = true
	} else {
		m.after(glance, q.arm)
	}
	if m.inTurn && time.Since(m.lastKey) > longWait/2 {
		m.screen.notify("z0g needs an answer")
	}
}

func (q *question) arm(m *model) {
	wait := pause - time.Since(m.lastKey)
	if m.draft.Text() != "" {
		// Someone in mid-sentence may only be thinking.
		wait += 2 * pause
	}
	switch {
	case m.question != q || m.pager != nil:
	case wait > 0 || len(m.unprinted) > 0:
		m.after(glance, q.arm)
	default:
		q.armed = true
	}
}

func (m *model) withdraw(q *question) {
	if m.question == q {
		m.question = nil
		m.tick()
	}
}

type option struct{ key, label string }

func (q *question) options() (options []option) {
	if !q.yesOrNo() {
		for i, label := range q.Options {
			options = append(options, option{strconv.Itoa(i + 1), label})
		}
		return options
	}
	options = []option{{"y", "Yes"}}
	if len(q.Grants) > 0 {
		options = append(options, option{"a", "Always allow " + strings.Join(q.Grants, ", ") + " in this project"})
	}
	return append(options, option{"n", "No"})
}

// chosen returns the option that the typed line names, or -1.
func (q *question) chosen() int {
	typed := strings.ToLower(strings.TrimSpace(q.field.Text()))
	if q.yesOrNo() && slices.Contains([]string{"yes", "always", "no"}, typed) {
		typed = typed[:1]
	}
	return slices.IndexFunc(q.options(), func(o option) bool { return o.key == typed })
}

func (q *question) key(m *model, key tea.KeyPressMsg) {
	options, at := q.options(), q.chosen()
	switch name := key.String(); {
	case name == "esc" || name == "ctrl+c":
		m.stop()
	case name == "ctrl+d" && q.field.Text() == "":
		m.leave()
	case name == "down" && len(options) > 0:
		q.field.Set(options[(at+1)%len(options)].key)
	case name == "up" && len(options) > 0:
		q.field.Set(options[(max(at, 0)+len(options)-1)%len(options)].key)
	case name != "enter" && name != "ctrl+j":
		q.field.Key(key)
	case strings.TrimSpace(q.field.Text()) != "":
		q.answers <- words.Answer(q.Question, q.field.Text())
		m.withdraw(q)
	}
}

// fit draws the body for the present size.
func (q *question) fit(m *model) {
	if q.width != m.boxWidth() && !q.printed {
		q.width, q.body = m.boxWidth(), nil
		for _, action := range q.Actions {
			q.describe(m.theme.Teal.And(paint.Bold), action.Target)
			q.describe(paint.Plain, action.Detail)
		}
		q.describe(paint.Plain, q.Detail)
		q.body = slices.Concat(paint.Para(m.theme.Amber.And(paint.Bold).On("? "), paint.Bold.On(paint.Safe(q.Text)), m.boxWidth()), q.body)
	}
	if !q.printed && len(q.body)+len(q.optionRows(m))+11 > m.height {
		m.transcript.Print(q.body)
		note := "The question's " + words.Count(len(q.body), "line") + " stand above: scroll up to read them all."
		q.printed, q.body = true, paint.Para(m.theme.Amber.And(paint.Bold).On("? "), paint.Bold.On(note), m.boxWidth())
	}
}

func (q *question) describe(style paint.Style, text string) {
	if text = strings.TrimRight(text, "\n"); text == "" {
		return
	}
	rows := paint.Break(style.On(paint.Safe(text)), q.width-4)
	if style == paint.Plain && transcript.IsDiff(text) {
		rows = transcript.Diff(text, q.width-4)
	}
	for _, row := range rows {
		q.body = append(q.body, "  "+paint.Dim.On("│ ")+row)
	}
}

func (q *question) optionRows(m *model) (rows []string) {
	at := q.chosen()
	for i, o := range q.options() {
		mark, key, style := "  ", m.theme.Violet, paint.Plain
		if !q.armed {
			key, style = paint.Dim, paint.Dim
		} else if i == at {
			mark, style = key.On("▸ "), key.And(paint.Bold)
		}
		rows = append(rows, paint.Para(mark+key.On(o.key)+"  ", style.On(safetext.Line(o.label)), m.boxWidth())...)
	}
	return rows
}

func (q *question) draw(m *model, f *frame) {
	if f.add(q.body...); len(q.options()) > 0 {
		f.add(slices.Concat([]string{""}, q.optionRows(m), []string{""})...)
	}
}

func (q *question) drawField(m *model, f *frame) {
	field, placeholder := &q.field, "your answer, then enter"
	if q.yesOrNo() {
		placeholder = "a letter, then enter · or say why not · esc stops"
	} else if q.Secret {
		field = &editor.Editor{}
		field.Set(strings.Repeat("•", min(len(q.field.Text()), m.inputWidth()-1)))
	}
	f.field(field, m.theme.Amber.And(paint.Bold).On("❯ "), placeholder, m.inputWidth(), 3)
}
