package workspace

import (
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/unix"

	"github.com/z0g-dev/z0g/internal/place"
)

// Nested returns the folders other than the project that had a .git at their last scan.
// Of an ignored folder it knows the top, and what [Workspace.Buried] last found.
func (w *Workspace) Nested() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	roots := slices.Clone(w.buried)
	for dir, list := range w.listings {
		if list.hasGit && dir != w.Project {
			roots = append(roots, dir)
		}
	}
	for _, path := range w.ignored() {
		if unix.Access(path+"/.git", unix.F_OK) == nil {
			roots = append(roots, path)
		}
	}
	slices.Sort(roots)
	return slices.Compact(roots)
}

// ignored returns all but the ordinary files that scans have left out. The caller holds mu.
func (w *Workspace) ignored() (paths []string) {
	for dir, list := range w.listings {
		for _, name := range list.names {
			if name.ignored && !name.regular && (place.Under(dir, w.Project) || place.UnderAny(dir, w.AddDirs)) {
				paths = append(paths, name.path)
			}
		}
	}
	return paths
}

// Buried returns the folders with a .git that lie in ignored ones. It reads all of those, so it is slow.
func (w *Workspace) Buried() []string {
	var found sync.Map
	var walkers errgroup.Group
	walkers.SetLimit(runtime.GOMAXPROCS(0))
	var visit func(dir string) error
	visit = func(dir string) error {
		fd, err := openReal(dir, unix.O_RDONLY|unix.O_DIRECTORY)
		if err != nil {
			return nil //nolint:nilerr // It is no folder, or a link.
		}
		var list listing
		_ = list.readNames(fd, dir+"/", false)
		if unix.Close(fd); list.hasGit {
			found.Store(dir, nil)
		}
		for _, name := range list.names {
			if !walkers.TryGo(func() error { return visit(name.path) }) {
				_ = visit(name.path)
			}
		}
		return nil
	}
	w.mu.Lock()
	tops := w.ignored()
	w.mu.Unlock()
	for _, top := range tops {
		_ = visit(top)
	}
	_ = walkers.Wait()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.buried = nil
	for dir := range found.Range {
		w.buried = append(w.buried, dir.(string))
	}
	return slices.Clone(w.buried)
}
