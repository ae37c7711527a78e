package test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func newChatID(w *e2e.World, task string, replies ...router.Reply) string {
	w.T.Helper()
	return decoded[summary](w.T, turn(w, words("--json", task), replies...).Stdout).Session
}

func TestChatsAreListedSearchedRenamedForkedExportedAndDeleted(t *testing.T) {
	w := newWorld(t)
	apples, pears := newChatID(w, "about apples", writes("a.txt", "one\n")), newChatID(w, "about pears")
	listed := w.Run("chats").Exits(0).Stdout
	if strings.Index(listed, pears) > strings.Index(listed, apples) {
		t.Fatal(listed)
	}
	e2e.Lacks(t, w.Run("chats", "search", "APPLES").Says(apples).Stdout, pears)
	w.Run("chats", "rename", apples, "Fruit", "notes").Exits(0)
	w.Run("chats", "export", apples).Exits(0).Says("# Fruit notes", "about apples", "+one", "done")

	fork := strings.TrimSpace(w.Run("chats", "fork", apples).Exits(0).Stdout)
	turn(w, words("--resume", fork, "only in the fork"))
	e2e.Contains(t, lastBody(w), "about apples")
	e2e.Lacks(t, w.Run("chats", "export", apples).Stdout, "only in the fork")

	w.Run("chats", "delete", apples).Exits(1).Says("--yes")
	w.Run("chats", "delete", apples, "--yes").Exits(0)
	w.Run("--resume", apples, "go on").Exits(1).Says("no chat")
	w.Run("undo", "--resume", fork).Exits(0)
	w.Has("a.txt", e2e.Missing)
}

func TestAChatKeepsItsModeAndPlan(t *testing.T) {
	w := newWorld(t)
	turn(w, words("--auto", "go"), router.Use("update_plan", router.Args{"plan": []router.Args{{"step": "the step", "status": "pending"}}}))
	turn(w, words("--continue", "more"), runs("touch a"))
	w.Has("a", "")
	w.Run("--continue", "/plan").Exits(0).Says("the step")
	turn(w, words("--new", "other"), runs("touch b"))
	w.Has("b", e2e.Missing)
}

func TestAMovedProjectKeepsItsChatsAndUndo(t *testing.T) {
	w := newWorld(t)
	w.Write("a", "old")
	id := newChatID(w, "first words", edits("a", "old", "new"))
	w.Sh("mv ../project ../moved")
	w.Dir = filepath.Join(w.Dir, "../moved")
	turn(w, words("--resume", id, "go on"))
	e2e.Contains(t, lastBody(w), "first words")
	w.Run("undo").Exits(0)
	w.Has("a", "old")
}

func TestTwoProcessesLoseNoTurn(t *testing.T) {
	w := newWorld(t)
	turn(w, words("start"), writes("a", "1"))
	var arrived sync.WaitGroup
	arrived.Add(2)
	release := make(chan struct{})
	w.Serve(func(r router.Request) router.Reply {
		arrived.Done()
		<-release
		return router.Say("answer to " + r.Last())
	})
	first, second := w.Command("--continue", "left"), w.Command("--continue", "right")
	for i, start := range []func() error{first.Start, second.Start} {
		equal(t, start(), nil)
		e2e.Eventually(t, "the request", func() bool { return len(w.Router.Requests()) > i })
	}
	arrived.Wait()
	w.Run("undo").Exits(1).Says("another z0g")
	w.Run("attest").Exits(0)
	close(release)
	equal(t, first.Wait(), nil)
	equal(t, second.Wait(), nil)
	logs := chatLogs(w)
	equal(t, len(logs), 2)
	e2e.Contains(t, w.Read(logs[0])+w.Read(logs[1]), "answer to left", "answer to right")
}

func TestDamageIsReportedAndNeverOverwritten(t *testing.T) {
	w := newWorld(t)
	turn(w, words("first words"))
	log := chatLogs(w)[0]
	whole := w.Read(log)

	w.Write(log, whole+`{"kind":"tu`)
	turn(w, words("--continue", "more")).Says("cut short")
	e2e.Contains(t, lastBody(w), "first words")
	e2e.Lacks(t, turn(w, words("--continue", "more")).Stderr, "cut short")

	for damaged, want := range map[string]string{
		strings.Replace(whole, `"kind":"turn"`, `"kind:`, 1):  "damaged at line 3",
		strings.Replace(whole, `"format":1`, `"format":7`, 1): "format 7",
		whole + `{"kind":"tool_call"}` + "\n":                 "damaged",
	} {
		w.Write(log, damaged)
		w.Run("--continue", "more").Exits(1).Says(want, log)
		w.Has(log, damaged)
	}
}

