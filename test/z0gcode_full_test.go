//go:build full

package test

import (
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
)

func TestZ0gcodesOwnChatJustAppears(t *testing.T) {
	w := newWorld(t)
	sample := e2e.Fixture(t, "z0gcode")
	copyTree(w, sample+"/project", ".")
	copyTree(w, sample+"/dot-z0g", ".z0g")
	w.Run("chats").Exits(0).Says("myeox3c6-1me0c")
	w.Run("checkpoints").Exits(0).Says("greet.js, VERSION", "greet.js, docs/notes.md")
	w.Run("attest").Exits(0).Says("created VERSION: matches", "created docs/notes.md: matches", "chatcmpl-0047")
	w.Run("--continue", "/plan").Exits(0).Says("[x] Write notes")
	w.Run("--continue", "--yes", "/verify").Exits(0).Says("passes")
	w.Run("blame", "greet.js").Exits(0).Says("turn 1 z0gcode", "turn 2 z0gcode")
	for _, want := range []string{"after-undo-1", "after-undo-2"} {
		w.Run("undo").Exits(0)
		w.Sh("find . -type d -empty -delete; diff -r -x .z0g . " + sample + "/" + want)
	}
	turn(w, words("--continue", "/review the code"))
	e2e.Contains(t, lastBody(w), "Add a farewell function", "style:")
	w.Sh("diff -r .z0g " + sample + "/dot-z0g")
}
