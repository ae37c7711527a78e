package checkpoint

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/internal/testtree"
	"github.com/z0g-dev/z0g/pluginapi"
)

type project struct {
	*Store
	t           testing.TB
	root, state string
}

func newProject(t testing.TB, files map[string]string) *project {
	return openProject(t, testtree.New(t, files), testtree.New(t, nil))
}

// openProject stands for a new process.
func openProject(t testing.TB, root, state string) *project {
	p := &project{Open(state, workspace.New(root, root, nil)), t, root, state}
	p.ForChat("chat")
	t.Cleanup(p.Close)
	return p
}

func (p *project) begin(names ...string) func() []pluginapi.Change {
	var paths []string
	for _, name := range names {
		paths = append(paths, p.root+"/"+name)
	}
	finish, err := p.Track(p.t.Context(), paths)
	testtree.Check(p.t, err)
	return func() []pluginapi.Change {
		changes, err := finish()
		testtree.Check(p.t, err)
		return changes
	}
}

func (p *project) write(name, content string) []pluginapi.Change {
	finish := p.begin(name)
	testtree.Check(p.t, p.ws.WriteFile(p.root+"/"+name, []byte(content)))
	return finish()
}

func (p *project) shell(script string) []pluginapi.Change {
	finish := p.begin()
	p.user(script)
	return finish()
}

func (p *project) user(script string) { testtree.Bash(p.t, p.root, script) }

func (p *project) snapshot() map[string]string { return testtree.Snapshot(p.t, p.root, true) }

func (p *project) restore(changes []pluginapi.Change, backward bool, want map[string]string) Restored {
	p.t.Helper()
	restored, err := p.Restore(changes, backward, false)
	if got := p.snapshot(); err != nil || !maps.Equal(got, want) {
		p.t.Fatalf("%+v, %v\ngot  %.900q\nwant %.900q", restored, err, fmt.Sprint(got), fmt.Sprint(want))
	}
	return restored
}

// summary is like "a ~b -c !d": made, changed, removed and lost.
func summary(changes []pluginapi.Change) string {
	var words []string
	for _, c := range changes {
		sign := "~"
		switch {
		case c.Lost != "":
			sign = "!"
		case c.Before == nil:
			sign = ""
		case c.After == nil:
			sign = "-"
		}
		words = append(words, sign+c.Path)
	}
	return strings.Join(words, " ")
}

func wantChanges(t *testing.T, changes []pluginapi.Change, want string) {
	t.Helper()
	if got := summary(changes); got != want {
		t.Errorf("got the changes %q, want %q", got, want)
	}
}

func TestUndoAndRedoOfEveryKindOfChange(t *testing.T) {
	for _, withGit := range []bool{false, true} {
		p := newProject(t, map[string]string{
			"a.txt": "one\n", "pic.png": "\x89PNG\r\n\x1a\n\x00\xff", "latin": "caf\xe9\nx=1\n", "run.sh": "x", "link": "-> a.txt", "gone/deep/f": "f",
			"file": "f", "dir/f": "f", "empty/": "", "same": "same", "odd \"\n\xe9": "odd",
		})
		if p.user("chmod 700 gone"); withGit {
			testtree.Commit(t, p.root)
		}
		before := p.snapshot()
		changes := slices.Concat(p.write("pic.png", "text"), p.write("latin", "caf\xe9\nx=2\n"), p.write("new/deep/f", "new"), p.write("empty/f", ""),
			p.shell(`echo two > a.txt; chmod +x run.sh; ln -sf run.sh link; rm -r gone file dir odd*; mkdir file; echo in > file/f; echo f > dir; touch same`))
		wantChanges(t, changes, "~pic.png ~latin new/deep/f empty/f ~a.txt dir -dir/f -file file/f -gone/deep/f ~link -odd \"\n\\xe9 ~run.sh")
		if diff := changes[4].Diff; diff != "--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-one\n+two\n" || changes[0].Diff != "" {
			t.Errorf("the diff is %q", diff)
		}
		after := p.snapshot()
		p = openProject(t, p.root, p.state)
		for range 2 {
			p.restore(changes, true, before)
			p.restore(changes, true, before)
			p.restore(changes, false, after)
		}
		testtree.Check(t, p.Sync())
	}
}

