package e2e

import (
	"os"
	"os/exec"
	"strings"
	"sync"

	"github.com/creack/pty"
)

// Terminal is z0g running on a pseudo-terminal.
type Terminal struct {
	Cmd *exec.Cmd

	w    *World
	file *os.File
	done chan struct{}
	mu   sync.Mutex
	text strings.Builder
	// seen is how much of the text Expect has passed.
	seen int
}

// Terminal starts z0g on a terminal of 100 columns and 40 rows.
func (w *World) Terminal(args ...string) *Terminal {
	w.T.Helper()
	t := &Terminal{Cmd: w.Command(args...), w: w, done: make(chan struct{})}
	var err error
	t.file, err = pty.StartWithSize(t.Cmd, &pty.Winsize{Cols: 100, Rows: 40})
	w.must(err)
	w.T.Cleanup(func() { t.file.Close() })
	go func() {
		defer close(t.done)
		for buffer := make([]byte, 4096); ; {
			n, err := t.file.Read(buffer)
			t.mu.Lock()
			t.text.Write(buffer[:n])
			t.mu.Unlock()
			if err != nil {
				return
			}
		}
	}()
	return t
}

// Text returns all output so far, escape sequences included.
func (t *Terminal) Text() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

// Expect waits for text to appear, after the last that was expected.
func (t *Terminal) Expect(text string) *Terminal {
	t.w.T.Helper()
	defer func() {
		if t.w.T.Failed() {
			t.w.T.Log(t.Text())
		}
	}()
	Eventually(t.w.T, text, func() bool { return strings.Contains(t.Text()[t.seen:], text) })
	t.seen += strings.Index(t.Text()[t.seen:], text) + len(text)
	return t
}

// Type sends keys.
func (t *Terminal) Type(keys string) *Terminal {
	t.w.T.Helper()
	_, err := t.file.WriteString(keys)
	t.w.must(err)
	return t
}

// Wait waits for z0g to end.
func (t *Terminal) Wait() Result {
	_ = t.Cmd.Wait()
	<-t.done
	return Result{t: t.w.T, line: strings.Join(t.Cmd.Args[1:], " "), Stdout: t.Text(), Code: t.Cmd.ProcessState.ExitCode()}
}
