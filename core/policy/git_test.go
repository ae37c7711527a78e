package policy

import (
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/internal/testtree"
)

// history is a repository in which a closed file was added, changed, stashed, staged and changed again.
func history(t testing.TB, closed string) Options {
	root := testtree.New(t, map[string]string{"p/" + closed: "CANARY 1\n", "p/src/a": "1\n", "p/testdata/x.pem": "key\n", "p/empty/.keep": ""})
	testtree.Commit(t, root+"/p")
	testtree.Bash(t, root+"/p", `change() { echo "CANARY $1 " >>`+closed+`; echo $1 >>src/a; }
		change 2; git commit -qam second; git tag v2; echo 3 >>src/a; git commit -qam 'Mention .env'
		change 4; git stash -q; change 5; git add .; change 6`)
	return Options{Project: root + "/p", UserHome: root + "/home"}
}

// Real git is the oracle: a line is stopped if and only if it prints the closed file.
func TestGitIsStoppedJustWhenItWouldPrintAClosedFile(t *testing.T) {
	for closed, stopped := range map[string]Decision{"customers/é.csv": Deny, "conf/.env": Confirm} {
		options := history(t, closed)
		if options.Mode = Auto; stopped == Deny {
			options.Deny = []string{"read:customers/**"}
		}
		p, printing := mustNew(t, options), 0
		for _, line := range []string{
			"diff", "diff --cached", "diff HEAD", "diff HEAD~1 HEAD", "diff v2~1..v2", "diff -- src", "diff src", "diff -- . ':!FILE'", "diff -- '*'", "diff --stat", "diff --stat -p",
			"diff --stat -U1", "diff --name-only", "diff --numstat HEAD", "diff --check", "diff --quiet", "diff --exit-code", "diff --word-diff", "diff --color=always -R", "diff --diff-filter=A",
			"diff --line-prefix=x", "diff --no-ext-diff --no-color", "-C src diff", "-C src diff .", "-c color.ui=never diff", "--no-pager diff", "diff --no-index empty DIR", "diff --no-index empty src",
			"log", "log --stat", "log --oneline -Sprint", "log -p", "log -p -1", "log -n 2 -p", "log -2 -u --oneline --graph", "log -p --format=%s -- src", "log -p --full-diff -1 v2 -- src",
			"log --patch -S CANARY", "log -p --all -1 --skip=9", "log -L1,1:src/a", "log -L1,1:FILE", "log --follow -p -- src/a", "log --cc -2", "whatchanged -p -2",
			"show", "show v2", "show --stat v2", "show -s v2", "show --pretty=fuller v2", "show v2 -- src", "show HEAD:src/a", "show HEAD:src/a v2", "show :FILE", "-C src show HEAD:FILE", "-C src show HEAD:../FILE",
			"show HEAD:", "show 'stash@{0}'", "show ':/second'", "stash list", "stash list -p", "stash show -p", "stash show --stat", "stash show -p 'stash@{0}'", "reflog", "reflog -p -4", "reflog show -p -4",
			"status", "status -sb", "status -v", "status -vv", "diff-tree -p v2", "diff-tree -p HEAD", "diff-tree -r v2", "diff-index -p HEAD", "diff-files -p", "diff-files",
			"blame src/a", "blame FILE", "annotate FILE", "cat-file -p HEAD:FILE", "cat-file blob HEAD:src/a", "cat-file -p HEAD", "commit --dry-run -v", "add -p </dev/null",
			"grep CANARY", "grep -n -e CANARY v2", "grep -h --cached CANARY", "-C DIR grep CANARY", "grep 1 -- src", "grep 1 HEAD -- src", "branch -vv", "shortlog HEAD", "ls-files -s",
		} {
			line = "git " + strings.NewReplacer("FILE", closed, "DIR", strings.Split(closed, "/")[0]).Replace(line)
			want := Allow
			if strings.Contains(testtree.Bash(t, options.Project, line+" 2>&1 || true"), "CANARY") {
				want, printing = stopped, printing+1
			}
			if verdict := p.Judge(runs(line)); verdict.Decision != want {
				t.Errorf("%s: got %+v, want %v", line, verdict, want)
			}
		}
		if printing < 40 {
			t.Errorf("only %d lines printed %s", printing, closed)
		}
	}
}

func TestWhatGitWouldPrintLaterOrCannotBeAskedAbout(t *testing.T) {
	root, options := world(t)
	testtree.Bash(t, options.Project, "echo new >>a.txt; echo new >>docs/x.md; echo CANARY >new.key")
	blob := strings.TrimSpace(testtree.Bash(t, options.Project, "git rev-parse HEAD:docs/x.md"))
	plain := mustNew(t, options)
	options.Deny = []string{"read:docs"}
	ruled := mustNew(t, options)
	for line, want := range map[string]string{
		"git diff":                                   "rrr ddd",
		"git grep nowhere":                           "rrr ddd",
		"git add a.txt && git diff --cached":         "dar dar",
		"git add -A && git diff --cached":            "daa ddd",
		"git add -A && git diff --cached -- a.txt":   "dar dar",
		"git add -A && git diff --cached --stat":     "dar dar",
		"git commit -am x && git show -- docs a.txt": "dar ddd",
		"git commit -m x && git diff HEAD..HEAD":     "dar dar",
		"git show " + blob:                           "dar daa",
		"git cat-file -p " + blob:                    "dar daa",
		"git cat-file -t " + blob:                    "dar dar",
		"git diff $(git rev-parse HEAD) -- a.txt":    "dar daa",
		"git format-patch -1 --stdout -- src":        "dar daa",
		"git diff no-such-revision":                  "rrr aaa",
		"git diff . " + root + "/scratch":            "aaa ddd",
		"git diff --output=out -- a.txt":             "dar daa",
	} {
		without, _ := inModes(plain, runs(line))
		if with, reason := inModes(ruled, runs(line)); without+" "+with != want {
			t.Errorf("%s: got %s %s, want %s%s", line, without, with, want, reason)
		}
	}
	inModes(ruled, runs("git grep -e -- -O'touch ran' new; git grep -n --open='touch ran' new; git diff -S -- --output=out; find . -exec touch ran ';' -fprint out -delete"))
	testtree.Bash(t, options.Project, "echo '* filter=x' >.gitattributes; git config filter.x.clean 'touch ran; cat'")
	inModes(ruled, runs("git add . && git diff; git status -vv; git clean -f"))
	testtree.Bash(t, options.Project, "test ! -e ran; test ! -e out")
}

func BenchmarkJudgeGit(b *testing.B) {
	p := mustNew(b, Options{Project: testtree.GoSource(b)})
	for _, line := range []string{"git log", "git diff --stat", "git diff", "git diff -- fmt", "git grep Fprintf"} {
		b.Run(line, func(b *testing.B) {
			for b.Loop() {
				p.Judge(runs(line))
			}
		})
	}
}
