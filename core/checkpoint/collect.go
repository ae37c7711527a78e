package checkpoint

import (
	"errors"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/z0g-dev/z0g/pluginapi"
)

// abandoned is how long the journal of a chat that crashed is kept for it.
const abandoned = 90 * 24 * time.Hour

// Collect removes the snapshots that no chat refers to, but for those of the tree as
// it last was. It does nothing while another process is using the store. No job runs
// while referenced is asked, so that is when it must read the chats.
func (s *Store) Collect(referenced func(sha string) bool) error {
	if _, err := os.Stat(s.dir); errors.Is(err, os.ErrNotExist) {
		return nil
	}
	if err := s.ready(); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.jobs > 0 {
		return nil
	}
	// Giving up the shared lock leaves it for ready to take again.
	if err := s.inUse.Unlock(); err != nil {
		return err
	}
	alone, err := s.inUse.TryLock()
	if alone {
		err = errors.Join(s.sweep(referenced), s.inUse.Unlock())
	}
	return errors.Join(err, s.ready())
}

func (s *Store) sweep(referenced func(sha string) bool) error {
	// The changes reported last may still be on their way into their chat.
	s.unsyncedMu.Lock()
	needed := maps.Clone(s.unsynced)
	s.unsyncedMu.Unlock()
	need := func(tree map[string]*entry) {
		for _, e := range tree {
			if e != nil {
				needed[e.ID] = true
			}
		}
	}
	var garbage []string
	for path, j := range s.journals() {
		if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > abandoned {
			garbage = append(garbage, path)
			continue
		}
		// This process's own changes are in its chat.
		if s.journal.file != nil && path == s.journalPath(s.journal.chat) {
			continue
		}
		need(j.Watched)
		for _, sha := range j.Writes {
			needed[sha] = true
		}
		for _, change := range j.Done {
			for _, state := range []*pluginapi.FileState{change.Before, change.After} {
				if state != nil {
					needed[state.SHA256] = true
				}
			}
		}
		if j.Ledger != "" {
			need(readLedger(s.path("trees", j.Ledger), j.LedgerSize))
		}
	}
	for _, path := range filesIn(s.path("trees")) {
		need(readLedger(path, math.MaxInt64))
	}
	blobs := slices.DeleteFunc(filesIn(s.path("blobs")), func(path string) bool { return needed[filepath.Base(path)] || referenced(filepath.Base(path)) })
	var err error
	for _, path := range slices.Concat(garbage, blobs, filesIn(s.path("staging"))) {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}
