package workspace

import (
	"errors"
	"maps"
	"os"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/z0g-dev/z0g/internal/testtree"
)

func newWorkspace(t testing.TB, files map[string]string) *Workspace {
	dir := testtree.New(t, files)
	return New(dir, dir, nil)
}

func TestResolve(t *testing.T) {
	root := testtree.New(t, map[string]string{
		"p/sub/a": "", "p/out": "-> ../elsewhere/deep", "elsewhere/deep/": "", "p/dangling": "-> ../elsewhere/new", "p/loop": "-> loop", "home/": "",
	})
	t.Setenv("HOME", root+"/home")
	w := New(root+"/p", root+"/p/sub", nil)
	for typed, want := range map[string]string{
		"": "/p/sub", "./a": "/p/sub/a", "new/../b": "/p/sub/b", "../out/x/y": "/elsewhere/deep/x/y", "../out/../z": "/elsewhere/z",
		"../dangling": "/elsewhere/new", "missing/../../out": "/elsewhere/deep", "~/x": "/home/x", "~x": "/p/sub/~x", root + "//p/.": "/p",
	} {
		if got, err := w.Resolve(typed); err != nil || got != root+want {
			t.Errorf("%q: got %s, %v; want %s", typed, got, err, want)
		}
	}
	for _, typed := range []string{"../loop", "a\x00b"} {
		if _, err := w.Resolve(typed); err == nil {
			t.Errorf("%q resolved", typed)
		}
	}
	if inside, beside := w.Rel(root+"/p/sub/a"), w.Rel(root+"/p2/a"); inside != "sub/a" || beside != root+"/p2/a" {
		t.Errorf("Rel gave %s and %s", inside, beside)
	}
}

func TestWriteKeepsWhatItDoesNotMeanToChange(t *testing.T) {
	w := newWorkspace(t, map[string]string{"run.sh": "old", "linked": "a longer old text"})
	w.Staging = testtree.New(t, nil)
	script, linked := w.Project+"/run.sh", w.Project+"/linked"
	testtree.Check(t, errors.Join(os.Chmod(script, 0o750), os.Link(linked, w.Project+"/twin")))
	hasAttribute := unix.Setxattr(script, "user.note", []byte("kept"), 0) == nil
	owner := os.Getuid()
	if os.Chown(script, 1234, 1234) == nil {
		owner = 1234
	}
	held, err := os.Open(script)
	testtree.Check(t, err)
	defer held.Close()
	for _, path := range []string{script, linked, w.Project + "/a/b/new"} {
		testtree.Check(t, w.WriteFile(path, []byte("new")))
	}
	got := testtree.Snapshot(t, w.Project, false)
	if len(got) != 4 || got["run.sh"] != "750 new" || !strings.HasSuffix(got["twin"], " new") || !strings.HasSuffix(got["a/b/new"], " new") {
		t.Errorf("the tree is %v", got)
	}
	value := make([]byte, 9)
	if n, _ := unix.Getxattr(script, "user.note", value); hasAttribute && string(value[:max(n, 0)]) != "kept" {
		t.Error("the attribute is gone")
	}
	if info, _ := os.Stat(script); int(info.Sys().(*syscall.Stat_t).Uid) != owner {
		t.Error("the owner changed")
	}
	if n, _ := held.Read(value); string(value[:n]) != "old" {
		t.Error("the file was written in place, so a crash could leave half of it")
	}
}

func TestALinkPlantedAfterResolvingIsNotFollowed(t *testing.T) {
	root := testtree.New(t, map[string]string{"outside/f": "safe", "p/dir": "-> ../outside", "p/f": "-> ../outside/f"})
	w, before := New(root+"/p", root+"/p", nil), testtree.Snapshot(t, root, true)
	for _, name := range []string{"/p/dir/f", "/p/dir/new/f", "/p/f"} {
		if _, err := ReadFile(root+name, 99); err == nil || w.WriteFile(root+name, []byte("x")) == nil {
			t.Errorf("%s was read or written", name)
		}
	}
	if Remove(root+"/p/dir/f") == nil || !maps.Equal(before, testtree.Snapshot(t, root, true)) {
		t.Error("something outside changed")
	}
}

func TestOnlyRegularFilesAreOpened(t *testing.T) {
	w := newWorkspace(t, map[string]string{"dir/": "", "big": "12345"})
	testtree.Check(t, unix.Mkfifo(w.Project+"/pipe", 0o644))
	for _, name := range []string{"/dir", "/pipe"} {
		if _, err := ReadFile(w.Project+name, 99); err == nil || w.WriteFile(w.Project+name, nil) == nil {
			t.Errorf("%s was read or written", name)
		}
	}
	if _, err := ReadFile(w.Project+"/big", 4); !errors.Is(err, ErrTooLarge) {
		t.Errorf("over the limit: %v", err)
	}
}
