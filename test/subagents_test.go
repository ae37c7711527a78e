package test

import (
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func spawns(tool string, prompts ...string) router.Reply {
	var tasks []router.Args
	for _, prompt := range prompts {
		tasks = append(tasks, router.Args{"prompt": prompt})
	}
	return router.Use(tool, router.Args{"tasks": tasks})
}

// byPrompt gives each conversation its own script, and then a last word.
func byPrompt(scripts map[string][]router.Reply) func(router.Request) router.Reply {
	return func(r router.Request) router.Reply {
		prompt, step := r.Messages[1].Text(), 0
		for _, message := range r.Messages {
			if message.Role == "assistant" {
				step++
			}
		}
		if step < len(scripts[prompt]) {
			return scripts[prompt][step]
		}
		return router.Say("report of " + prompt + ": " + r.Last())
	}
}

func TestReadersRunInParallelAndOneFailureSinksNoOther(t *testing.T) {
	w := newWorld(t)
	w.Write("a", "the content")
	answer := byPrompt(map[string][]router.Reply{
		"go":    {spawns("spawn_subagents", "read", "write", "fail")},
		"read":  {reads("a")},
		"write": {together(writes("b", "x"), runs("touch c"))},
		"fail":  {router.Fail(500, "", "broken")},
	})
	var all sync.WaitGroup
	all.Add(3)
	w.Serve(func(r router.Request) router.Reply {
		if len(r.Messages) == 2 && r.Last() != "go" {
			all.Done()
			all.Wait()
		}
		return answer(r)
	})
	got := decoded[summary](t, w.Run("--auto", "--json", "go").Exits(0).Stdout)
	e2e.Contains(t, got.FinalText, "report of read", "the content", "3 fail: FAILED")
	equal(t, got.CostUSD, 0.006)
	equal(t, w.Sh("ls"), "a\n")
	e2e.Contains(t, w.Read(chatLogs(w)[0]), `"agent":"1 read"`)
}

func TestWritersMergeThreeWayFromTheWorkingTree(t *testing.T) {
	w := newWorld(t)
	w.Write("shared", "1\n2\n3\n4\n5\n6\n7\n")
	w.Sh("git init -q; git add .; git commit -qm start; echo uncommitted >> shared; echo untracked > loose; mkdir ../tmp")
	w.Env = append(w.Env, "TMPDIR="+w.Path("../tmp"))
	before, refs := tree(w), w.Sh("git for-each-ref; git worktree list; git ls-files -s")
	w.Serve(byPrompt(map[string][]router.Reply{
		"go":     {spawns("spawn_write_subagents", "top", "bottom")},
		"top":    {edits("shared", "1\n", "one\n"), runs("mv loose moved")},
		"bottom": {edits("shared", "uncommitted", "last")},
	}))
	w.Run("go").Exits(0).Says("only in auto mode")
	w.Run("--mode", "plan", "go").Exits(0)
	equal(t, tree(w), before)

	w.Run("--auto", "go").Exits(0)
	w.Has("shared", "one\n2\n3\n4\n5\n6\n7\nlast\n")
	w.Has("moved", "untracked\n")
	equal(t, w.Sh("git for-each-ref; git worktree list; git ls-files -s; ls ../tmp"), refs)
	w.Run("attest").Exits(0).Says("changed shared: matches", "deleted loose", "created moved")
	w.Run("undo").Exits(0)
	equal(t, tree(w), before)
}

func TestAConflictingPatchIsKeptAndNotApplied(t *testing.T) {
	w := newWorld(t)
	w.Write("f", "old\n")
	w.Sh("git init -q")
	answer := byPrompt(map[string][]router.Reply{
		"go":  {spawns("spawn_write_subagents", "sub")},
		"sub": {together(edits("f", "old", "theirs"), writes("other", "x\n"))},
	})
	w.Serve(func(r router.Request) router.Reply {
		if r.Last() == "sub" {
			w.Write("f", "the user's\n")
		}
		return answer(r)
	})
	_, patch, _ := strings.Cut(w.Run("--auto", "go").Exits(0).Says("conflict in f").Stderr, "kept in ")
	w.Has("f", "the user's\n")
	w.Has("other", e2e.Missing)
	w.Sh("echo old > f; git apply " + strings.Fields(patch)[0])
	w.Has("f", "theirs\n")
	w.Has("other", "x\n")
}

func TestNoWorktreeOutlivesAnInterruptOrACrash(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		t.Run(signal.String(), func(t *testing.T) {
			w := newWorld(t)
			w.Sh("git init -q; mkdir ../tmp")
			w.Env = append(w.Env, "TMPDIR="+w.Path("../tmp"))
			w.Serve(byPrompt(map[string][]router.Reply{"go": {spawns("spawn_write_subagents", "a", "a")}, "a": {router.Stream("", true)}}))
			cmd := w.Command("--auto", "go")
			equal(t, cmd.Start(), nil)
			e2e.Eventually(t, "both subagents", func() bool { return len(w.Router.Requests()) == 3 })
			equal(t, cmd.Process.Signal(signal), nil)
			_ = cmd.Wait()
			e2e.Eventually(t, "the copies to go", func() bool { return w.Sh("ls ../tmp") == "" })
		})
	}
}
