package test

import (
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

// whenTold is a job that waits for the file ../go, works, and stays.
func whenTold(work string) router.Reply {
	return router.Use("run_bash", router.Args{"command": "until [ -e ../go ]; do sleep 0.01; done; " + work + "; touch finished; sleep 600", "background": true})
}

func tellTheJob(w *e2e.World) {
	w.Write("../go", "")
	e2e.Eventually(w.T, "the job's work", func() bool { return w.Read("finished") == "" })
}

func TestUndoTakesBackWhatABackgroundJobDidBetweenCalls(t *testing.T) {
	for name, after := range map[string][]router.Reply{"the last step": nil, "before an edit": {edits("a", "job", "edit")}, "before a command": {runs("echo more >>a")}} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.Sh("echo old >a; echo old >b; echo '*.log' >.gitignore")
			before := tree(w)
			next := router.Script(append(append([]router.Reply{whenTold("echo job >a; rm b; mkdir d; echo new >d/c")}, after...), router.Say("done"))...)
			w.Serve(func(r router.Request) router.Reply {
				if strings.Contains(r.Last(), "job 1 is running") {
					tellTheJob(w)
				}
				return next(r)
			})
			w.Run("--auto", "go").Exits(0).Says("deleted b")
			changed := tree(w)
			w.Run("undo").Exits(1).Says("background job", "--force", "d/c")
			equal(t, tree(w), changed)
			_, copied, _ := strings.Cut(w.Run("undo", "--force").Exits(0).Stdout, "kept in ")
			equal(t, tree(w), before)
			e2e.Contains(t, w.Read(strings.Fields(copied)[0]), "\n")
			w.Run("redo").Exits(0)
			equal(t, tree(w), changed)
		})
	}
}

func TestUndoAsksWhoseChangesWereMadeAfterTheTurn(t *testing.T) {
	for answer, want := range map[string]string{"y": "old", "n": "job\n"} {
		t.Run(answer, func(t *testing.T) {
			w := newWorld(t)
			w.Env = append(w.Env, "Z0G_CLASSIC=1")
			w.Write("a", "old")
			w.Script(writes("b", "1"), whenTold("echo job >a"), router.Say("it runs"))
			terminal := w.Terminal("--auto").Expect("auto> ").Type("go\n").Expect("it runs").Expect("auto> ")
			tellTheJob(w)
			terminal.Type("/undo\n").Expect("background job").Expect("[n]o").Type(answer + "\n").Expect("Undid turn 1")
			terminal.Expect("auto> ").Type("\x04").Wait().Exits(0)
			w.Has("a", want)
			w.Has("b", e2e.Missing)
		})
	}
}

func TestAJobThatWritesUntilTheRunEndsIsUndone(t *testing.T) {
	w := newWorld(t)
	next := router.Script(runs("(until [ -e ../go ]; do sleep 0.01; done; while true; do echo line >>log; sleep 0.001; done) & echo started"), router.Say("done"))
	w.Serve(func(r router.Request) router.Reply {
		// The run must not end before the job has written.
		if strings.Contains(r.Last(), "started") {
			w.Write("../go", "")
			e2e.Eventually(t, "the job's first line", func() bool { return strings.HasPrefix(w.Read("log"), "line") })
		}
		return next(r)
	})
	w.Run("--auto", "go").Exits(0)
	w.Run("undo", "--force").Exits(0)
	w.Has("log", e2e.Missing)
}

func TestUndoLosesNothingThatTheUserSavedDuringALongCommand(t *testing.T) {
	meanwhile := func(t *testing.T) *e2e.World {
		w := newWorld(t)
		w.Write("notes", "old")
		// To a scan, this is the same as a save in an editor.
		turn(w, words("--auto", "go"), writes("a", "1"), runs("sleep 1; printf mine >notes"))
		return w
	}
	t.Run("asked", func(t *testing.T) {
		w := meanwhile(t)
		w.Terminal("undo").Expect("through you").Expect("notes").Expect("[n]o").Type("n\n").Wait().Exits(0)
		w.Has("notes", "mine")
		w.Has("a", e2e.Missing)
	})
	t.Run("a no that keeps everything does not use the undo up", func(t *testing.T) {
		w := newWorld(t)
		turn(w, words("--auto", "go"), runs("sleep 1; touch made"))
		w.Terminal("undo").Expect("[n]o").Type("n\n").Expect("nothing was undone").Wait().Exits(1)
		w.Terminal("undo").Expect("[n]o").Type("y\n").Wait().Exits(0)
		w.Has("made", e2e.Missing)
	})
	t.Run("a no still rewinds the conversation", func(t *testing.T) {
		w := newWorld(t)
		turn(w, words("--auto", "go"), runs("sleep 1; touch made"))
		w.Terminal("rewind", "1").Expect("[n]o").Type("n\n").Expect("just before turn 1").Wait().Exits(0)
		w.Has("made", "")
	})
	t.Run("with nobody to ask", func(t *testing.T) {
		w := meanwhile(t)
		equal(t, strings.Count(w.Run("attest").Exits(0).Stdout, "or through you"), 1)
		_, copied, _ := strings.Cut(w.Run("undo").Exits(0).Stdout, "kept in ")
		w.Has("notes", "old")
		w.Has(strings.TrimSpace(copied), "mine")
	})
}

func TestAnUndoThatCanRestoreNothingFails(t *testing.T) {
	w := newWorld(t)
	w.Sh("git init -q; echo '*.log' >.gitignore; echo old >a.log")
	turn(w, words("--mode", "unrestricted", "go"), runs("rm a.log"))
	e2e.Lacks(t, w.Run("undo").Exits(1).Says("Could not restore a.log").Stdout, "Undid")
}
