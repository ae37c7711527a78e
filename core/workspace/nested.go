package workspace

import (
	"slices"

	"golang.org/x/sys/unix"
)

// Nested returns the folders below the project that had a .git at their last scan.
// Of an ignored folder it knows only the top.
func (w *Workspace) Nested() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	var roots []string
	for dir, list := range w.listings {
		if list.hasGit && dir != w.Project {
			roots = append(roots, dir)
		}
		for _, name := range list.names {
			if name.ignored && unix.Access(name.path+"/.git", unix.F_OK) == nil {
				roots = append(roots, name.path)
			}
		}
	}
	slices.Sort(roots)
	return roots
}
