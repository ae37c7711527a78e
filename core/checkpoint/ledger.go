package checkpoint

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/z0g-dev/z0g/core/workspace"
)

// ledger is the log of what one process has learned of the tree. A line is a quoted
// path and then, unless the file is gone, its entry. The last line for a path holds.
type ledger struct {
	file    *os.File
	lock    *flock.Flock
	size    int64
	pending []byte
}

// openLedger starts a ledger as a copy of the newest, and removes those that no
// process or crashed job needs.
func openLedger(dir, staging string, journals func() map[string]job) (*ledger, map[string]*entry, error) {
	needed := map[string]bool{}
	for _, j := range journals() {
		needed[j.Ledger] = true
	}
	tree := map[string]*entry{}
	for _, name := range slices.Backward(filesIn(dir)) {
		if len(tree) == 0 {
			tree = readLedger(name, math.MaxInt64)
		}
		lock := flock.New(name)
		if free, _ := lock.TryLock(); free && !needed[filepath.Base(name)] {
			defer os.Remove(name)
		}
		defer lock.Close()
	}
	// It joins the others only once it is locked, or another process could remove it as unused.
	name := fmt.Sprintf("%019d-%s", time.Now().UnixNano(), rand.Text()[:8])
	l := &ledger{lock: flock.New(filepath.Join(staging, name))}
	err := l.lock.Lock()
	if err == nil {
		err = os.Rename(l.lock.Path(), filepath.Join(dir, name))
	}
	if err == nil {
		l.file, err = os.OpenFile(filepath.Join(dir, name), os.O_WRONLY, 0)
	}
	if err != nil {
		_ = l.lock.Close()
		return nil, nil, err
	}
	for path, e := range tree {
		l.add(path, e)
	}
	return l, tree, nil
}

// filesIn returns the paths in a folder, in order.
func filesIn(dir string) []string {
	entries, _ := os.ReadDir(dir)
	paths := make([]string, len(entries))
	for i, entry := range entries {
		paths[i] = filepath.Join(dir, entry.Name())
	}
	return paths
}

func (l *ledger) add(path string, e *entry) {
	l.pending = strconv.AppendQuote(l.pending, path)
	if e != nil {
		flags := int64(0)
		if e.Ignored {
			flags |= 1
		}
		if e.Racy {
			flags |= 2
		}
		for _, number := range []int64{e.Size, e.Mtime, e.Ctime, int64(e.Inode), int64(e.Mode), flags} {
			l.pending = strconv.AppendInt(append(l.pending, ' '), number, 16)
		}
		l.pending = append(append(l.pending, ' '), e.ID...)
	}
	if l.pending = append(l.pending, '\n'); len(l.pending) > 64<<10 {
		// What cannot be written stays pending, and the last flush reports it.
		_ = l.flush()
	}
}

func (l *ledger) flush() error {
	if len(l.pending) == 0 {
		return nil
	}
	n, err := l.file.WriteAt(l.pending, l.size)
	if err == nil {
		l.size, l.pending = l.size+int64(n), l.pending[:0]
	}
	return err
}

func (l *ledger) close() { _ = errors.Join(l.file.Close(), l.lock.Close()) }

// readLedger returns the tree as the first size bytes of a ledger have it.
func readLedger(path string, size int64) map[string]*entry {
	data, _ := os.ReadFile(path)
	data = data[:min(int64(len(data)), size)]
	tree := make(map[string]*entry, bytes.Count(data, []byte{'\n'}))
	for raw := range bytes.Lines(data) {
		line, whole := strings.CutSuffix(string(raw), "\n")
		quoted := line[:strings.LastIndexByte(line, '"')+1]
		path, err := strconv.Unquote(quoted)
		if err != nil || !whole {
			continue
		}
		var numbers [6]int64
		rest := strings.TrimPrefix(line[len(quoted):], " ")
		for i := 0; i < len(numbers) && err == nil; i++ {
			var field string
			field, rest, _ = strings.Cut(rest, " ")
			numbers[i], err = strconv.ParseInt(field, 16, 64)
		}
		if err != nil {
			delete(tree, path)
			continue
		}
		stat := workspace.Stat{Size: numbers[0], Mtime: numbers[1], Ctime: numbers[2], Inode: uint64(numbers[3]), Mode: uint32(numbers[4])}
		tree[path] = &entry{Stat: stat, ID: rest, Ignored: numbers[5]&1 != 0, Racy: numbers[5]&2 != 0}
	}
	return tree
}
