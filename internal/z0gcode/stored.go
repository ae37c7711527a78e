package z0gcode

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/internal/bounded"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Stored is a chat from a project's .z0g folder.
type Stored struct {
	pluginapi.Chat
	Updated time.Time
	// Contents are the file versions that the chat's changes name by hash.
	Contents [][]byte
	// Undone lists the turns that z0gcode has already taken back.
	Undone []int
}

// Folders returns the folders under a .z0g folder that hold a chat, by chat id.
func Folders(dotZ0g string) map[string]string {
	folders := map[string]string{}
	entries, _ := os.ReadDir(filepath.Join(dotZ0g, "sessions"))
	for _, entry := range entries {
		if entry.IsDir() {
			folders[entry.Name()] = filepath.Join(dotZ0g, "sessions", entry.Name())
		}
	}
	// Early versions kept their one chat in .z0g itself.
	if _, err := os.Lstat(filepath.Join(dotZ0g, "session.json")); err == nil && len(folders) == 0 {
		folders["z0gcode-1"] = dotZ0g
	}
	return folders
}

type edit struct {
	Op      string    `json:"op"`
	RunID   string    `json:"runId"`
	Time    time.Time `json:"ts"`
	Task    string    `json:"task"`
	Path    string    `json:"path"`
	Before  string    `json:"before"`
	After   string    `json:"after"`
	Created bool      `json:"created"`
	Tool    string    `json:"tool"`
	Model   string    `json:"model"`
}

// Read reads the chat in folder. z0gcode ran in workDir, and the paths come back relative to project.
func Read(folder, workDir, project string) (*Stored, error) {
	// A root keeps a link in a cloned project from pulling in a file from elsewhere.
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	sessions, err := values[session](root, "session.json")
	if err != nil {
		return nil, err
	}
	if len(sessions) == 0 {
		return nil, fmt.Errorf("%s has no chat in session.json", folder)
	}
	edits, editsErr := values[edit](root, "checkpoints.jsonl")
	proofs, proofsErr := values[provenance](root, "provenance.json")
	plans, plansErr := values[struct{ Plan []pluginapi.Step }](root, "plan.json")
	if err := errors.Join(editsErr, proofsErr, plansErr); err != nil {
		return nil, err
	}

	stored := &Stored{Updated: sessions[0].Updated}
	prefix, _ := filepath.Rel(project, workDir)
	locate := func(name string) (string, bool) {
		return inside(path.Join(prefix, strings.TrimPrefix(name, workDir+"/")))
	}
	turns, turnOf := placeRuns(sessions[0].turns(), edits)
	for _, e := range edits {
		turn, known := turnOf[e.RunID]
		name, ok := locate(e.Path)
		switch {
		case !known:
		case e.Op == "undo":
			stored.Undone = append(stored.Undone, turn+1)
		case ok && (!path.IsAbs(e.Path) || strings.HasPrefix(e.Path, workDir+"/")):
			change := &pluginapi.Change{Path: name, Tool: e.Tool, After: stored.keep(e.After), Origin: pluginapi.Origin{Harness: Harness, Model: e.Model}}
			if !e.Created {
				change.Before = stored.keep(e.Before)
			}
			for _, proof := range proofs {
				if i := slices.IndexFunc(proof.Entries, func(p entry) bool { return p.Path == e.Path && p.After == change.After.SHA256 }); i >= 0 {
					change.Origin = proof.Entries[i].origin()
				}
			}
			turns[turn] = append(turns[turn], pluginapi.Event{Kind: pluginapi.KindFileChange, Time: e.Time, Change: change})
		}
	}
	if last := len(turns) - 1; last >= 0 && len(plans) > 0 {
		turns[last] = append(turns[last], pluginapi.Event{Kind: pluginapi.KindPlan, Plan: plans[0].Plan})
	}
	stored.Chat = sessions[0].chat(turns)
	return stored, nil
}

// keep notes a file version. z0gcode kept no modes, so Mode stays zero.
func (s *Stored) keep(text string) *pluginapi.FileState {
	s.Contents = append(s.Contents, []byte(text))
	sum := sha256.Sum256([]byte(text))
	return &pluginapi.FileState{SHA256: hex.EncodeToString(sum[:])}
}

// placeRuns finds each editing run's turn by its prompt. A run whose messages
// were compacted away gets a turn of its own, so that undo still reaches it.
func placeRuns(turns [][]pluginapi.Event, edits []edit) ([][]pluginapi.Event, map[string]int) {
	turnOf := map[string]int{}
	next := 0
	for _, e := range edits {
		if _, placed := turnOf[e.RunID]; placed || e.Op != "" {
			continue
		}
		found := slices.IndexFunc(turns[next:], func(turn []pluginapi.Event) bool { return strings.HasPrefix(turn[0].Text, e.Task) })
		if found < 0 {
			found = 0
			turns = slices.Insert(turns, next, []pluginapi.Event{
				{Kind: pluginapi.KindTurn, Text: e.Task},
				{Kind: pluginapi.KindText, Text: "(Done. The messages of this turn were not kept.)"},
			})
		}
		turnOf[e.RunID] = next + found
		next += found + 1
	}
	return turns, turnOf
}

const maxFile, maxValues = 256 << 20, 1_000_000

// values reads every JSON value of a file, and none from a missing one.
func values[T any](root *os.Root, name string) ([]T, error) {
	if info, err := root.Stat(name); err == nil && (info.Size() > maxFile || !info.Mode().IsRegular()) {
		return nil, fmt.Errorf("z0gcode's %s is over the limit of %d MB, or is no regular file", filepath.Join(root.Name(), name), maxFile>>20)
	}
	data, err := root.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if bounded.Values(data) > maxValues {
		return nil, fmt.Errorf("z0gcode's %s is over the limit of %d values", filepath.Join(root.Name(), name), maxValues)
	}
	var all []T
	for decoder := json.NewDecoder(bytes.NewReader(data)); err == nil; {
		var value T
		if err = decoder.Decode(&value); err == nil {
			all = append(all, value)
		}
	}
	// A crash can cut off a log's last line.
	if torn := errors.Is(err, io.ErrUnexpectedEOF) && path.Ext(name) == ".jsonl"; !errors.Is(err, io.EOF) && !torn {
		return nil, fmt.Errorf("z0gcode's %s is damaged: %w", filepath.Join(root.Name(), name), err)
	}
	return all, nil
}
