package checkpoint

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	// While a job runs its journal is touched at each heartbeat, which dates a crash.
	heartbeat = 50 * time.Millisecond
	// afterDeath is how long after the last heartbeat a change may still be the job's.
	afterDeath = 4 * heartbeat
	maxJournal = 256 << 10
)

// job is a line of a chat's journal: all that recovery needs, were the process to die
// now. The last whole line holds.
type job struct {
	// Ledger and LedgerSize give the tree before a job that may change any of it.
	Ledger     string            `json:"ledger,omitempty"`
	LedgerSize int64             `json:"ledger_size,omitempty"`
	Watched    map[string]*entry `json:"watched,omitempty"`
	NewFolders map[string]string `json:"new_folders,omitempty"`
	// Writes holds the hash of what z0g itself was about to write to a file.
	Writes map[string]string `json:"writes,omitempty"`
	// Done are changes that were found, but may not have reached the chat.
	Done []pluginapi.Change `json:"done,omitempty"`
}

type journal struct {
	chat   string
	file   *os.File
	size   int64
	writes map[string]string
	beat   *time.Timer
}

// ForChat names the chat to which the jobs from now on belong. Call [Store.Recover] for
// it first, or before its first job.
func (s *Store) ForChat(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if id != s.journal.chat {
		s.leaveChat()
		s.journal = journal{chat: id}
	}
}

func (s *Store) leaveChat() {
	if s.journal.file == nil {
		return
	}
	if s.jobs == 0 {
		os.Remove(s.journalPath(s.journal.chat))
	}
	s.journal.file.Close()
	s.journal.file = nil
}

func (s *Store) journalPath(chat string) string { return s.path("jobs", url.PathEscape(chat)+".jsonl") }

// beforeWrite stores a file's next content before the file gets it, so that a full
// disk stops the write, and recovery can tell it from the user's.
func (s *Store) beforeWrite(path string, data []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, watched := s.watched[path]; !watched || s.jobs == 0 {
		return nil
	}
	sha, err := s.Put(data)
	if err != nil {
		return err
	}
	if s.journal.writes == nil {
		s.journal.writes = map[string]string{}
	}
	s.journal.writes[path] = sha
	return s.record(nil)
}

// record adds the present state to the journal.
func (s *Store) record(done []pluginapi.Change) error {
	if s.jobs == 0 {
		s.journal.writes = nil
	}
	if s.journal.chat == "" {
		return nil
	}
	now := job{Done: withoutDiffs(slices.Concat(s.carried, done)), Writes: s.journal.writes}
	if s.jobs > 0 {
		now.Watched, now.NewFolders = s.watched, s.newFolders
		s.keepBeating()
	}
	if s.treeJobs > 0 && s.ledger != nil {
		now.Ledger, now.LedgerSize = filepath.Base(s.ledger.file.Name()), s.ledger.size
	}
	line, err := json.Marshal(now)
	if err != nil {
		return err
	}
	j := &s.journal
	if j.file == nil {
		if j.file, err = os.OpenFile(s.journalPath(j.chat), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err != nil {
			return s.unwritable(err)
		}
	}
	// When the first job begins, all before it is in the chat.
	if j.size > maxJournal && s.jobs == 1 && now.Done == nil && now.Writes == nil && j.file.Truncate(0) == nil {
		j.size = 0
	}
	// The newline comes first too, in case the last line was torn.
	n, err := j.file.Write(slices.Concat([]byte{'\n'}, line, []byte{'\n'}))
	j.size += int64(n)
	return s.unwritable(err)
}

func withoutDiffs(changes []pluginapi.Change) []pluginapi.Change {
	for i := range changes {
		changes[i].Diff = ""
	}
	return changes
}

func (s *Store) keepBeating() {
	if s.journal.beat != nil {
		return
	}
	s.journal.beat = time.AfterFunc(heartbeat, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.journal.beat = nil; s.jobs > 0 && s.journal.chat != "" {
			_ = os.Chtimes(s.journalPath(s.journal.chat), time.Time{}, time.Now())
			s.keepBeating()
		}
	})
}

func readJournal(path string) (last job) {
	data, _ := os.ReadFile(path)
	for _, line := range slices.Backward(bytes.Split(data, []byte{'\n'})) {
		if last = (job{}); json.Unmarshal(line, &last) == nil {
			break
		}
	}
	return last
}

// journals returns every chat's last job, by its journal's path.
func (s *Store) journals() map[string]job {
	all := map[string]job{}
	for _, path := range filesIn(s.path("jobs")) {
		all[path] = readJournal(path)
	}
	return all
}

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

func appendLine(path string, line []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(slices.Concat([]byte{'\n'}, line, []byte{'\n'}))
	return errors.Join(err, file.Close())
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
