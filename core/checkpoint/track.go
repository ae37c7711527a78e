package checkpoint

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/internal/place"
	"github.com/z0g-dev/z0g/pluginapi"
)

const warmDelay = 150 * time.Millisecond

// tracking is what a store knows of the tree and of the jobs in progress. Jobs share
// it, so that one inside another does not report a change twice.
type tracking struct {
	// tree holds every file and folder of the last scan, by absolute path. It is nil before the first.
	tree   map[string]*entry
	ledger *ledger
	pass   uint32
	// watched holds the files that open jobs named, nil for one that is absent.
	watched map[string]*entry
	// newFolders holds, for a watched file, the topmost folder above it that was missing.
	newFolders     map[string]string
	jobs, treeJobs int
	// watching is true while one of the jobs is that of [Store.Watch].
	watching bool
	// carried are the changes of an open job that were found when another began.
	carried []pluginapi.Change
	journal journal
}

// Warm takes the first snapshot of the tree, which the first command would otherwise wait for.
// It starts a little late, so as to take no time from a run's first steps, and stops at Close.
func (s *Store) Warm() {
	select {
	case <-time.After(warmDelay):
	case <-s.open.Done():
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tree == nil && s.open.Err() == nil && s.ready() == nil {
		// Track meets the same error, and reports it.
		_, _ = s.scan(s.open)
	}
}

// Track snapshots the given real paths, or the whole tree when there are none. Its
// result reports what has changed since, with both versions stored.
func (s *Store) Track(ctx context.Context, paths []string) (changes func() ([]pluginapi.Change, error), err error) {
	if err := s.ready(); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	whole := len(paths) == 0 || slices.ContainsFunc(paths, func(path string) bool {
		stat, err := workspace.Lstat(path)
		return err == nil && stat.IsDir() && place.UnderAny(path, s.roots())
	})
	if s.jobs == 0 {
		s.watched, s.newFolders = map[string]*entry{}, map[string]string{}
	}
	// What changed between jobs is the user's.
	found, err := s.look(ctx, paths, whole)
	if s.jobs > 0 {
		found = slices.DeleteFunc(found, func(d difference) bool { return s.treeJobs == 0 && !d.watched })
		carried, carryErr := s.changes(ctx, found)
		if s.watching && s.jobs == 1 {
			carried = asBackground(carried)
		}
		s.carried, err = append(s.carried, carried...), errors.Join(err, carryErr)
	}
	if err != nil {
		return nil, err
	}
	s.count(whole, 1)
	if err := s.record(nil); err != nil {
		s.count(whole, -1)
		return nil, err
	}
	// The job's context may end before its changes are asked for.
	ctx = context.WithoutCancel(ctx)
	finished := false
	return func() ([]pluginapi.Change, error) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if finished || s.jobs == 0 {
			return nil, nil
		}
		finished = true
		found, err := s.look(ctx, paths, whole)
		own, changesErr := s.changes(ctx, found)
		all := append(s.carried, own...)
		s.carried = nil
		s.count(whole, -1)
		return all, errors.Join(err, changesErr, s.record(all))
	}, nil
}

func (s *Store) count(whole bool, delta int) {
	if s.jobs += delta; whole {
		s.treeJobs += delta
	}
}

// difference is a file's step between two looks. Either side is nil when it is absent.
type difference struct {
	path          string
	before, after *entry
	// newFolder is the topmost folder that was made for a new file.
	newFolder string
	// watched is true when a job had named the file before this look.
	watched bool
}

// look brings what is known of some files, and of the tree if whole, up to date.
func (s *Store) look(ctx context.Context, paths []string, whole bool) (found []difference, err error) {
	if whole {
		paths = slices.Concat(paths, slices.Sorted(maps.Keys(s.watched)))
	}
	for _, path := range paths {
		before, watched := s.watched[path]
		known := watched
		if !watched && s.tree != nil && s.tree[filepath.Dir(path)].isScanned() {
			before, known = s.tree[path], true
		}
		after, captureErr := s.captureNamed(path, before)
		if err = errors.Join(err, captureErr); before.isDir() || after.isDir() {
			continue
		}
		if after == nil {
			s.newFolders[path] = topmostMissing(path, isFolder)
		}
		if known && before != after {
			found = append(found, difference{path, before, after, s.newFolders[path], watched})
		}
		s.watched[path] = after
		if s.tree != nil && s.tree[filepath.Dir(path)].isScanned() && before != after {
			s.learn(path, after)
		}
	}
	if whole {
		inTree, scanErr := s.scan(ctx)
		// A named file in a new folder is new to the tree, but has been reported already.
		found = append(found, slices.DeleteFunc(inTree, func(d difference) bool { _, named := s.watched[d.path]; return named })...)
		err = errors.Join(err, scanErr)
	}
	if s.ledger != nil {
		err = errors.Join(err, s.unwritable(s.ledger.flush()))
	}
	return found, err
}
