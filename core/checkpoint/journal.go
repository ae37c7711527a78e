package checkpoint

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"time"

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

func appendLine(path string, line []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(slices.Concat([]byte{'\n'}, line, []byte{'\n'}))
	return errors.Join(err, file.Close())
}
