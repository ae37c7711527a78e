// Package plain shows a chat as lines of text, on a terminal or into pipes.
package plain

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/z0g-dev/z0g/core/ui/words"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	// patience is the longest that a turn stays silent.
	patience = 15 * time.Second
	// mostDiffLines and mostLiveBytes keep one step from flooding the screen. The chat keeps the rest.
	mostDiffLines = 200
	mostLiveBytes = 32 << 10
	mostChanges   = 50
)

// Options say where the lines go.
type Options struct {
	// Answer gets the model's answer and commands' output, and Log all the rest.
	Answer, Log io.Writer
	// Terminal is true when Answer is a terminal, where the answer streams. A pipe
	// gets only the final answer, byte for byte.
	Terminal bool
	// Color is true when Log may get colours.
	Color bool
	// Keyboard opens the user's terminal, and is nil when nobody is there.
	Keyboard func() (*Keyboard, error)
}

// Printer is a front end.
type Printer struct {
	Options
	mu sync.Mutex
	// text is the answer since the last call, and replyStart where its latest reply begins.
	text       strings.Builder
	replyStart int
	// shown is text of a void reply that is on screen, and need not be shown again if the retry repeats it.
	shown    string
	midLine  bool
	thinking bool
	// waiting are the calls that have no line yet, and running counts those with a line but no result.
	waiting                []pluginapi.Call
	running, live, changes int
	silence                *time.Timer
	asking                 bool
}

// New makes a printer.
func New(options Options) *Printer { return &Printer{Options: options} }

// The colours, as SGR parameters.
const (
	dim    = "2"
	red    = "31"
	green  = "32"
	yellow = "33"
	violet = "35"
)

// Show prints an event.
func (p *Printer) Show(event pluginapi.Event) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if event.Agent != "" {
		p.showSubagent(event)
		return
	}
	switch event.Kind {
	case pluginapi.KindTurn:
		p.silence, p.waiting, p.running = time.AfterFunc(patience, p.breakSilence), nil, 0
	case pluginapi.KindText:
		p.showText(event.Text)
	case pluginapi.KindReasoning:
		if !p.thinking && p.Terminal {
			p.thinking = true
			p.line(dim, "thinking…")
		}
	case pluginapi.KindRestart:
		kept, void := p.text.String()[:p.replyStart], p.text.String()[p.replyStart:]
		p.text.Reset()
		p.text.WriteString(kept)
		if len(void) > len(p.shown) {
			p.shown = void
		}
	case pluginapi.KindUsage:
		p.replyStart, p.shown, p.thinking = p.text.Len(), "", false
	case pluginapi.KindToolCall:
		p.endText(p.Log)
		if p.waiting = append(p.waiting, *event.Call); p.running == 0 {
			p.announce(event.Call.ID)
		}
	case pluginapi.KindToolOutput:
		p.announce(event.Call.ID)
		p.showLive(event.Text)
	case pluginapi.KindToolResult:
		if p.announce(event.Result.CallID); event.Result.Failed {
			p.line(red, "  ✗ "+words.Failure(*event.Result))
		}
		if p.running = max(p.running-1, 0); len(p.waiting) > 0 && p.running == 0 {
			p.announce(p.waiting[0].ID)
		}
	case pluginapi.KindFileChange:
		p.showChange(*event.Change)
	case pluginapi.KindPlan:
		p.line("", Checklist(event.Plan))
	case pluginapi.KindNotice:
		p.showNotice(event)
	case pluginapi.KindEnd:
		p.showEnd(*event.End)
	}
}

// announce prints a call's line as its turn comes, so that its output stands under it.
func (p *Printer) announce(id string) {
	at := slices.IndexFunc(p.waiting, func(call pluginapi.Call) bool { return call.ID == id })
	if at < 0 {
		return
	}
	call := p.waiting[at]
	p.waiting, p.running, p.live, p.changes = slices.Delete(p.waiting, at, at+1), p.running+1, 0, 0
	p.line(violet, strings.TrimSpace("• "+safetext.Line(call.Name)+" "+words.Subject(call)))
}

func (p *Printer) showSubagent(event pluginapi.Event) {
	label := "  [" + safetext.Line(event.Agent) + "] "
	switch event.Kind {
	case pluginapi.KindToolCall:
		p.line(dim, label+safetext.Line(event.Call.Name)+" "+words.Subject(*event.Call))
	case pluginapi.KindNotice:
		p.line(yellow, label+safetext.Line(event.Text))
	}
}

