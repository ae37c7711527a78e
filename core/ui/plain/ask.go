package plain

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/z0g-dev/z0g/core/ui/words"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Ask puts a question on the terminal, whole, and reads one line.
func (p *Printer) Ask(ctx context.Context, question pluginapi.Question) (pluginapi.Answer, error) {
	if p.Keyboard == nil {
		return pluginapi.Answer{}, pluginapi.ErrNoAnswer
	}
	keyboard, err := p.Keyboard()
	if err != nil {
		return pluginapi.Answer{}, pluginapi.ErrNoAnswer
	}
	yesOrNo := words.YesOrNo(question)
	if yesOrNo {
		// What was typed before the question appeared is no answer to it.
		keyboard.discard()
	}
	if question.Secret {
		defer keyboard.hide()()
	}
	p.pose(question, yesOrNo)
	line, err := keyboard.Line(ctx)
	p.mu.Lock()
	if p.asking, p.midLine = false, err != nil || question.Secret; p.midLine {
		p.line("", "")
	}
	p.mu.Unlock()
	if errors.Is(err, io.EOF) {
		return pluginapi.Answer{}, pluginapi.ErrNoAnswer
	}
	return words.Answer(question, line), err
}

func (p *Printer) pose(question pluginapi.Question, yesOrNo bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.asking = true
	p.line(yellow, safetext.Block(question.Text))
	indented := func(text string) {
		for line := range strings.Lines(text) {
			p.line("", "    "+line)
		}
	}
	for _, action := range question.Actions {
		indented(safetext.Block(action.Target))
		indented(safetext.Block(action.Detail))
	}
	if strings.Contains(question.Detail, "\n@@") {
		indented(p.Diff(question.Detail))
	} else {
		indented(safetext.Block(question.Detail))
	}
	for i, option := range question.Options {
		p.line("", fmt.Sprintf("  %d. %s", i+1, safetext.Line(option)))
	}
	prompt := "> "
	if len(question.Grants) > 0 {
		prompt = "[y]es, [n]o, or [a]lways allow " + safetext.Line(strings.Join(question.Grants, ", ")) + " in this project: "
	} else if yesOrNo {
		prompt = "[y]es or [n]o: "
	}
	p.write(p.Log, prompt)
}
