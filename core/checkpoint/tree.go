package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/internal/place"
)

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
		for i := range entries {
			s.noteKeyFile(entries[i].Path)
		}
		if s.ledger, s.tree, err = openLedger(s.path("trees"), s.path("staging"), s.journals); err != nil {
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
		s.noteKeyFile(d.path)
	}
	return slices.DeleteFunc(found, func(d difference) bool { return d.before == unknown }), errors.Join(err, s.unwritable(s.ledger.flush()))
}

func (s *Store) noteKeyFile(path string) {
	if s.OnKeyFile != nil && policy.IsSecretName(path) {
		s.OnKeyFile(path)
	}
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
