package subagent

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/pluginapi"
)

// version is a file's content, or a link's target. nil stands for no file.
type version struct {
	data []byte
	mode fs.FileMode
	link bool
}

func readVersion(path string) (*version, error) {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
		return nil, nil
	case err != nil:
		return nil, err
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := os.Readlink(path)
		return &version{data: []byte(target), link: true}, err
	case !info.Mode().IsRegular():
		return nil, nil
	}
	data, err := os.ReadFile(path)
	return &version{data: data, mode: info.Mode().Perm()}, err
}

func (v *version) write(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if v.link {
		return os.Symlink(string(v.data), path)
	}
	return cmp.Or(os.WriteFile(path, v.data, v.mode), os.Chmod(path, v.mode))
}

func same(a, b *version) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.link == b.link && a.mode == b.mode && bytes.Equal(a.data, b.data)
}

// sides returns a file as the subagent found it, and as it left it.
func (c *Copy) sides(change pluginapi.Change) (base, theirs *version, err error) {
	if before := change.Before; before != nil {
		base = &version{link: before.Link}
		if !base.link {
			base.mode = fs.FileMode(before.Mode).Perm()
		}
		if base.data, err = c.Store.Get(before.SHA256); err != nil {
			return nil, nil, fmt.Errorf("%s was not snapshotted: %w", change.Path, err)
		}
	}
	theirs, err = readVersion(filepath.Join(c.Project, change.Path))
	return base, theirs, err
}

// merge brings a subagent's changes into the project: all of them, or none.
func (c *Crew) merge(ctx context.Context, y *yard, call *tool.Call, from *Copy) error {
	y.tree.Lock()
	defer y.tree.Unlock()
	var actions []pluginapi.Action
	var writes []func() error
	for _, change := range from.changes {
		path := filepath.Join(c.Workspace.Project, change.Path)
		if dir, err := c.Workspace.Resolve(filepath.Dir(path)); err != nil || dir != filepath.Dir(path) {
			return fmt.Errorf("conflict: the folder of %s is now a link or a file", change.Path)
		}
		base, theirs, err := from.sides(change)
		if err != nil {
			return err
		}
		ours, err := readVersion(path)
		if err != nil {
			return err
		}
		merged, err := threeWay(ctx, from.scratch, base, ours, theirs)
		if err != nil {
			return fmt.Errorf("conflict in %s: %w", change.Path, err)
		}
		if same(merged, ours) {
			continue
		}
		actions = append(actions, pluginapi.Action{Effect: pluginapi.Edits, Target: path})
		writes = append(writes, func() error {
			// Each file is credited to the reply that last wrote it.
			return c.Pipeline.Tracked(ctx, c.Pipeline.Begin(call.Call, change.Origin), []string{path}, func() error { return c.put(path, merged) })
		})
	}
	if _, err := call.Do(ctx, tool.Job{Actions: actions}); err != nil {
		return err
	}
	// Half a merge is worse than a late stop.
	ctx = context.WithoutCancel(ctx)
	from.changes, from.places = nil, map[string]int{}
	for _, write := range writes {
		if err := write(); err != nil {
			return fmt.Errorf("the merge stopped half way (z0g undo takes it back): %w", err)
		}
	}
	return nil
}

func (c *Crew) put(path string, v *version) error {
	switch {
	case v == nil:
		return workspace.Remove(path)
	case v.link:
		return c.Workspace.Symlink(string(v.data), path)
	}
	return c.Workspace.Replace(path, v.data, uint32(v.mode))
}

func threeWay(ctx context.Context, scratch string, base, ours, theirs *version) (*version, error) {
	switch {
	case same(base, theirs) || same(ours, theirs):
		return ours, nil
	case same(base, ours):
		return theirs, nil
	case base == nil || ours == nil || theirs == nil || base.link || ours.link || theirs.link:
		return nil, errors.New("it was also created, deleted or replaced meanwhile")
	}
	for name, side := range map[string]*version{"ours": ours, "base": base, "theirs": theirs} {
		if err := os.WriteFile(filepath.Join(scratch, name), side.data, 0o600); err != nil {
			return nil, err
		}
	}
	data, err := git(ctx, scratch, "merge-file", "--stdout", "ours", "base", "theirs")
	if err != nil {
		return nil, errors.New("the same lines were changed meanwhile")
	}
	merged := &version{data: data, mode: ours.mode}
	if theirs.mode != base.mode {
		merged.mode = theirs.mode
	}
	return merged, nil
}

// keepPatch stores the subagent's changes in a form that `git apply` takes.
func (c *Copy) keepPatch(ctx context.Context, dir string) (string, error) {
	err := errors.Join(os.MkdirAll(dir, 0o700), os.Mkdir(filepath.Join(c.scratch, "a"), 0o700), os.Mkdir(filepath.Join(c.scratch, "b"), 0o700))
	for _, change := range c.changes {
		base, theirs, sidesErr := c.sides(change)
		err = errors.Join(err, sidesErr)
		for side, v := range map[string]*version{"a": base, "b": theirs} {
			if v != nil {
				err = errors.Join(err, v.write(filepath.Join(c.scratch, side, change.Path)))
			}
		}
	}
	if err != nil {
		return "", fmt.Errorf("keeping the patch: %w", err)
	}
	// git diff exits 1 when there are differences.
	patch, _ := git(ctx, c.scratch, "diff", "--no-index", "--no-prefix", "--no-ext-diff", "--no-textconv", "--no-color", "--no-renames", "--binary", "a", "b")
	file, err := os.CreateTemp(dir, "subagent-*.patch")
	if err != nil {
		return "", fmt.Errorf("keeping the patch: %w", err)
	}
	_, err = file.Write(patch)
	return file.Name(), errors.Join(err, file.Close())
}
