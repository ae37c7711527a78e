package test

import (
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
)

func TestUndoKeepsNamesThatAreNotUTF8(t *testing.T) {
	w := newWorld(t)
	w.Write("old\xe9\\x41/a", "1")
	w.Write(`plain\x2d`, "2")
	turn(w, words("--auto", "go"), runs(`rm -r old* plain*; echo >$'new\xe9'`)).Says(`created new\xe9`)
	w.Run("undo").Exits(0)
	w.Has("old\xe9\\x41/a", "1")
	w.Has(`plain\x2d`, "2")
	w.Has("new\xe9", e2e.Missing)
}
