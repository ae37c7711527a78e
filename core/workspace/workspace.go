// Package workspace reads, writes, walks and searches a project's files. It follows
// no link after a path has been resolved, and keeps every byte that an edit does not name.
package workspace

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/z0g-dev/z0g/internal/place"
)

// Workspace is a project and the folders added to it. It is safe for concurrent use.
type Workspace struct {
	Project string
	WorkDir string
	AddDirs []string
	// BeforeWrite, if set, sees each [Workspace.WriteFile] first and may stop it.
	BeforeWrite func(path string, data []byte) error
	// Staging, if set, is a private folder where a new version of a file waits to
	// be renamed, so that a crash leaves nothing in the tree.
	Staging string

	mu       sync.Mutex
	listings map[string]*listing
	buried   []string
	index    index
}

// New returns the workspace of a project. All paths must be real and absolute.
func New(project, workDir string, addDirs []string) *Workspace {
	return &Workspace{Project: project, WorkDir: workDir, AddDirs: addDirs, listings: map[string]*listing{}}
}

// Resolve returns the real, absolute path that a typed path leads to.
func (w *Workspace) Resolve(path string) (string, error) {
	if strings.ContainsRune(path, 0) {
		return "", errors.New("a path cannot hold a NUL byte")
	}
	home, _ := os.UserHomeDir()
	return place.Real(place.Expand(path, w.WorkDir, home))
}

// Rel returns a path from the project's root, or as it is when it lies elsewhere.
func (w *Workspace) Rel(abs string) string { return from(w.Project, abs) }

// Show returns a path as a tool should print it: one that [Workspace.Resolve] leads back from.
func (w *Workspace) Show(abs string) string { return from(w.WorkDir, abs) }

func from(dir, abs string) string {
	switch {
	case abs == dir:
		return "."
	case place.Under(abs, dir):
		return strings.TrimPrefix(abs[len(dir):], "/")
	}
	return abs
}

// Files lists the files under the working folder that are not ignored, relative to it.
func (w *Workspace) Files(ctx context.Context) ([]string, error) {
	entries, err := w.Scan(ctx, w.WorkDir)
	var files []string
	for _, entry := range entries {
		if !entry.Ignored && !entry.IsDir() {
			files = append(files, w.Show(entry.Path))
		}
	}
	return files, err
}

// Open opens a regular file by its real path. It fails if a link has been put in the way since.
func Open(abs string) (*os.File, Stat, error) {
	// Without O_NONBLOCK, opening a named pipe would wait for ever.
	fd, err := openReal(abs, unix.O_RDONLY|unix.O_NONBLOCK)
	if err != nil {
		return nil, Stat{}, &fs.PathError{Op: "open", Path: abs, Err: err}
	}
	var raw unix.Stat_t
	err = unix.Fstat(fd, &raw)
	stat := statOf(&raw)
	switch {
	case err != nil:
	case stat.IsDir():
		err = unix.EISDIR
	case !stat.IsRegular():
		err = errors.New("not a regular file")
	}
	if err != nil {
		unix.Close(fd)
		return nil, stat, &fs.PathError{Op: "open", Path: abs, Err: err}
	}
	return os.NewFile(uintptr(fd), abs), stat, nil
}

// ErrTooLarge is wrapped by the error for a file that is over a reader's limit.
var ErrTooLarge = errors.New("too large")

// ReadFile returns the bytes of a regular file of at most limit bytes, by its real path.
func ReadFile(abs string, limit int64) ([]byte, error) {
	file, stat, err := Open(abs)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if stat.Size > limit {
		return nil, fmt.Errorf("%s is %w: the limit is %d MB", abs, ErrTooLarge, limit>>20)
	}
	data := make([]byte, stat.Size+1)
	n, err := io.ReadFull(file, data)
	if err == nil {
		// The file has grown, or its size says nothing, as in /proc.
		rest, err := io.ReadAll(io.LimitReader(file, limit))
		return append(data, rest...), err
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil
	}
	return data[:n], err
}
