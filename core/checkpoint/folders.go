package checkpoint

import (
	"bytes"
	"encoding/json"
	"os"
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
