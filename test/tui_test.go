//go:build full

package test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func stalls(text string) router.Reply {
	return router.Stream(fmt.Sprintf(`data: {"choices":[{"delta":{"content":%q}}]}`+"\n\n", text), true)
}

const awaitGate = "touch began; echo waiting; until test -e gate; do sleep 0.05; done"

func TestTUIWholeTask(t *testing.T) {
	w := newWorld(t)
	w.Write("a.txt", "one\ntwo\n")
	w.Script(reads("a.txt"), edits("a.txt", "two", "three"), runs(awaitGate), router.Say("All **done**."), stalls("half an answer"), router.Say("still here"))
	p := openPane(w, 100, 40, "").send("change it").sees(armed, "│ "+awaitGate, "2 - two", "2 + three")
	p.send("y").sees("│ waiting", "Type to steer").send("be brief").sees("queued: be brief")
	p.press("BTab").sees("auto ·")
	w.Write("gate", "")
	p.sees("All done.", "❯ be brief", idle, "$0.00").loses("queued")
	equal(t, heard(w, 3), "be brief")

	p.send("more").sees("half an answer").send("not yet sent").sees("queued").press("Escape").sees("Stopped.", "❯ not yet sent")
	p.press("C-c").send("/diff").sees("+++ b/a.txt", idle).send("/undo --force").sees("Undid turn 1", idle)
	w.Has("a.txt", "one\ntwo\n")
	p.send("again").sees("still here", idle).hasOnce("❯ change it", "All done.", "half an answer", "Edit a.txt")
	e2e.Contains(t, lastBody(w), "change it", "half an answer")
	e2e.Lacks(t, lastBody(w), "not yet sent")
}

func TestTUIApprovalsAreDeliberate(t *testing.T) {
	w := newWorld(t)
	typing := make(chan struct{})
	script := router.Script(runs("touch first"), runs("touch second"), runs("touch third"), router.Say("over"))
	w.Serve(func(r router.Request) router.Reply {
		<-typing
		return script(r)
	})
	p := openPane(w, 100, 40, "").send("go").sees("Type to steer").press("I was sa").sees("I was sa")
	close(typing)
	p.sees(armed).press("Enter", "Enter").paste("y\n", "-p").sees("❯ y").press("C-u")
	w.Has("first", e2e.Missing)
	p.send("use make instead").sees("│ touch second", armed, "Always allow bash:touch")
	e2e.Contains(t, heard(w, 1), "use make instead")
	p.press("Down", "Down").sees("▸ a").press("Enter").sees("over", "Always allowed", "❯ I was sa")
	w.Has("first", e2e.Missing)
	w.Has("third", "")
}

func TestTUIShowsALongCommandWhole(t *testing.T) {
	w := newWorld(t)
	w.Script(runs("touch hidden" + strings.Repeat("\n", 60) + "echo harmless"))
	p := openPane(w, 80, 20, "").send("go").sees(armed, "scroll up").hasOnce("│ touch hidden", "│ echo harmless")
	p.press("Escape").sees("Stopped.", idle)
	w.Has("hidden", e2e.Missing)
}

func TestTUIOffersThePlan(t *testing.T) {
	w := newWorld(t)
	w.Script(router.Say("1. Write it."), writes("made", "1"), router.Say("carried out"))
	p := openPane(w, 100, 30, "--mode plan").send("think").sees("1. Write it.", idle)
	p.press("BTab").sees("Carry out the plan?").press("Enter").sees("carried out")
	w.Has("made", "1")
}

func TestTUIPagerUnfolds(t *testing.T) {
	w := newWorld(t)
	long := runs("seq 1000 1100")
	long.Reasoning = "a private thought"
	w.Script(long, router.Say("counted"))
	p := openPane(w, 80, 24, "--auto").send("count").sees("counted", "more lines", "thought for", idle)
	e2e.Lacks(t, p.all(), "1050", "private thought")
	p.press("C-o").sees("q close", "counted").press("g").sees("a private thought").press("/").send("1050").sees("│ 1050")
	p.do("resize-window", "-x", "50")
	p.press("q").sees(idle).hasOnce("counted", idle, "╭", "╰")
}

func TestTUITextStaysText(t *testing.T) {
	w := newWorld(t)
	const title = "\x1b]2;changed\a\x1b[2J"
	w.Write("f", title+"\n")
	w.Script(router.Reply{Reasoning: title, Text: "said " + title + " &#27;[2J `" + title + "`", Calls: together(runs("cat f"), writes("g"+title, title+"\n")).Calls}, router.Say("over"))
	p := openPane(w, 100, 40, "--auto").send("go").sees("over", "said ␛]2;changed␇␛[2J &#27;[2J", "│ ␛]2;changed", "❯ go", idle)
	p.send("!cat f").sees(idle).press("C-o").sees("q close")
	e2e.Lacks(t, p.do("display", "-p", "#{pane_title}"), "changed")
}

func numbered(n int) (lines []string) {
	for i := range n {
		lines = append(lines, fmt.Sprintf("line %03d ends", i))
	}
	return lines
}

func TestTUIPrintsATallAnswerOnce(t *testing.T) {
	for _, width := range []int{40, 200} {
		t.Run(fmt.Sprint(width), func(t *testing.T) {
			w := newWorld(t)
			lines := numbered(300)
			wide := strings.Repeat("日本語の文 and words ", 30)
			w.Script(router.Reply{Text: strings.Join(lines[:100], "\n") + "\n" + wide, Pace: time.Millisecond}, router.Say(strings.Join(lines[100:], "\n")))
			p := openPane(w, width, 12, "").send("first").sees("words", idle).send("second").sees(lines[299], idle, "ask ·", "context", "$0.00")
			p.hasOnce(append(lines, "z0g 0.", "╭", "╰", "❯ first")...)
			all := p.all()
			equal(t, strings.Count(all, "語"), 30)
			e2e.Contains(t, all, strings.Join(lines[100:], "\n  "))
		})
	}
}

