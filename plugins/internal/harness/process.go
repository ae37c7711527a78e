package harness

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"
)

const (
	maxLine = 64 << 20
	// Courtesy is how long an agent gets to stop or exit by itself before it is signalled.
	Courtesy = 200 * time.Millisecond
)

// Launch is how an agent is started.
type Launch struct {
	Args, Env []string
	// State holds the agent's own folders, which stay writable in the sandbox.
	State []string
}

// Process is an agent and everything that it starts.
type Process struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *os.File
	stderr lastLines
	// lifeline is held for as long as the tree may live.
	lifeline *os.File
	exited   chan struct{}
}

// Start runs a command under a supervisor, which ends the command's whole tree
// when the command exits, at Stop, or when this process dies.
func Start(dir string, args, env []string) (*Process, error) {
	self, err := ownExecutable()
	if err != nil {
		return nil, err
	}
	p := &Process{cmd: exec.Command(self, append([]string{superviseArg}, args...)...), exited: make(chan struct{})}
	p.cmd.Dir, p.cmd.Env, p.cmd.Stderr = dir, append(env[:len(env):len(env)], "PWD="+dir), &p.stderr
	p.cmd.SysProcAttr, p.cmd.WaitDelay = &syscall.SysProcAttr{Setsid: true}, Courtesy
	if p.stdin, err = p.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	var stdout, lifeline *os.File
	if p.stdout, stdout, err = os.Pipe(); err != nil {
		return nil, err
	}
	defer stdout.Close()
	if lifeline, p.lifeline, err = os.Pipe(); err != nil {
		return nil, err
	}
	defer lifeline.Close()
	p.cmd.Stdout, p.cmd.ExtraFiles = stdout, []*os.File{lifeline}
	if err := p.cmd.Start(); err != nil {
		return nil, errors.Join(err, p.stdout.Close(), p.lifeline.Close())
	}
	go func() {
		_ = p.cmd.Wait()
		close(p.exited)
	}()
	return p, nil
}

// Lines passes on each line of output until it ends. The slice is reused.
func (p *Process) Lines(each func(line []byte)) error {
	defer p.stdout.Close()
	scanner := bufio.NewScanner(p.stdout)
	scanner.Buffer(make([]byte, 64<<10), maxLine)
	for scanner.Scan() {
		each(scanner.Bytes())
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("it printed a line of over %d MB", maxLine>>20)
	}
	return nil
}

// CloseInput gives the agent the end of its standard input.
func (p *Process) CloseInput() { _ = p.stdin.Close() }

// Exited reports whether the whole tree is gone.
func (p *Process) Exited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// Stop ends the whole tree, and returns once it is gone.
func (p *Process) Stop() {
	p.CloseInput()
	select {
	case <-p.exited:
	case <-time.After(Courtesy):
	}
	_ = p.lifeline.Close()
	<-p.exited
	// Where an orphan can escape, it must not keep Lines waiting.
	_ = p.stdout.SetReadDeadline(time.Now().Add(time.Second))
}

// Wait returns the agent's exit code, once its tree is gone.
func (p *Process) Wait() int {
	<-p.exited
	return p.cmd.ProcessState.ExitCode()
}

// Stderr returns the end of what the agent wrote there.
func (p *Process) Stderr() string {
	p.stderr.mu.Lock()
	defer p.stderr.mu.Unlock()
	return strings.TrimSpace(strings.ToValidUTF8(string(p.stderr.data), ""))
}

type lastLines struct {
	mu   sync.Mutex
	data []byte
}

func (l *lastLines) Write(data []byte) (int, error) {
	const keep = 1500
	l.mu.Lock()
	defer l.mu.Unlock()
	l.data = append(l.data, data...)
	l.data = l.data[max(0, len(l.data)-keep):]
	return len(data), nil
}
