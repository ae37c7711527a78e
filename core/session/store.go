package session

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/internal/atomicfile"
)

const logEnding, titleEnding = ".jsonl", ".title"

// Store is the folder of one project's chats.
type Store string

// StoreIn returns the store under a project's state folder.
func StoreIn(projectState string) Store { return Store(filepath.Join(projectState, "chats")) }

// Summary is one line of a list of chats.
type Summary struct {
	ID      string    `json:"id"`
	Title   string    `json:"title"`
	Created time.Time `json:"created"`
	Updated time.Time `json:"updated"`
	// Problem says why the chat cannot be opened, if its first line shows that.
	Problem string `json:"problem,omitempty"`
}

// NewID makes a chat id that sorts by day.
func NewID() string {
	return time.Now().Format("20060102") + "-" + strings.ToLower(rand.Text()[:6])
}

// ValidID reports whether text has the form of a chat's id, and so is safe in a path.
func ValidID(text string) bool {
	first, second, _ := strings.Cut(text, "-")
	plain := func(part string) bool {
		return part != "" && strings.Trim(part, "0123456789abcdefghijklmnopqrstuvwxyz") == ""
	}
	return plain(first) && plain(second) && len(text) <= 32
}

// Path returns where a chat's log is, or would be.
func (s Store) Path(id string) string { return filepath.Join(string(s), id+logEnding) }

func (s Store) titlePath(id string) string { return filepath.Join(string(s), id+titleEnding) }

// Known reports whether the store has a chat, or once had and deleted it.
func (s Store) Known(id string) bool {
	_, logErr := os.Stat(s.Path(id))
	_, titleErr := os.Stat(s.titlePath(id))
	return logErr == nil || titleErr == nil
}

// List returns the chats, the latest first. It reads only the first line of each.
func (s Store) List() ([]Summary, error) {
	entries, err := os.ReadDir(string(s))
	if err != nil && !os.IsNotExist(err) {
		return nil, err
	}
	renamed := map[string]bool{}
	for _, entry := range entries {
		if id, ok := strings.CutSuffix(entry.Name(), titleEnding); ok {
			renamed[id] = true
		}
	}
	chats := make([]Summary, 0, len(entries))
	buffer := bufio.NewReaderSize(nil, 512)
	for _, entry := range entries {
		id, isLog := strings.CutSuffix(entry.Name(), logEnding)
		if !isLog {
			continue
		}
		header, updated, err := readHeader(s.Path(id), buffer)
		chat := Summary{ID: id, Title: header.Title, Created: header.Created, Updated: updated}
		if err != nil {
			chat.Problem = err.Error()
		}
		if renamed[id] {
			chat.Title = s.Title(id, chat.Title)
		}
		chats = append(chats, chat)
	}
	slices.SortFunc(chats, func(a, b Summary) int { return b.Updated.Compare(a.Updated) })
	return chats, nil
}

// Title returns the name that a chat was given, or else first.
func (s Store) Title(id, first string) string {
	if title, _ := os.ReadFile(s.titlePath(id)); len(title) > 0 {
		return string(title)
	}
	return first
}

// Rename names a chat. The name lies beside the log, so that a list need not read logs to their end.
func (s Store) Rename(id, title string) error {
	return atomicfile.Write(s.titlePath(id), []byte(title), 0o600)
}

// Delete removes a chat that is not in use. An empty name stays behind, so that
// a chat which came from z0gcode's folder does not come again.
func (s Store) Delete(id string) error {
	file, err := os.Open(s.Path(id))
	if err != nil {
		return err
	}
	defer file.Close()
	if err := lock(file); err != nil {
		return err
	}
	return errors.Join(s.Rename(id, ""), os.Remove(s.Path(id)))
}

// Locate finds the state folder of the project that holds a chat, among all of the user's.
func Locate(state, id string) (string, error) {
	projects, _ := os.ReadDir(filepath.Join(state, "projects"))
	for _, project := range projects {
		dir := filepath.Join(state, "projects", project.Name())
		if _, err := os.Stat(StoreIn(dir).Path(id)); err == nil && ValidID(id) {
			return dir, nil
		}
	}
	return "", fmt.Errorf("there is no chat %q: z0g chats lists them", id)
}
