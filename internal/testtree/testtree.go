// Package testtree builds and reads back trees of files for tests.
package testtree

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// New returns the real path of a new folder that holds the files.
func New(t testing.TB, files map[string]string) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	Check(t, err)
	Write(t, dir, files)
	return dir
}

// Write makes files by relative path. A path that ends in "/" is a folder, and
// content that starts with "-> " a link.
func Write(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := dir + "/" + name
		Check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			Check(t, os.Symlink(target, path))
		} else if !strings.HasSuffix(name, "/") {
			Check(t, os.WriteFile(path, []byte(content), 0o644))
		}
	}
}

// Read returns a file's content.
func Read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	Check(t, err)
	return string(data)
}

// Snapshot describes every file and link under dir but .git by its mode and
// content, and with folders every folder too.
func Snapshot(t testing.TB, dir string, folders bool) map[string]string {
	t.Helper()
	all := map[string]string{}
	Check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == dir {
			return err
		}
		info, err := entry.Info()
		switch name := path[len(dir)+1:]; {
		case err != nil:
		case entry.Name() == ".git" && entry.IsDir():
			return fs.SkipDir
		case entry.Type() == fs.ModeSymlink:
			var target string
			target, err = os.Readlink(path)
			all[name] = "-> " + target
		case entry.Type().IsRegular():
			all[name] = fmt.Sprintf("%o %s", info.Mode().Perm(), Read(t, path))
		case folders:
			all[name+"/"] = fmt.Sprintf("%o", info.Mode().Perm())
		}
		return err
	}))
	return all
}

// GitEnv keeps the user's git settings out of a test, and names an author.
func GitEnv() []string {
	return []string{"GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=Test", "GIT_COMMITTER_NAME=Test",
		"GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_EMAIL=test@example.com"}
}

// Bash runs a script that must succeed, and returns what it printed.
func Bash(t testing.TB, dir, script string) string {
	t.Helper()
	cmd := exec.Command("bash", "-ec", script)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), GitEnv()...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

// Commit makes dir a repository with everything in it committed.
func Commit(t testing.TB, dir string) {
	t.Helper()
	Bash(t, dir, "git init -q && git add -A && git -c gc.auto=0 -c maintenance.auto=false commit -q --allow-empty -m first")
}

// GoSource returns a copy of Go's own src as a repository, for benchmarks.
func GoSource(t testing.TB) string {
	t.Helper()
	dir := New(t, nil)
	Bash(t, dir, `cp -R "$(go env GOROOT)/src/." . && chmod -R u+w .`)
	Commit(t, dir)
	return dir
}

// Check ends the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
