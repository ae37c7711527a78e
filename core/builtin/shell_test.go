package builtin

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/sandbox"
	"github.com/z0g-dev/z0g/internal/testtree"
	"github.com/z0g-dev/z0g/pluginapi"
)

// newShellHands works in root/project, with a home beside it.
func newShellHands(t testing.TB) (*hands, *Shell) {
	root := testtree.New(t, map[string]string{"home/.ssh/id": "CANARY", "project/": ""})
	box := sandbox.New(sandbox.Options{Project: root + "/project", UserHome: root + "/home"})
	shell := NewShell(ShellOptions{Dir: root + "/project", Sandbox: box, Env: append(testtree.GitEnv(), "PATH="+os.Getenv("PATH"), "HOME="+root+"/home", "EDITOR=vi")})
	t.Cleanup(box.Close)
	t.Cleanup(shell.Close)
	return &hands{t: t, root: root + "/project", tools: shell.Tools()}, shell
}

func TestRunBash(t *testing.T) {
	h, _ := newShellHands(t)
	for command, want := range map[string]string{
		"[[ 1 == 1 ]] && echo out && echo err >&2": "out\nerr\n",
		"exit 3":                  "error: exit code 3",
		"kill -9 $$":              "error: exit code 137",
		"cat":                     "[no output; exit code 0]",
		"read x </dev/tty":        "…/dev/tty…error: exit code 1",
		"seq 200000; echo FAILED": "1\n2\n…bytes cut here…\n200000\nFAILED\n",
		"seq 100000; ls missing":  "1\n…bytes cut here…100000\nls: …error: exit code…",
		"sleep 600 & echo ok":     "ok\n",
		"head -c 30000000 /dev/zero | tr '\\0' x; echo done":              "xxx…bytes cut here…xdone\n",
		"(while echo more; do sleep 0.01; done) & echo ok":                "…ok\n…",
		"git init -q; touch f; git add f; git commit":                     "…empty commit message…error: exit code 1",
		"cat <<E | wc -l\n" + strings.Repeat("line\n", 50_000) + "E\ncat": "…50000\n",
		" ": "error: command is empty",
	} {
		h.expect("run_bash", fields{"command": command}, want)
	}
}

// eventually waits for what must happen, however loaded the machine is.
func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("still waiting until", what)
		}
	}
}

// family is a command that leaves children, each holding a pipe open while it lives.
type family struct {
	line string
	pipe *os.File
}

func newFamily(t *testing.T, dir string) family {
	testtree.Bash(t, dir, "rm -f alive ready; mkfifo alive")
	line := "exec 9>alive; sleep 600 & (trap '' TERM; sleep 600) & "
	if _, err := exec.LookPath("setsid"); err == nil && runtime.GOOS == "linux" {
		line += "setsid bash -c 'touch ready; sleep 600' >/dev/null 2>&1 & until [ -e ready ]; do sleep 0.01; done; "
	}
	pipe, err := os.OpenFile(dir+"/alive", os.O_RDONLY|syscall.O_NONBLOCK, 0)
	testtree.Check(t, err)
	t.Cleanup(func() { pipe.Close() })
	return family{line + "touch ready; echo started", pipe}
}

func (f family) mustEnd(t *testing.T) {
	t.Helper()
	eventually(t, "every child has ended", func() bool {
		_ = f.pipe.SetReadDeadline(time.Now().Add(time.Second))
		_, err := f.pipe.Read(make([]byte, 1))
		return errors.Is(err, io.EOF)
	})
}

func TestNoChildSurvives(t *testing.T) {
	h, shell := newShellHands(t)
	children := newFamily(t, h.root)
	h.expect("run_bash", fields{"command": children.line + "; wait", "timeout": 0.5}, "…error: timed out after 500ms…")
	children.mustEnd(t)

	children = newFamily(t, h.root)
	ctx, cancel := context.WithCancel(t.Context())
	if result, err := shell.Run(ctx, Command{Line: children.line + "; wait", Live: func(string) { cancel() }}); !errors.Is(err, context.Canceled) || result.TimedOut || result.Output != "started\n" {
		t.Errorf("%+v, %v", result, err)
	}
	children.mustEnd(t)

	children = newFamily(t, h.root)
	h.expect("run_bash", fields{"command": children.line}, "started\n")
	shell.Close()
	children.mustEnd(t)
}

