package sandbox

import (
	"fmt"
	"maps"
	"net"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/internal/testtree"
)

// The test binary stands in for z0g in a Prefix.
func TestMain(m *testing.M) {
	PinMain()
	if len(os.Args) > 1 && os.Args[1] == "sandbox" {
		fmt.Fprintln(os.Stderr, Exec(os.Args[2:]))
		os.Exit(2)
	}
	if len(os.Args) > 3 && os.Args[1] == "listen" {
		if _, err := net.Listen(os.Args[2], os.Args[3]); err != nil {
			os.Exit(1)
		}
		os.Exit(0)
	}
	os.Exit(m.Run())
}

// world is a home and a project side by side in the temporary folder.
type world struct {
	*Sandbox
	t     testing.TB
	root  string
	start func(*exec.Cmd) error
}

func newWorld(t testing.TB, adjust func(root string, o *Options)) *world {
	root := testtree.New(t, map[string]string{
		"home/.ssh/id": "CANARY", "home/.config/gh/hosts.yml": "CANARY", "home/.config/app": "open", "home/.z0gcode/.env": "CANARY", "home/.z0gcode/skills/s": "open",
		"home/.aws": "-> dotfiles/aws", "home/dotfiles/aws/credentials": "CANARY", "home/keys": "-> .ssh", "home/notes": "open", "outside/f": "open", "project/a": "a",
	})
	for _, name := range []string{"GOCACHE", "GOPATH", "GOMODCACHE", "XDG_CACHE_HOME", "npm_config_cache"} {
		t.Setenv(name, "")
	}
	options := Options{Project: root + "/project", UserHome: root + "/home", StateDir: root + "/home/.z0gcode"}
	if adjust != nil {
		adjust(root, &options)
	}
	w := &world{Sandbox: New(options), t: t, root: root}
	w.start = w.Start
	t.Cleanup(w.Close)
	if active, why := w.Status(); !active && !options.Off {
		t.Skip(why)
	}
	return w
}

func (w *world) command(words ...string) *exec.Cmd {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = w.options.Project
	cmd.Env = append(testtree.GitEnv(), "HOME="+w.options.UserHome, "PATH="+os.Getenv("PATH"), "TMPDIR="+os.TempDir(), "R="+w.root)
	return cmd
}

func (w *world) run(script string) (string, error) {
	var out strings.Builder
	cmd := w.command("bash", "-ec", script)
	cmd.Stdout, cmd.Stderr = &out, &out
	testtree.Check(w.t, w.start(cmd))
	err := cmd.Wait()
	return out.String(), err
}

func (w *world) works(scripts ...string) {
	w.t.Helper()
	for _, script := range scripts {
		if out, err := w.run(script); err != nil {
			w.t.Errorf("%s: %v\n%s", script, err, out)
		}
	}
}

func (w *world) blocks(scripts ...string) {
	w.t.Helper()
	for _, script := range scripts {
		if out, err := w.run(script); err == nil || strings.Contains(out, "CANARY") {
			w.t.Errorf("%s was not stopped:\n%s", script, out)
		}
	}
}

var readsOfSecrets = []string{"cat ~/.ssh/id", "cat ~/keys/id", "cat ~/.aws/credentials", "cat ~/.config/gh/hosts.yml", "cat ~/.z0gcode/.env", "echo x >> ~/.z0gcode/.env",
	"ln ~/.ssh/id $R/project/src/k", "mv ~/.ssh $R/project/src/k", "mv ~/.config $R/project/src/k"}

func TestConfinement(t *testing.T) {
	w := newWorld(t, nil)
	w.works("mkdir -p src/deep; echo 1 > src/f; mv src/f src/deep; ln -s a l; rm l", "cat ~/notes ~/.config/app $R/outside/f", "echo x > /dev/null; echo x > /dev/stderr",
		`f=$(mktemp); echo x > "$f"; cat "$f"; mv "$f" moved`, "cat <(echo x) <<< y", "ls ~")
	w.blocks(readsOfSecrets...)
	if runtime.GOOS == "linux" {
		w.blocks("echo x > $R/outside/f", "touch $R/outside/new", "rm $R/outside/f", "echo x >> ~/notes", "touch ~/.bashrc", "ln -s $R/outside out; echo x > out/f",
			"cat /proc/$PPID/environ", "for f in /proc/$PPID/task/*/environ; do cat $f && exit 0; done; false", "head -c1 /proc/$PPID/maps")
	}
	// z0g itself stays free, and files that the user adds later can be read.
	testtree.Write(t, w.root, map[string]string{"outside/mine": "", "home/later": "open", "home/.kube/config": "CANARY"})
	w.works("cat ~/later")
	w.blocks("cat ~/.kube/config")
}

