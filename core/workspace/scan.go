package workspace

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/z0g-dev/z0g/internal/ignore"
	"github.com/z0g-dev/z0g/internal/place"
)

// MaxEntries is the most files and folders that one scan takes in.
const MaxEntries = 2_000_000

// Entry is a file, link or folder that a scan found.
type Entry struct {
	// Path is real and absolute.
	Path string
	Stat
	// Ignored is true when an ignore file names the entry or, for a folder, when it
	// cannot be read. Nothing inside such a folder is listed.
	Ignored bool
}

// listing is what a folder held when it was last read. While its Stat stays the
// same so do its names, and a scan need only stat them.
type listing struct {
	stat    Stat
	settled bool
	hasGit  bool
	names   []named
	rules   *ignore.Rules
}

type named struct {
	path    string
	ignored bool
	// regular is true if the folder itself says that this is an ordinary file.
	regular bool
}

// folder is one folder's part of a scan. below is parallel to the folders in entries.
type folder struct {
	entries    []Entry
	below      []*folder
	unreadable bool
}

type scan struct {
	*Workspace
	ctx     context.Context
	top     string
	started time.Time
	// brief gives an ordinary file only its type, which saves a stat of each.
	brief   bool
	count   atomic.Int64
	spare   chan struct{}
	running sync.WaitGroup
}

// Scan lists everything under a real folder as it is now, in order of name, each
// folder before its content. It skips .git and follows no link. The ignore files
// from the project's root down apply, unless they ignore root itself.
func (w *Workspace) Scan(ctx context.Context, root string) ([]Entry, error) {
	return w.walk(ctx, root, false)
}

func (w *Workspace) walk(ctx context.Context, root string, brief bool) ([]Entry, error) {
	s := &scan{Workspace: w, brief: brief, ctx: ctx, top: root, started: time.Now(), spare: make(chan struct{}, runtime.GOMAXPROCS(0))}
	var tree folder
	s.visit(root, s.rulesAbove(root), &tree)
	s.running.Wait()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case tree.unreadable:
		_, err := os.ReadDir(root)
		if err == nil {
			err = &fs.PathError{Op: "open", Path: root, Err: unix.ELOOP}
		}
		return nil, err
	case s.count.Load() > MaxEntries:
		return nil, fmt.Errorf("%s is %w, with over %d files: name a folder in it", root, ErrTooLarge, MaxEntries)
	}
	return tree.flatten(make([]Entry, 0, s.count.Load())), nil
}

func (s *scan) rulesAbove(root string) *ignore.Rules {
	if !place.Under(root, s.Project) {
		return nil
	}
	var above *ignore.Rules
	for dir := s.Project; dir != root; {
		above = above.Extend(dir, ignore.Patterns(dir, dir == s.Project, func(name string) bool {
			return unix.Access(filepath.Join(dir, name), unix.F_OK) == nil
		}), s.listed(dir).rules)
		if dir = place.Branch(root, dir); above.Match(dir, true) {
			s.top = ""
			return nil
		}
	}
	s.top = s.Project
	return above
}

func (s *scan) listed(dir string) listing {
	s.mu.Lock()
	defer s.mu.Unlock()
	if known := s.listings[dir]; known != nil {
		return *known
	}
	return listing{}
}

func (s *scan) visit(dir string, above *ignore.Rules, into *folder) {
	if s.ctx.Err() != nil || s.count.Load() > MaxEntries {
		return
	}
	inside, err := s.read(dir, above, into)
	into.unreadable = err != nil
	for _, entry := range into.entries {
		if !entry.IsDir() || entry.Ignored {
			continue
		}
		below := &folder{}
		into.below = append(into.below, below)
		select {
		case s.spare <- struct{}{}:
			s.running.Go(func() {
				s.visit(entry.Path, inside, below)
				<-s.spare
			})
		default:
			s.visit(entry.Path, inside, below)
		}
	}
}

// read stats one folder's entries, and returns the rules that hold inside it.
func (s *scan) read(dir string, above *ignore.Rules, into *folder) (*ignore.Rules, error) {
	fd, err := openReal(dir, unix.O_RDONLY|unix.O_DIRECTORY)
	if err != nil {
		return nil, err
	}
	defer unix.Close(fd)
	var raw unix.Stat_t
	if err := unix.Fstat(fd, &raw); err != nil {
		return nil, err
	}
	prefix := strings.TrimSuffix(dir, "/") + "/"
	list := s.listed(dir)
	stale := !list.settled || list.stat != statOf(&raw)
	if stale {
		list.stat = statOf(&raw)
		list.settled = list.stat.Settled(s.started)
		if err := list.readNames(fd, prefix, true); err != nil {
			return nil, err
		}
	}
	inside := above.Extend(dir, ignore.Patterns(dir, dir == s.top, func(name string) bool {
		_, found := slices.BinarySearchFunc(list.names, name, func(n named, name string) int {
			return strings.Compare(n.path[len(prefix):], name)
		})
		return found || name == ".git" && list.hasGit
	}), list.rules)
	if !stale && inside != list.rules {
		list.names, stale = slices.Clone(list.names), true
	}
	into.entries = make([]Entry, 0, len(list.names))
	for i := range list.names {
		name := &list.names[i]
		stat := Stat{Mode: unix.S_IFREG}
		if !s.brief || !name.regular {
			if unix.Fstatat(fd, name.path[len(prefix):], &raw, unix.AT_SYMLINK_NOFOLLOW) != nil {
				continue
			}
			stat = statOf(&raw)
		}
		if stale {
			name.ignored = inside.Match(name.path, stat.IsDir())
		}
		if stat.IsRegular() || stat.IsDir() || stat.IsLink() {
			into.entries = append(into.entries, Entry{Path: name.path, Stat: stat, Ignored: name.ignored})
		}
	}
	s.count.Add(int64(len(into.entries)))
	if stale {
		kept := list
		kept.rules = inside
		s.mu.Lock()
		s.listings[dir] = &kept
		s.mu.Unlock()
	}
	return inside, nil
}

// readNames reads the system's own records, which also give each name's type.
func (l *listing) readNames(fd int, prefix string, withFiles bool) error {
	var record unix.Dirent
	const lengthAt, typeAt, nameAt = unsafe.Offsetof(record.Reclen), unsafe.Offsetof(record.Type), unsafe.Offsetof(record.Name)
	l.names, l.hasGit = nil, false
	var buffer [8 << 10]byte
	for {
		n, err := unix.ReadDirent(fd, buffer[:])
		if err != nil || n == 0 {
			slices.SortFunc(l.names, func(a, b named) int { return strings.Compare(a.path[len(prefix):], b.path[len(prefix):]) })
			return err
		}
		for rest := buffer[:n]; len(rest) > 0; rest = rest[binary.NativeEndian.Uint16(rest[lengthAt:]):] {
			switch name, _, _ := bytes.Cut(rest[nameAt:], []byte{0}); string(name) {
			case ".", "..":
			case ".git":
				l.hasGit = true
			default:
				if regular := rest[typeAt] == unix.DT_REG; withFiles || !regular {
					l.names = append(l.names, named{path: prefix + string(name), regular: regular})
				}
			}
		}
	}
}

func (f *folder) flatten(all []Entry) []Entry {
	below := f.below
	for _, entry := range f.entries {
		if !entry.IsDir() || entry.Ignored {
			all = append(all, entry)
			continue
		}
		entry.Ignored = below[0].unreadable
		all = below[0].flatten(append(all, entry))
		below = below[1:]
	}
	return all
}
