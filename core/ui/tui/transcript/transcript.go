// Package transcript turns a chat's events into rows: finished ones for the
// scrollback, and live ones for what is still going on. It keeps only the latter.
package transcript

import (
	"slices"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/core/ui/tui/markdown"
	"github.com/z0g-dev/z0g/core/ui/tui/paint"
	"github.com/z0g-dev/z0g/core/ui/words"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	margin         = "  "
	mostPromptRows = 20
)

// Transcript draws one chat.
type Transcript struct {
	Theme *paint.Theme
	Width int
	// Dir is the working folder.
	Dir string
	// Full folds nothing, for the pager.
	Full bool

	finished []string
	// last is the kind of the latest finished block, which decides on a blank row before the next.
	last   block
	answer *markdown.Stream
	// answered is true once the answer has a finished row, and rest caches its unfinished ones at restWidth.
	answered  bool
	rest      []string
	restWidth int

	thought      strings.Builder
	thinkingFrom time.Time
	calls        []*call
	agents       []*agent
	plan         []pluginapi.Step
}

type block int

const (
	apart    block = iota // has a blank row on each side
	oneLiner              // stands close to others of its kind
	heading               // stands close to the output that follows
	output
)

// Take removes and returns the finished rows.
func (t *Transcript) Take() []string {
	rows := t.finished
	t.finished = nil
	return rows
}

// Print adds rows as a block of their own.
func (t *Transcript) Print(rows []string) { t.put(apart, rows) }

func (t *Transcript) put(kind block, rows []string) {
	if len(rows) == 0 {
		return
	}
	if !t.adjoins(kind) {
		t.finished = append(t.finished, "")
	}
	t.finished, t.last = append(t.finished, rows...), kind
}

func (t *Transcript) adjoins(kind block) bool {
	return kind == oneLiner && t.last == oneLiner || kind == output && (t.last == heading || t.last == output)
}

// Apply takes the next event.
func (t *Transcript) Apply(event pluginapi.Event) {
	if event.Agent != "" {
		t.applyAgent(event)
		return
	}
	switch event.Kind {
	case pluginapi.KindTurn, pluginapi.KindInput:
		t.endReply(event.Time)
		t.input(event)
	case pluginapi.KindReasoning:
		if t.thought.Len() == 0 {
			t.thinkingFrom = event.Time
		}
		t.thought.WriteString(event.Text)
	case pluginapi.KindText:
		if t.endThought(event.Time); t.answer == nil {
			t.answer = &markdown.Stream{Theme: t.Theme}
		}
		t.say(t.answer.Write(paint.Safe(event.Text), t.Width-len(margin)))
	case pluginapi.KindRestart:
		if t.answered {
			t.put(apart, t.quiet(words.Join("The reply above was cut off, and starts again", event.Text)))
		}
		t.answer, t.answered = nil, false
		t.thought.Reset()
	case pluginapi.KindUsage:
		t.endReply(event.Time)
	case pluginapi.KindToolCall:
		t.endReply(event.Time)
		t.calls = append(t.calls, t.newCall(*event.Call))
	case pluginapi.KindToolOutput:
		t.find(*event.Call).add(event.Text)
	case pluginapi.KindFileChange:
		t.change(*event.Change)
	case pluginapi.KindToolResult:
		t.endCall(*event.Result)
	case pluginapi.KindQuestion:
		if event.Answer != nil && event.Answer.Always {
			t.put(apart, t.quiet("Always allowed in this project: "+strings.Join(event.Question.Grants, ", ")))
		}
	case pluginapi.KindPlan:
		t.plan = event.Plan
	case pluginapi.KindNotice:
		t.notice(event)
	case pluginapi.KindEnd:
		t.end(event)
	}
}

// Echo shows a command that the user typed.
func (t *Transcript) Echo(line string) { t.put(heading, t.prompt(line)) }

func (t *Transcript) prompt(text string) []string {
	rows := paint.Wrap(paint.Bold.On(paint.Safe(strings.TrimSpace(text))), t.Width-len(margin))
	return paint.Hang(t.Theme.Violet.And(paint.Bold).On("❯ "), t.fold(rows, mostPromptRows))
}

func (t *Transcript) input(event pluginapi.Event) {
	if event.Level == pluginapi.LevelNote {
		if t.Full {
			t.put(apart, t.quiet(event.Text))
		} else if event.Kind == pluginapi.KindTurn {
			t.put(apart, t.quiet(safetext.Short(event.Text, 200)))
		}
		return
	}
	rows := t.prompt(event.Text)
	for _, attachment := range event.Attachments {
		rows = append(rows, t.quiet("└ attached "+attachment.Name)...)
	}
	t.put(apart, rows)
}

func (t *Transcript) quiet(text string) []string {
	return paint.Para(margin, paint.Dim.On(paint.Safe(strings.TrimSpace(text))), t.Width)
}

// fold keeps the first rows, and says where the others are.
func (t *Transcript) fold(rows []string, most int) []string {
	if t.Full || len(rows) <= most+1 {
		return rows
	}
	return append(rows[:most], more(len(rows)-most))
}