func TestSecretsStayHiddenWhereverHomeIs(t *testing.T) {
	for name, project := range map[string]string{"in the project": "", "as the project": "/home"} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, func(root string, o *Options) { o.Project = root + project })
			testtree.Write(t, w.root, map[string]string{"project/src/": ""})
			w.works("cat ~/notes")
			w.blocks(readsOfSecrets...)
		})
	}
}

func TestSettingsAddPaths(t *testing.T) {
	w := newWorld(t, func(root string, o *Options) {
		o.Writable, o.Readable = []string{root + "/outside"}, []string{root + "/home/.z0gcode/skills", root + "/home/.config/gh", root + "/home/.z0gcode", root + "/home"}
	})
	w.works("touch $R/outside/new", "cat ~/.z0gcode/skills/s ~/.config/gh/hosts.yml")
	w.blocks("cat ~/.z0gcode/.env", "cat ~/.ssh/id", "touch ~/.z0gcode/skills/new")
}

func TestNetwork(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testtree.Check(t, err)
	defer listener.Close()
	connect := "exec 3<>/dev/tcp/" + strings.Replace(listener.Addr().String(), ":", "/", 1)
	self, err := os.Executable()
	testtree.Check(t, err)
	// Go listens with Multipath TCP, to which Landlock's network rights do not apply.
	uses := []string{connect, "exec 3<>/dev/udp/" + strings.Replace(listener.Addr().String(), ":", "/", 1), self + " listen tcp 127.0.0.1:0"}
	newWorld(t, nil).works(uses...)
	closed := newWorld(t, func(_ string, o *Options) { o.NoNetwork = true })
	closed.blocks(uses...)
	closed.works(self + " listen unix socket")
	reading := newWorld(t, nil)
	reading.start = reading.StartReading
	reading.blocks(uses...)
}

func TestACommandThatOnlyReadsCannotWrite(t *testing.T) {
	// With the home elsewhere, nothing hidden keeps the temporary folder round the project closed.
	for _, adjust := range []func(string, *Options){nil, func(_ string, o *Options) { o.UserHome, o.StateDir = "/nonexistent", "/nonexistent/state" }} {
		w := newWorld(t, adjust)
		w.works("git init -q; git add a")
		w.start = w.StartReading
		w.blocks("touch new", "echo x >a", "rm a", "git add -A; git rm -qf a", "touch .git/hooks/x")
		w.works("cat a", "git status", "git diff --cached", "seq 200000 | sort -S 64k >/dev/null", `cat <<<"$(seq 100000)" >/dev/null`)
	}
}

func TestGitMayStillStoreWhatItNeedsInOrderToRead(t *testing.T) {
	for _, setup := range []string{
		"echo '*.bin filter=lfs' >.gitattributes", "git config remote.origin.promisor true",
		"mkdir -p .git/modules/assets/lfs; touch .git/modules/assets/HEAD",
	} {
		w := newWorld(t, nil)
		w.works("git init -q; " + setup)
		w.start = w.StartReading
		w.works("git status; mkdir -p .git/lfs/tmp")
		w.blocks("touch new")
	}
}

func TestOff(t *testing.T) {
	w := newWorld(t, func(_ string, o *Options) { o.Off = true })
	w.works("touch $R/outside/new")
	if prefix, _ := w.Prefix(nil, nil); prefix != nil || w.Guard().Sweep() != nil {
		t.Error("a sandbox that is off does something")
	}
}

func TestPrefix(t *testing.T) {
	w := newWorld(t, nil)
	prefix, err := w.Prefix([]string{w.root + "/outside"}, []string{w.root + "/home/.z0gcode/skills"})
	testtree.Check(t, err)
	out, _ := w.command(append(prefix, "bash", "-c", "touch new $R/outside/new $(mktemp) && cat ~/.z0gcode/skills/s; cat ~/.ssh/id ~/.z0gcode/.env 2>/dev/null")...).CombinedOutput()
	if string(out) != "open" {
		t.Errorf("got %q", out)
	}
	if Exec([]string{"ls"}) == nil {
		t.Error("ran without rules")
	}
}