func (p *Printer) showText(piece string) {
	p.text.WriteString(piece)
	if !p.Terminal {
		return
	}
	if reply := p.text.String()[p.replyStart:]; p.shown != "" {
		if strings.HasPrefix(p.shown, reply) {
			return
		}
		var repeats bool
		if piece, repeats = strings.CutPrefix(reply, p.shown); !repeats {
			p.line(dim, "(the reply starts again)")
		}
		p.shown = ""
	}
	p.write(p.Answer, safetext.Block(piece))
}

// endText writes out the text that a pipe has been waiting for.
func (p *Printer) endText(to io.Writer) {
	text := p.text.String()
	p.text.Reset()
	if p.replyStart = 0; p.Terminal || text == "" {
		return
	}
	if to == p.Log {
		p.line("", safetext.Block(text))
		return
	}
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	fmt.Fprint(to, text)
}

func (p *Printer) showLive(text string) {
	if p.live <= mostLiveBytes {
		if p.live += len(text); p.live > mostLiveBytes {
			text = text[:len(text)-(p.live-mostLiveBytes)] + "\n… the rest is not shown\n"
		}
		p.write(p.Log, p.paint(dim, safetext.Block(text)))
		p.midLine = !strings.HasSuffix(text, "\n")
	}
}

func (p *Printer) showChange(change pluginapi.Change) {
	if p.changes++; p.changes > mostChanges {
		if p.changes == mostChanges+1 {
			p.line(dim, "  … and more: z0g diff shows them all")
		}
		return
	}
	p.line("", "  "+words.Changed(change))
	if !p.Terminal || change.Diff == "" {
		return
	}
	_, hunks, _ := strings.Cut(change.Diff, "\n@@")
	lines := strings.SplitAfterN("@@"+hunks, "\n", mostDiffLines+1)
	if len(lines) > mostDiffLines && lines[mostDiffLines] != "" {
		lines[mostDiffLines] = "… z0g diff shows the rest"
	}
	p.line("", p.Diff(strings.Join(lines, "")))
}

// Diff returns a unified diff that is safe for a terminal, in colour where that is on.
func (p *Printer) Diff(diff string) string {
	var out strings.Builder
	for line := range strings.Lines(safetext.Block(diff)) {
		color := map[byte]string{'+': green, '-': red, '@': dim}[line[0]]
		out.WriteString(p.paint(color, strings.TrimSuffix(line, "\n")) + "\n")
	}
	return out.String()
}

// Checklist writes a plan as lines.
func Checklist(plan []pluginapi.Step) string {
	var out strings.Builder
	for _, step := range plan {
		mark := cmp.Or(map[string]string{"completed": "x", "in_progress": ">"}[step.Status], " ")
		fmt.Fprintf(&out, "  [%s] %s\n", mark, safetext.Line(step.Step))
	}
	return out.String()
}

func (p *Printer) showNotice(event pluginapi.Event) {
	switch text := safetext.Block(event.Text); event.Level {
	case pluginapi.LevelOutput:
		fmt.Fprintln(p.Answer, strings.TrimSuffix(text, "\n"))
	case pluginapi.LevelWarning:
		p.line(yellow, "warning: "+text)
	case pluginapi.LevelError:
		p.line(red, "error: "+text)
	default:
		p.line(dim, text)
	}
}

func (p *Printer) showEnd(end pluginapi.End) {
	if p.silence != nil {
		p.silence.Stop()
		p.silence = nil
	}
	if end.Status == pluginapi.StatusDone {
		p.endText(p.Answer)
		p.line("", "")
		return
	}
	p.endText(p.Log)
	if end.Status == pluginapi.StatusInterrupted {
		p.line(yellow, "interrupted; the chat and its changes are kept")
	} else {
		p.line(red, "error: "+safetext.Block(end.Error))
	}
}

func (p *Printer) breakSilence() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.silence == nil {
		return
	}
	if !p.asking {
		p.line(dim, "still working… (Ctrl+C stops)")
	}
	p.silence.Reset(2 * patience)
}

// Note prints a quiet line.
func (p *Printer) Note(text string) { p.Show(pluginapi.Notice(pluginapi.LevelNote, text)) }

func (p *Printer) paint(color, text string) string {
	if !p.Color || color == "" || text == "" {
		return text
	}
	return "\x1b[" + color + "m" + text + "\x1b[0m"
}

// line prints text that is already safe on lines of its own.
func (p *Printer) line(color, text string) {
	if text = strings.TrimSuffix(text, "\n"); text != "" {
		text = p.paint(color, text) + "\n"
	}
	if p.midLine {
		text = "\n" + text
	}
	p.write(p.Log, text)
}

func (p *Printer) write(to io.Writer, text string) {
	if text == "" {
		return
	}
	_, _ = io.WriteString(to, text)
	if p.midLine = !strings.HasSuffix(text, "\n"); p.silence != nil {
		p.silence.Reset(patience)
	}
}
