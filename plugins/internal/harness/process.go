package harness

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/internal/bounded"
	"github.com/z0g-dev/z0g/internal/proctree"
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
	stderr bounded.Tail
	// lifeline is held for as long as the tree may live.
	lifeline io.Closer
	exited   chan struct{}
}

// Start runs an agent, whose whole tree ends when it exits, at Stop, or when this process dies.
func Start(dir string, args, env []string) (*Process, error) {
	cmd, lifeline, err := proctree.Supervised(args)
	if err != nil {
		return nil, err
	}
	defer cmd.ExtraFiles[0].Close()
	p := &Process{cmd: cmd, lifeline: lifeline, stderr: bounded.Tail{Size: 1500}, exited: make(chan struct{})}
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.WaitDelay = dir, append(slices.Clip(env), "PWD="+dir), &p.stderr, time.Second
	// Unlike the command's own pipe, this one can be read after the exit.
	var stdout *os.File
	if p.stdout, stdout, err = os.Pipe(); err != nil {
		return nil, errors.Join(err, lifeline.Close())
	}
	defer stdout.Close()
	cmd.Stdout = stdout
	if p.stdin, err = cmd.StdinPipe(); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, p.stdout.Close(), lifeline.Close())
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
	return strings.TrimSpace(strings.ToValidUTF8(p.stderr.String(), ""))
}
