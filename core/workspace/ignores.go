package workspace

import (
	"path/filepath"

	"golang.org/x/sys/unix"
)

// Ignores answers for single paths as a scan of Root would. It reads each folder's ignore files once.
type Ignores struct {
	Root   string
	inside map[string]*rules
}

// Match reports whether an ignore file names a real path below Root. It does not look at the folders above.
func (i *Ignores) Match(path string, isDir bool) bool {
	return i.rulesIn(filepath.Dir(path)).ignores(path, isDir)
}

func (i *Ignores) rulesIn(dir string) *rules {
	found, ok := i.inside[dir]
	if ok {
		return found
	}
	if len(dir) > len(i.Root) {
		found = i.rulesIn(filepath.Dir(dir))
	}
	found = found.extend(dir, patterns(dir, dir == i.Root, func(name string) bool {
		return unix.Access(filepath.Join(dir, name), unix.F_OK) == nil
	}), nil)
	if i.inside == nil {
		i.inside = map[string]*rules{}
	}
	i.inside[dir] = found
	return found
}