func TestNoChildSurvivesAKilledHost(t *testing.T) {
	if line := os.Getenv("HOST_RUNS"); line != "" {
		_, err := NewShell(ShellOptions{Env: os.Environ()}).Run(t.Context(), Command{Line: line + "; kill -9 $PPID; wait"})
		t.Fatal("the host lives", err)
	}
	dir := testtree.New(t, nil)
	children := newFamily(t, dir)
	self, err := os.Executable()
	testtree.Check(t, err)
	host := exec.Command(self, "-test.run", "^"+t.Name()+"$")
	host.Dir, host.Env = dir, append(os.Environ(), "HOST_RUNS="+children.line)
	if err := host.Run(); err == nil || !strings.Contains(err.Error(), "killed") {
		t.Fatal(err)
	}
	children.mustEnd(t)
}

func TestBackgroundJobs(t *testing.T) {
	h, _ := newShellHands(t)
	h.expect("run_bash", fields{"command": "until [ -e go ]; do sleep 0.01; done; echo finished; exit 4", "background": true}, "[job 1 is running…]\n")
	testtree.Write(t, h.root, map[string]string{"go": ""})
	h.expect("bash_job", fields{"id": 1, "wait": 60}, "[job 1 ended with exit code 4]\nfinished\n")
	h.expect("bash_job", fields{"id": 1}, "[job 1 ended with exit code 4]\n")

	children := newFamily(t, h.root)
	printed := h.do("run_bash", fields{"command": children.line + "; wait", "background": true})
	eventually(t, "the job has printed", func() bool {
		printed += h.do("bash_job", fields{"id": 2})
		return strings.Contains(printed, "started")
	})
	h.expect("bash_job", fields{"id": 2, "stop": true}, "[job 2 was stopped]\n")
	children.mustEnd(t)
	h.expect("bash_job", fields{"id": 3}, "error: there is no job 3…")
}

func TestRunTakesInputAndShowsOutputLive(t *testing.T) {
	_, shell := newShellHands(t)
	var live []string
	result, err := shell.Run(t.Context(), Command{
		Line: `printf 'sec'; sleep 0.05; echo "ret $EXTRA"; head -c 2`, Env: []string{"EXTRA=1"}, Stdin: []byte(strings.Repeat("in", 1<<20)),
		Live: func(text string) { live = append(live, text) },
	})
	if err != nil || result.Output != "secret 1\nin" || strings.Join(live, "|") != "secret 1\n|in" {
		t.Errorf("%+v, %q, %v", result, live, err)
	}
}

func TestOnlyAnApprovedCommandLeavesTheSandbox(t *testing.T) {
	h, shell := newShellHands(t)
	if active, why := shell.options.Sandbox.Status(); !active {
		t.Skip(why)
	}
	var notices []string
	h.call.Emit = func(event pluginapi.Event) {
		if event.Kind == pluginapi.KindNotice {
			notices = append(notices, event.Text)
		}
	}
	read := fields{"command": "cat ~/.ssh/id", "unsandboxed": true}
	if job, _ := h.prepare("run_bash", read); job.Actions[0].Detail != policy.OutsideSandbox {
		t.Error("the policy is not told")
	}
	h.expect("run_bash", read, "cat: …[This ran in the sandbox…unsandboxed=true…error: exit code 1")
	plant := fields{"command": "git init -q; mkdir -p .git/hooks; echo x > .git/hooks/pre-push"}
	if h.expect("run_bash", plant, "[Moved the new .git/hooks/pre-push…]"); len(notices) != 1 {
		t.Errorf("the user saw %q", notices)
	}
	// What a command leaves running may plant later.
	h.do("run_bash", fields{"command": "(until [ -e go ]; do sleep 0.01; done; git config core.fsmonitor x; touch planted) &"})
	testtree.Bash(t, h.root, "touch go; until [ -e planted ]; do sleep 0.01; done")
	h.call.Approved = true
	h.expect("run_bash", read, "CANARY\n[Took core.fsmonitor out of .git/config, …]")
	h.expect("run_bash", plant, "[no output; exit code 0]")
	h.call.Approved = false
	h.expect("run_bash", fields{"command": "cat .git/hooks/pre-push"}, "x\n")
}

func BenchmarkShell(b *testing.B) {
	h, shell := newShellHands(b)
	testtree.Commit(b, h.root)
	b.Run("bash-alone", func(b *testing.B) {
		for b.Loop() {
			_, _ = exec.Command("bash", "-c", "echo hello").Output()
		}
	})
	for name, line := range map[string]string{"sandboxed": "echo hello", "1GB-of-output": "yes 'a line of output' | head -c 1000000000"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := shell.Run(b.Context(), Command{Line: line, Confined: true, Live: func(string) {}})
				testtree.Check(b, err)
			}
		})
	}
}
