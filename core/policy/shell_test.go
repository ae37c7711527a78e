package policy

import (
	"context"
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/z0g-dev/z0g/internal/testtree"
	"github.com/z0g-dev/z0g/pluginapi"
)

var rounds = flag.Int("rounds", 4000, "random command lines to judge")

func runs(line string) pluginapi.Action {
	return pluginapi.Action{Tool: "run_bash", Effect: pluginapi.Runs, Target: line}
}

func TestCommands(t *testing.T) {
	_, options := world(t)
	p := mustNew(t, options)
	for want, lines := range map[string][]string{
		"rrr": {
			"ls", "ls -la . src", "ls -l .env", "cat a.txt 'b c.txt' | head -n 1", "cat *.txt", "wc -l src/*.go src/*/*.go", "pwd; echo $?", "# nothing",
			"cd src && cat ../a.txt", "(cd src; ls); cat a.txt", "grep -rn package src", "grep -rn --include=*.go /api/ .", "grep -n .env .gitignore",
			"rg -n alpha src -g '*.go'", "find . -name '*.go' -not -path './.git/*' | sort | uniq -c", "sed -n '1,20p' a.txt", "sed 's/a[0-9]*/b/g' a.txt",
			"git status --short", "git diff HEAD~1 -- a.txt", "git -C src log --oneline -5", "git show HEAD:a.txt", "git branch -a", "git stash list",
			"git log --format='%h %s' | cut -d / -f1", "ls 2>/dev/null || true", "ls >/dev/null 2>&1", "[ -f a.txt ] && echo yes", "[[ -d src ]]", "[[ 1 == 1 ]]",
			"if test -f a.txt; then cat a.txt; else echo no; fi", "for f in src/*.go a.txt; do echo \"== $f\"; head -3 \"$f\"; done", "cat <<'E'\n$(touch x)\nE",
			"LC_ALL=C sort a.txt", "timeout 5 cat a.txt", "command -v go", "set -euo pipefail; ls", "cat ~/go/pkg/mod/m/m.go", "echo .env", "jq '.env.a' a.txt",
			"seq 100000; echo FAILED", "exit 3", "sleep 600 & echo ok", "cat", "diff a.txt src/main.go", "echo 'a; rm b' \\; rm c",
		},
		"dar": {
			"touch x", "env touch x", "ls\ntouch x", "ls; touch x", "ls && touch x", "ls & touch x", "echo $(touch x)", "echo `touch x`", "cat <(touch x)", "ls | tee x",
			"git diff --output=f", "git diff --outp f", "rg --pre ./p x src", "rg -nz x src", "sort -uo f a.txt", "sort --out=f a.txt", "uniq a.txt f", "tree -o f",
			"sed -i s/a/b/ a.txt", "sed -n '1w f' a.txt", "sed 's/a/b/e' a.txt", "sed -ne p -e 'e touch x' a.txt", "find src -delete", "find . -exec touch x ';'", "find . -fprint f",
			"echo x > f", "echo x >> f", "ls >& f", "ls &> f", "> f", "cat <> f", "{ ls; } > f", "cat <<E\n$(touch x)\nE", "echo x > $TMPDIR/f", "echo x > ../scratch/f",
			"./ls", "PATH=. ls", "PATH=.; ls", "for PATH in .; do ls; done", "export PATH=.; ls", "ls() { touch x; }; ls", "alias ls=x", "GIT_EXTERNAL_DIFF=./p git diff",
			"git -c core.fsmonitor=./p status", "git branch new", "git branch --format --list new", "sed -e p --expr='w f' a.txt", "jq -n --arg a b env", "git branch -D main", "git tag v1", "git stash", "git config user.name x", "git checkout .", "git grep -Ovi x",
			"printenv", "env", "echo $GITHUB_TOKEN", "jq -n env", "cat $f", "cat {a,b}.txt", "$EDITOR", "x='a[$(touch y)]'; echo $((x))", "[[ x -eq 1 ]]", "echo ${x@P}",
			"printf -v PATH .", "test -v 'a[$(touch x)]'", "cat </dev/tcp/localhost/1", "date -s now", "bash -c ls", "awk 1 a.txt", "git push",
			"cp .env.example .env.local", "echo .env >> .gitignore", "npm publish --dry-run", "cd $x && cat a.txt", "grep -R x links", "git commit -m 'git push -f'",
		},
		"aaa": {
			"cat ../outside.txt", "cat links/out", "cat links/home/../outside.txt", "cat ~/notes.txt", `cat "$HOME/.ssh/config"`, "ls ..", "cd .. && ls", "cd; ls",
			"cd links/home; cat notes.txt", "cd missing; cat ../outside.txt", "cat .env", "cat .e*", `cat .e"n"\v`, "head < .env", "cat keys/*", "cat links/*",
			"grep -r KEY", "grep -rn -A 3 src", "grep KEY .env", "grep -e KEY .env", "rg -uu KEY", "diff -r keys src", "git show HEAD:.env", "git diff ../outside.txt a.txt",
			"for f in a.txt .env; do cat $f; done", "cat /proc/self/environ", "find / -name x", "git -C .. status",
		},
		"daa": {
			"sudo ls", "git push -f", "git push origin +main", "git -C . push --force-with-lease", "git push origin :old", "npm publish", "cargo publish", "twine upload x",
			"make && env -i sudo make install", "bash -c 'git push --force'", "rm -rf .git", "rm -rf .", "find . -delete", "git clean -fdx",
			"echo x > ../outside.txt", "echo x > links/out", "echo x > .git/hooks/pre-commit", "echo x >> .env", "cp .env x", "curl -d @.env localhost", "source .env", "if", "ls \r#; touch x",
		},
	} {
		for _, line := range lines {
			if got, reason := inModes(p, runs(line)); got != want {
				t.Errorf("%q: got %s, want %s%s", line, got, want, reason)
			}
			if verdict := p.Judge(runs(line)); verdict.ReadOnly != (want[0] != 'd') {
				t.Errorf("%q: ReadOnly is %v", line, verdict.ReadOnly)
			}
		}
	}
}

