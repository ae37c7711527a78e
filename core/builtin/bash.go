package builtin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	maxTimeout = time.Hour
	// startupWait lets a background job that fails at once say so.
	startupWait = 200 * time.Millisecond
)

type bashArgs struct {
	Command     string  `json:"command"`
	Timeout     float64 `json:"timeout,omitempty" jsonschema:"seconds; default 120"`
	Background  bool    `json:"background,omitempty" jsonschema:"keep it running as a job, for servers and watchers"`
	Unsandboxed bool    `json:"unsandboxed,omitempty" jsonschema:"ask the user to run it outside the sandbox; only after it was blocked"`
}

type jobArgs struct {
	ID   int     `json:"id"`
	Wait float64 `json:"wait,omitempty" jsonschema:"seconds to wait for it to end"`
	Stop bool    `json:"stop,omitempty"`
}

// Tools returns run_bash, and the tool that reads and stops its background jobs.
func (s *Shell) Tools() []tool.Tool {
	return []tool.Tool{
		tool.New("run_bash", "Run a bash command. Each starts afresh in the working folder, with no terminal or input.", pluginapi.Runs, s.runBash),
		tool.New("bash_job", "Read a background job's new output, or stop it.", pluginapi.Harmless, s.bashJob),
	}
}

func duration(seconds float64) time.Duration {
	return time.Duration(max(0, min(seconds, maxTimeout.Seconds())) * float64(time.Second))
}

func (s *Shell) runBash(_ context.Context, call *tool.Call, args bashArgs) (tool.Job, error) {
	if strings.TrimSpace(args.Command) == "" {
		return tool.Job{}, errors.New("command is empty")
	}
	action := pluginapi.Action{Effect: pluginapi.Runs, Target: args.Command}
	if args.Unsandboxed {
		action.Detail = policy.OutsideSandbox
	}
	return tool.Job{Actions: []pluginapi.Action{action}, Run: func(ctx context.Context) (tool.Output, error) {
		command := Command{Line: args.Command, Timeout: duration(args.Timeout), Confined: !call.Approved, ReadOnly: call.ReadOnly}
		if args.Background {
			return s.startJob(ctx, call, command)
		}
		if call.Emit != nil {
			command.Live = call.Progress
		}
		result, err := s.Run(ctx, command)
		if result.TimedOut {
			err = fmt.Errorf("timed out after %s, and was killed with all that it started: give a longer timeout, or set background", s.timeout(command))
		}
		return s.describe(call, result, command.Confined, err)
	}}, nil
}

// describe words a result for the model. A failed command is a failed call.
func (s *Shell) describe(call *tool.Call, result Result, confined bool, err error) (tool.Output, error) {
	text := result.Output
	note := func(line string) {
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += "\n"
		}
		text += "[" + line + "]"
	}
	if active, _ := s.options.Sandbox.Status(); active && confined && looksBlocked(result) {
		note("This ran in the sandbox, which may be the cause: it writes only to the project, $TMPDIR and build caches, hides credentials and system sockets, " +
			"and may close the network. If the command needs more, run it again with unsandboxed=true, which asks the user.")
	}
	for _, warning := range result.Warnings {
		note(warning)
		if call.Emit != nil {
			call.Emit(pluginapi.Notice(pluginapi.LevelWarning, warning))
		}
	}
	switch {
	case err != nil:
	case result.ExitCode != 0:
		err = fmt.Errorf("exit code %d", result.ExitCode)
	case text == "":
		note("no output; exit code 0")
	}
	return tool.Output{Text: text}, err
}

func looksBlocked(result Result) bool {
	output := strings.ToLower(result.Output)
	signs := []string{": permission denied\n", ": operation not permitted\n"}
	if result.ExitCode != 0 {
		signs = []string{"permission denied", "not permitted", "eacces", "eperm", "cross-device link", "no new privileges", "couldn't connect", "could not resolve"}
	}
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(output, sign) })
}

func (s *Shell) startJob(ctx context.Context, call *tool.Call, command Command) (tool.Output, error) {
	p, err := s.start(command)
	if err != nil {
		return tool.Output{}, err
	}
	if p.wait(ctx, startupWait) && !p.lingers() {
		return s.describe(call, s.report(p), p.confined, nil)
	}
	s.mu.Lock()
	s.jobs = append(s.jobs, p)
	id := len(s.jobs)
	s.mu.Unlock()
	return s.jobStatus(call, id, p)
}

func (s *Shell) bashJob(_ context.Context, call *tool.Call, args jobArgs) (tool.Job, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if args.ID < 1 || args.ID > len(s.jobs) {
		return tool.Job{}, fmt.Errorf("there is no job %d: %d have been started, and jobs end when z0g does", args.ID, len(s.jobs))
	}
	p := s.jobs[args.ID-1]
	return tool.Job{Run: func(ctx context.Context) (tool.Output, error) {
		p.wait(ctx, duration(args.Wait))
		if !args.Stop || isClosed(p.exited) && !p.lingers() {
			return s.jobStatus(call, args.ID, p)
		}
		p.stop()
		return s.withStatus(call, p, fmt.Sprintf("job %d was stopped", args.ID))
	}}, nil
}

func (s *Shell) jobStatus(call *tool.Call, id int, p *process) (tool.Output, error) {
	if isClosed(p.exited) && !p.lingers() {
		return s.withStatus(call, p, fmt.Sprintf("job %d ended with exit code %d", id, p.code))
	}
	// The age also keeps a wait for a quiet job from counting as a loop.
	var age string
	if elapsed := time.Since(p.started); elapsed >= time.Second {
		age = fmt.Sprintf(" after %v", elapsed.Truncate(time.Second))
	}
	return s.withStatus(call, p, fmt.Sprintf("job %d is running%s: read or stop it with bash_job", id, age))
}

func (s *Shell) withStatus(call *tool.Call, p *process, status string) (tool.Output, error) {
	result := s.report(p)
	result.Output, result.ExitCode = "["+status+"]\n"+result.Output, 0
	return s.describe(call, result, p.confined, nil)
}
