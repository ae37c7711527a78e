package proof

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strings"
)

// Tree is a project's files at some moment.
type Tree interface {
	// Read returns a file's bytes or a link's target, or fails with [fs.ErrNotExist].
	Read(path string) (content []byte, link bool, err error)
	String() string
	Close() error
}

type workingTree struct{ *os.Root }

// WorkingTree returns the files in a folder. No path leads out of it.
func WorkingTree(folder string) (Tree, error) {
	root, err := os.OpenRoot(folder)
	return workingTree{root}, err
}

func (workingTree) String() string { return "the working tree" }

func (t workingTree) Read(path string) ([]byte, bool, error) {
	info, err := t.Lstat(path)
	switch {
	case err != nil:
		return nil, false, err
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := t.Readlink(path)
		return []byte(target), true, err
	case !info.Mode().IsRegular():
		return nil, false, errors.New("it is not a regular file")
	}
	content, err := t.ReadFile(path)
	return content, false, err
}

type commit struct {
	name    string
	entries map[string]gitEntry
	git     *exec.Cmd
	ask     io.WriteCloser
	answer  *bufio.Reader
}

type gitEntry struct{ mode, object string }

// Commit returns the files of a git revision, as they are stored.
func Commit(ctx context.Context, folder, revision string) (Tree, error) {
	git := func(args ...string) *exec.Cmd {
		return exec.CommandContext(ctx, "git", append([]string{"-C", folder, "-c", "core.fsmonitor=false", "--no-replace-objects"}, args...)...)
	}
	listing, err := git("ls-tree", "-r", "-z", "--end-of-options", revision).Output()
	if err != nil {
		return nil, fmt.Errorf("git knows no commit %q in %s", revision, folder)
	}
	c := &commit{name: "commit " + revision, entries: map[string]gitEntry{}, git: git("cat-file", "--batch")}
	for line := range strings.SplitSeq(string(listing), "\x00") {
		head, path, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(head); len(fields) == 3 && fields[1] == "blob" {
			c.entries[path] = gitEntry{fields[0], fields[2]}
		}
	}
	if c.ask, err = c.git.StdinPipe(); err != nil {
		return nil, err
	}
	answer, err := c.git.StdoutPipe()
	if err != nil {
		return nil, err
	}
	c.answer = bufio.NewReader(answer)
	return c, c.git.Start()
}

func (c *commit) String() string { return c.name }

func (c *commit) Close() error { return errors.Join(c.ask.Close(), c.git.Wait()) }

func (c *commit) Read(path string) ([]byte, bool, error) {
	entry, found := c.entries[path]
	if !found {
		return nil, false, fs.ErrNotExist
	}
	if _, err := fmt.Fprintln(c.ask, entry.object); err != nil {
		return nil, false, err
	}
	var size int
	if _, err := fmt.Fscanf(c.answer, entry.object+" blob %d\n", &size); err != nil {
		return nil, false, fmt.Errorf("git lacks its content: %w", err)
	}
	content := make([]byte, size+1)
	_, err := io.ReadFull(c.answer, content)
	return content[:size], entry.mode == "120000", err
}