func TestTheModesOfFoldersComeBack(t *testing.T) {
	p := newProject(t, map[string]string{"d/e/f": "1", "g/": ""})
	before := p.snapshot()
	changes := p.shell("echo 2 > d/e/f; chmod -R a-w d; chmod 777 g")
	wantChanges(t, changes, "~d/ ~d/e/ ~d/e/f ~g/")
	after := p.snapshot()
	p.restore(changes, true, before)
	p.restore(changes, false, after)
	p.restore(changes, true, before)
}

func TestTheUsersEditsAreNeverTheAgents(t *testing.T) {
	p := newProject(t, map[string]string{"a": "1", "b": "1", "c": "1"})
	changes := p.shell("printf 2 > a; printf 2 > b")
	p.user("printf 3 > c; touch mine")
	wantChanges(t, p.shell("true"), "")
	p.user("printf user > b")
	before := p.snapshot()
	_, err := p.Restore(changes, true, false)
	if conflict, ok := errors.AsType[*Conflict](err); !ok || !slices.Equal(conflict.Paths, []string{"b"}) || !maps.Equal(before, p.snapshot()) {
		t.Fatalf("got %v and the tree %v", err, p.snapshot())
	}
	// An edit between two of the agent's would be lost too.
	changes = append(changes, p.write("b", "4")...)
	if _, err := p.Restore(changes, true, false); err == nil {
		t.Fatal("undid the user's edit unasked")
	}
	restored, err := p.Restore(changes, true, true)
	if err != nil || len(restored.Copies) != 1 || testtree.Read(t, restored.Copies[0]) != "4" || testtree.Read(t, p.root+"/b")+testtree.Read(t, p.root+"/c") != "13" {
		t.Errorf("forced: %+v, %v", restored, err)
	}
}

func TestWhatCannotBeRestoredIsNamed(t *testing.T) {
	p := newProject(t, map[string]string{".gitignore": "*.log\nbuild/\n", "a.log": "old", "build/x": "x", "a": "1"})
	testtree.Check(t, errors.Join(os.WriteFile(p.root+"/huge", nil, 0o644), os.Truncate(p.root+"/huge", maxCopied+1)))
	changes := p.shell("echo new > a.log; rm -r build huge; printf 2 > a")
	wantChanges(t, changes, "~a !a.log !build !huge")
	if restored, err := p.Restore(changes, true, false); err != nil || len(restored.Skipped) != 3 || !slices.Equal(restored.Paths, []string{"a"}) {
		t.Errorf("%+v, %v", restored, err)
	}
	wantChanges(t, p.write("a.log", "named files are always stored"), "~a.log")
}

func TestChangingIgnoreFilesInventsNoChanges(t *testing.T) {
	p := newProject(t, map[string]string{".gitignore": "data/\n*.db\n", "data/deep/precious": "1", "my.db": "1", "src/a": "1", "src/b": "1"})
	before := p.snapshot()
	changes := p.shell("echo src > .gitignore; printf 2 > src/b")
	wantChanges(t, changes, "~.gitignore ~src/b")
	p.restore(changes, true, before)
	wantChanges(t, p.shell("true"), "")
}