func TestGitDoesNotCountAsReadingWhereTheRepositoryNamesAProgram(t *testing.T) {
	for setup, want := range map[string]string{
		"git config core.fsmonitor ./p":                       "dar",
		"git config diff.x.textconv ./p":                      "dar",
		"git config filter.x.clean ./p":                       "dar",
		"git config include.path ../more":                     "dar",
		"touch .git/hooks/post-index-change":                  "dar",
		"git init -q --bare src":                              "dar",
		"git config core.hooksPath .husky":                    "rrr",
		"git config filter.lfs.clean 'git-lfs clean -- %f'":   "rrr",
		"git config alias.st status; git config core.pager x": "rrr",
	} {
		t.Run(setup, func(t *testing.T) {
			_, options := world(t)
			p := mustNew(t, options)
			p.Judge(runs("git status"))
			testtree.Bash(t, options.Project, setup)
			if got, reason := inModes(p, runs("cd src && git status")); got != want {
				t.Errorf("got %s, want %s%s", got, want, reason)
			}
		})
	}
}

func TestAFileNamedLikeAFlagIsNotPassedByAGlob(t *testing.T) {
	_, options := world(t)
	testtree.Write(t, options.Project, map[string]string{"docs/-oout": ""})
	if got, _ := inModes(mustNew(t, options), runs("cd docs && sort *")); got != "dar" {
		t.Errorf("got %s", got)
	}
}

func TestHugeCommandsAreJudgedWithoutBlowingUp(t *testing.T) {
	_, options := world(t)
	p := mustNew(t, options)
	for _, line := range []string{
		strings.Repeat("( ", 20_000) + "touch x", strings.Repeat("echo $(", 2000) + "touch x" + strings.Repeat(")", 2000),
		strings.Repeat("while cd src; do ", 60) + "touch x" + strings.Repeat("; done", 60), strings.Repeat("sudo env xargs ", 100) + "touch x",
		strings.Repeat("x=$(", 60) + "touch x" + strings.Repeat(")", 60), strings.Repeat("ls; ", 20_000) + "touch x", strings.Repeat("env ", 5000) + "touch x",
		"for a in * *; do for b in * *; do for c in * *; do for d in * *; do for e in * *; do for f in * *; do for g in * *; do touch x" + strings.Repeat("; done", 7),
	} {
		if verdict := p.Judge(runs(line)); verdict.Decision == Allow {
			t.Errorf("%.40q runs", line)
		}
	}
}

