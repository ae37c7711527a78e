package subagent

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"github.com/z0g-dev/z0g/core/checkpoint"
	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/internal/gitrepo"
	"github.com/z0g-dev/z0g/pluginapi"
)

// yard is the temporary folder that holds one call's copies of the project.
type yard struct {
	dir    string
	source *workspace.Workspace
	// sweeper removes the folder when its input closes, so also after z0g is killed.
	sweeper *exec.Cmd
	alive   io.Closer
	// tree keeps a copy from being made of a half-merged project.
	tree sync.RWMutex
}

func newYard(ctx context.Context, source *workspace.Workspace) (*yard, error) {
	if _, err := git(ctx, source.Project, "rev-parse", "--git-dir"); err != nil {
		return nil, errors.New("subagents that write need a git repository, so make the edits yourself")
	}
	dir, err := os.MkdirTemp("", "z0g-worktrees-")
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	y := &yard{dir: dir, source: source, sweeper: exec.Command("sh", "-c", `read -r _; chmod -R u+w "$0"; rm -rf "$0" || { sleep 2; rm -rf "$0"; }`, dir)}
	y.sweeper.Env, y.sweeper.SysProcAttr = []string{"PATH=" + os.Getenv("PATH")}, &syscall.SysProcAttr{Setsid: true}
	if y.alive, err = y.sweeper.StdinPipe(); err == nil {
		err = y.sweeper.Start()
	}
	if err != nil {
		return nil, errors.Join(err, os.Remove(dir))
	}
	return y, nil
}

func (y *yard) close() {
	y.alive.Close()
	_ = y.sweeper.Wait()
}

// Copy is a subagent's own working tree. It borrows the repository's objects, but
// is not registered there, so it can leave no worktree or branch behind.
type Copy struct {
	*workspace.Workspace
	// Store tracks the subagent's changes, which are then passed to Note.
	Store *checkpoint.Store

	scratch string
	// changes has one entry for each path, from its first state to its last.
	changes []pluginapi.Change
	places  map[string]int
}

// Note takes in one of the subagent's changes. What its builds leave in ignored
// places stays behind, or it would conflict with everybody else's.
func (c *Copy) Note(change pluginapi.Change) {
	if checkpoint.IsIgnored(change) || change.IsFolder() {
		return
	}
	change.Path = checkpoint.OnDisk(change.Path)
	if at, known := c.places[change.Path]; known {
		change.Before = c.changes[at].Before
		c.changes[at] = change
	} else if !filepath.IsAbs(change.Path) {
		c.places[change.Path] = len(c.changes)
		c.changes = append(c.changes, change)
	}
}

func (y *yard) copy(ctx context.Context) (*Copy, error) {
	scratch, err := os.MkdirTemp(y.dir, "")
	if err != nil {
		return nil, err
	}
	project := y.source.Project
	root := filepath.Join(scratch, "tree", filepath.Base(project))
	if _, err := git(ctx, scratch, "-c", "protocol.file.allow=always", "clone", "--quiet", "--shared", "--no-checkout", "--template=", project, root); err != nil {
		return nil, err
	}
	if _, err := git(ctx, root, "remote", "remove", "origin"); err != nil {
		return nil, err
	}
	// A repository with no commit has no tree to read.
	_, _ = git(ctx, root, "read-tree", "HEAD")

	y.tree.RLock()
	defer y.tree.RUnlock()
	listing, err := git(ctx, project, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	for name := range strings.SplitSeq(string(listing), "\x00") {
		if err := errors.Join(ctx.Err(), copyEntry(filepath.Join(project, name), filepath.Join(root, name))); err != nil {
			return nil, fmt.Errorf("copying the project: %w", err)
		}
	}
	workDir := filepath.Join(root, strings.TrimPrefix(y.source.WorkDir, project))
	space := workspace.New(root, workDir, nil)
	return &Copy{Workspace: space, Store: checkpoint.Open(filepath.Join(scratch, "store"), space), scratch: scratch, places: map[string]int{}}, os.MkdirAll(workDir, 0o755)
}

func copyEntry(from, to string) error {
	if info, err := os.Lstat(from); err == nil && info.Mode().IsRegular() {
		return copyFile(from, to, info.Mode().Perm())
	}
	version, err := readVersion(from)
	if version == nil || err != nil {
		return err
	}
	return version.write(to)
}

// copyFile holds none of the file in memory, since a project may have large data in it.
func copyFile(from, to string, mode os.FileMode) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Chmod(mode), target.Close())
}

func git(ctx context.Context, dir string, args ...string) ([]byte, error) {
	cmd := gitrepo.Command(ctx, dir, args...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("git %s: %w: %s", strings.Join(args, " "), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, err
}
