package checkpoint

import (
	"context"
	"errors"
	"slices"

	"github.com/z0g-dev/z0g/pluginapi"
)

// Background is the Tool of a change that was made between tool calls, while something that
// the agent had started was running. No system tells whether that made it, or the user.
const Background = "background"

// InBackground reports whether a change is one of those.
func InBackground(change pluginapi.Change) bool { return change.Tool == Background }

// MayBeUsers reports whether the user may have made a change.
func MayBeUsers(change pluginapi.Change) bool { return change.Unsure || InBackground(change) }

// Watch is Track for the whole tree, for as long as a background job runs. What changes between
// the jobs tracked meanwhile is reported with the next of them, or by end, as [Background].
func (s *Store) Watch(ctx context.Context) (end func() ([]pluginapi.Change, error), err error) {
	changes, err := s.Track(ctx, nil)
	if err != nil {
		return nil, err
	}
	s.setWatching(true)
	return func() ([]pluginapi.Change, error) {
		defer s.setWatching(false)
		found, err := changes()
		return asBackground(found), err
	}, nil
}

func (s *Store) setWatching(watching bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.watching = watching
}

// Unwatched returns what has changed since the last job ended, as [Background].
func (s *Store) Unwatched(ctx context.Context) ([]pluginapi.Change, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tree == nil || s.jobs > 0 {
		return nil, nil
	}
	s.count(true, 1)
	defer s.count(true, -1)
	found, err := s.look(ctx, nil, true)
	changes, changesErr := s.changes(ctx, found)
	return asBackground(changes), errors.Join(err, changesErr)
}

// asBackground leaves out what is ignored, such as a server's log, which would be named at every step.
func asBackground(changes []pluginapi.Change) []pluginapi.Change {
	for i := range changes {
		changes[i].Tool = Background
	}
	return slices.DeleteFunc(changes, IsIgnored)
}
