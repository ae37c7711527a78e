// Package checkpoint finds and stores the file changes that tools make, and takes
// them back. It never touches git's index, refs or stash.
//
// A store is a folder, named for its format, that several processes may share:
//
//	v1/blobs/SHA256   file contents
//	v1/trees/NAME     what one process knows of the tree; it spares the next from reading every file
//	v1/jobs/CHAT      the chat's job in progress, for recovery after a crash
//	v1/folders        the permissions of the folders that changes removed
//	v1/kept/TIME/     the user's versions that a forced restore replaced
//	v1/staging/       files that are about to be renamed into place
package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/unix"

	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/internal/place"
)

const format = "v1"

// Store holds one project's snapshots. It is safe for concurrent use.
type Store struct {
	// KeepsIgnoredKeys has scans copy ignored files such as .env too, which nothing can build or fetch again.
	KeepsIgnoredKeys bool
	// OnKeyFile, if set, is told of each such file when a scan first sees it, and when it has changed.
	OnKeyFile func(path string)

	dir    string
	ws     *workspace.Workspace
	ready  func() error
	open   context.Context
	cancel context.CancelFunc
	// inUse is held shared by every process that writes, so that none collects under another.
	inUse *flock.Flock

	unsyncedMu sync.Mutex
	unsynced   map[string]bool

	mu sync.Mutex
	tracking
}

// Open returns the store in dir, a private folder of the project's. It does no work yet.
func Open(dir string, ws *workspace.Workspace) *Store {
	s := &Store{dir: filepath.Join(dir, format), ws: ws, unsynced: map[string]bool{}}
	s.inUse = flock.New(s.path("lock"))
	s.open, s.cancel = context.WithCancel(context.Background())
	var mu sync.Mutex
	s.ready = func() error {
		mu.Lock()
		defer mu.Unlock()
		if s.inUse.RLocked() || s.inUse.Locked() {
			return nil
		}
		for _, name := range []string{"blobs", "trees", "jobs", "staging"} {
			if err := os.MkdirAll(s.path(name), 0o700); err != nil {
				return s.unwritable(err)
			}
		}
		return s.unwritable(s.inUse.RLock())
	}
	ws.Staging, ws.BeforeWrite = s.path("staging"), s.beforeWrite
	return s
}

func (s *Store) path(names ...string) string { return s.dir + "/" + strings.Join(names, "/") }

// unwritable adds the cure to an error from writing the store.
func (s *Store) unwritable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("saving a snapshot for undo: %w: free some space, or check that %s can be written", err, s.dir)
}

// Close ends the use of the store. Every change reported must be in its chat by now.
func (s *Store) Close() {
	s.cancel()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.leaveChat()
	if s.ledger != nil {
		s.ledger.close()
	}
	s.tracking = tracking{}
	_ = s.inUse.Close()
}

// absolute returns the path of a change, which must not climb out of the project.
func (s *Store) absolute(path string) (string, error) {
	abs := filepath.Clean(place.Expand(OnDisk(path), s.ws.Project, ""))
	if path == "" || !filepath.IsAbs(path) && !filepath.IsLocal(OnDisk(path)) {
		return "", fmt.Errorf("%q lies outside the project", path)
	}
	return abs, nil
}

// content returns a regular file's bytes or a link's target.
func content(path string, stat workspace.Stat, limit int64) ([]byte, error) {
	if !stat.IsLink() {
		return workspace.ReadFile(path, limit)
	}
	target, err := os.Readlink(path)
	return []byte(target), err
}

// isAbsent reports whether an error from workspace.Lstat means that nothing is at the path itself.
func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, unix.ENOTDIR) || errors.Is(err, unix.ELOOP)
}

// inParallel does some work on each item, and starts on no more after a failure.
func inParallel[T any](items []T, workers int, work func(*T) error) error {
	if len(items) == 1 {
		return work(&items[0])
	}
	var next atomic.Int64
	var group errgroup.Group
	for range min(workers, len(items)) {
		group.Go(func() error {
			for i := int(next.Add(1) - 1); i < len(items); i = int(next.Add(1) - 1) {
				if err := work(&items[i]); err != nil {
					next.Store(int64(len(items)))
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
