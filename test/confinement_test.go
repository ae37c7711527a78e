package test

import (
	"strings"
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

func needsSandbox(w *e2e.World) {
	if strings.Contains(w.Run("doctor").Stdout, "commands in auto mode run with all your rights") {
		w.T.Skip("this system has no sandbox")
	}
}

func TestAScriptCannotDropTheProjectsRestrictions(t *testing.T) {
	for script, lost := range map[string]string{
		"rm -r .z0g":                     `permissions.deny has "read:private"`,
		"echo {} >.z0g/settings.json":    "sandbox.network = false",
		"echo {} >.z0g/hooks.json":       ".z0g/hooks.json: the hooks",
		"git init -q sub":                `permissions.ask has "edit:docs"`,
		"rm -r .z0g; kill -9 $Z0G; exit": `permissions.deny has "read:private"`,
	} {
		t.Run(script, func(t *testing.T) {
			w := newWorld(t)
			needsSandbox(w)
			w.Sh("git init -q")
			w.Write("private", "hidden words")
			w.Write(".z0g/settings.json", `{"permissions": {"deny": ["read:private"], "ask": ["edit:docs"]}, "sandbox": {"network": false}}`)
			w.Write(".z0g/hooks.json", `{"preTool": "true"}`)
			w.Write("sub/script", "cd ..; "+script)
			w.Dir += "/sub"
			w.Run("trust", "--yes").Exits(0)
			w.Script(runs("Z0G=$PPID bash script; true"), router.Say("done"))
			w.Run("--auto", "go")

			w.Script()
			w.Run("--yes", "next").Exits(1).Says(lost, "z0g trust")
			w.Run("trust", "--yes").Exits(0).Says(lost)
			turn(w, words("next"))
		})
	}
}

func TestRestrictionsAreTheUsersToChangeAndUndoBringsThemBack(t *testing.T) {
	w := newWorld(t)
	needsSandbox(w)
	w.Write("private", "hidden words")
	w.Write("script", "rm -r .z0g")
	w.Write(".z0g/settings.json", `{"permissions": {"deny": ["read:private"]}}`)
	turn(w, words("--auto", "go"), runs("bash script"))
	w.Run("undo").Exits(0)
	w.Write(".env", "ZOG_MODEL=untrusted")
	turn(w, words("--auto", "--model", "glm-5.3", "go"), reads("private"), runs("touch a"))
	e2e.Contains(t, heard(w, 1), "denies it")
	w.Sh("bash script")
	turn(w, words("go"), reads("private"))
	equal(t, heard(w, 1), "hidden words")
	equal(t, w.Sh("ls ~/.z0gcode/held"), "")
}
