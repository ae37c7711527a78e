package test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func TestALineThatTheTerminalCutIsNotSent(t *testing.T) {
	w := newWorld(t)
	w.Script()
	linePrompt(w).Type(strings.Repeat("a", 5000) + "\n").Expect("cut a line").Expect("ask> ").Type("\x04").Wait().Exits(0)
	equal(t, len(w.Router.Requests()), 0)
}

func TestATaskWaitsForASlowPipeline(t *testing.T) {
	w := newWorld(t)
	w.Script(router.Say("ok"))
	w.Sh("{ sleep 11; echo FAIL: late; } | " + strconv.Quote(e2e.Build(t, "cmd/z0g")) + " explain")
	e2e.Contains(t, heard(w, 0), "FAIL: late")
}

func TestATaskDoesNotWaitForAPipeThatIsOnlyLeftOpen(t *testing.T) {
	w := newWorld(t)
	w.Script(router.Say("ok"))
	cmd := w.Command("explain")
	_, err := cmd.StdinPipe()
	equal(t, err, nil)
	w.Finish(cmd).Exits(0).Says("starts without it")
}
