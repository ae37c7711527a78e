package test

import (
	"fmt"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func loads(skill string) router.Reply { return router.Use("read_skill", router.Args{"name": skill}) }

func TestSkillsAreDescribedUpFrontAndReadOnDemand(t *testing.T) {
	w := newWorld(t)
	w.Write(".claude/skills/deploy/SKILL.md", "\ufeff---\r\nname: \"deploy\"\r\ndescription: Use when: shipping\r\n---\r\nthe deploy body\r\n")
	w.Write(".agents/skills/folded.md", "---\ndescription: >\n  two\n  lines\n---\nbody")
	w.Write(".z0g/skills/broken.md", "---\nname: broken\noops\n---\n")
	w.Write(".z0g/skills/chain.md", "---\ndescription: the project's own\n---\nbody")
	w.Write(w.State+"/skills/mine/SKILL.md", "# My notes\nsee ref.md")
	w.Write(w.State+"/skills/mine/ref.md", "the file beside")
	turn(w, words("go"), loads("deploy"), loads("mine"), reads(w.State+"/skills/mine/ref.md"), router.Use("read_0g_skill", router.Args{"name": "compute"})).Says("broken.md:3")
	system := w.Router.Requests()[0].Messages[0].Text()
	e2e.Contains(t, system, "deploy: Use when: shipping", "folded: two lines", "chain: the project's own", "mine: My notes", "storage:")
	e2e.Lacks(t, system, "the deploy body")
	for i, want := range []string{"the deploy body", "mine/ref.md", "the file beside", "X-0G-Encrypted-Transit"} {
		e2e.Contains(t, heard(w, i+1), want)
	}

	w.Run("skills", "disable", "deploy").Exits(0)
	turn(w, words("go"), loads("deploy"))
	e2e.Lacks(t, lastBody(w), "shipping", "the deploy body")
	w.Run("skills", "enable", "deploy").Exits(0)
	e2e.Lacks(t, w.Run("skills").Stdout, "disabled")
	w.Run("skills", "enable", "nope").Exits(1)
}

func TestManySkillsDoNotFloodThePrompt(t *testing.T) {
	w := newWorld(t)
	for i := range 500 {
		w.Write(fmt.Sprintf(".z0g/skills/s%03d.md", i), fmt.Sprintf("---\ndescription: a long enough description of topic%d\n---\nbody", i))
	}
	turn(w, words("go"), loads("topic499"))
	if size := len(w.Router.Requests()[0].Messages[0].Text()); size > 6000 {
		t.Fatalf("the system prompt has %d bytes", size)
	}
	e2e.Contains(t, heard(w, 1), "s499")
}

func TestSkillsAreAdded(t *testing.T) {
	w := newWorld(t)
	w.Run("skills", "add", "starter").Exits(0).Says("commit, debug, docs, performance, refactor, review, tests, upgrade")
	w.Write(w.State+"/skills/debug/SKILL.md", "my own")
	w.Run("skills", "add", "starter").Exits(0).Says("Kept")
	w.Has(w.State+"/skills/debug/SKILL.md", "my own")

	w.Write("../pack/skills/one/SKILL.md", "---\nname: one\n---\nbody")
	w.Write("../pack/skills/one/scripts/run.sh", "script")
	w.Write("../pack/README.md", "no skill")
	w.Sh("cd ../pack; ln -s ~/.z0gcode/.env skills/one/stolen; git init -q; git add .; git commit -qm pack")
	w.Run("skills", "add", "file://"+w.Path("../pack")).Exits(0).Says("Added one.")
	w.Sh("git clone -q --bare ../pack ../pack.git")
	w.Run("skills", "add", "../pack.git", "--force").Exits(0).Says("Added one.")
	equal(t, w.Sh("cd ~/.z0gcode/skills/one; find . ! -type d | sort -f"), "./scripts/run.sh\n./SKILL.md\n")
	w.Run("skills", "add", "../pack/skills/one", "--force").Exits(0).Says("Added one.")
	w.Write("../bad/SKILL.md", "---\nname: ../../escape\n---\n")
	w.Run("skills", "add", "../bad").Exits(1).Says("cannot be a skill's name")
}

func TestCustomCommandsRunHeadless(t *testing.T) {
	w := newWorld(t)
	w.Write(".z0g/commands/Review.md", "---\ndescription: Look: closely\n---\nReview $ARGUMENTS and {{args}}.")
	w.Write(w.State+"/commands/plain.md", "Do the thing.")
	turn(w, words("/review x $ARGUMENTS"))
	equal(t, heard(w, 0), "Review x $ARGUMENTS and x $ARGUMENTS.")
	turn(w, words("/plain now"))
	equal(t, heard(w, 0), "Do the thing.\n\nnow")
	w.Run("/commands").Exits(0).Says("/review", "Look: closely")
	for _, prompt := range words("/usr/bin/env crashes", "/** a comment */ explain") {
		turn(w, words(prompt))
		equal(t, heard(w, 0), prompt)
	}
}

func TestHooksNeedTrustGetDataAndSkipPlanMode(t *testing.T) {
	w := newWorld(t)
	w.Write(".z0g/hooks.json", "\ufeff"+`{"preRun": "printf %s \"$TASK\" > ../pre", "postRun": ["echo formatted >> a", "exit 3"],
		"preTool": {"tools": ["run_*"], "command": "if grep -q forbidden; then echo not on Fridays; exit 1; fi"},
		"postTool": [{"tools": ["write_file"], "command": "echo \"lint: $FILE\""}]}`)
	const task = `"; touch injected; $(touch injected)`
	turn(w, words("--auto", task)).Says("z0g trust")
	w.Run("trust", "--yes").Exits(0)
	turn(w, words("--mode", "plan", task))
	w.Has("../pre", e2e.Missing)

	turn(w, words("--auto", task), runs("touch forbidden"), writes("a", "1\n")).Says("exit code 3")
	w.Has("../pre", task)
	e2e.Contains(t, heard(w, 1), "not on Fridays")
	e2e.Contains(t, heard(w, 2), "lint: a")
	w.Has("a", "1\nformatted\n")
	w.Run("undo").Exits(0)
	equal(t, w.Sh("ls"), "")

	w.Write(w.State+"/hooks.json", "{\n\"prerun\": \"x\"}")
	turn(w, words("again")).Says("hooks.json:2")
	w.Has("../pre", "again")
}

func TestABrokenVetoStopsTheWork(t *testing.T) {
	w := newWorld(t)
	w.Script()
	for _, text := range []string{`{"preTool": "exit 1",}`, `{"PreTool": "exit 1"}`, `{"preTool": {"command": "exit 1", "tools": ["[a"]}}`, "\xe9"} {
		w.Write(w.State+"/hooks.json", text)
		w.Run("--auto", "go").Exits(1).Says("hooks.json", "Nothing runs")
	}
	equal(t, len(w.Router.Requests()), 0)
}