func TestGitStandsInOnlyForTheSameBytes(t *testing.T) {
	files := map[string]string{".gitattributes": "rot filter=rot\ncrlf text\n", "rot": "abc\n", "crlf": "a\r\n", "dirty": "1", "clean": "clean"}
	for i := range 2 * copiedWithoutGit >> 20 {
		files[fmt.Sprint("big", i)] = strings.Repeat(fmt.Sprint(i%10), 1<<20)
	}
	p := newProject(t, files)
	p.user("git init -q; git config filter.rot.clean 'tr a-z n-za-m'")
	testtree.Commit(t, p.root)
	p.user("printf 2 > dirty")
	before, index := p.snapshot(), testtree.Read(t, p.root+"/.git/index")
	if p.Warm(); len(filesIn(p.path("blobs"))) != 3 {
		t.Errorf("copied %d files, not only rot, crlf and dirty", len(filesIn(p.path("blobs"))))
	}
	p.Close()
	p = openProject(t, p.root, p.state)
	changes := p.shell("rm rot crlf dirty clean; touch big0")
	wantChanges(t, changes, "-clean -crlf -dirty -rot")
	if testtree.Read(t, p.root+"/.git/index") != index || len(filesIn(p.path("trees"))) != 1 {
		t.Error("git's index was touched, or an old ledger kept")
	}
	wantChanges(t, p.shell("mv .git .git-away; rm big1; mv .git-away ../git"), "!big1")
	delete(before, "big1")
	p.restore(changes, true, before)
}

func TestRestoreStaysInTheWorkspace(t *testing.T) {
	outside := testtree.New(t, map[string]string{"f": "2", "new": "new"})
	p := newProject(t, map[string]string{"dir/f": "1", "g": "1"})
	changes := slices.Concat(p.write("dir/f", "2"), p.write("dir/new", "new"), p.write("g", "2"))
	p.user("rm -r dir g; ln -s " + outside + " dir; ln -s " + outside + "/f g")
	planted := &pluginapi.FileState{SHA256: changes[0].Before.SHA256}
	changes = append(changes, pluginapi.Change{Path: "../" + filepath.Base(outside) + "/up", Before: planted}, pluginapi.Change{Path: ".git/hooks/x", Before: planted})
	before := testtree.Snapshot(t, outside, true)
	restored, err := p.Restore(changes, true, true)
	if err != nil || len(restored.Skipped) != 3 || testtree.Read(t, p.root+"/g") != "1" || !maps.Equal(before, testtree.Snapshot(t, outside, true)) {
		t.Errorf("%+v, %v", restored, err)
	}
}

func TestNestedJobsReportEachChangeOnceAndInOrder(t *testing.T) {
	p := newProject(t, map[string]string{"a": "1"})
	before := p.snapshot()
	outer := p.begin()
	p.user("printf 2 > a")
	changes := slices.Concat(p.write("a", "3"), p.write("new/f", "1"))
	p.user("printf 2 > new/f; touch b")
	changes = append(changes, outer()...)
	wantChanges(t, changes, "~a ~a new/f b ~new/f")
	p.restore(changes, true, before)
}

func TestNoTreeIsCopiedInTheHomeFolder(t *testing.T) {
	p := newProject(t, map[string]string{"a": "1"})
	t.Setenv("HOME", p.root)
	if wantChanges(t, p.shell("rm a"), ""); len(filesIn(p.path("blobs"))) > 0 {
		t.Error("copied a file")
	}
	wantChanges(t, p.write("b", "1"), "b")
}

// crash leaves the files as kill -9 would, and returns the next process.
func (p *project) crash() *project {
	p.mu.Lock()
	p.journal.file.Close()
	p.journal = journal{}
	p.mu.Unlock()
	p.Close()
	return openProject(p.t, p.root, p.state)
}

func (p *project) recover(logged []pluginapi.Change) []pluginapi.Change {
	changes, err := p.Recover("chat", logged...)
	testtree.Check(p.t, err)
	return changes
}

