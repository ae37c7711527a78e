package checkpoint

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/workspace"
)

const (
	// maxCopied is the largest file that a scan copies, and maxCopiedAtOnce the most that one scan does.
	maxCopied       = policy.LargestRestored
	maxCopiedAtOnce = 1 << 30
)

// entry is one version of a file or folder.
type entry struct {
	workspace.Stat
	// ID is the content's SHA-256, or gitPrefix and the name of a git object that
	// holds the same bytes. It is empty when no copy was made.
	ID      string `json:",omitempty"`
	Ignored bool   `json:",omitempty"`
	// Racy is true when the file could have changed again without changing its Stat.
	Racy bool `json:",omitempty"`
	pass uint32
}

// unknown stands for the earlier state of a file about which nothing can be said.
var unknown = &entry{}

func newEntry(stat workspace.Stat, seen time.Time) *entry {
	return &entry{Stat: stat, Racy: !stat.IsDir() && !stat.Settled(seen)}
}

func (e *entry) isDir() bool { return e != nil && e.IsDir() }

// isScanned reports whether the entry is a folder whose content is known.
func (e *entry) isScanned() bool { return e.isDir() && !e.Ignored }

func (e *entry) hasCopy() bool { return e != nil && e.ID != "" }

// captureNamed stores a file that a job names. It returns before itself if that is still right.
func (s *Store) captureNamed(path string, before *entry) (*entry, error) {
	now := time.Now()
	stat, err := workspace.Lstat(path)
	switch {
	case isAbsent(err):
		return nil, nil
	case err != nil:
		// The job will meet the same error, and can say more about it.
		return before, nil //nolint:nilerr
	case before != nil && before.Stat == stat && !before.Racy && isHash(before.ID):
		return before, nil
	}
	after := newEntry(stat, now)
	after.Ignored = before != nil && before.Ignored
	return after, s.capture(path, after, nil)
}

// capture copies a file's content to the store, unless git has it. A file that cannot be read is left without a copy.
func (s *Store) capture(path string, e *entry, objects map[string]string) (err error) {
	if !e.IsRegular() && !e.IsLink() {
		return nil
	}
	if object := objects[path]; object != "" && e.IsRegular() && isObject(object, path, e.Size) {
		e.ID = gitPrefix + object
		return nil
	}
	e.ID, err = s.putFile(path, e.Stat)
	// Without a copy it is tried again at the next look.
	e.Racy = e.Racy || err != nil
	return err
}

// captureAll copies the new versions. Where they will not be reported, git's objects may stand in.
func (s *Store) captureAll(ctx context.Context, found []difference, unreported bool) error {
	var wanted []difference
	var total int64
	for _, d := range found {
		switch {
		case d.after == nil || d.after.IsDir():
		case d.before != nil && d.before.Stat == d.after.Stat && !d.before.Racy && d.before.hasCopy():
			d.after.ID = d.before.ID
		case (!d.after.Ignored || s.KeepsIgnoredKeys && policy.IsSecretName(d.path)) && d.after.Size <= maxCopied || d.before.hasCopy() && d.after.Size <= workspace.MaxEdited:
			wanted = append(wanted, d)
			total += d.after.Size + 16<<10
		}
	}
	var objects map[string]string
	if unreported && total > copiedWithoutGit {
		objects = s.gitObjects(ctx)
	}
	var copied atomic.Int64
	err := inParallel(wanted, min(runtime.GOMAXPROCS(0), (len(wanted)+3)/4), func(d *difference) error {
		if objects[d.path] == "" && copied.Add(d.after.Size) > maxCopiedAtOnce && d.after.Size > 64<<10 {
			return nil
		}
		return errors.Join(s.capture(d.path, d.after, objects), ctx.Err())
	})
	for _, d := range wanted {
		d.after.Racy = d.after.Racy || err != nil && !d.after.hasCopy()
	}
	return err
}
