package checkpoint

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Recover returns the changes that a crash kept out of a chat: those of a job that was
// cut off, and those found just before it. Pass the chat's own changes as logged, so
// that none comes back twice. What the user changed after the crash is left out.
func (s *Store) Recover(chatID string, logged ...pluginapi.Change) ([]pluginapi.Change, error) {
	path := s.journalPath(chatID)
	info, err := os.Stat(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	if err = errors.Join(err, s.ready()); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.journal.file != nil && s.journal.chat == chatID {
		return nil, nil
	}
	last := readJournal(path)
	cutOff, err := s.cutOff(last, info.ModTime().Add(afterDeath))
	if err != nil {
		return nil, err
	}
	type step struct {
		path          string
		before, after pluginapi.FileState
	}
	stepOf := func(c pluginapi.Change) step {
		s := step{path: c.Path}
		if c.Before != nil {
			s.before = *c.Before
		}
		if c.After != nil {
			s.after = *c.After
		}
		return s
	}
	// Changes reach the chat in order, so those that did are at its end.
	inChat := map[step]bool{}
	for _, change := range logged[max(0, len(logged)-len(last.Done)):] {
		inChat[stepOf(change)] = true
	}
	missing := slices.DeleteFunc(slices.Clone(last.Done), func(c pluginapi.Change) bool { return inChat[stepOf(c)] })
	s.addDiffs(missing)
	if missing = append(missing, cutOff...); len(missing) == 0 {
		return nil, os.Remove(path)
	}
	// The process may die again before these are in the chat.
	line, err := json.Marshal(job{Done: withoutDiffs(slices.Clone(missing))})
	if err == nil {
		err = appendLine(path, line)
	}
	if s.journal.chat == chatID && err == nil {
		s.journal.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	}
	return missing, s.unwritable(err)
}

// cutOff finds what a job had changed by the time that it died.
func (s *Store) cutOff(j job, died time.Time) ([]pluginapi.Change, error) {
	ctx := context.Background()
	var found []difference
	if j.Ledger != "" {
		entries, err := s.list(ctx)
		if err != nil {
			return nil, err
		}
		// A folder's time tells who removed a file from it, unless something else explains it.
		touchedLate := map[string]bool{}
		for _, e := range entries {
			if e.Ctime > died.UnixNano() {
				touchedLate[filepath.Dir(e.Path)] = true
			}
		}
		found = s.compare(readLedger(s.path("trees", j.Ledger), j.LedgerSize), entries, 1, time.Now())
		found = slices.DeleteFunc(found, func(d difference) bool {
			if _, named := j.Watched[d.path]; named || d.before == unknown {
				return true
			}
			if d.after != nil {
				return d.after.Ctime > died.UnixNano()
			}
			dir := filepath.Dir(cmp.Or(topmostMissing(d.path, isFolder), d.path))
			stat, _ := workspace.Lstat(dir)
			return stat.Ctime > died.UnixNano() && !touchedLate[dir]
		})
		if err := s.captureAll(ctx, found, false); err != nil {
			return nil, err
		}
	}
	for path, before := range j.Watched {
		after, err := s.captureNamed(path, before)
		if err != nil {
			return nil, err
		}
		if top := j.NewFolders[path]; top != "" && after == nil && j.Writes[path] != "" {
			// The write got no further than its folders. Any that have been filled since stay.
			_ = removeEmpty(top)
		}
		// A job that named its files and runs no command changes them only by the writes that it announced.
		if written, announced := j.Writes[path]; announced && after != nil && after.ID == written ||
			j.Ledger != "" && (after == nil || after.Ctime <= died.UnixNano()) {
			found = append(found, difference{path: path, before: before, after: after, newFolder: j.NewFolders[path]})
		}
	}
	return s.changes(ctx, slices.DeleteFunc(found, func(d difference) bool { return d.before == d.after }))
}
