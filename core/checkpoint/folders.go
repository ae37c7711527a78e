package checkpoint

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/pluginapi"
)

// removedFolder is a line of the store's list of folders that changes removed.
type removedFolder struct {
	Path string `json:"removed"`
	Perm uint32 `json:"perm"`
}

// noteRemoved keeps the permissions of removed folders, so that they come back as private as they were.
func (s *Store) noteRemoved(found []difference) error {
	var lines []byte
	for _, d := range found {
		if d.before.isScanned() && d.after == nil {
			line, _ := json.Marshal(removedFolder{d.path, d.before.Perm()})
			lines = append(append(lines, line...), '\n')
		}
	}
	if lines == nil {
		return nil
	}
	return s.unwritable(appendLine(s.path("folders"), lines))
}

// folderPerms is that list, read back.
type folderPerms map[string]uint32

func (s *Store) readRemoved() folderPerms {
	perms := folderPerms{}
	data, _ := os.ReadFile(s.path("folders"))
	for line := range bytes.Lines(data) {
		var folder removedFolder
		if json.Unmarshal(line, &folder) == nil {
			perms[folder.Path] = folder.Perm
		}
	}
	return perms
}

// remake makes a missing folder, and those above it.
func (f folderPerms) remake(dir string) error {
	if isFolder(dir) || dir == "/" {
		return nil
	}
	if err := f.remake(filepath.Dir(dir)); err != nil {
		return err
	}
	// Another file's move may have made it meanwhile.
	if err := workspace.Mkdir(dir, cmp.Or(f[dir], 0o777)|0o700); err != nil && !isFolder(dir) {
		return err
	}
	return nil
}

// folderChange returns the change of a folder's mode, or of one that came or went with no file to speak for it.
func (s *Store) folderChange(d difference, parents map[string]bool) (pluginapi.Change, bool) {
	change := pluginapi.Change{Path: s.spell(d.path) + "/"}
	switch {
	case d.before.isDir() && d.after.isDir() && d.before.Perm() != d.after.Perm():
		change.Before, change.After = &pluginapi.FileState{Mode: d.before.Perm()}, &pluginapi.FileState{Mode: d.after.Perm()}
	case parents[d.path]:
		return change, false
	case !d.before.isDir() && d.after.isScanned() && len(filesIn(d.path)) == 0:
		change.After = &pluginapi.FileState{Mode: d.after.Perm()}
	case d.before.isScanned() && !d.after.isDir():
		change.Before = &pluginapi.FileState{Mode: d.before.Perm()}
	default:
		return change, false
	}
	change.Folders = d.folders()
	return change, true
}

// folders counts the folders above a path that came or went with it.
func (d difference) folders() int {
	top := d.newFolder
	if d.after == nil {
		top = topmostMissing(d.path, isFolder)
	} else if d.before != nil {
		return 0
	}
	if top == "" {
		return 0
	}
	return strings.Count(d.path[len(top):], "/")
}

// folderSpan is whether a folder was there before a run of changes, and after.
type folderSpan struct{ first, last bool }

// folderSpans works out what changes did to folders: each vouches for all that are above it.
func (s *Store) folderSpans(changes []pluginapi.Change) map[string]*folderSpan {
	all := map[string]*folderSpan{}
	for _, change := range changes {
		abs, err := s.absolute(change.Path)
		if err != nil {
			continue
		}
		dir, moved := filepath.Dir(abs), change.Folders
		if change.IsFolder() {
			dir, moved = abs, moved+1
		}
		for ; dir != s.ws.Project && dir != "/"; dir, moved = filepath.Dir(dir), moved-1 {
			if all[dir] == nil {
				all[dir] = &folderSpan{first: moved <= 0 || change.Before != nil}
			}
			all[dir].last = moved <= 0 || change.After != nil
		}
	}
	return all
}

// restoreFolders makes and removes folders, once the files are in place. One that has
// been filled since stays, so nothing of the user's is ever at stake.
func (s *Store) restoreFolders(changes []pluginapi.Change, backward bool, perms folderPerms, result *Restored) {
	all := s.folderSpans(changes)
	for _, dir := range slices.Backward(slices.Sorted(maps.Keys(all))) {
		switch sp := all[dir]; {
		case sp.first == sp.last:
		case sp.first == backward:
			if err := perms.remake(dir); err != nil {
				result.Skipped = append(result.Skipped, Skipped{s.spell(dir) + "/", err.Error()})
			}
		case isFolder(dir):
			_ = workspace.Remove(dir)
		}
	}
	result.Paths = append(result.Paths, s.setFolderModes(changes, backward, 0)...)
}

// setFolderModes gives the folders that changes name their modes, with some bits added. It returns those that are now right.
func (s *Store) setFolderModes(changes []pluginapi.Change, backward bool, added uint32) (right []string) {
	for _, sp := range spans(changes, true) {
		target, _ := sp.ends(backward)
		abs, err := s.absolute(sp.path)
		// Only an imported chat lacks modes.
		if err == nil && isFolder(abs) == (target != nil) && (target == nil || target.Mode == 0 || unix.Chmod(abs, target.Mode|added) == nil) {
			right = append(right, sp.path)
		}
	}
	return right
}

// removeEmpty removes a folder that holds nothing but folders.
func removeEmpty(dir string) error {
	for _, path := range filesIn(dir) {
		if isFolder(path) {
			if err := removeEmpty(path); err != nil {
				return err
			}
		}
	}
	return workspace.Remove(dir)
}

func topmostMissing(path string, exists func(dir string) bool) (top string) {
	for dir := filepath.Dir(path); dir != "/" && !exists(dir); dir = filepath.Dir(dir) {
		top = dir
	}
	return top
}

func isFolder(path string) bool {
	stat, err := workspace.Lstat(path)
	return err == nil && stat.IsDir()
}
