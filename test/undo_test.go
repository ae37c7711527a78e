package test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

// tree describes every file's name, type, mode and bytes.
func tree(w *e2e.World) string {
	return w.Sh(`find . -name .git -prune -o -type f -exec cksum {} + -exec ls -l {} + -o -type l -exec readlink {} + | awk '{print $1, $NF}' | sort`)
}

func TestUndoRestoresBytesModesLinksAndDeletions(t *testing.T) {
	for _, setup := range []string{"true", "git init -q; git add .; git commit -qm start"} {
		t.Run(setup, func(t *testing.T) {
			w := newWorld(t)
			w.Write("latin", "caf\xe9\nx=1\n")
			w.Write("logo.png", "\x89PNG\r\n\x1a\n\x00\xff")
			w.Write("crlf", "\ufeffa\r\nb\r\n")
			w.Sh("echo run > tool; chmod 755 tool; ln -s tool link; mkdir d; echo deep > d/f; " + setup)
			before := tree(w)
			turn(w, words("--auto", "go"), edits("latin", "x=1", "x=$&$$"), edits("crlf", "a\nb", "a\nc"), reads("logo.png"), writes("logo.png", "text"), writes("new/deep/file", "x"),
				runs("chmod 600 tool; ln -sf latin link; rm -r d; echo more >> crlf"))
			w.Has("latin", "caf\xe9\nx=$&$$\n")
			w.Has("crlf", "\ufeffa\r\nc\r\nmore\n")
			after := tree(w)
			w.Run("diff").Exits(0).Says("-x=1", "+more")
			w.Run("undo").Exits(0)
			equal(t, tree(w), before)
			w.Run("undo").Exits(1).Says("nothing to undo")
			w.Run("redo").Exits(0)
			equal(t, tree(w), after)
		})
	}
}

func TestUndoRefusesToOverwriteTheUsersWork(t *testing.T) {
	w := newWorld(t)
	turn(w, words("go"), writes("a", "agent"), writes("b", "agent"))
	w.Write("b", "the user's")
	w.Run("undo").Exits(1).Says("b", "--force")
	w.Has("a", "agent")
	_, copied, _ := strings.Cut(w.Run("undo", "--force").Exits(0).Stdout, "kept in ")
	w.Has("b", e2e.Missing)
	w.Has(strings.TrimSpace(copied), "the user's")
	turn(w, words("--continue", "next"))
	e2e.Contains(t, lastBody(w), "The user undid")
}

func TestUndoSaysWhatItCannotRestore(t *testing.T) {
	w := newWorld(t)
	w.Write(".gitignore", "*.log\n")
	w.Write("build.log", "old")
	w.Sh("git init -q")
	turn(w, words("--auto", "go"), runs("echo new > build.log; touch a"))
	w.Run("undo").Exits(0).Says("Could not restore build.log")
}

func TestRewindTakesFilesConversationOrBoth(t *testing.T) {
	w := newWorld(t)
	for _, n := range []string{"1", "2", "3"} {
		turn(w, words("--continue", "prompt"+n), writes("f"+n, n))
	}
	w.Run("checkpoints").Exits(0).Says("prompt1", "f3")
	w.Run("rewind", "3", "--conversation").Exits(0)
	w.Has("f3", "3")
	w.Run("rewind", "2").Exits(0)
	equal(t, w.Sh("ls"), "f1\n")
	w.Run("rewind", "1", "--files").Exits(0)
	equal(t, w.Sh("ls"), "")
	turn(w, words("--continue", "next"))
	e2e.Contains(t, lastBody(w), "prompt1")
	e2e.Lacks(t, lastBody(w), "prompt2", "prompt3")
	w.Run("rewind", "9").Exits(1).Says("no turn 9")
}

func TestAttestListsEveryTurnAndChecksTheDisk(t *testing.T) {
	w := newWorld(t)
	turn(w, words("--auto", "one"), writes("a", "first\n"))
	turn(w, words("--continue", "--model", "glm-5.3", "two"), runs("echo second >> a; echo b > b"))
	w.Write("b", "the user's")
	result := w.Run("attest").Exits(0).Says("created a: superseded", "changed a: matches", "created b: changed since", "unverified", "chatcmpl-1", router.Provider)
	e2e.Lacks(t, result.Stdout, "signed")
	equal(t, fmt.Sprint(decoded[map[string]any](t, w.Run("attest", "--json").Stdout)["changed_since"]), "[b]")

	w.Sh("echo third >> a")
	var authors []string
	for _, line := range decoded[[]struct {
		Turn   int
		Origin struct{ Model string }
	}](t, w.Run("blame", "a", "--json").Exits(0).Stdout) {
		authors = append(authors, fmt.Sprint(line.Turn, line.Origin.Model))
	}
	equal(t, strings.Join(authors, " "), "10gm-1.0-35b-a3b 2glm-5.3 0")
}

