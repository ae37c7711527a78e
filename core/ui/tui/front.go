// Package tui is the full terminal interface. Finished rows go to the terminal's
// own scrollback, once; only what is unfinished, the input and the status bar are redrawn.
package tui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Options are what the command line decides.
type Options struct {
	Version string
	// Start says how the project's earlier chats are offered.
	Start Start
	// Attach names files that go with the first prompt.
	Attach []string
}

// Start is a way to begin.
type Start int

// The ways to begin.
const (
	InOpenChat Start = iota // show the engine's chat
	OfferChats              // list the chats until the user types
	PickChat                // open the chat picker
)

// Front is the engine's front end. It queues what it is given, since the engine may not wait for the screen.
type Front struct {
	mu    sync.Mutex
	queue []entry
	wake  chan struct{}
}

// entry is an event, or a step that must keep its place among the events.
type entry struct {
	event pluginapi.Event
	step  step
}

// step is a message that changes the model.
type step func(*model)

// New makes a front end, which holds its events until Run.
func New() *Front { return &Front{wake: make(chan struct{}, 1)} }

// Show queues an event.
func (f *Front) Show(event pluginapi.Event) { f.add(entry{event: event}) }

func (f *Front) post(do step) { f.add(entry{step: do}) }

func (f *Front) add(next entry) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if n := len(f.queue); n > 0 && continues(f.queue[n-1].event, next.event) {
		f.queue[n-1].event.Text += next.event.Text
		return
	}
	f.queue = append(f.queue, next)
	select {
	case f.wake <- struct{}{}:
	default:
	}
}

func continues(last, next pluginapi.Event) bool {
	return (next.Kind == pluginapi.KindText || next.Kind == pluginapi.KindReasoning) && last.Kind == next.Kind && last.Agent == next.Agent && len(last.Text) < 4096
}

func (f *Front) take() []entry {
	f.mu.Lock()
	defer f.mu.Unlock()
	queue := f.queue
	f.queue = nil
	return queue
}

const framesPerSecond = 120

// deliver hands over what is queued, at most once a frame.
func (f *Front) deliver(ctx context.Context, program *tea.Program) {
	for {
		select {
		case <-f.wake:
			program.Send(step((*model).drain))
			time.Sleep(time.Second / framesPerSecond)
		case <-ctx.Done():
			return
		}
	}
}

// Ask shows a question, and waits for its answer.
func (f *Front) Ask(ctx context.Context, asked pluginapi.Question) (pluginapi.Answer, error) {
	q := &question{Question: asked, answers: make(chan pluginapi.Answer, 1)}
	f.post(func(m *model) { m.pose(q) })
	select {
	case answer := <-q.answers:
		return answer, nil
	case <-ctx.Done():
		f.post(func(m *model) { m.withdraw(q) })
		return pluginapi.Answer{}, ctx.Err()
	}
}

// Run takes the terminal until the user leaves or ctx ends.
func (f *Front) Run(ctx context.Context, e *engine.Engine, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	m := newModel(ctx, f, e, options, newScreen(os.Stdout))
	// The logo goes first: tmux would keep a copy of a box that is redrawn in the top corner.
	m.printNow()
	program := tea.NewProgram(m, tea.WithInput(newKeyboard(os.Stdin)), tea.WithOutput(m.screen), tea.WithColorProfile(m.screen.profile),
		tea.WithFPS(framesPerSecond), tea.WithFilter(m.filter), tea.WithoutSignalHandler())
	context.AfterFunc(ctx, func() { program.Send(step((*model).leave)) })
	go f.deliver(ctx, program)
	guarded := make(chan func(), 1)
	go func() { guarded <- guard(os.Stdout) }()
	_, err := program.Run()
	(<-guarded)()
	m.screen.hold(false)
	m.screen.hideCursor(false)
	_, _ = m.screen.Write(nil)
	cancel()
	m.running.Wait()
	if errors.Is(err, tea.ErrProgramPanic) {
		return errors.New("the interface crashed, and the chat is kept: z0g --continue opens it")
	}
	m.farewell()
	return err
}

// passPanic hands a job's panic to Bubble Tea, which restores the terminal before it reports one.
func (f *Front) passPanic() {
	if cause := recover(); cause != nil {
		report := fmt.Sprintf("%v\n%s", cause, debug.Stack())
		f.post(func(*model) { panic(report) })
	}
}
