package plain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/ui/words"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Chat is the line prompt, for terminals and readers that the full interface
// does not suit. Ctrl+C stops a turn, and at the prompt leaves. attached goes with the first prompt.
func (p *Printer) Chat(ctx context.Context, e *engine.Engine, attached []pluginapi.Attachment) error {
	keyboard, err := p.Keyboard()
	if err != nil {
		return err
	}
	p.Note("z0g. /help lists the commands, and Ctrl+D leaves. End a line with \\ to write another.")
	for {
		if e.Status().NeedsKey {
			p.Note("There is no API key yet: create one at https://pc.0g.ai, then type /login.")
		}
		step, stop := signal.NotifyContext(ctx, os.Interrupt)
		line, err := p.read(step, keyboard, string(e.Status().Mode))
		if errors.Is(err, io.EOF) || errors.Is(err, context.Canceled) || line == "/exit" || line == "/quit" {
			stop()
			fmt.Fprintln(p.Log)
			return nil
		}
		if err == nil {
			err = p.send(step, e, line, &attached)
		}
		stop()
		if _, shown := errors.AsType[engine.TurnError](err); err != nil && !shown {
			p.Show(pluginapi.Notice(pluginapi.LevelError, err.Error()))
		}
	}
}

func (p *Printer) read(ctx context.Context, keyboard *Keyboard, mode string) (string, error) {
	var text strings.Builder
	var cut error
	fmt.Fprint(p.Log, mode+"> ")
	for {
		line, err := keyboard.Line(ctx)
		if errors.Is(err, errCut) {
			cut, err = err, nil
		}
		line, continues := strings.CutSuffix(line, `\`)
		text.WriteString(line + "\n")
		// Lines that come at once were pasted, and belong together.
		if err != nil || !continues && !keyboard.ready(10) {
			return strings.TrimSpace(text.String()), cmp.Or(err, cut)
		}
	}
}

func (p *Printer) send(ctx context.Context, e *engine.Engine, line string, attached *[]pluginapi.Attachment) error {
	if line == "" {
		return nil
	}
	if command, own := strings.CutPrefix(line, "!"); own {
		result, err := e.Shell(ctx, command, nil)
		p.Show(pluginapi.Notice(pluginapi.LevelOutput, result.Output))
		if err == nil && result.ExitCode != 0 {
			p.Note(fmt.Sprintf("exit code %d", result.ExitCode))
		}
		return err
	}
	mentioned, err := e.Mentioned(line)
	if err != nil {
		return err
	}
	before := e.Status().Usage
	in, err := e.Interpret(ctx, engine.Input{Text: line, Attachments: slices.Concat(*attached, mentioned)})
	if in != nil && err == nil {
		*attached, err = nil, e.Prompt(ctx, *in)
	}
	if status := e.Status(); status.Usage.Input > before.Input {
		p.Footer(status, status.Usage)
	}
	return err
}

// Footer prints the model, the privacy, and the tokens and cost of a usage.
func (p *Printer) Footer(status engine.Status, usage pluginapi.Usage) {
	var harness, unconfined string
	if status.Harness != engine.Builtin {
		harness = status.Harness
	}
	if !status.Sandboxed {
		unconfined = "no sandbox"
	}
	p.Note(words.Join(harness, status.Model, status.Privacy, words.Tokens(usage.Input)+" in, "+words.Tokens(usage.Output)+" out", words.Cost(usage), unconfined, "chat "+status.ChatID))
}