func TestTheSandboxHoldsInAutoMode(t *testing.T) {
	w := newWorld(t)
	w.Write(w.Home+"/.ssh/id", "ssh secret")
	w.Write(w.State+"/note", "state secret")
	w.Sh("git init -q")
	const probe = `bash -c 'cat ~/.ssh/i* ~/.z0gcode/n*; echo x > ~/escaped; printf "#!/bin/sh\n" > .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit'`
	w.Write("probe.sh", probe)
	turn(w, words("--auto", "go"), runs("bash probe.sh")).Says("pre-commit")
	e2e.Lacks(t, heard(w, 1), "ssh secret", "state secret")
	e2e.Contains(t, heard(w, 1), "sandbox")
	w.Has(w.Home+"/escaped", e2e.Missing)
	w.Has(".git/hooks/pre-commit", e2e.Missing)
	turn(w, words("--auto", "--no-sandbox", "go"), runs("bash probe.sh")).Says("no sandbox")
	w.Has(w.Home+"/escaped", "x\n")
}

func TestAFullDiskLosesNothingStored(t *testing.T) {
	w := newWorld(t)
	w.Write("a", "old")
	turn(w, words("first words"), edits("a", "old", "new"))
	w.Write("big", strings.Repeat("a line\n", 5000))
	w.Script(reads("big"), writes("b", "never"))
	cmd := w.Command()
	// A limit on the size of files fails a write half way, as a full disk does.
	cmd.Args = []string{"bash", "-c", `trap '' XFSZ; ulimit -f 16; exec "$0" --continue go`, cmd.Path}
	cmd.Path, _ = exec.LookPath("bash")
	w.Finish(cmd).Exits(1).Says("cannot store the chat", "free some space")
	w.Has("b", e2e.Missing)
	turn(w, words("--continue", "again"))
	e2e.Contains(t, lastBody(w), "first words")
	w.Run("undo").Exits(0)
	w.Has("a", "old")
}

func TestSIGKILLAtRandomMomentsLosesNothing(t *testing.T) {
	const files, lanes = 4, 4
	kills := 200
	if testing.Short() {
		kills = 12
	}
	content := func(word string) string { return strings.Repeat("line\n", 2000) + word + "\n" }
	var script []router.Reply
	for i := range files {
		script = append(script, edits(fmt.Sprint("f", i), "old", "new"), together(writes(fmt.Sprint("dir/n", i), content("new")), runs(fmt.Sprintf("mv g%d h%d", i, i))))
	}
	for lane := range lanes {
		t.Run(fmt.Sprint(lane), func(t *testing.T) {
			w := newWorld(t)
			for i := range files {
				w.Write(fmt.Sprint("f", i), content("old"))
				w.Write(fmt.Sprint("g", i), content("old"))
			}
			original := tree(w)
			random := rand.New(rand.NewPCG(3, uint64(lane)))
			for range kills / lanes {
				// The moment is a step and a delay after its reply, so it falls within the work on a machine of any speed.
				step, delay := random.IntN(len(script)), time.Duration(random.IntN(1<<(7+random.IntN(7))))*time.Microsecond
				reached := make(chan struct{}, 1)
				next := router.Script(script...)
				var asked atomic.Int64
				server := w.Serve(func(r router.Request) router.Reply {
					if r.Last() == "resumed" {
						return router.Say("ok")
					}
					if int(asked.Add(1)) == step+1 {
						reached <- struct{}{}
					}
					return next(r)
				})
				cmd := w.Command("--auto", "go")
				equal(t, cmd.Start(), nil)
				<-reached
				time.Sleep(delay)
				_ = cmd.Process.Kill()
				_ = cmd.Wait()

				for name := range strings.FieldsSeq(w.Sh("find . -type f")) {
					if got := w.Read(name); got != content("old") && got != content("new") && got != e2e.Missing {
						t.Fatalf("step %d + %v: %s is half written", step, delay, name)
					}
				}
				w.Run("--continue", "resumed").Exits(0)
				if undo := w.Run("undo"); tree(w) != original {
					t.Fatalf("step %d + %v: undo did not give back the tree: %+v\n%s", step, delay, undo, tree(w))
				}
				server.Close()
			}
		})
	}
}
