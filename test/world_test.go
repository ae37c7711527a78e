// Package test drives the real z0g binary against the scripted Router.
package test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func newWorld(t *testing.T) *e2e.World {
	t.Parallel()
	return e2e.New(t)
}

func writes(path, content string) router.Reply {
	return router.Use("write_file", router.Args{"path": path, "content": content})
}

func edits(path, old, replacement string) router.Reply {
	return router.Use("edit_file", router.Args{"path": path, "old_string": old, "new_string": replacement})
}

func reads(path string) router.Reply { return router.Use("read_file", router.Args{"path": path}) }

func runs(command string) router.Reply {
	return router.Use("run_bash", router.Args{"command": command})
}

func together(replies ...router.Reply) router.Reply {
	var all router.Reply
	for _, reply := range replies {
		all.Calls = append(all.Calls, reply.Calls...)
	}
	return all
}

// turn runs a task whose model makes these calls and then says "done".
func turn(w *e2e.World, args []string, replies ...router.Reply) e2e.Result {
	w.T.Helper()
	w.Script(append(replies, router.Say("done"))...)
	return w.Run(args...).Exits(0)
}

func words(args ...string) []string { return args }

// heard returns the last message of the Router's nth request.
func heard(w *e2e.World, n int) string {
	w.T.Helper()
	requests := w.Router.Requests()
	if n >= len(requests) {
		w.T.Fatalf("there were only %d requests", len(requests))
	}
	return requests[n].Last()
}

func lastBody(w *e2e.World) string {
	requests := w.Router.Requests()
	return string(requests[len(requests)-1].Body)
}

type summary struct {
	OK                                        bool
	Steps                                     int
	Model, FinalText, Session, Error, Privacy string
	Files                                     []string
	Changes                                   []struct{ Path, Model, Node string }
	Usage                                     struct{ Prompt, Completion, Total int }
	CostUSD                                   float64 `json:"cost_usd"`
}

func decoded[T any](t testing.TB, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return value
}

func equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func chatLogs(w *e2e.World) []string {
	logs, _ := filepath.Glob(filepath.Join(w.State, "projects", "*", "chats", "*.jsonl"))
	return logs
}

func copyTree(w *e2e.World, from, to string) {
	w.T.Helper()
	if err := os.CopyFS(w.Path(to), os.DirFS(from)); err != nil {
		w.T.Fatal(err)
	}
}
