package builtin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/z0g-dev/z0g/core/sandbox"
	"github.com/z0g-dev/z0g/internal/proctree"
	"github.com/z0g-dev/z0g/internal/safetext"
)

const (
	defaultTimeout = 2 * time.Minute
	// stopGrace is how long a command may take to end by itself once it is told to.
	stopGrace = 300 * time.Millisecond
	// A longer line would not fit in one argument, so bash reads it from a pipe.
	maxArgument = 100 << 10
)

// ShellOptions say how commands run.
type ShellOptions struct {
	Dir string
	// Env is the commands' environment, already without z0g's keys.
	Env []string
	// Sandbox confines the commands that ask for it. Nil confines none.
	Sandbox *sandbox.Sandbox
	// Timeout is for commands that give none. Zero means two minutes.
	Timeout time.Duration
}

// Command is a command line for bash.
type Command struct {
	Line string
	// Env is added to the shell's.
	Env     []string
	Stdin   []byte
	Timeout time.Duration
	// Confined runs it in the sandbox, where with ReadOnly it can change nothing in the project.
	Confined, ReadOnly bool
	// Live, if set, gets the output as it comes, in whole lines, and less than all of a flood.
	Live func(string)
	// Tee, if set, gets every byte of the output until Run returns.
	Tee io.Writer
}

// Result is how a command ended.
type Result struct {
	// Output is standard output and error together, with the middle cut out of a long one.
	Output string
	// ExitCode is 128 plus the signal's number for a command that a signal ended.
	ExitCode int
	TimedOut bool
	// Warnings say what the command planted in the repository, and what was done about it.
	Warnings []string
}

// Shell runs commands, none of which outlives z0g. It is safe for concurrent use.
type Shell struct {
	options ShellOptions
	bash    func() (string, error)
	keeper  proctree.Keeper

	mu   sync.Mutex
	jobs []*process
	// live are the commands of which something may still be running.
	live []*process
	guarding
}

// NewShell returns a shell. It starts nothing yet.
func NewShell(options ShellOptions) *Shell {
	if options.Sandbox == nil {
		options.Sandbox = sandbox.New(sandbox.Options{Off: true})
	}
	// Nobody is there to use an editor, a pager or a prompt. The dropped variables would
	// make bash read a line differently from the policy.
	options.Env = append(slices.DeleteFunc(slices.Clone(options.Env), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains([]string{"CDPATH", "BASHOPTS", "SHELLOPTS", "GLOBIGNORE", "POSIXLY_CORRECT"}, name)
	}), "EDITOR=false", "VISUAL=false", "GIT_EDITOR=true", "GIT_SEQUENCE_EDITOR=false", "PAGER=cat", "GIT_PAGER=cat", "GH_PAGER=cat",
		"GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0", "SSH_ASKPASS_REQUIRE=never", "DEBIAN_FRONTEND=noninteractive", "TERM=dumb", "NO_COLOR=1", "PWD="+options.Dir)
	return &Shell{options: options, bash: sync.OnceValues(func() (string, error) { return exec.LookPath("bash") })}
}

// Warm does ahead of time the work that the first command would wait for.
func (s *Shell) Warm() { s.keeper.Warm() }

// Run runs a command until bash exits, whatever it leaves running. An exit code is
// not an error. If ctx ends first, the command is killed and the error is ctx's.
func (s *Shell) Run(ctx context.Context, command Command) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	p, err := s.start(command)
	if err != nil {
		return Result{}, err
	}
	timedOut := !p.wait(ctx, s.timeout(command))
	if timedOut {
		p.stop()
	}
	result := s.report(p)
	if !timedOut {
		return result, nil
	}
	result.TimedOut = ctx.Err() == nil
	return result, ctx.Err()
}

func (s *Shell) timeout(command Command) time.Duration {
	return cmp.Or(command.Timeout, s.options.Timeout, defaultTimeout)
}

// Close kills every command that is still running.
func (s *Shell) Close() {
	s.keeper.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.confined) > 0 {
		s.sweep()
		s.sweepBuried()
		s.confined = nil
	}
	for _, warning := range s.takeWarnings() {
		fmt.Fprintln(os.Stderr, safetext.Line(warning))
	}
}

// Busy reports whether anything that a command started is still running.
func (s *Shell) Busy() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.live = stillRunning(s.live)
	return len(s.live) > 0
}

func stillRunning(all []*process) []*process {
	return slices.DeleteFunc(all, func(p *process) bool { return !p.lingers() })
}

func (s *Shell) start(command Command) (*process, error) {
	bash, err := s.bash()
	if err != nil {
		return nil, fmt.Errorf("commands need bash: install it (%w)", err)
	}
	if strings.ContainsRune(command.Line, 0) {
		return nil, errors.New("a command cannot hold a NUL byte")
	}
	cmd := &exec.Cmd{Path: bash, Args: []string{"bash", "-c", "--", command.Line}, Dir: s.options.Dir, Env: slices.Concat(s.options.Env, command.Env)}
	if len(command.Line) > maxArgument {
		script, err := feed([]byte(command.Line))
		if err != nil {
			return nil, err
		}
		defer script.Close()
		cmd.Args[3], cmd.ExtraFiles = `eval "$(cat <&3)" 3<&-`, []*os.File{script}
	}
	if len(command.Stdin) > 0 {
		input, err := feed(command.Stdin)
		if err != nil {
			return nil, err
		}
		defer input.Close()
		cmd.Stdin = input
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer writer.Close()
	cmd.Stdout, cmd.Stderr = writer, writer

	p := &process{started: time.Now(), exited: make(chan struct{}), silent: make(chan struct{})}
	p.output.live, p.output.tee = command.Live, command.Tee
	launch := (*exec.Cmd).Start
	if command.Confined {
		p.confined, _ = s.options.Sandbox.Status()
		if launch = s.options.Sandbox.Start; command.ReadOnly {
			launch = s.options.Sandbox.StartReading
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.guardBefore(p)
	if p.tree, err = s.keeper.Start(cmd, launch); err != nil {
		reader.Close()
		return nil, fmt.Errorf("starting bash: %w", err)
	}
	if s.live = append(stillRunning(s.live), p); p.confined {
		s.confined = append(s.confined, p)
	}
	drained := make(chan struct{})
	go p.collect(reader, drained)
	go func() {
		// The status says all that the error would.
		_ = cmd.Wait()
		if status, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
			p.code = 128 + int(status.Signal())
		} else {
			p.code = cmd.ProcessState.ExitCode()
		}
		_ = reader.SetReadDeadline(time.Now())
		<-drained
		close(p.exited)
		p.lingers()
		s.keeper.Prune()
	}()
	return p, nil
}

// report returns a command's new output and, if it has ended, its code.
func (s *Shell) report(p *process) Result {
	var result Result
	if isClosed(p.exited) {
		result.ExitCode = p.code
	}
	result.Output = p.output.take()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.guardAfter(p)
	result.Warnings = s.takeWarnings()
	return result
}
