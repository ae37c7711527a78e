package ignore

import (
	"path/filepath"

	"golang.org/x/sys/unix"
)

// Tree answers for single paths as a scan of Root would. It reads each folder's ignore files once.
type Tree struct {
	Root   string
	inside map[string]*Rules
}

// Match reports whether an ignore file names a real path below Root. It does not look at the folders above.
func (t *Tree) Match(path string, isDir bool) bool {
	return t.rulesIn(filepath.Dir(path)).Match(path, isDir)
}

func (t *Tree) rulesIn(dir string) *Rules {
	found, ok := t.inside[dir]
	if ok {
		return found
	}
	if len(dir) > len(t.Root) {
		found = t.rulesIn(filepath.Dir(dir))
	}
	found = found.Extend(dir, Patterns(dir, dir == t.Root, func(name string) bool {
		return unix.Access(filepath.Join(dir, name), unix.F_OK) == nil
	}), nil)
	if t.inside == nil {
		t.inside = map[string]*Rules{}
	}
	t.inside[dir] = found
	return found
}
