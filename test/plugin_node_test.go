//go:build full

package test

import (
	"path/filepath"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func TestNodePlugin(t *testing.T) {
	t.Parallel()
	w, root := e2e.New(t), e2e.Root(t)
	w.Sh("cp -R '" + filepath.Join(root, "test/testdata/node-plugin") + "' ~/shout; cp '" + filepath.Join(root, "pluginapi/plugin.proto") + "' ~/shout")
	w.Run("plugins", "check", filepath.Join(w.Home, "shout")).Exits(0).Says("exits when its standard input ends")
	w.Run("plugins", "add", filepath.Join(w.Home, "shout"), "--yes").Exits(0)
	w.Sh("rm -r ~/shout")

	w.Write("a.txt", "quiet words")
	w.Script(router.Use("shout", router.Args{"path": "a.txt"}), router.Use("shout", router.Args{"path": "absent"}), router.Say("Done."))
	w.Run("go").Exits(0)
	e2e.Contains(t, toolResults(w)[0]+toolResults(w)[1], "QUIET WORDS", "no such file")
}
