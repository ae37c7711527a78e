package test

import (
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func TestAGoalFeedsTheFailureToTheNextRound(t *testing.T) {
	w := newWorld(t)
	const check = "seq 50000; grep -q right a || { echo 'FAIL: want right'; seq 50000; exit 1; }"
	turn(w, words("goal", "--verify", check, "fix a"), writes("a", "wrong"), router.Say("try"), writes("a", "right")).Says("passes")
	e2e.Contains(t, heard(w, 2), "\nFAIL: want right", "exit code 1")
	if len(heard(w, 2)) > 8000 {
		t.Fatal("the whole output was sent")
	}
}

func TestAnUnmetGoalExitsOne(t *testing.T) {
	w := newWorld(t)
	w.Serve(func(router.Request) router.Reply { return router.Say("done, surely") })
	w.Run("goal", "--verify", "false", "--rounds", "9", "task").Exits(1).Says("no progress")
	equal(t, len(w.Router.Requests()), 2)
	got := decoded[summary](t, w.Run("--verify", "false", "--rounds", "1", "--json", "task").Exits(1).Stdout)
	equal(t, got.OK, false)
	e2e.Contains(t, got.Error, "not met after 1 round")
}

func TestAProjectsCheckNeedsTrust(t *testing.T) {
	w := newWorld(t)
	w.Write(".z0g/verify", "\ufefftouch checked\r\n")
	w.Script()
	w.Run("goal", "task").Exits(1).Says("touch checked", "z0g trust")
	w.Has("checked", e2e.Missing)
	w.Script(router.Say("done"))
	w.Terminal("goal", "task").Expect("touch checked").Expect("[n]o").Type("y\n").Wait().Exits(0)
	w.Has("checked", "")
	w.Run("trust", "--yes").Exits(0)
	w.Run("/verify").Exits(0)
}

func TestTheProjectsKindGivesTheCheckAndChangedTestsAreNamed(t *testing.T) {
	w := newWorld(t)
	w.Write("Makefile", "test:\n\tsh tests/check.sh\n")
	w.Write("tests/check.sh", "exit 1")
	turn(w, words("--auto-verify", "task"), edits("tests/check.sh", "1", "0"), writes("tests/new.sh", "")).Says("make test", "review them: tests/check.sh\n")
}

func TestInitKeepsAnExistingFileUnlessForced(t *testing.T) {
	w := newWorld(t)
	turn(w, words("init"), writes("AGENTS.md", "first"))
	w.Run("init").Exits(0).Says("--force")
	w.Has("AGENTS.md", "first")
	turn(w, words("init", "--force"), reads("AGENTS.md"), writes("AGENTS.md", "second"))
	w.Has("AGENTS.md", "second")
	w.Sh("rm AGENTS.md")
	w.Script(router.Say("no"))
	w.Run("init").Exits(1).Says("wrote no AGENTS.md")
}

func TestAnAgentFile(t *testing.T) {
	w := newWorld(t)
	turn(w, words("--agent", e2e.Root(t)+"/examples/reviewer.yaml", "go"))
	e2e.Contains(t, w.Router.Requests()[0].Messages[0].Text(), "You review changes.")
	for text, want := range map[string]string{
		"name: a\nexecutor:\n  auth: {type: key}": "executor.auth", "name: a\npromt: x": "line 2: field promt", "prompt: x": "name is missing",
		"---\nname: a\n---\nBe brief.": "under prompt",
	} {
		w.Write("agent.yaml", text)
		w.Run("--agent", "agent.yaml", "go").Exits(1).Says(want)
	}
}

func TestEveryLineOfACheckMustPass(t *testing.T) {
	w := newWorld(t)
	w.Write(".z0g/verify", "# lint, then test\nfalse\ntrue\n")
	w.Run("trust", "--yes").Exits(0)
	w.Run("/verify").Exits(1).Says("exit code 1")
}

func TestASlashGoalTakesItsAttachments(t *testing.T) {
	w := newWorld(t)
	w.Write("notes.txt", "pelicans first")
	turn(w, words("--verify", "true", "--attach", "notes.txt", "/goal follow the notes"))
	e2e.Contains(t, lastBody(w), "follow the notes", "pelicans first")
}
