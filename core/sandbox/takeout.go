package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"

	"github.com/z0g-dev/z0g/internal/gitrepo"
	"github.com/z0g-dev/z0g/internal/place"
)

// blockedSuffix ends the name under which a planted file is kept, out of git's sight.
const blockedSuffix = ".z0g-blocked"

func (g *Guard) takeOut(path string, planted guarded) []string {
	name := path
	if project := g.sandbox.options.Project; place.Under(path, project) {
		name, _ = filepath.Rel(project, path)
	}
	if strings.HasPrefix(filepath.Base(path), "config") && planted.mode.IsRegular() {
		if keys, err := g.unset(path, planted); err == nil && keys == nil {
			return nil
		} else if err == nil {
			return []string{fmt.Sprintf("Took %s out of %s, and kept a copy as %[2]s%s: a sandboxed command may not make git run programs.", strings.Join(keys, ", "), name, blockedSuffix)}
		}
	}
	if err := g.putBack(path); err != nil {
		return []string{fmt.Sprintf("A sandboxed command changed %s, which can make git run programs, and it could not be put back (%v): check it before you use git.", name, err)}
	}
	return []string{fmt.Sprintf("Moved the new %s to %s%s: a sandboxed command may not make git run programs.", name, name, blockedSuffix)}
}

// unset removes the new settings that run programs, and returns their keys.
func (g *Guard) unset(path string, planted guarded) (keys []string, err error) {
	old, _ := gitrepo.Settings([]byte(g.before[path].content))
	dangerous := func(config []byte) ([]gitrepo.Setting, error) {
		settings, err := gitrepo.Settings(config)
		return slices.DeleteFunc(settings, func(s gitrepo.Setting) bool { return !s.Runs() || slices.Contains(old, s) }), err
	}
	added, err := dangerous([]byte(planted.content))
	if err != nil || len(added) == 0 {
		return nil, err
	}
	// Some of them may be the user's own.
	if err := renameio.WriteFile(path+blockedSuffix, []byte(planted.content), 0o600, renameio.WithTempDir(filepath.Dir(path))); err != nil {
		return nil, err
	}
	edit := func(args ...string) {
		// The result is checked as a whole below.
		_ = gitrepo.Command(context.Background(), "/", append([]string{"config", "--file", path}, args...)...).Run()
	}
	for _, setting := range added {
		if slices.Contains(keys, setting.Key) {
			continue
		}
		keys = append(keys, setting.Key)
		edit("--unset-all", "--", setting.Key)
		for _, earlier := range old {
			if earlier.Key == setting.Key {
				edit("--add", "--", earlier.Key, earlier.Value)
			}
		}
	}
	config, err := os.ReadFile(path)
	if left, parseErr := dangerous(config); err != nil || parseErr != nil || len(left) > 0 {
		return nil, errors.New("the settings are still there")
	}
	return keys, nil
}

func (g *Guard) putBack(path string) error {
	dir := filepath.Dir(path)
	if info, err := os.Stat(dir); err == nil && unix.Access(dir, unix.W_OK) != nil {
		_ = os.Chmod(dir, info.Mode()|0o700)
	}
	if err := errors.Join(os.RemoveAll(path+blockedSuffix), os.Rename(path, path+blockedSuffix)); err != nil {
		return err
	}
	switch old, existed := g.before[path]; {
	case existed && old.mode.IsRegular():
		return renameio.WriteFile(path, []byte(old.content), old.mode, renameio.WithTempDir(dir), renameio.IgnoreUmask())
	case existed && old.mode&fs.ModeSymlink != 0:
		return os.Symlink(old.content, path)
	}
	return nil
}
