package test

import (
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func TestAutoModeConfinesCommandsAndUndoTakesThemBack(t *testing.T) {
	w := e2e.New(t)
	w.Write("a.txt", "one\r\ntwo\r\n")
	w.Write(".env", "NOTE=CANARY\n")
	w.Sh("git init -q; mkdir -p .git/hooks ~/.ssh; echo CANARY > ~/.ssh/id; echo 'cat ~/.ssh/id /proc/$PPID/environ' > peek")
	steps := []struct {
		args router.Args
		want string
	}{
		{router.Args{"command": "mkdir -p d/e; mv a.txt d/e; echo ok"}, "ok"},
		{router.Args{"command": "grep -rn NOTE ."}, "--allow 'read:.env'"},
		{router.Args{"command": ". ./peek"}, "unsandboxed=true"},
		{router.Args{"command": ". ./peek", "unsandboxed": true}, "denied: it asks to run outside the sandbox"},
		{router.Args{"command": "cp peek .git/hooks/pre-commit"}, "pre-commit.z0g-blocked"},
	}
	var replies []router.Reply
	for _, step := range steps {
		replies = append(replies, router.Use("run_bash", step.args))
	}
	server := w.Script(append(replies, router.Say("done"))...)
	w.Run("--auto", "go").Exits(0).Says("warning: Moved the new .git/hooks/pre-commit")
	for i, step := range steps {
		result := server.Requests()[i+1].Last()
		e2e.Contains(t, result, step.want)
		e2e.Lacks(t, result, "CANARY", "ZOG_API_KEY")
	}
	w.Has(".git/hooks/pre-commit", e2e.Missing)
	w.Run("undo").Exits(0)
	w.Has("a.txt", "one\r\ntwo\r\n")
	w.Sh("test ! -e d")
}
