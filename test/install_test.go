//go:build full

package test

import (
	"os/exec"
	"runtime"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

// makes runs make with the developer's own Go set-up, as installing does.
func makes(w *e2e.World, dir string, args ...string) e2e.Result {
	cmd := exec.Command("make", args...)
	cmd.Dir = dir
	return w.Finish(cmd).Exits(0)
}

func doesATaskWithTheWebPlugin(w *e2e.World, z0g string) {
	server := w.Script()
	server.Mux.HandleFunc("/page", router.Stream("the page's text", false).Raw)
	w.Script(router.Use("web_fetch", router.Args{"url": server.URL[:len(server.URL)-len("/v1")] + "/page"}), writes("a", "made"), router.Say("done"))
	w.Sh(z0g + " --allow web:127.0.0.1 go")
	e2e.Contains(w.T, heard(w, 1), "the page's text")
	w.Has("a", "made")
}

func TestInstallingFromArchives(t *testing.T) {
	w := newWorld(t)
	makes(w, e2e.Root(t), "dist", "PLUGINS=web", "TARGETS="+runtime.GOOS+"/"+runtime.GOARCH, "DIST="+w.Path("../dist"))
	w.Sh(`cd ../dist; sha256sum -c checksums.txt; mkdir ~/lean ~/full; tar -xzf z0g_*.tar.gz -C ~/lean; tar -xzf z0g-full_*.tar.gz -C ~/full`)
	e2e.Contains(t, w.Sh(`cd ~/lean; ls bin; bin/z0g --version; cat share/man/man1/z0g.1; find share -type f`),
		"z0g\nz0g version 0.", "(commit ", ".SS undo", "completions/z0g", "_z0g", "z0g.fish", "licences/github.com/spf13/cobra/LICENSE.txt")
	doesATaskWithTheWebPlugin(w, "~/full/bin/z0g")
	w.Sh(`rm a; ~/lean/bin/z0g plugins add --yes ../dist/z0g-plugin-web_*.tar.gz`)
	doesATaskWithTheWebPlugin(w, "~/lean/bin/z0g")
}

func TestInstallingFromAGitURL(t *testing.T) {
	w := newWorld(t)
	// The repository holds the tree as it is, committed or not.
	w.Sh(`mkdir ../origin; (cd ` + e2e.Root(t) + `; git ls-files -z --cached --others --exclude-standard | tar -cf - --null --ignore-failed-read -T -) | tar -xf - -C ../origin
		cd ../origin; git init -q; git add -A; git commit -qm all; git clone -q "file://$PWD" ../clone`)
	makes(w, w.Path("../clone"), "install", "PLUGINS=web", "PREFIX="+w.Home+"/.local")
	equal(t, w.Sh("ls ~/.local/bin"), "z0g\nz0g-plugin-web\n")
	e2e.Contains(t, w.Sh("~/.local/bin/z0g --version"), w.Sh("git -C ../clone rev-parse HEAD")[:12])
	doesATaskWithTheWebPlugin(w, "~/.local/bin/z0g")

	w.Script(router.Say("the answer"))
	const task = `say "$HOME" and $(date) it's`
	run := exec.Command("make", "-s", "run", "TASK="+task, "FLAGS=--cwd "+w.Dir)
	run.Dir, run.Env = w.Path("../clone"), append(run.Environ(), "ZOG_HOME="+w.State, "ZOG_BASE_URL="+w.Router.URL)
	w.Finish(run).Exits(0).Says("the answer")
	equal(t, heard(w, 0), task)
	makes(w, w.Path("../clone"), "demo").Says("SCRIPTED", "The check passes.")
}
