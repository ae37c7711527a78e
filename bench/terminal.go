//go:build linux

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/creack/pty"
)

// quiet is longer than any pause in z0g's drawing, and than the gap within which Enter is part of a paste.
const quiet = 100 * time.Millisecond

const (
	enter = "\r"
	// until, before a text, is no key: it waits for that text, and then for as long as a question takes no keys.
	until   = "\x00"
	reading = time.Second
)

func pasted(text string) string { return "\x1b[200~" + text + " \x1b[201~" }

// screen is the far side of z0g's terminal.
type screen struct {
	*os.File
	output chan []byte
	seen   []byte
	// drawn is when the latest output came.
	drawn time.Time
}

// onTerminal types the job into the interactive chat, and leaves once the answer is on the screen.
func onTerminal(cmd *exec.Cmd, j *job) ([]byte, error) {
	isCommand, keys := j.text[0] == '/', j.keys
	if !isCommand {
		cmd.Args = append(cmd.Args, "--new")
	}
	if keys == nil {
		keys = []string{pasted(j.text), enter}
	}
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 120, Rows: 40})
	if err != nil {
		return nil, err
	}
	s := &screen{File: terminal, output: make(chan []byte, 1024)}
	go s.listen()
	defer s.Close()
	defer stop(cmd)
	err = s.await("auto")
	for _, key := range keys[:len(keys)-1] {
		if text, waits := strings.CutPrefix(key, until); waits {
			err = cmp.Or(err, s.await(text))
			time.Sleep(reading)
		} else {
			fmt.Fprint(s, key)
		}
		s.settle()
	}
	s.seen, j.sent = nil, time.Now()
	fmt.Fprint(s, keys[len(keys)-1])
	if err = cmp.Or(err, s.await(j.last)); isCommand {
		s.settle()
	}
	j.done = s.drawn
	return s.seen, err
}

func (s *screen) listen() {
	defer close(s.output)
	buffer := make([]byte, 64<<10)
	for n, err := s.Read(buffer); err == nil; n, err = s.Read(buffer) {
		// Like any terminal, it says what it is. z0g would wait half a second for that as it leaves.
		if bytes.Contains(buffer[:n], []byte("\x1b[c")) {
			fmt.Fprint(s, "\x1b[?62c")
		}
		s.output <- bytes.Clone(buffer[:n])
	}
}

// await reads until text is on the screen.
func (s *screen) await(text string) error {
	for !bytes.Contains(s.seen, []byte(text)) {
		more, open := <-s.output
		if !open {
			return fmt.Errorf("it ended without saying %q", text)
		}
		s.seen, s.drawn = append(s.seen[max(0, len(s.seen)-4096):], more...), time.Now()
	}
	return nil
}

// settle reads until the drawing has stopped.
func (s *screen) settle() {
	for {
		select {
		case more, open := <-s.output:
			if s.seen, s.drawn = append(s.seen, more...), time.Now(); !open {
				return
			}
		case <-time.After(quiet):
			return
		}
	}
}