func TestInterruptKillsTheCommandSkipsTheRestAndKeepsEverything(t *testing.T) {
	for signal, code := range map[os.Signal]int{os.Interrupt: 130, os.Kill: -1} {
		t.Run(signal.String(), func(t *testing.T) {
			w := newWorld(t)
			w.Script(writes("a", "1"), together(runs("touch started; sleep 100"), writes("b", "2")))
			cmd := w.Command("--auto", "go")
			equal(t, cmd.Start(), nil)
			e2e.Eventually(t, "the command", func() bool { return w.Read("started") == "" })
			equal(t, cmd.Process.Signal(signal), nil)
			_ = cmd.Wait()
			equal(t, cmd.ProcessState.ExitCode(), code)
			w.Has("b", e2e.Missing)

			w.Run("attest").Exits(0).Says("created a")
			turn(w, words("--continue", "hi"))
			e2e.Contains(t, lastBody(w), "interrupted")
			w.Run("undo").Exits(0)
			equal(t, w.Sh("ls -A"), "")
		})
	}
}

// windowed answers like a server whose window is this many bytes, and whose catalogue does not say so.
func windowed(limit int, answer func(router.Request) router.Reply) func(router.Request) router.Reply {
	return func(r router.Request) router.Reply {
		switch {
		case len(r.Body) > limit:
			return router.Fail(400, "", "This model's maximum context length is exceeded")
		case len(r.Tools) == 0:
			return router.Say("the notes")
		}
		return answer(r)
	}
}

func TestAChatOverTheWindowGoesOn(t *testing.T) {
	w := newWorld(t)
	w.Write("big", strings.Repeat("a line of the big file\n", 5000))
	for i := range 6 {
		turn(w, words("--continue", fmt.Sprint("turn ", i, strings.Repeat(" words", 2000))), reads("big"))
	}
	w.Serve(windowed(12_000, router.Script(reads("big"), router.Say("still here"), router.Say("and again"))))
	w.Run("--continue", "the latest wish").Exits(0).Says("still here", "Compacted")
	e2e.Contains(t, lastBody(w), "the notes", "the latest wish")
	w.Run("--continue", "more").Exits(0).Says("and again")
	e2e.Contains(t, w.Run("chats", "export").Stdout, "turn 0")
}

func TestCompactionComesBeforeTheLimitAndDropsOutputFirst(t *testing.T) {
	w := newWorld(t)
	w.Env = append(w.Env, "ZOG_CONTEXT_WINDOW=16000")
	var replies []router.Reply
	for i := range 12 {
		w.Write(fmt.Sprint(i), strings.Repeat(fmt.Sprint("file ", i, " line\n"), 500))
		replies = append(replies, reads(fmt.Sprint(i)))
	}
	turn(w, words("the task"), replies...).Says("dropped old tool output")
	for _, request := range w.Router.Requests() {
		if len(request.Body)/4 > 16000 || len(request.Tools) == 0 {
			t.Fatalf("a request of %d bytes, with %d tools", len(request.Body), len(request.Tools))
		}
	}

	w.Serve(windowed(1<<20, router.Script(router.Say("ok"))))
	w.Run("compact").Exits(0).Says("summarised")
	w.Run("--continue", "more").Exits(0)
	requests := w.Router.Requests()
	equal(t, len(requests[len(requests)-1].Messages), 3)
}

// The log and snapshots in testdata were written by the first release, and must open in every later one.
func TestTheStoredChatOfFormat1Opens(t *testing.T) {
	w := newWorld(t)
	copyTree(w, "testdata/format1/state", w.State+"/projects/stored")
	copyTree(w, "testdata/format1/project", ".")
	id := strings.TrimSuffix(filepath.Base(chatLogs(w)[0]), ".jsonl")
	turn(w, words("--resume", id, "go on"))
	e2e.Contains(t, lastBody(w), "the notes", "third turn", `"reasoning_content":"a thought"`)
	e2e.Lacks(t, lastBody(w), "rewound turn")
	w.Run("chats").Says("A stored chat")
	w.Run("attest").Exits(0).Says("changed a.txt: matches", "undone", router.Provider)
	w.Run("rewind", "1", "--files").Exits(0)
	equal(t, w.Sh("ls; cat a.txt"), "a.txt\none\n")
}