func TestRecovery(t *testing.T) {
	files := map[string]string{"a": "1", "b": "1", "c": "1", "dir/d": "1"}
	t.Run("a command that was cut off", func(t *testing.T) {
		p := newProject(t, files)
		logged := p.write("a", "2")
		p.begin()
		time.Sleep(2 * afterDeath)
		p.user("printf 3 > a; rm b; touch new")
		testtree.Check(t, os.Chtimes(p.journalPath("chat"), time.Time{}, time.Now()))
		p = p.crash()
		time.Sleep(afterDeath + 50*time.Millisecond)
		p.user("printf user > c; rm dir/d; touch mine")
		testtree.Check(t, p.Collect(func(sha string) bool { return sha == logged[0].Before.SHA256 }))
		changes := p.recover(logged)
		wantChanges(t, changes, "~a -b new")
		p = p.crash()
		wantChanges(t, p.recover(logged), "~a -b new")
		p, logged = p.crash(), append(logged, changes...)
		wantChanges(t, p.recover(logged), "")
		if _, err := p.Restore(logged, true, false); err != nil || testtree.Read(t, p.root+"/a")+testtree.Read(t, p.root+"/b") != "11" {
			t.Error(err)
		}
	})
	t.Run("an edit that was cut off", func(t *testing.T) {
		p := newProject(t, files)
		p.begin("a", "b", "new/f")
		testtree.Check(t, errors.Join(p.ws.WriteFile(p.root+"/a", []byte("2")), p.ws.WriteFile(p.root+"/new/f", nil)))
		p = p.crash()
		p.user("printf user > b")
		wantChanges(t, p.recover(nil), "~a new/f")
	})
	t.Run("a change that did not reach the chat", func(t *testing.T) {
		p := newProject(t, files)
		changes := p.shell("rm a b")
		wantChanges(t, p.crash().recover(changes[:1]), "-b")
	})
	t.Run("a long job keeps its journal fresh", func(t *testing.T) {
		p := newProject(t, files)
		defer p.begin()()
		for started := time.Now(); ; time.Sleep(heartbeat) {
			if info, err := os.Stat(p.journalPath("chat")); err != nil || time.Since(started) > time.Minute {
				t.Fatal("no heartbeat", err)
			} else if info.ModTime().After(started.Add(heartbeat)) {
				return
			}
		}
	})
	t.Run("a clean end", func(t *testing.T) {
		p := newProject(t, files)
		p.write("a", "2")
		p.Close()
		wantChanges(t, openProject(t, p.root, p.state).recover(nil), "")
	})
}

func TestAFullDiskLosesNothing(t *testing.T) {
	big := strings.Repeat("x", 2<<20)
	p := newProject(t, map[string]string{"a": "1", "b": big, "linked": "1"})
	p.user("ln linked twin")
	original := p.snapshot()
	changes := slices.Concat(p.write("a", "2"), p.write("b", "2"))
	edited := p.snapshot()

	signal.Ignore(syscall.SIGXFSZ)
	var limit syscall.Rlimit
	testtree.Check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	testtree.Check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	finish := p.begin("a")
	trackedErr := p.ws.WriteFile(p.root+"/a", []byte(big+"y"))
	none := finish()
	linkedErr := p.ws.WriteFile(p.root+"/linked", []byte(big))
	_, restoreErr := p.Restore(changes, true, false)
	testtree.Check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	if trackedErr == nil || !strings.Contains(trackedErr.Error(), "free some space") || none != nil || linkedErr == nil || restoreErr == nil {
		t.Errorf("got %v, %v, %v, %v", trackedErr, none, linkedErr, restoreErr)
	}
	if !maps.Equal(p.snapshot(), edited) || len(filesIn(p.path("staging"))) > 0 {
		t.Error("a failure changed the tree or left a file behind")
	}
	p.restore(changes, true, original)
}

func TestDiffAndBlame(t *testing.T) {
	p := newProject(t, map[string]string{"f": "a\nb\n", "back": "1"})
	changes := slices.Concat(p.write("f", "a\nB\n"), p.write("back", "2"), p.shell("echo c >> f; printf 1 > back; printf '\\0' > bin"))
	if diff, err := p.Diff(changes); err != nil || diff != "Binary file bin changed\n--- a/f\n+++ b/f\n@@ -1,2 +1,3 @@\n a\n-b\n+B\n+c\n" {
		t.Errorf("%q, %v", diff, err)
	}
	p.user("printf 'user\\na\\nB\\nc\\n' > f")
	changes = append(changes, p.write("f", "user\na\nB\nd\nc\n")...)
	p.user("echo last >> f")
	if lines, err := p.Blame("f", changes); err != nil || fmt.Sprint(lines) != "[{user -1} {a -1} {B 0} {d 5} {c 4} {last -1}]" {
		t.Errorf("%v, %v", lines, err)
	}
}

