package transcript

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/core/ui/tui/paint"
	"github.com/z0g-dev/z0g/core/ui/words"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

// What one call may put in the scrollback. The pager has the rest.
const mostOutputRows, mostDiffRows, mostChanges = 5, 60, 12

// mostLive is how many bytes of a running call's output are kept.
const mostLive = 256 << 10

type call struct {
	pluginapi.Call
	subject string
	output  []byte
	changes []pluginapi.Change
}

func (t *Transcript) newCall(made pluginapi.Call) *call {
	subject := words.Subject(made)
	// Other harnesses name files by their whole path.
	if inside, ok := strings.CutPrefix(subject, t.Dir+"/"); ok && t.Dir != "" {
		subject = inside
	}
	return &call{Call: made, subject: subject}
}

func (c *call) add(text string) {
	if c.output = append(c.output, text...); len(c.output) > 2*mostLive {
		c.output = slices.Clone(c.output[len(c.output)-mostLive:])
	}
}

func verb(tool string) string {
	switch tool {
	case "run_bash":
		return "Run"
	case "read_file", "write_file", "edit_file", "search_files", "list_dir", "ask_user":
		return strings.ToUpper(tool[:1]) + tool[1:strings.IndexByte(tool, '_')]
	case "read_skill":
		return "Skill"
	case "spawn_subagents", "spawn_write_subagents":
		return "Subagents"
	}
	return safetext.Line(tool)
}

func (t *Transcript) title(c *call, mark string) string {
	return paint.Fit(mark+" "+strings.TrimSpace(paint.Bold.On(verb(c.Name))+" "+c.subject), t.Width)
}

// find returns a running call. Output can come without one, as from a goal's check.
func (t *Transcript) find(made pluginapi.Call) *call {
	at := slices.IndexFunc(t.calls, func(c *call) bool { return c.ID == made.ID })
	if at < 0 {
		at, t.calls = len(t.calls), append(t.calls, t.newCall(made))
	}
	return t.calls[at]
}

func (t *Transcript) change(change pluginapi.Change) {
	if at := slices.IndexFunc(t.calls, func(c *call) bool { return c.ID == change.CallID }); at >= 0 {
		t.calls[at].changes = append(t.calls[at].changes, change)
	} else {
		t.put(apart, t.drawChange(change, true))
	}
}

func (t *Transcript) drawChange(change pluginapi.Change, named bool) (rows []string) {
	var hunks string
	if at := strings.Index("\n"+change.Diff, "\n@@ -"); at >= 0 {
		hunks = change.Diff[at:]
	}
	if named || hunks == "" || change.Lost != "" {
		rows = t.quiet("└ " + words.Changed(change))
	}
	hunks = strings.ReplaceAll(hunks, "\n\\ No newline at end of file", "")
	return append(rows, paint.Hang(margin, t.fold(Diff(hunks, t.Width-len(margin)), mostDiffRows))...)
}

func (t *Transcript) endCall(result pluginapi.Result) {
	c := t.find(pluginapi.Call{ID: result.CallID, Name: result.Name})
	t.calls = slices.DeleteFunc(t.calls, func(other *call) bool { return other == c })
	if c.Name == "update_plan" && !result.Failed {
		return
	}
	mark := paint.Green.On("●")
	if result.Failed {
		mark = paint.Red.On("✗")
	}
	rows, agents := []string{t.title(c, mark)}, t.takeAgents(result)
	switch rows = append(rows, agents...); {
	case t.Full:
		rows = append(append(rows, t.arguments(c)...), t.output(result.Text, 0)...)
	case result.Denied || result.Failed && c.Name != "run_bash":
		rows = append(rows, paint.Para(margin+paint.Dim.On("└ "), paint.Red.On(words.Failure(result)), t.Width)...)
	case c.Name == "run_bash" || c.Name == "ask_user" || len(c.output) > 0 && len(agents) == 0:
		rows = append(rows, t.output(result.Text, mostOutputRows)...)
	}
	t.putCall(c, rows)
}

// arguments draws what a call's one line leaves out.
func (t *Transcript) arguments(c *call) []string {
	var args map[string]any
	_ = json.Unmarshal(c.Args, &args)
	text := string(c.Args)
	for _, value := range args {
		if only, ok := value.(string); ok && len(args) == 1 {
			text = only
		}
	}
	if len(args) == 0 || len(c.changes) > 0 && c.Name != "run_bash" || text == c.subject && paint.Width(text) < t.Width-10 {
		return nil
	}
	return paint.Hang(margin, paint.Break(t.Theme.Teal.On(paint.Safe(text)), t.Width-len(margin)))
}

func (t *Transcript) putCall(c *call, rows []string) {
	for i, change := range c.changes {
		if i == mostChanges && !t.Full {
			rows = append(rows, t.quiet("… "+words.Count(len(c.changes)-i, "more file")+" · /diff")...)
			break
		}
		rows = append(rows, t.drawChange(change, change.Path != c.subject)...)
	}
	if t.put(oneLiner, rows); len(rows) > 1 {
		t.last = apart
	}
}

// output draws a command's last lines, or with 0 all of them.
func (t *Transcript) output(text string, most int) (rows []string) {
	if text = strings.TrimRight(text, " \r\n"); text == "" {
		return nil
	}
	lines := strings.Split(text, "\n")
	if hidden := len(lines) - most; most > 0 && hidden > 1 {
		rows, lines = []string{more(hidden)}, lines[hidden:]
	}
	for _, line := range lines {
		if line = strings.TrimSuffix(line, "\r"); most == 0 {
			rows = append(rows, paint.Break(paint.Safe(line), t.Width-4)...)
			continue
		}
		// A progress bar redraws its line after a carriage return.
		line = line[strings.LastIndexByte(line, '\r')+1:]
		rows = append(rows, paint.Dim.On(paint.Fit(paint.Safe(line[:min(len(line), 8*t.Width)]), t.Width-4)))
	}
	for i, row := range rows {
		rows[i] = margin + paint.Dim.On("│ ") + row
	}
	return rows
}

// Settle finishes the calls that will get no result.
func (t *Transcript) Settle() {
	for _, c := range t.calls {
		t.putCall(c, append([]string{t.title(c, paint.Dim.On("○"))}, t.output(string(c.output), mostOutputRows)...))
	}
	t.calls, t.agents = nil, nil
}

// Forget drops a running call without a trace.
func (t *Transcript) Forget(id string) {
	t.calls = slices.DeleteFunc(t.calls, func(c *call) bool { return c.ID == id })
}

// Outputs returns all that the running calls have printed, which the chat does not hold yet.
func (t *Transcript) Outputs() (events []pluginapi.Event) {
	for _, c := range t.calls {
		events = append(events, pluginapi.Event{Kind: pluginapi.KindToolOutput, Call: &c.Call, Text: string(c.output)})
	}
	return events
}

func (t *Transcript) liveCalls() (rows []string) {
	for _, c := range t.calls {
		if c.Name == "update_plan" {
			continue
		}
		if rows = append(rows, t.title(c, t.Theme.Violet.On("○"))); t.Full {
			rows = append(rows, t.output(string(c.output), 0)...)
		} else if len(t.agents) == 0 {
			latest := strings.ToValidUTF8(string(c.output[max(len(c.output)-4096, 0):]), "")
			rows = append(rows, paint.Last(t.output(latest, mostOutputRows), mostOutputRows)...)
		}
	}
	for _, a := range t.agents {
		rows = append(rows, t.agentRow(a))
	}
	return rows
}
