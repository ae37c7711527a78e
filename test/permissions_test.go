package test

import (
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func runsEach(lines ...string) (all router.Reply) {
	for _, line := range lines {
		all = together(all, runs(line))
	}
	return all
}

func denials(result e2e.Result) int { return strings.Count(result.Stdout, `"denied":true`) }

func TestGitPrintsNoClosedFile(t *testing.T) {
	for name, c := range map[string]struct{ file, settings string }{
		"denied": {"customers/a.csv", `{"permissions": {"deny": ["read:customers/**"]}}`},
		"secret": {".env", "{}"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.Write(".z0g/settings.json", c.settings)
			w.Write(c.file, "A=CANARY\n")
			w.Write("src/a", "old\n")
			w.Write("testdata/x.pem", "CANARY\n")
			w.Sh("git init -q; git add .; git commit -qm first; echo new >src/a; for step in stash 'add .' status; do echo B=CANARY >>" + c.file + "; git $step; echo new >src/a; done")
			closed := runsEach("git diff", "git log -p", "git show", "git stash show -p", "git status -v", "git grep CANARY", "cd src && git show HEAD:"+c.file)
			equal(t, denials(turn(w, words("--no-escalate", "--jsonl", "go"), closed)), len(closed.Calls))
			e2e.Lacks(t, lastBody(w), "=CANARY")

			closed = runsEach("git cat-file -p HEAD:"+c.file, "git -c color.ui=never diff", "git commit -qam second && git show HEAD~0")
			equal(t, denials(turn(w, words("--auto", "--no-escalate", "--jsonl", "go"), closed)), len(closed.Calls))

			open := runsEach("git log", "git diff --stat", "git status", "git diff HEAD -- src", "git diff HEAD -- ':!"+c.file+"'")
			equal(t, denials(turn(w, words("--jsonl", "go"), open)), 0)
			e2e.Contains(t, heard(w, 1), "+new")
			e2e.Lacks(t, lastBody(w), "CANARY")
		})
	}
}

func TestAutoModeAsksBeforeDestroyingWhatUndoCannotRestore(t *testing.T) {
	w := newWorld(t)
	w.Write(".gitignore", "data/\n*.db\nlocal.json\nnode_modules\ndist\n*.log\n")
	for _, name := range words("data/sub/notes.txt", "dev.db", "local.json", "node_modules/a/index.js", "dist/app.js", "run.log") {
		w.Write(name, "mine")
	}
	w.Sh(`git init -q; git add .; git commit -qm first; git branch merged; git checkout -qb idea; git commit -q --allow-empty -m idea; git checkout -q -
		dd of=video.mov bs=1048576 seek=33 count=0`)
	lost := runsEach("rm -rf data dev.db; echo y > local.json", "echo gone > data/sub/notes.txt", "find . -name '*.db' -delete", "rm video.mov", "git branch -D idea")
	result := turn(w, words("--auto", "--no-escalate", "--jsonl", "go"), lost).Says("undo cannot", "--allow 'edit:data'")
	equal(t, denials(result), len(lost.Calls))
	equal(t, w.Sh("cat data/sub/notes.txt dev.db local.json; ls *.mov; git branch --list idea"), "mineminemine"+"video.mov\n  idea\n")

	result = turn(w, words("--auto", "--jsonl", "--allow", "edit:dev.db", "go"),
		runs("rm -rf node_modules dist dev.db; echo new >run.log; echo 1 >test.db; echo 1 >data/new; git branch -D merged"), runs("rm test.db data/new"))
	equal(t, denials(result), 0)
	equal(t, w.Sh("ls . data"), ".:\ndata\nlocal.json\nrun.log\nvideo.mov\n\ndata:\nsub\n")
}

func TestADenyRuleHoldsHoweverItIsSpelt(t *testing.T) {
	for _, rule := range words("read:/customers", `read:.\\customers\\*`, "Read: Customers/", "read:'customers'") {
		t.Run(rule, func(t *testing.T) {
			w := newWorld(t)
			w.Write(".z0g/settings.json", `{"permissions": {"deny": ["`+rule+`"]}}`)
			w.Write("customers/a.csv", "CANARY")
			turn(w, words("go"), reads("customers/a.csv"))
			e2e.Contains(t, heard(w, 1), "denies it")
		})
	}
	w := newWorld(t)
	w.Write(".z0g/settings.json", `{"permissions": {"deny": ["Read(customers)"]}}`)
	w.Run("go").Exits(1).Says("is not a rule", "read:PATH")
}