func TestBlobsArePrivateCheckedAndCollected(t *testing.T) {
	p := newProject(t, map[string]string{"a": "1"})
	kept, dropped := p.shell("printf 2 > a")[0].Before.SHA256, p.shell("printf 3 > a")[0].Before.SHA256
	if info, err := os.Stat(p.path("blobs", kept)); err != nil || info.Mode() != 0o600 {
		t.Errorf("%v, %v", info, err)
	}
	// Until a turn's end has synced them, its changes may be in no chat yet.
	testtree.Check(t, p.Collect(func(string) bool { return false }))
	if _, err := p.Get(dropped); err != nil {
		t.Errorf("collected a running turn's snapshot: %v", err)
	}
	testtree.Check(t, p.Sync())
	other := openProject(t, p.root, p.state)
	testtree.Check(t, other.ready())
	for _, alone := range []bool{false, true} {
		testtree.Check(t, p.Collect(func(sha string) bool { return sha == kept }))
		if _, err := p.Get(dropped); (err != nil) != alone {
			t.Errorf("alone=%v: %v", alone, err)
		}
		other.Close()
	}
	if data, err := p.Get(kept); string(data) != "1" || p.shell("rm a")[0].Diff == "" {
		t.Errorf("collected too much: %v", err)
	}
	testtree.Write(t, p.path("blobs"), map[string]string{kept: "x"})
	if _, err := p.Get(kept); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("a damaged blob gave %v", err)
	}
}

// The model is the list of trees that the project has been through.
func TestRandomEditsUndosAndRedos(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 9))
		name := func() string { return []string{"a", "b", "d", "d/a", "d/e", "d/e/f", "g/h/i"}[random.IntN(7)] }
		p := newProject(t, map[string]string{"a": "1", "d/a": "1"})
		files := func() map[string]string {
			all := testtree.Snapshot(t, p.root, true)
			// A folder that is removed twice comes back with its later mode.
			for name := range all {
				if strings.HasSuffix(name, "/") {
					all[name] = ""
				}
			}
			return all
		}
		trees, turns, at := []map[string]string{files()}, [][]pluginapi.Change{}, 0
		for step := range 80 {
			switch choice := random.IntN(10); {
			case choice < 5:
				var turn []pluginapi.Change
				for range 1 + random.IntN(3) {
					path, other, text := p.root+"/"+name(), p.root+"/"+name(), []byte(fmt.Sprint(random.IntN(4)))
					var named []string
					kind := random.IntN(8)
					if kind == 0 && !isFolder(path) {
						named = append(named, p.ws.Rel(path))
					}
					finish := p.begin(named...)
					// Many of these fail, as a model's commands do.
					_ = []func() error{
						func() error { return p.ws.WriteFile(path, text) },
						func() error { return p.ws.WriteFile(path, text) },
						func() error { return os.RemoveAll(path) },
						func() error { return os.Rename(path, other) },
						func() error { return os.MkdirAll(path, 0o777) },
						func() error { return os.Chmod(path, 0o700|os.FileMode(random.IntN(0o100))) },
						func() error { return os.Symlink("nowhere"+string(text), path) },
						func() error { return errors.Join(os.RemoveAll(path), p.ws.WriteFile(other, text)) },
					}[kind]()
					turn = append(turn, finish()...)
				}
				turns, trees = append(turns[:at], turn), append(trees[:at+1], files())
				at++
			case choice == 5:
				p.Close()
				p = openProject(t, p.root, p.state)
			default:
				to := random.IntN(len(turns) + 1)
				restored, err := p.Restore(slices.Concat(turns[min(at, to):max(at, to)]...), to < at, false)
				if at = to; err != nil || restored.Skipped != nil || !maps.Equal(files(), trees[at]) {
					t.Fatalf("seed %d, step %d: %+v, %v\ngot  %v\nwant %v", seed, step, restored, err, files(), trees[at])
				}
			}
		}
	}
}