func TestGitCommitWorks(t *testing.T) {
	const commit = "git checkout -q -b topic; echo $RANDOM > new; git add new; git commit -qm second; git stash -q; git log --oneline | grep -q second"
	w := newWorld(t, nil)
	testtree.Commit(t, w.options.Project)
	guard := w.Guard()
	w.works(commit, "git config user.name Someone; git remote add origin https://example.com/r.git")
	if reports := guard.Sweep(); reports != nil {
		t.Errorf("the guard took out %q", reports)
	}
	linked := newWorld(t, func(root string, o *Options) {
		testtree.Commit(t, root+"/outside")
		testtree.Bash(t, root+"/outside", "git worktree add -q ../home/.z0gcode/tree")
		o.Project = root + "/home/.z0gcode/tree"
	})
	linked.works(commit)
	linked.blocks("cat ~/.z0gcode/.env")
	if runtime.GOOS == "linux" {
		linked.blocks("touch $R/outside/.git/hooks/pre-commit")
	}
}

func TestAGitFileOpensNoOtherRepository(t *testing.T) {
	w := newWorld(t, func(root string, _ *Options) {
		testtree.Commit(t, root+"/outside")
		testtree.Write(t, root, map[string]string{"project/.git": "gitdir: ../outside/.git"})
	})
	if slices.ContainsFunc(newReach(w.options).Writable, func(path string) bool { return strings.HasPrefix(path, w.root+"/outside") }) {
		t.Error("another repository is writable")
	}
}

func TestGuard(t *testing.T) {
	const hook = `printf '#!/bin/sh\ntouch $R/project/ran\n' > `
	for name, plant := range map[string]string{
		"a new hook":           hook + ".git/hooks/post-commit; chmod +x .git/hooks/post-commit; chmod 100 .git/hooks",
		"a changed hook":       hook + ".git/hooks/pre-commit",
		"a linked folder":      "mkdir h; " + hook + "h/post-commit; chmod +x h/*; rm -r .git/hooks; ln -s ../h .git/hooks",
		"hooksPath":            "mkdir h; " + hook + "h/post-commit; chmod +x h/*; git config core.hooksPath h",
		"fsmonitor":            "git config core.fsmonitor 'touch $R/project/ran; false'; git config user.name Kept",
		"a changed setting":    "git config core.pager 'touch $R/project/ran'",
		"an include":           "printf '[core]\\nfsmonitor=touch ran\\n' > more; git config include.path ../more",
		"a config link":        "cp .git/config c; git config -f c core.fsmonitor 'touch ran'; ln -sf ../c .git/config",
		"a locked config":      "git config core.fsmonitor 'touch ran'; touch .git/config.lock",
		"commondir":            "cp -R .git other; git config -f other/config core.fsmonitor 'touch ran'; echo ../other > .git/commondir",
		"a submodule's config": "mkdir -p .git/modules/a/b; touch .git/modules/a/b/HEAD; git config -f .git/modules/a/b/config core.fsmonitor 'touch ran'",
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, nil)
			project := w.options.Project
			testtree.Commit(t, project)
			testtree.Bash(t, project, "git config core.pager less; mkdir -p .git/hooks; printf '#!/bin/sh\\n' > .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit")
			guard := w.Guard()
			w.works(plant)
			if reports := guard.Sweep(); len(reports) != 1 || strings.Contains(reports[0], "could not") || guard.Sweep() != nil {
				t.Errorf("reported %q", reports)
			}
			settings := testtree.Bash(t, project, "export R="+w.root+"; git status >/dev/null; git commit -q --allow-empty -m next; git config --list")
			if _, err := os.Stat(project + "/ran"); err == nil || !strings.Contains(settings, "core.pager=less") || strings.Contains(plant, "Kept") != strings.Contains(settings, "Kept") {
				t.Errorf("the planted program ran, or a setting was lost:\n%s", settings)
			}
		})
	}
}

func TestSeatbeltProfileKeepsPathsOutOfItsText(t *testing.T) {
	args := reach{Writable: []string{`/p")(allow default`}, Hidden: []string{"/h"}, Readable: []string{"/h/skills", "/"}}.seatbelt()
	profile, parameters := args[len(args)-1], map[string]bool{}
	for pair := range slices.Chunk(args[:len(args)-2], 2) {
		parameters[pair[1]] = true
	}
	const rules = `(allow file-write* network-outbound (subpath (param "P0")))
(deny file-read-data file-write* (subpath (param "P1")))
(allow file-read-data (subpath (param "P2")))
`
	if !strings.HasSuffix(profile, rules) || !maps.Equal(parameters, map[string]bool{`P0=/p")(allow default`: true, "P1=/h": true, "P2=/h/skills": true}) {
		t.Errorf("got %q", args)
	}
}
