package policy

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/internal/ignore"
	"github.com/z0g-dev/z0g/internal/place"
)

// LargestRestored is the size of the largest file that undo restores after a command.
const LargestRestored = 32 << 20

// mostLosses bounds the files that one question names.
const mostLosses = 20

// loses asks before a real path is destroyed, if it is or holds a file that nothing
// could bring back. If given, spared tells which files below it stay.
func (s *script) loses(p *part, path string, spared func(string) bool) {
	if s.mode == Plan || s.mode == Unrestricted {
		return
	}
	for _, root := range s.granted {
		if place.Under(path, root) {
			s.losesIn(p, root, path, spared)
		} else if place.Under(root, path) {
			s.losesIn(p, root, root, spared)
		}
	}
}

func (s *script) losesIn(p *part, root, target string, spared func(string) bool) {
	if s.ignores[root] == nil {
		s.ignores[root] = &ignore.Tree{Root: root}
	}
	// unseen is the topmost ignored folder, or .git, above the path in hand. Undo sees nothing in it.
	unseen := ""
	enter := func(path string, isDir bool) {
		if place.Under(path, unseen) {
			return
		}
		if unseen = ""; path != root && (isDir && filepath.Base(path) == ".git" || s.ignores[root].Match(path, isDir)) {
			unseen = path
		}
	}
	// A folder may be kept while all in it is ignored, as with "logs/*".
	rebuilt := func(dir string) bool {
		return dir != root && isRebuiltFolder(dir, unseen != "" || s.ignores[root].Match(dir+"/any", false))
	}
	for dir := place.Branch(target, root); dir != target && dir != ""; dir = place.Branch(target, dir) {
		if enter(dir, true); rebuilt(dir) {
			return
		}
	}
	// What cannot be listed here, the command cannot remove either.
	_ = filepath.WalkDir(target, func(path string, entry fs.DirEntry, _ error) error {
		if entry == nil || len(p.lost) >= mostLosses {
			return fs.SkipAll
		}
		enter(path, entry.IsDir())
		lost := cmp.Or(unseen, path)
		if entry.IsDir() && rebuilt(path) || slices.Contains(p.lost, lost) && path != lost {
			return fs.SkipDir
		}
		info, err := entry.Info()
		if err != nil || !info.Mode().IsRegular() || info.Size() == 0 || slices.Contains(p.lost, lost) {
			return nil //nolint:nilerr
		}
		why := ", an ignored file"
		if unseen == "" || unseen == path && IsSecretName(path) {
			if why = ", a file over 32 MB"; info.Size() <= LargestRestored {
				return nil
			}
		} else if filepath.Base(unseen) == ".git" {
			why = ", part of a repository"
		}
		if isRebuiltFile(path, info.Mode()) || born(path).After(s.started) || spared != nil && spared(path) || s.mayDestroy(path) {
			return nil
		}
		p.lost = append(p.lost, lost)
		grant := "edit:" + escapeGlob(s.show(lost))
		if s.isProtected(path) || s.isSecret(path) {
			// A rule for the path would open more than this.
			grant = "bash:" + escapeCommand(cmp.Or(append(slices.Clone(p.forms), s.source)...))
		}
		p.paths = append(p.paths, Verdict{Decision: Confirm, Reason: "it removes or overwrites " + s.show(path) + why + ", which undo cannot restore", Grants: []string{grant}})
		return nil
	})
}

// mayDestroy reports whether an allow rule names a file, which one such as edit:** does not.
func (j *judge) mayDestroy(path string) bool {
	return slices.ContainsFunc(j.lists[Allow], func(r *rule) bool {
		return r.kind == "edit" && strings.Trim(r.pattern, "*/.") != "" && j.matchesPath(r, Allow, path)
	})
}
