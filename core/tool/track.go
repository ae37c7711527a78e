package tool

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/z0g-dev/z0g/pluginapi"
)

// timeToSave is how long a call must run for the user to have gone back to their editor.
const timeToSave = time.Second

// Tracked runs work that needs no judging, and records what it changes at the
// paths, or in the whole tree when there are none.
func (p *Pipeline) Tracked(ctx context.Context, call *Call, paths []string, work func() error) (failure error) {
	if p.Tracker == nil || call.tracked.Load() {
		return work()
	}
	changes, err := p.Tracker.Track(ctx, paths)
	if err != nil {
		return fmt.Errorf("nothing ran, since no checkpoint could be made: %w", err)
	}
	// A scan of the whole tree also finds what nested jobs change.
	call.tracked.Store(paths == nil)
	defer call.tracked.Store(false)
	began := time.Now()
	// Deferred, so that a tool's panic does not leave the user's later edits to be taken for its own.
	defer func() {
		long := paths == nil && time.Since(began) >= timeToSave
		found, err := changes()
		for _, change := range found {
			change.CallID, change.Tool, change.Origin = call.ID, call.Name, call.Origin
			change.Unsure = long && !p.named(call, change.Path)
			p.Emit(pluginapi.Event{Kind: pluginapi.KindFileChange, Change: &change})
		}
		if err != nil {
			failure = errors.Join(failure, fmt.Errorf("recording the changes for undo: %w", err))
		}
	}()
	return work()
}

func (p *Pipeline) named(call *Call, path string) bool {
	if !filepath.IsAbs(path) {
		path = filepath.Join(p.Project, path)
	}
	_, named := call.edited.Load(path)
	return named
}
