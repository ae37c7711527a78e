package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/core/checkpoint"
	"github.com/z0g-dev/z0g/pluginapi"
)

// keepLate adds to the last turn what changed after it while its jobs ran on. Its end has been shown, so they are not.
func (e *Engine) keepLate(changes []pluginapi.Change, err error) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, change := range changes {
		event := redacted(pluginapi.Event{Kind: pluginapi.KindFileChange, Change: &change, Time: time.Now().UTC(), Turn: len(e.chat.state.Turns)}, e.redactor.Text)
		err = errors.Join(err, e.keep(&event))
	}
	return err
}

// offerLate is keepLate before an undo, and returns what it kept. What is the user's own stays out of the chat, which may be shared.
func (e *Engine) offerLate(ctx context.Context, force bool) ([]pluginapi.Change, error) {
	late, err := e.tracker.sinceTurn(math.MaxInt64)
	if err == nil {
		late, err = e.withoutUsersOwn(ctx, late, nil, force)
	}
	if err != nil {
		return nil, err
	}
	return late, e.keepLate(late, nil)
}

// withoutUsersOwn asks about the changes that may be the user's, but for the files in agreed.
// With nobody to ask, those of a background job are a conflict, and those of a call are taken back.
func (e *Engine) withoutUsersOwn(ctx context.Context, changes, agreed []pluginapi.Change, force bool) ([]pluginapi.Change, error) {
	doubtful, background := map[string]bool{}, map[string]bool{}
	for _, change := range changes {
		if checkpoint.MayBeUsers(change) && change.Lost == "" {
			doubtful[change.Path] = true
			if checkpoint.InBackground(change) {
				background[change.Path] = true
			}
		}
	}
	for _, change := range agreed {
		delete(doubtful, change.Path)
		delete(background, change.Path)
	}
	if len(doubtful) == 0 || force {
		return changes, nil
	}
	running := "a command or a harness"
	if len(background) > 0 {
		running = "a background job"
	}
	paths := strings.Join(slices.Sorted(maps.Keys(doubtful)), "\n")
	answer, err := e.Ask(ctx, pluginapi.Question{
		Text:   "These changed while " + running + " ran, through it or through you. Take them back too, and keep copies?",
		Detail: paths + "\n", Confirm: true,
	})
	switch nobody := errors.Is(err, pluginapi.ErrNoAnswer); {
	case nobody && len(background) > 0:
		return nil, fmt.Errorf("nothing was restored, since these changed while a background job ran, through it or through you. --force takes them back too, and keeps copies:\n%s", paths)
	case nobody || answer.Yes:
		return changes, nil
	}
	return slices.DeleteFunc(changes, func(change pluginapi.Change) bool { return checkpoint.MayBeUsers(change) && doubtful[change.Path] }), err
}
