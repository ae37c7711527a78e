package checkpoint

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Restored is the outcome of a restore. Paths are spelt as in the changes.
type Restored struct {
	// Paths are the files that are now in their target state.
	Paths   []string
	Skipped []Skipped
	// Copies are where the replaced versions that may be the user's were kept.
	Copies []string
}

// Skipped is a file that could not be restored.
type Skipped struct {
	Path string `json:"path"`
	Why  string `json:"why"`
}

// Conflict is the error of a restore that would overwrite somebody else's work.
type Conflict struct{ Paths []string }

func (c *Conflict) Error() string {
	return "nothing was restored, because these files have changed since: " + strings.Join(c.Paths, ", ") + "; --force restores them anyway and keeps copies"
}

// move takes one file from the state that it is in to its target.
type move struct {
	*span
	abs         string
	now, target *pluginapi.FileState
	// contested is true when the file is surely somebody else's work, and doubtful when it may be.
	contested, doubtful bool
	// whyNot says why it cannot be made, and kept where a copy of what it replaces is.
	whyNot, kept string
	done         bool
}

// Restore undoes changes, given in the order that they were made, or with backward
// false redoes them. It does all that can be done or nothing. A file that somebody
// else has changed is a [*Conflict] unless force is set; one already in its target state is not.
func (s *Store) Restore(changes []pluginapi.Change, backward, force bool) (Restored, error) {
	if err := s.ready(); err != nil {
		return Restored{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	var result Restored
	moves, all := s.plan(changes, backward, &result)
	var contested []string
	for _, m := range moves {
		if m.contested {
			contested = append(contested, m.path)
		}
	}
	if contested != nil && !force {
		return Restored{}, &Conflict{contested}
	}
	// Whatever is replaced is stored first, so that a failure can be rolled back.
	keptIn := s.path("kept", time.Now().UTC().Format("2006-01-02T15-04-05.000"))
	if err := inParallel(moves, runtime.GOMAXPROCS(0), func(m *move) error { return s.keep(m, keptIn) }); err != nil {
		return Restored{}, fmt.Errorf("nothing was restored: %w", err)
	}
	for _, m := range moves {
		if m.kept != "" {
			result.Copies = append(result.Copies, m.kept)
		}
	}
	known := s.readRemoved()
	s.setFolderModes(changes, backward, 0o700)
	if err := s.apply(moves, known); err != nil {
		return Restored{}, err
	}
	for _, m := range all {
		result.Paths = append(result.Paths, m.path)
	}
	s.restoreFolders(changes, backward, known, &result)
	return result, nil
}

// apply makes all the moves, or none.
func (s *Store) apply(moves []move, known folderPerms) error {
	// Replacing a file mostly waits for the disk.
	const writers = 16
	var err error
	// Removals go first, since a file may have to give way to a folder.
	for _, removals := range []bool{true, false} {
		if err == nil {
			err = inParallel(moves, writers, func(m *move) (err error) {
				if (m.target == nil) == removals {
					err = s.put(m.abs, m.target, known)
					m.done = err == nil
				}
				return err
			})
		}
	}
	if err == nil {
		return nil
	}
	for _, removals := range []bool{true, false} {
		for _, m := range moves {
			if !m.done || (m.now == nil) != removals {
				continue
			}
			if undoErr := s.put(m.abs, m.now, known); undoErr != nil {
				return fmt.Errorf("restoring stopped part of the way: %w; mend that and run it again", errors.Join(err, undoErr))
			}
		}
	}
	return fmt.Errorf("nothing was restored: %w", err)
}

// plan returns the moves that are needed, and those with the ones that are done already.
func (s *Store) plan(changes []pluginapi.Change, backward bool, result *Restored) (needed, all []move) {
	var planned []move
	for _, sp := range spans(changes, false) {
		planned = append(planned, move{span: sp})
	}
	_ = inParallel(planned, runtime.GOMAXPROCS(0), func(m *move) error {
		m.whyNot = s.planMove(m, backward)
		return nil
	})
	removed := map[string]bool{}
	for _, m := range planned {
		removed[m.abs] = m.target == nil && m.whyNot == ""
	}
	for _, m := range planned {
		if m.whyNot != "" {
			result.Skipped = append(result.Skipped, Skipped{m.path, m.whyNot})
			continue
		}
		if !sameState(m.now, m.target) {
			if obstacle := inTheWay(m, removed); obstacle != "" {
				result.Skipped = append(result.Skipped, Skipped{m.path, s.ws.Rel(obstacle) + " is in its way"})
				continue
			}
			needed = append(needed, m)
		}
		all = append(all, m)
	}
	return needed, all
}

func (s *Store) planMove(m *move, backward bool) (whyNot string) {
	target, expected := m.ends(backward)
	m.target = target
	var err error
	if m.abs, err = s.absolute(m.path); err != nil {
		return err.Error()
	}
	if m.lost != "" {
		return m.lost
	}
	if m.target != nil {
		// Only an imported chat lacks modes, and a clone can bring one along.
		if m.target.Mode == 0 && !m.target.Link && slices.ContainsFunc(strings.Split(strings.ToLower(m.path), "/"), func(name string) bool { return name == ".git" || name == ".z0g" }) {
			return "an imported chat may not write there"
		}
		if _, err := s.Get(m.target.SHA256); errors.Is(err, fs.ErrNotExist) {
			return "there is no snapshot of it"
		} else if err != nil {
			return err.Error()
		}
	}
	if m.now, err = s.Current(m.path); err != nil {
		return err.Error()
	}
	m.contested = m.broken || !sameState(m.now, expected)
	m.doubtful = backward && slices.ContainsFunc(m.steps, MayBeUsers)
	return ""
}

// inTheWay names what would have to go, and is not going, for a file to be written.
func inTheWay(m move, removed map[string]bool) (obstacle string) {
	if m.target == nil {
		return ""
	}
	if top := topmostMissing(m.abs, isFolder); top != "" {
		if _, err := workspace.Lstat(top); err == nil && !removed[top] {
			return top
		}
	}
	if isFolder(m.abs) {
		_ = filepath.WalkDir(m.abs, func(path string, entry fs.DirEntry, _ error) error {
			if !entry.IsDir() && !removed[path] {
				obstacle = path
				return fs.SkipAll
			}
			return nil
		})
	}
	return obstacle
}

// keep stores what a move replaces and, if that may be somebody else's, makes a copy in dir.
func (s *Store) keep(m *move, dir string) error {
	if m.now == nil {
		return nil
	}
	stat, err := workspace.Lstat(m.abs)
	if err != nil || !m.contested && !m.doubtful && s.has(m.now.SHA256, stat.Size) {
		return err
	}
	data, err := content(m.abs, stat, stat.Size)
	if err == nil {
		m.now.SHA256, err = s.Put(data)
	}
	if err != nil || !m.contested && !m.doubtful {
		return err
	}
	m.kept = filepath.Join(dir, m.path)
	if err := os.MkdirAll(filepath.Dir(m.kept), 0o700); err != nil {
		return s.unwritable(err)
	}
	return s.unwritable(os.WriteFile(m.kept, data, 0o600))
}

func (s *Store) put(abs string, state *pluginapi.FileState, known folderPerms) error {
	if state == nil {
		return workspace.Remove(abs)
	}
	data, err := s.Get(state.SHA256)
	if err == nil && isFolder(abs) {
		err = removeEmpty(abs)
	}
	if err == nil {
		err = known.remake(filepath.Dir(abs))
	}
	switch {
	case err != nil:
		return err
	case state.Link:
		return s.ws.Symlink(string(data), abs)
	}
	return s.ws.Replace(abs, data, state.Mode)
}

// Current returns the state of the file at a change's path, or nil if none is there.
func (s *Store) Current(path string) (*pluginapi.FileState, error) {
	abs, err := s.absolute(path)
	if err != nil {
		return nil, err
	}
	stat, err := workspace.Lstat(abs)
	if isAbsent(err) || stat.IsDir() {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if stat.IsLink() {
		target, err := content(abs, stat, 0)
		return stateOf(&entry{Stat: stat, ID: hash(target)}), err
	}
	sha, err := hashFile(abs, io.Discard)
	return stateOf(&entry{Stat: stat, ID: sha}), err
}
