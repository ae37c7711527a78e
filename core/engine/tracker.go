package engine

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/z0g-dev/z0g/core/builtin"
	"github.com/z0g-dev/z0g/core/checkpoint"
	"github.com/z0g-dev/z0g/pluginapi"
)

// tracker finds a turn's changes: those of its calls and, while something that a command
// started is running, those between them. After each scan the sandbox's guard sees what it found.
type tracker struct {
	store *checkpoint.Store
	shell *builtin.Shell
	emit  func(pluginapi.Event)

	mu     sync.Mutex
	inTurn bool
	// endWatch is set while the time between calls is watched.
	endWatch func() ([]pluginapi.Change, error)
	// outlived is the end of the last turn, if it left something running.
	outlived time.Time
}

func (t *tracker) Track(ctx context.Context, paths []string) (func() ([]pluginapi.Change, error), error) {
	changes, err := t.store.Track(ctx, paths)
	return func() ([]pluginapi.Change, error) {
		// The watch begins inside the job, so that nothing falls between them.
		watchErr := t.watch(ctx)
		found, err := changes()
		t.warn(t.shell.Sweep())
		t.report(found, watchErr)
		if !t.shell.Busy() {
			t.unwatch()
		}
		return slices.DeleteFunc(found, checkpoint.InBackground), err
	}, err
}

func (t *tracker) watch(ctx context.Context) (err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.inTurn && t.endWatch == nil && t.shell.Busy() {
		t.endWatch, err = t.store.Watch(context.WithoutCancel(ctx))
	}
	return err
}

func (t *tracker) unwatch() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.endWatch != nil {
		t.report(t.endWatch())
		t.endWatch = nil
	}
}

func (t *tracker) beginTurn(ctx context.Context) {
	t.mu.Lock()
	t.inTurn, t.outlived = true, time.Time{}
	t.mu.Unlock()
	t.report(nil, t.watch(ctx))
}

func (t *tracker) endTurn() {
	t.mu.Lock()
	if t.inTurn = false; t.shell.Busy() {
		t.outlived = time.Now()
	}
	t.mu.Unlock()
	t.unwatch()
	t.warn(t.shell.SweepBuried())
}

// forgetTurn keeps what changes from now on out of the last turn.
func (t *tracker) forgetTurn() { _, _ = t.sinceTurn(0) }

// sinceTurn returns, once, what has changed since a turn that left something running no longer ago than within.
func (t *tracker) sinceTurn(within time.Duration) ([]pluginapi.Change, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	ended := t.outlived
	if t.outlived = (time.Time{}); ended.IsZero() || time.Since(ended) > within {
		return nil, nil
	}
	return t.store.Unwatched(context.Background())
}

// report emits the background changes, which belong to no call.
func (t *tracker) report(changes []pluginapi.Change, err error) {
	for _, change := range changes {
		if checkpoint.InBackground(change) {
			t.emit(pluginapi.Event{Kind: pluginapi.KindFileChange, Change: &change})
		}
	}
	if err != nil {
		t.warn([]string{"recording a background job's changes for undo: " + err.Error()})
	}
}

func (t *tracker) warn(warnings []string) {
	for _, warning := range warnings {
		t.emit(pluginapi.Notice(pluginapi.LevelWarning, warning))
	}
}