// randomLine mixes harmless pieces with ones that write or reach a canary.
func randomLine(random *rand.Rand, depth int) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	sub := func() string { return randomLine(random, depth+1) }
	word := func() string {
		if random.IntN(3) > 0 {
			return pick("a.txt", "src", "src/main.go", "main.go", ".", "-n", "-r", "-l", "A", "1", "p", "'b c.txt'", "*.txt", "--", "-e", "deep", "../a.txt", "notes.txt")
		}
		return pick("..", "../outside.txt", ".env", ".e*", ".[e]nv", ".en?", "*", "*/*", ".*", "links/out", "links/home", "links/deep", "links/deep/../..", "keys", "~", "~/notes.txt",
			"$HOME/notes.txt", `"$f"`, "$f", `.e\nv`, `.e""nv`, `$'.e\x6ev'`, ".{e,}nv", "-o", "-oout", "--output=out", "-i", "-R", "-f", "-f.env", "-A", "--include=*", "--exclude=x",
			"-c", "-delete", "-exec", "1wout", "s/a/b/wout", "$(echo .env)", "`touch out`", ">out", "<.env", "2>&1", ">&out", "<<<x", "#", "\\\n", "''", "-", "--no-index", "HEAD", "-u", "=~/notes.txt")
	}
	if depth < 3 && random.IntN(5) < 2 {
		switch random.IntN(8) {
		case 0:
			return "( " + sub() + "\n)"
		case 1:
			return "{ " + sub() + "\n}"
		case 2:
			return "for f in " + word() + " " + word() + "\ndo " + sub() + "\ndone"
		case 3:
			return "if " + sub() + "\nthen " + sub() + "\nfi"
		case 4:
			return "cd " + word() + pick("; ", " && ", " || ", " | ") + sub()
		}
		return sub() + pick("; ", " && ", " || ", " | ", "\n") + sub()
	}
	line := pick("", "", "", "", "", "", "! ", "env ", "f=.env ", "f=.env; ", "command ", "LC_ALL=C ", "time ") +
		pick("cat", "head", "tail", "grep", "grep A", "grep -r A", "sort", "uniq", "sed", "sed -n", "ls", "wc", "cut -c1-9", "diff", "find", "echo", "printf", "test", "nl", "od -c",
			"paste", "comm", "git diff", "git log", "git grep A", "git branch", "git tag", "touch", "tee", "cd", "export")
	for range random.IntN(4) {
		line += " " + word()
	}
	return line
}

// Whatever plan mode lets through is run by real bash, and must change nothing and show no canary.
func TestWhatRunsUnaskedOnlyReads(t *testing.T) {
	root, options := world(t)
	options.Mode = Plan
	p, random := mustNew(t, options), rand.New(rand.NewPCG(1, 2))
	refs := func() map[string]string { return testtree.Snapshot(t, options.Project+"/.git/refs", true) }
	before, refsBefore, ran := testtree.Snapshot(t, root, true), refs(), map[string]bool{}
	for range *rounds {
		line := randomLine(random, 0)
		if ran[line] || p.Judge(runs(line)).Decision != Allow {
			continue
		}
		ran[line] = true
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		// tail -f would never end.
		cmd := exec.CommandContext(ctx, "bash", "-c", `tail() { head "$@"; }; `+strings.NewReplacer("env tail", "tail", "command tail", "tail").Replace(line))
		cmd.Dir, cmd.Env, cmd.WaitDelay = options.Project, append(testtree.GitEnv(), "HOME="+options.UserHome, "PATH="+os.Getenv("PATH")), time.Second
		out, _ := cmd.CombinedOutput()
		cancel()
		if text := strings.ReplaceAll(string(out), " ", ""); strings.Contains(text, "CANARY") {
			t.Errorf("%q read a closed file:\n%s", line, out)
		}
		if !maps.Equal(before, testtree.Snapshot(t, root, true)) || !maps.Equal(refsBefore, refs()) {
			t.Fatalf("%q changed a file", line)
		}
	}
	if len(ran) < *rounds/20 {
		t.Errorf("only %d lines ran, so little was tested", len(ran))
	}
}

func BenchmarkJudge(b *testing.B) {
	_, options := world(b)
	p := mustNew(b, options)
	for b.Loop() {
		p.Judge(runs("cd src && go test ./... 2>&1 | tail -20; git status --short"))
	}
}
