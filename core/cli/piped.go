package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/ui/plain"
	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	pipeNotice = time.Second
	// pipeSilence is how long a task waits on a pipe that no command feeds. Programs often leave one open and unused.
	pipeSilence = 10 * time.Second
	pipeLimit   = 10 * time.Minute
)

// piped is standard input, when that is no terminal.
type piped struct {
	// done closes once data and err are set.
	done chan struct{}
	data []byte
	err  error
	// late is set if the run went on without it, and failed if the run must not.
	late   bool
	failed error
}

func readPiped(ctx context.Context, printer *plain.Printer, optional bool) *piped {
	p := &piped{done: make(chan struct{})}
	if info, err := os.Stdin.Stat(); err != nil || info.Mode()&os.ModeCharDevice != 0 {
		return p
	}
	began := make(chan struct{})
	go func() {
		defer close(p.done)
		reader := bufio.NewReader(os.Stdin)
		_, _ = reader.Peek(1)
		close(began)
		p.data, p.err = io.ReadAll(io.LimitReader(reader, engine.MostAttached+1))
	}()
	notice, silence, limit := time.After(pipeNotice), time.After(pipeSilence), time.After(pipeLimit)
	for {
		select {
		case <-p.done:
			return p
		case <-began:
			began, silence = nil, nil
		case <-notice:
			printer.Note("Waiting for piped input. If there is none, add </dev/null.")
		case <-silence:
			if p.late = optional && !isFed(); p.late {
				printer.Show(pluginapi.Notice(pluginapi.LevelWarning, fmt.Sprintf("no piped input came in %v, so the task starts without it; it joins the task if it comes in time", pipeSilence)))
				return p
			}
		case <-limit:
			p.failed = fmt.Errorf("the piped input did not end in %v: save it to a file, and pass --attach", pipeLimit)
			return p
		case <-ctx.Done():
			p.failed = ctx.Err()
			return p
		}
	}
}

// isFed tells a slow command in a shell's pipeline from a pipe that a parent merely left open:
// the command has the pipe as its output. Without /proc to show that, a terminal is the sign.
func isFed() bool {
	input, _ := os.Stdin.Stat()
	outputs, _ := filepath.Glob("/proc/[0-9]*/fd/1")
	return len(outputs) == 0 && isTerminal(os.Stderr) || input.Mode()&os.ModeNamedPipe != 0 && slices.ContainsFunc(outputs, func(path string) bool {
		output, err := os.Stat(path)
		return err == nil && os.SameFile(input, output)
	})
}

// join makes the run's input of the task and the pipe. Alone, piped text is the task.
func (p *piped) join(task string) (engine.Input, error) {
	in := engine.Input{Text: task}
	if p.failed != nil || p.late {
		return in, p.failed
	}
	return p.attachTo(in)
}

func (p *piped) attachTo(in engine.Input) (engine.Input, error) {
	attachment, err := engine.NewAttachment("the piped input", p.data)
	switch hasTask := strings.TrimSpace(in.Text) != ""; {
	case cmp.Or(p.err, err) != nil:
		return in, cmp.Or(p.err, err)
	case strings.TrimSpace(string(attachment.Data)) == "" && !hasTask:
		return in, errNoTask
	case len(attachment.Data) == 0:
	case !hasTask && attachment.MediaType == "text/plain":
		in.Text = string(attachment.Data)
	default:
		in.Attachments = append(in.Attachments, attachment)
	}
	return in, nil
}

func (p *piped) steerLate(e *engine.Engine) {
	if !p.late {
		return
	}
	go func() {
		<-p.done
		if in, err := p.attachTo(engine.Input{Text: "The task's piped input has now come."}); err != nil {
			e.Notify(pluginapi.LevelWarning, err.Error())
		} else if len(in.Attachments) > 0 {
			e.Steer(in)
		}
	}()
}
