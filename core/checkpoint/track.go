package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/z0g-dev/z0g/core/policy"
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

// roots are the folders whose files a scan takes in.
func (s *Store) roots() []string {
	home, _ := os.UserHomeDir()
	var roots []string
	for _, dir := range slices.Sorted(slices.Values(append([]string{s.ws.Project}, s.ws.AddDirs...))) {
		if !policy.Ungrantable(dir, home) && !place.UnderAny(dir, roots) {
			roots = append(roots, dir)
		}
	}
	return roots
}

// list returns the roots and all in them, but for the store itself.
func (s *Store) list(ctx context.Context) (all []workspace.Entry, err error) {
	for _, root := range s.roots() {
		entries, err := s.ws.Scan(ctx, root)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		// A root that is too large or closed is treated like an ignored folder.
		if stat, statErr := workspace.Lstat(root); statErr == nil {
			entries = append(entries, workspace.Entry{Path: root, Stat: stat, Ignored: err != nil})
		}
		if own := s.ownFolder(root); own != "" {
			entries = slices.DeleteFunc(entries, func(e workspace.Entry) bool { return place.Under(e.Path, own) })
		}
		if all == nil {
			all = entries
		} else {
			all = append(all, entries...)
		}
	}
	return all, nil
}

// ownFolder returns z0g's own folder if it lies in root, as when ZOG_HOME points into a project.
func (s *Store) ownFolder(root string) string {
	own, err := place.Real(filepath.Dir(s.dir))
	if err != nil || !place.Under(own, root) {
		return ""
	}
	for dir := own; place.Branch(filepath.Dir(dir), root) != ""; dir = filepath.Dir(dir) {
		if filepath.Base(dir) == "projects" {
			return filepath.Dir(dir)
		}
	}
	return own
}

// scan compares the tree with what is known of it, and stores what is new.
func (s *Store) scan(ctx context.Context) ([]difference, error) {
	started := time.Now()
	entries, err := s.list(ctx)
	if err != nil {
		return nil, err
	}
	if s.tree == nil {
		if s.ledger, s.tree, err = openLedger(s.path("trees"), s.journals); err != nil {
			return nil, s.unwritable(err)
		}
	}
	s.pass++
	found := s.compare(s.tree, entries, s.pass, started)
	err = s.captureAll(ctx, found, s.treeJobs == 0)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	for _, d := range found {
		if d.after != nil && d.after.pass != s.pass {
			// It is there still, but out of sight in a folder that is now ignored.
			d.after = nil
		}
		s.learn(d.path, d.after)
	}
	return slices.DeleteFunc(found, func(d difference) bool { return d.before == unknown }), errors.Join(err, s.unwritable(s.ledger.flush()))
}

func (s *Store) learn(path string, e *entry) {
	if e == nil {
		delete(s.tree, path)
	} else {
		s.tree[path] = e
	}
	s.ledger.add(path, e)
}

// compare returns what may differ between a known tree and a new scan. The new entries have no content yet.
func (s *Store) compare(tree map[string]*entry, entries []workspace.Entry, pass uint32, scanned time.Time) (found []difference) {
	met := 0
	for i := range entries {
		now := &entries[i]
		before := tree[now.Path]
		if before != nil {
			before.pass = pass
			met++
			if before.Ignored == now.Ignored && (before.Stat == now.Stat && !before.Racy || before.isScanned() && before.Mode == now.Mode) {
				continue
			}
		}
		d := difference{path: now.Path, before: before, after: newEntry(now.Stat, scanned)}
		d.after.Ignored, d.after.pass = now.Ignored, pass
		if len(tree) == 0 {
			d.before = unknown
		} else if before == nil {
			d.newFolder = topmostMissing(now.Path, func(dir string) bool { return tree[dir].isDir() })
			// What comes to light in a folder that was ignored may have been there all along.
			if above := tree[filepath.Dir(cmp.Or(d.newFolder, now.Path))]; !above.isScanned() {
				d.before = unknown
			}
		}
		found = append(found, d)
	}
	if met == len(tree) {
		return found
	}
	for path, before := range tree {
		if before.pass == pass {
			continue
		}
		d := difference{path: path, before: before}
		if stat, err := workspace.Lstat(path); err == nil && place.UnderAny(path, s.roots()) {
			d.after = newEntry(stat, scanned)
		} else if !isAbsent(err) {
			d.before = unknown
		}
		found = append(found, d)
	}
	return found
}