func TestTUIResize(t *testing.T) {
	w := newWorld(t)
	w.Script(router.Say("the first answer"), stalls("finished line\n"+strings.Repeat("unfinished ", 15)+"tail"))
	p := openPane(w, 100, 30, "").send("go").sees("the first answer", idle)
	// The box is drawn afresh a frame after the turn ends, and so before the echo of a key.
	p.press("x").sees("❯ x").press("BSpace").sees(idle)
	p.resize(40, 30).resize(100, 30).sees("the first answer").hasOnce("the first answer", "❯ go", "╭", idle)
	p.send("more").sees("tail").press(strings.Repeat("draft ", 12) + "end").sees("end")
	p.resize(40, 20).resize(100, 30).sees("the first answer").hasOnce("the first answer", "finished line", "tail", "╭", "╰", "❯ draft")
	equal(t, strings.Count(p.all(), "unfinished"), 15)
}

func TestTUIRestoresTheTerminal(t *testing.T) {
	w := newWorld(t)
	w.Script(stalls("half"))
	w.Write("modes", `stty -a | grep -q -- -icanon || echo "cooked $1"`)
	p := openPane(w, 100, 40, "").press("a draft").sees("a draft")
	p.press("C-z").sees("Stopped").loses("╭─").send("sh modes suspended").sees("cooked suspended").reports("#{cursor_flag}", "1")
	p.send("fg").sees("❯ a draft").press("Enter").sees("half").press("C-o").sees("q close")
	w.Sh("kill $(pgrep -P " + strings.TrimSpace(p.do("display", "-p", "#{pane_pid}")) + ")")
	p.sees("To go on: z0g --resume").atShell().send("sh modes $?").sees("cooked 143").reports("#{cursor_flag}#{alternate_on}", "10")
	p.send("clear; $Z0G --new").sees(idle).send("/exit").loses("╭─").atShell().send("sh modes $?").sees("cooked 0")
}

func TestTUIRestoresTheTerminalAfterACrash(t *testing.T) {
	// SIGABRT ends a Go program as a panic on any goroutine does.
	for _, signal := range words("ABRT", "KILL") {
		t.Run(signal, func(t *testing.T) {
			w := newWorld(t)
			w.Script(stalls("half"))
			// Unlike an interactive shell, this script mends no modes itself. Only after a kill may it have to wait.
			w.Write("run", `"$Z0G" 2>/dev/null; while stty -a | grep -q -- -icanon; do test $1 = KILL || exit; sleep 0.05; done; echo cooked; read -r line`)
			p := openPane(w, 100, 40, "--version; sh run "+signal).send("go").sees("half").press("C-o").sees("q close")
			w.Sh("kill -" + signal + " $(pgrep -P $(pgrep -P " + strings.TrimSpace(p.do("display", "-p", "#{pane_pid}")) + "))")
			p.sees("cooked").reports("#{cursor_flag}#{alternate_on}", "10")
		})
	}
}

func TestTUIWithoutColour(t *testing.T) {
	w := newWorld(t)
	w.Env = append(w.Env, "NO_COLOR=yes", "Z0G_NO_ANIM=1", "ZOG_ROUTER_PROXY=on")
	w.Script(writes("a", "1\n"), stalls("# Title\n`code`"))
	p := openPane(w, 100, 40, "").send("go").sees("code", "● thinking on 0G", "private")
	e2e.Lacks(t, p.do("capture-pane", "-p", "-e"), "38;5", "[32m")
}

func TestTUIRingsForAnAnswer(t *testing.T) {
	w := newWorld(t)
	slow := runs("touch a")
	slow.Delay = 5500 * time.Millisecond
	w.Script(slow)
	openPane(w, 100, 40, "").send("go").sees(armed).reports("#{window_bell_flag}", "1")
}

func TestTUIRingsWhenALongTurnEnds(t *testing.T) {
	w := newWorld(t)
	w.Script(router.Reply{Text: "at last", Delay: 10500 * time.Millisecond})
	openPane(w, 100, 40, "").send("go").sees("at last").reports("#{window_bell_flag}", "1")
}

func TestTUIGivesWayToTheLinePrompt(t *testing.T) {
	for _, variable := range []string{"Z0G_NO_TUI=1", "TERM=dumb", "Z0G_SCREEN_READER=on"} {
		w := e2e.New(t)
		w.Env = append(w.Env, variable)
		e2e.Lacks(t, w.Terminal().Expect("ask> ").Type("\x04").Wait().Exits(0).Stdout, "╭─")
	}
}

func TestTUIResizeWhileStreaming(t *testing.T) {
	w := newWorld(t)
	lines := numbered(60)
	text := strings.Join(lines, " and some more words that carry the line on, well past forty columns\n")
	w.Script(router.Reply{Text: text, Pace: 4 * time.Millisecond})
	p := openPane(w, 100, 30, "").send("go").sees(lines[5])
	p.resize(40, 30).resize(100, 30).press("x").resize(40, 30).resize(100, 30).press("BSpace")
	p.sees(lines[59], idle).hasOnce(append(lines, "╭", "╰")...).reports("#{cursor_flag} #{cursor_x} #{wrap_flag}", "1 4 1")
	// A row that waited to be printed while the window narrowed is broken where the terminal would break it.
	e2e.Contains(t, strings.Join(strings.Fields(p.all()), ""), strings.Join(strings.Fields(text), ""))
}
