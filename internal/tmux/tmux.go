// Package tmux runs a program in a real terminal, on a tmux server of its own, for tests and pictures.
package tmux

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// Pane is the server's one pane. It runs bash, so that the terminal can be seen after the program.
type Pane struct {
	socket string
	env    []string
}

// Start opens a pane in dir. The terminal reports background, such as "#ffffff", as its colour.
func Start(dir string, env []string, width, height int, background string) (*Pane, error) {
	// A socket's path must be short.
	folder, err := os.MkdirTemp("/tmp", "z0g-tmux-")
	if err != nil {
		return nil, err
	}
	p := &Pane{socket: filepath.Join(folder, "s"), env: append(env[:len(env):len(env)], "PS1=$ ", "HISTFILE=/dev/null")}
	_, err = p.Do("-f", "/dev/null", "start-server", ";", "set", "-g", "status", "off", ";", "set", "-g", "history-limit", "50000", ";",
		"set", "-g", "default-terminal", "tmux-256color", ";", "set", "-g", "set-clipboard", "on", ";", "set", "-g", "window-style", "bg="+background, ";",
		"new-session", "-d", "-c", dir, "-x", strconv.Itoa(width), "-y", strconv.Itoa(height), "bash", "--norc", "--noprofile")
	return p, err
}

// Do runs a tmux command.
func (p *Pane) Do(args ...string) (string, error) {
	cmd := exec.Command("tmux", append([]string{"-u", "-S", p.socket}, args...)...)
	cmd.Env = p.env
	out, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("tmux %q: %w: %s", args, err, out)
	}
	return string(out), nil
}

// Await waits up to half a minute until the screen satisfies holds.
func (p *Pane) Await(holds func(screen string) bool) error {
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		screen, err := p.Do("capture-pane", "-p")
		if err != nil || holds(screen) {
			return err
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("gave up waiting, with this on the screen:\n%s", strings.TrimRight(screen, "\n"))
		}
	}
}

// Close ends the server and what runs in it.
func (p *Pane) Close() {
	_, _ = p.Do("kill-server")
	os.RemoveAll(filepath.Dir(p.socket))
}
