package tui

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/pluginapi"
)

// longWait is how long the user must have been away from the keys for a bell to be of use.
const longWait = 10 * time.Second

// job is a turn or a command that is running.
type job struct{ stop context.CancelFunc }

// run does work that Esc can stop, and shows the chat afterwards if the work opened another.
func (m *model) run(work func(context.Context) error) {
	ctx, stop := context.WithCancel(m.ctx)
	j := &job{stop}
	if len(m.jobs) == 0 {
		m.began = time.Now()
	}
	m.jobs[j] = true
	m.tick()
	chat := m.status.ChatID
	m.running.Go(func() {
		defer stop()
		defer m.front.passPanic()
		err := work(ctx)
		if m.engine.Status().ChatID != chat {
			err = errors.Join(err, m.showChat())
		}
		stopped := ctx.Err() != nil
		m.front.post(func(m *model) { m.finish(j, err, stopped) })
	})
}

func (m *model) finish(j *job, err error, stopped bool) {
	delete(m.jobs, j)
	if _, shown := errors.AsType[engine.TurnError](err); !shown && !errors.Is(err, context.Canceled) {
		m.failed(err)
	}
	// A command may have added others, or files.
	m.menu.forget()
	if m.refresh(); len(m.jobs) > 0 {
		return
	}
	m.transcript.Settle()
	waiting := m.takeBack()
	switch {
	case len(waiting.Text)+len(waiting.Attachments) == 0:
		if time.Since(m.began) > longWait && time.Since(m.lastKey) > longWait {
			m.screen.notify("z0g has finished")
		}
	case stopped || err != nil:
		m.draft.restore(waiting)
	default:
		m.prompt(waiting)
	}
}

// takeBack joins the input that no turn has taken.
func (m *model) takeBack() (all engine.Input) {
	var texts []string
	for _, in := range slices.Concat(m.engine.TakeQueued(), m.held) {
		texts, all.Attachments = append(texts, in.Text), append(all.Attachments, in.Attachments...)
	}
	m.steered, m.held, all.Text = nil, nil, strings.Join(texts, "\n\n")
	return all
}

func (m *model) stop() {
	for j := range m.jobs {
		j.stop()
	}
}

// tick redraws the indicator for as long as there is work, and no longer.
func (m *model) tick() {
	if m.ticking || len(m.jobs) == 0 || m.question != nil {
		return
	}
	m.ticking = true
	wait := spinnerPace
	if m.still {
		wait = time.Second
	}
	m.after(wait, func(m *model) {
		m.ticking = false
		m.tick()
	})
}

// send takes the draft.
func (m *model) send() {
	in, err := m.draft.input(m.engine)
	if m.failed(err) || strings.TrimSpace(in.Text) == "" || m.failed(in.Check()) {
		return
	}
	own := m.draft.isShell()
	m.remember(m.draft.retyped())
	if m.draft.Set(""); own {
		m.shell(in.Text[1:])
	} else if name, args, ok := engine.SplitCommand(in.Text); ok {
		m.command(name, args, in)
	} else {
		m.prompt(in)
	}
}

func (m *model) prompt(in engine.Input) {
	if len(m.jobs) > 0 {
		m.steer(in)
		return
	}
	m.run(func(ctx context.Context) error {
		err := m.engine.Prompt(ctx, in)
		if _, began := errors.AsType[engine.TurnError](err); err != nil && !began {
			m.front.post(func(m *model) { m.draft.restore(in) })
		}
		return err
	})
}

func (m *model) steer(in engine.Input) {
	if !m.inTurn {
		m.held = append(m.held, in)
		return
	}
	m.engine.Steer(in)
	m.steered = append(m.steered, in)
}

func (m *model) command(name, args string, in engine.Input) {
	for _, own := range screenCommands() {
		if own.name == name && (args == "" || own.summary != "") {
			own.run(m)
			return
		}
	}
	m.transcript.Echo(m.engine.Redact(in.Text))
	m.run(func(ctx context.Context) error {
		prompt, err := m.engine.Interpret(ctx, in)
		if prompt != nil && err == nil {
			m.front.post(func(m *model) { m.prompt(*prompt) })
		}
		if name == "help" || name == "" {
			m.front.post((*model).showKeys)
		}
		return err
	})
}

// slash runs a command as if it had been typed.
func (m *model) slash(name, args string) {
	m.command(name, args, engine.Input{Text: "/" + name + " " + args})
}

func (m *model) shell(line string) {
	if len(m.jobs) > 0 {
		m.draft.replace("!" + line)
		m.hint = "wait for the turn, or stop it with esc"
		return
	}
	m.transcript.Echo(m.engine.Redact("!" + line))
	call := &pluginapi.Call{ID: "own command", Name: "run_bash"}
	m.run(func(ctx context.Context) error {
		m.front.Show(pluginapi.Event{Kind: pluginapi.KindToolCall, Call: call})
		result, err := m.engine.Shell(ctx, line, func(text string) {
			m.front.Show(pluginapi.Event{Kind: pluginapi.KindToolOutput, Call: call, Text: m.engine.Redact(text)})
		})
		m.front.post(func(m *model) {
			m.transcript.Forget(call.ID)
			if m.tell(pluginapi.LevelOutput, result.Output); result.ExitCode != 0 {
				m.tell(pluginapi.LevelWarning, fmt.Sprintf("exit code %d", result.ExitCode))
			}
		})
		return err
	})
}

func (m *model) cycleMode() {
	next := policy.Plan
	switch m.status.Mode {
	case policy.Ask:
		next = policy.Auto
	case policy.Plan:
		next = policy.Ask
	}
	err := m.engine.SetMode(next)
	if err != nil && next == policy.Ask {
		// A run that began unrestricted has no ask mode.
		err = m.engine.SetMode(policy.Unrestricted)
	}
	m.failed(err)
	m.refresh()
}