func more(n int) string { return paint.Dim.On("… " + words.Count(n, "more line") + " · ctrl+o") }

func (t *Transcript) say(rows []string) {
	t.restWidth = 0
	if rows = paint.Hang(margin, rows); t.answered {
		t.finished = append(t.finished, rows...)
	} else {
		t.put(apart, rows)
		t.answered = len(rows) > 0
	}
}

func (t *Transcript) endReply(now time.Time) {
	if t.endThought(now); t.answer != nil {
		t.say(t.answer.Rest(t.Width - len(margin)))
	}
	t.answer, t.answered = nil, false
}

func (t *Transcript) endThought(now time.Time) {
	thought := t.thought.String()
	t.thought.Reset()
	switch took := now.Sub(t.thinkingFrom).Round(time.Second); {
	case strings.TrimSpace(thought) == "":
	case t.Full:
		t.put(apart, paint.Para(paint.Dim.On("∴ "), paint.Dim.And(paint.Italic).On(paint.Safe(strings.TrimSpace(thought))), t.Width))
	default:
		t.put(oneLiner, []string{paint.Dim.On("∴ thought for " + max(took, time.Second).String() + " · ctrl+o")})
	}
}

func (t *Transcript) notice(event pluginapi.Event) {
	text := paint.Safe(strings.TrimRight(event.Text, "\n"))
	switch {
	case text == "":
	case event.Level == pluginapi.LevelWarning:
		t.put(output, paint.Para(t.Theme.Amber.On("! "), t.Theme.Amber.On(text), t.Width))
	case event.Level == pluginapi.LevelError:
		t.put(output, paint.Para(paint.Red.On("✗ "), paint.Red.On(text), t.Width))
	case event.Level != pluginapi.LevelOutput:
		t.put(output, t.quiet(text))
	case IsDiff(text):
		t.put(output, paint.Hang(margin, Diff(text, t.Width-len(margin))))
	default:
		t.put(output, t.columns(text))
	}
}

// columns draws a command's output. A line that is too long wraps within its last column.
func (t *Transcript) columns(text string) (rows []string) {
	for line := range strings.SplitSeq(text, "\n") {
		last := 0
		if gap := strings.LastIndex(line, "  "); gap >= 0 && paint.Width(line[:gap]) < t.Width/2 {
			last = gap + len("  ")
		}
		rows = append(rows, paint.Para(margin+line[:last], line[last:], t.Width)...)
	}
	return rows
}

func (t *Transcript) end(event pluginapi.Event) {
	t.endReply(event.Time)
	t.Settle()
	t.put(apart, t.checklist(len(t.plan)))
	t.plan = nil
	switch event.End.Status {
	case pluginapi.StatusInterrupted:
		t.put(apart, paint.Para(t.Theme.Amber.On("■ "), t.Theme.Amber.On("Stopped.")+paint.Dim.On(" The chat and its changes are kept."), t.Width))
	case pluginapi.StatusFailed:
		t.notice(pluginapi.Notice(pluginapi.LevelError, event.End.Error))
	}
}

// checklist draws at most so many steps, from just before the first that is not done.
func (t *Transcript) checklist(most int) (rows []string) {
	next := slices.IndexFunc(t.plan, func(step pluginapi.Step) bool { return step.Status != "completed" })
	from := max(min(next-1, len(t.plan)-most), 0)
	for _, step := range t.plan[from:min(from+most, len(t.plan))] {
		mark, style := paint.Dim.On("○ "), paint.Plain
		switch step.Status {
		case "completed":
			mark, style = paint.Green.On("✓ "), paint.Dim
		case "in_progress":
			mark, style = t.Theme.Violet.On("▸ "), paint.Bold
		}
		rows = append(rows, paint.Para(margin+mark, style.On(safetext.Line(step.Step)), t.Width)...)
	}
	return rows
}

// Live returns the rows of what is unfinished: the answer's last line, the thinking, calls, subagents and the checklist.
func (t *Transcript) Live() (rows []string) {
	if t.answer != nil {
		if t.restWidth != t.Width {
			t.rest, t.restWidth = paint.Hang(margin, t.answer.Rest(t.Width-len(margin))), t.Width
		}
		if !t.answered && len(t.rest) > 0 {
			rows = append(rows, "")
		}
		rows = append(rows, t.rest...)
	}
	work := t.liveCalls()
	if thought := t.thought.String(); thought != "" {
		latest := safetext.Line(strings.ToValidUTF8(thought[max(len(thought)-max(t.Width-4, 1), 0):], ""))
		work = append(work, paint.Dim.And(paint.Italic).On("∴ "+latest))
	}
	if len(work) > 0 && (len(rows) > 0 || !t.adjoins(oneLiner)) {
		rows = append(rows, "")
	}
	if rows = append(rows, work...); len(t.plan) > 0 {
		rows = append(append(rows, ""), t.checklist(6)...)
	}
	return rows
}

// Working reports whether a tool is running.
func (t *Transcript) Working() bool { return len(t.calls) > 0 }
