package sandbox

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/z0g-dev/z0g/internal/gitrepo"
	"github.com/z0g-dev/z0g/internal/place"
)

const (
	maxGuardedFile = 4 << 20
	// clockTick is how far a file's time may lag the clock.
	clockTick = 10 * time.Millisecond
)

// Guard watches the files that make git run programs. A confined command may write
// anywhere in the project, and what it left in them would run later, unconfined.
type Guard struct {
	sandbox *Sandbox
	gitDirs []string
	nested  func() []string
	began   time.Time
	before  map[string]guarded
}

// guarded is a file's mode and its bytes or, for a link, its target.
type guarded struct {
	mode    fs.FileMode
	content string
}

// Guard takes the repository as it is now for good. It returns nil, which guards
// nothing, when the sandbox is not active.
func (s *Sandbox) Guard() *Guard {
	if active, _ := s.Status(); !active {
		return nil
	}
	g := &Guard{sandbox: s, nested: s.options.Nested, began: time.Now()}
	own, common := gitrepo.Dirs(s.options.Project)
	g.gitDirs = slices.Compact(slices.DeleteFunc([]string{filepath.Join(s.options.Project, ".git"), own, common}, func(dir string) bool { return dir == "" }))
	g.adopt()
	g.before = g.look(g.gitDirs)
	return g
}

func (g *Guard) covers(dir string) bool {
	return place.Under(dir, g.sandbox.options.Project) || place.UnderAny(dir, g.sandbox.options.Writable)
}

// adopt adds the nested repositories that have come to light, and returns their git folders.
func (g *Guard) adopt() (added []string) {
	if g.nested == nil {
		return nil
	}
	for _, root := range g.nested() {
		own, common := gitrepo.Dirs(root)
		for _, dir := range []string{filepath.Join(root, ".git"), own, common} {
			if g.covers(dir) && !slices.Contains(g.gitDirs, dir) {
				g.gitDirs, added = append(g.gitDirs, dir), append(added, dir)
			}
		}
	}
	return added
}

// SweepNew is Sweep, if a repository has come to light since the last.
func (g *Guard) SweepNew() []string {
	if g == nil || !g.learn() {
		return nil
	}
	return g.Sweep()
}

// SweepBuried is Sweep for the repositories that only a slow search finds. It leaves
// the others as they are now, however long ago the guard began.
func (g *Guard) SweepBuried() []string {
	if g == nil || g.sandbox.options.Buried == nil {
		return nil
	}
	fresh := g.sandbox.Guard()
	fresh.began, fresh.nested = g.began, sync.OnceValue(g.sandbox.options.Buried)
	return fresh.SweepNew()
}

// learn takes for good what newly found repositories held before the guard began.
func (g *Guard) learn() (found bool) {
	added := g.adopt()
	for path, file := range g.look(added) {
		var stat unix.Stat_t
		old := unix.Lstat(path, &stat) == nil && time.Unix(stat.Ctim.Unix()).Before(g.began.Add(-clockTick))
		if _, known := g.before[path]; !known && (old || g.leadsToGuarded(path, file)) {
			g.before[path] = file
		}
	}
	return len(added) > 0
}

// leadsToGuarded reports whether a file only points a new worktree or submodule at a git folder in the project.
func (g *Guard) leadsToGuarded(path string, file guarded) bool {
	switch filepath.Base(path) {
	case ".git":
		own, common := gitrepo.Dirs(filepath.Dir(path))
		return g.covers(own) && g.covers(common)
	case "commondir":
		return file.mode.IsRegular() && file.content == "../..\n" && slices.Contains(g.gitDirs, filepath.Join(path, "../../.."))
	}
	return false
}

func (g *Guard) look(gitDirs []string) map[string]guarded {
	files := map[string]guarded{}
	note := func(path string) (isDir bool) {
		info, err := os.Lstat(path)
		if err != nil || info.IsDir() {
			if err == nil && info.Mode()&0o500 != 0o500 {
				// Git can run a hook in a folder that cannot be listed.
				_ = os.Chmod(path, info.Mode()|0o500)
			}
			return err == nil
		}
		file := guarded{mode: info.Mode()}
		if info.Mode().IsRegular() && info.Size() <= maxGuardedFile {
			data, _ := os.ReadFile(path)
			file.content = string(data)
		} else if file.content, err = os.Readlink(path); err != nil {
			file = guarded{mode: fs.ModeIrregular, content: fmt.Sprint(info.Size(), info.ModTime())}
		}
		files[path] = file
		return false
	}
	for _, top := range gitDirs {
		if !note(top) {
			continue
		}
		for _, dir := range append([]string{top}, gitrepo.Modules(top)...) {
			for _, name := range []string{"config", "config.worktree", "commondir"} {
				note(filepath.Join(dir, name))
			}
			hooks := filepath.Join(dir, "hooks")
			if _, wasLink := g.before[hooks]; !note(hooks) && g.before != nil && !wasLink {
				continue
			}
			entries, _ := os.ReadDir(hooks)
			for _, entry := range entries {
				// No hook has a dot in its name, and the samples do.
				if !strings.Contains(entry.Name(), ".") {
					note(filepath.Join(hooks, entry.Name()))
				}
			}
		}
	}
	return files
}

// Sweep takes out what has been planted since, and says what it did, a sentence each.
// Harmless settings stay.
func (g *Guard) Sweep() (reports []string) {
	if g == nil {
		return nil
	}
	g.learn()
	// Putting back a link or folder may bring other planted files to light.
	for range 3 {
		now, count := g.look(g.gitDirs), len(reports)
		for _, path := range slices.Sorted(maps.Keys(now)) {
			if old, existed := g.before[path]; !existed || old != now[path] {
				reports = append(reports, g.takeOut(path, now[path])...)
			}
		}
		if len(reports) == count {
			g.before = now
			break
		}
	}
	return slices.Compact(reports)
}
