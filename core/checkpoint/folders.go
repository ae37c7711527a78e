package checkpoint

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"

	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/pluginapi"
)

// folderNote is a line of the store's list of folders, which changes of files do not cover.
type folderNote struct {
	// Made is the topmost folder that was made for a new file with that path and hash.
	Made   string `json:"made,omitempty"`
	For    string `json:"for,omitempty"`
	SHA256 string `json:"sha256,omitempty"`
	// Removed is a folder that had the permission bits Perm.
	Removed string `json:"removed,omitempty"`
	Perm    uint32 `json:"perm,omitempty"`
}

func (s *Store) noteFolders(notes []folderNote) error {
	if len(notes) == 0 {
		return nil
	}
	var lines bytes.Buffer
	for _, note := range notes {
		if err := json.NewEncoder(&lines).Encode(note); err != nil {
			return err
		}
	}
	return s.unwritable(appendLine(s.path("folders"), lines.Bytes()))
}

// folders is that list, read back.
type folders struct {
	// made is keyed by a file's path and hash.
	made    map[[2]string]string
	removed map[string]uint32
}

func (s *Store) readFolders() folders {
	all := folders{map[[2]string]string{}, map[string]uint32{}}
	data, _ := os.ReadFile(s.path("folders"))
	for line := range bytes.Lines(data) {
		var note folderNote
		if json.Unmarshal(line, &note) == nil {
			all.made[[2]string{note.For, note.SHA256}] = note.Made
			all.removed[note.Removed] = note.Perm
		}
	}
	return all
}

// emptyFolder returns the change of a folder that came or went with no file to speak for it.
func (s *Store) emptyFolder(d difference, parents map[string]bool) (pluginapi.Change, bool) {
	change := pluginapi.Change{Path: s.spell(d.path) + "/"}
	switch {
	case parents[d.path]:
		return change, false
	case !d.before.isDir() && d.after.isScanned() && len(filesIn(d.path)) == 0:
		change.After = &pluginapi.FileState{Mode: d.after.Perm()}
	case d.before.isScanned() && !d.after.isDir():
		change.Before = &pluginapi.FileState{Mode: d.before.Perm()}
	default:
		return change, false
	}
	return change, true
}

// restoreFolders makes and removes empty folders, once the files are in place. One
// that has been filled since stays, so nothing of the user's is ever at stake.
func (s *Store) restoreFolders(all []*span, backward bool, known folders, result *Restored) {
	for _, sp := range slices.Backward(all) {
		m := move{span: sp, target: sp.last}
		if backward {
			m.target = sp.first
		}
		var err error
		switch m.abs, err = s.absolute(sp.path); {
		case err != nil:
		case m.target != nil:
			known.removed[m.abs] = m.target.Mode
			err = known.remake(m.abs)
		case isFolder(m.abs) && workspace.Remove(m.abs) != nil:
			continue
		default:
			known.prune(m, backward)
		}
		if err != nil {
			result.Skipped = append(result.Skipped, Skipped{sp.path, err.Error()})
		} else {
			result.Paths = append(result.Paths, sp.path)
		}
	}
}
