package e2e

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/z0g-dev/z0g/internal/router"
)

// World is one user's machine: a home, a project and an environment.
type World struct {
	T testing.TB
	// Home is the user's home, State is z0g's folder in it, and Dir is the project.
	Home, State, Dir string
	// Env is the whole environment. A later entry wins.
	Env []string
	// Router is the endpoint that Script or Serve last started.
	Router *router.Server
}

// New makes a world whose endpoint is a closed loopback port until Script or Serve is called.
func New(t testing.TB) *World {
	t.Helper()
	base, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	w := &World{T: t, Home: filepath.Join(base, "home"), State: filepath.Join(base, "home", ".z0gcode"), Dir: filepath.Join(base, "project")}
	w.must(os.Mkdir(w.Home, 0o700))
	w.must(os.Mkdir(w.Dir, 0o755))
	w.Env = []string{
		"HOME=" + w.Home, "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8", "TERM=xterm-256color", "GORACE=halt_on_error=1 atexit_sleep_ms=0",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
		"ZOG_API_KEY=" + router.Key, "ZOG_BASE_URL=http://127.0.0.1:1/v1",
	}
	return w
}

// Script starts a Router that gives the replies in order.
func (w *World) Script(replies ...router.Reply) *router.Server {
	return w.Serve(router.Script(replies...))
}

// Serve starts a Router that asks answer. The test fails if it has to refuse a request.
func (w *World) Serve(answer func(router.Request) router.Reply) *router.Server {
	server := router.Start(answer)
	w.T.Cleanup(func() {
		server.Close()
		for _, refusal := range server.Refusals() {
			w.T.Errorf("the Router refused a request: %s", refusal)
		}
	})
	w.Router = server
	w.Env = append(w.Env, "ZOG_BASE_URL="+server.URL)
	return server
}

// Install builds a plugin's main package and puts it in the user's plugin folder.
func (w *World) Install(pkg string) {
	w.T.Helper()
	binary := Build(w.T, pkg)
	w.must(os.MkdirAll(filepath.Join(w.State, "plugins"), 0o700))
	w.must(os.Symlink(binary, filepath.Join(w.State, "plugins", filepath.Base(binary))))
}

// Path makes a name absolute, from the project.
func (w *World) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(w.Dir, name)
}

// Write writes a file and its folders.
func (w *World) Write(name, content string) {
	w.T.Helper()
	w.must(os.MkdirAll(filepath.Dir(w.Path(name)), 0o755))
	w.must(os.WriteFile(w.Path(name), []byte(content), 0o644))
}

// Missing is what Read returns for a file that does not exist.
const Missing = "<missing>"

// Read returns a file's content, or [Missing].
func (w *World) Read(name string) string {
	w.T.Helper()
	data, err := os.ReadFile(w.Path(name))
	if os.IsNotExist(err) {
		return Missing
	}
	w.must(err)
	return string(data)
}

// Has fails the test unless the file has exactly this content.
func (w *World) Has(name, want string) {
	w.T.Helper()
	if got := w.Read(name); got != want {
		w.T.Fatalf("%s holds %q, want %q", name, got, want)
	}
}

// Sh runs a bash line in the project, as the user would, and returns its output.
func (w *World) Sh(line string) string {
	w.T.Helper()
	cmd := exec.Command("bash", "-ec", line)
	cmd.Dir, cmd.Env = w.Dir, w.Env
	return w.Finish(cmd).Exits(0).Stdout
}

// Command prepares z0g with these arguments. It is killed after two minutes, or when the test ends.
func (w *World) Command(args ...string) *exec.Cmd {
	w.T.Helper()
	binary := Build(w.T, "cmd/z0g")
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	w.T.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, binary, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = w.Dir, w.Env, 5*time.Second
	return cmd
}

// Run runs z0g to its end, with no terminal and no input.
func (w *World) Run(args ...string) Result {
	w.T.Helper()
	return w.Finish(w.Command(args...))
}

// Finish runs a prepared command to its end.
func (w *World) Finish(cmd *exec.Cmd) Result {
	w.T.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		w.T.Fatal(err)
	}
	return Result{t: w.T, line: strings.Join(cmd.Args[1:], " "), Stdout: stdout.String(), Stderr: stderr.String(), Code: cmd.ProcessState.ExitCode()}
}

func (w *World) must(err error) {
	w.T.Helper()
	if err != nil {
		w.T.Fatal(err)
	}
}

// Result is how a run ended.
type Result struct {
	Stdout, Stderr string
	Code           int
	t              testing.TB
	line           string
}

// Exits fails the test unless the run ended with this code.
func (r Result) Exits(code int) Result {
	r.t.Helper()
	if r.Code != code {
		r.t.Fatalf("%s: exit %d, want %d\nstdout: %s\nstderr: %s", r.line, r.Code, code, r.Stdout, r.Stderr)
	}
	return r
}

// Says fails the test unless each text is in the output, on either stream.
func (r Result) Says(texts ...string) Result {
	r.t.Helper()
	Contains(r.t, r.Stdout+r.Stderr, texts...)
	return r
}

// Contains fails the test unless each of the parts is in text.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("no %q in:\n%.4000s", part, text)
		}
	}
}

// Lacks fails the test if any of the parts is in text.
func Lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Fatalf("%q is in:\n%.4000s", part, text)
		}
	}
}

// Eventually waits up to half a minute for a condition.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
