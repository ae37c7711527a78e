//go:build full

package test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/tmux"
)

// What the input box says when it is empty, and what an approval says once it takes keys.
const idle, armed = "What shall we do?", "a letter, then enter"

// pane is z0g in tmux, started from bash.
type pane struct {
	*tmux.Pane
	t testing.TB
}

func openPane(w *e2e.World, width, height int, args string) pane {
	w.T.Helper()
	started, err := tmux.Start(w.Dir, append(w.Env, "Z0G="+e2e.Build(w.T, "cmd/z0g")), width, height, "#000000")
	if err != nil {
		w.T.Fatal(err)
	}
	w.T.Cleanup(func() {
		// z0g ends with its terminal, and must have done so before its folders go.
		session, _ := started.Do("display", "-p", "#{pane_pid}")
		started.Close()
		e2e.Eventually(w.T, "z0g to end", func() bool { return w.Sh("pgrep -r D,R,S,T -s "+strings.TrimSpace(session)+" || true") == "" })
	})
	return pane{started, w.T}.send("clear; $Z0G " + args).sees("╭─")
}

func (p pane) do(args ...string) string {
	p.t.Helper()
	out, err := p.Do(args...)
	if err != nil {
		p.t.Fatal(err)
	}
	return out
}

func (p pane) press(keys ...string) pane {
	p.t.Helper()
	for _, key := range keys {
		p.do("send-keys", "--", key)
	}
	return p
}

func (p pane) send(line string) pane { return p.press(line, "Enter") }

func (p pane) paste(text string, flags ...string) pane {
	p.do("set-buffer", "--", text)
	p.do(append([]string{"paste-buffer"}, flags...)...)
	return p
}

func (p pane) resize(width, height int) pane {
	p.do("resize-window", "-x", strconv.Itoa(width), "-y", strconv.Itoa(height))
	return p.until("a status bar of the new width", func(string) bool {
		_, bar, _ := strings.Cut(p.all(), "╰─")
		bar, _, _ = strings.Cut(bar, "\n")
		return bar != "" && strings.Contains(bar, "context") == (width > 60)
	})
}

func (p pane) until(what string, holds func(screen string) bool) pane {
	p.t.Helper()
	if err := p.Await(holds); err != nil {
		p.t.Fatalf("%s: %v", what, err)
	}
	return p
}

// sees waits until the screen has all of the texts at once.
func (p pane) sees(texts ...string) pane {
	p.t.Helper()
	return p.until(fmt.Sprintf("%q", texts), func(screen string) bool {
		return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(screen, text) })
	})
}

func (p pane) loses(text string) pane {
	p.t.Helper()
	return p.until("no "+text, func(screen string) bool { return !strings.Contains(screen, text) })
}

// atShell waits for bash's prompt. Until then z0g still reads the keys.
func (p pane) atShell() pane {
	p.t.Helper()
	return p.until("the shell's prompt", func(screen string) bool { return strings.HasSuffix(strings.TrimSpace(screen), "$") })
}

// reports waits until a tmux format has a value.
func (p pane) reports(format, want string) pane {
	p.t.Helper()
	return p.until(format+" = "+want, func(string) bool { return p.do("display", "-p", format) == want+"\n" })
}

// all returns the scrollback and the screen.
func (p pane) all() string { return p.do("capture-pane", "-p", "-J", "-S", "-") }

func (p pane) hasOnce(texts ...string) pane {
	p.t.Helper()
	all := p.all()
	for _, text := range texts {
		if n := strings.Count(all, text); n != 1 {
			p.t.Fatalf("%q is there %d times:\n%s", text, n, all)
		}
	}
	return p
}
