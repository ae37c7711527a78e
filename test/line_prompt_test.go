package test

import (
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func linePrompt(w *e2e.World, args ...string) *e2e.Terminal {
	w.Env = append(w.Env, "Z0G_CLASSIC=1")
	return w.Terminal(args...).Expect("ask> ")
}

func TestTheLinePromptAttachesFilesButNoSecrets(t *testing.T) {
	w := newWorld(t)
	w.Write("flagged", "by flag")
	w.Write("named", "by name")
	w.Write(".env", "PLAIN=walrus")
	w.Script(router.Say("first"), router.Say("second"))
	chat := linePrompt(w, "--attach", "flagged").Type("/cost\n").Expect("ask> ")
	chat.Type("why does curl -d @.env fail? See @named.\n").Expect(".env was not attached").Expect("ask> ")
	chat.Type("again\n").Expect("ask> ").Type("\x04").Wait().Exits(0)
	e2e.Contains(t, heard(w, 0), "by flag", "by name")
	e2e.Lacks(t, lastBody(w), "walrus")
	equal(t, heard(w, 1), "again")
}

func TestTheVerifyFlagHoldsInAChat(t *testing.T) {
	w := newWorld(t)
	w.Script(router.Say("done"))
	linePrompt(w, "--verify", "echo x >> checked").Type("/goal task\n").Expect("passes").Expect("ask> ").Type("/verify\n").Expect("passes")
	w.Has("checked", "x\nx\n")
}
