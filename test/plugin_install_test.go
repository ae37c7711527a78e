package test

import (
	"archive/zip"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func TestScaffoldBuildAddAndCall(t *testing.T) {
	t.Parallel()
	w := e2e.New(t)
	// The world's home is empty, so Go is told where its caches are.
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOFLAGS", "CGO_ENABLED", "GOTOOLCHAIN"} {
		w.Env = append(w.Env, name+"="+strings.TrimSpace(w.Finish(exec.Command("go", "env", name)).Stdout))
	}
	w.Env = append(w.Env, "GOPROXY=off")
	w.Run("plugins", "new", "words").Exits(2).Says("--sdk")
	w.Run("plugins", "new", "words", "--sdk", w.Home).Exits(1).Says("not a checkout")
	w.Run("plugins", "new", "../Words", "--sdk", e2e.Root(t)).Exits(1).Says("no name for a plugin")
	w.Run("plugins", "new", "words", "--sdk", e2e.Root(t)).Exits(0)
	w.Run("plugins", "new", "words", "--sdk", e2e.Root(t)).Exits(1).Says("already exists")
	w.Sh("cd words && go test . && git init -q && git add . && git commit -qm first")

	w.Run("plugins", "add", "./words", "--yes").Exits(0).Says("words_count", "sha256")
	w.Run("plugins", "check", "words").Exits(0)
	w.Write("notes.txt", "one two three four")
	w.Script(router.Use("words_count", router.Args{"path": "notes.txt"}), router.Say("Four."))
	if w.Run("count").Exits(0); toolResults(w)[0] != "4" {
		t.Errorf("the tool gave %q", toolResults(w)[0])
	}

	w.Run("plugins", "remove", "words").Exits(0)
	w.Run("plugins", "add", "file://"+w.Path("words"), "--yes").Exits(0)
	if out := w.Run("words", "notes.txt").Exits(0).Stdout; out != "4\n" {
		t.Errorf("the command printed %q", out)
	}
}

func TestManagePlugins(t *testing.T) {
	t.Parallel()
	w, binary := e2e.New(t), e2e.Build(t, probePackage)
	installed := filepath.Join(w.State, "plugins", "z0g-plugin-probe")
	w.Run("plugins", "add", binary).Exits(1).Says("PROBE_PHRASE", "PROBE_VAR_*", "probe_spend (spends)", "veto", "--yes")
	w.Has(installed, e2e.Missing)
	w.Run("plugins", "add", binary, "--yes").Exits(0)
	w.Run("plugins").Exits(0).Says("probe", "1.2.3", "Probes the host.")
	w.Run("plugins", "--json").Exits(0).Says(`"sha256"`, binary)

	w.Run("plugins", "disable", "probe").Exits(0)
	w.Run("plugins", "list").Says("disabled")
	w.Run("probe", "do", "echo").Exits(1).Says("z0g plugins enable probe")
	w.Run("plugins", "enable", "probe").Exits(0)
	w.Run("probe", "do", "echo", "back").Exits(0).Says("back")
	w.Run("plugins", "enable", "absent").Exits(1).Says("no plugin named absent")

	w.Sh("echo >>" + installed)
	w.Run("probe", "do", "echo").Exits(1).Says("has changed since it was added")
	w.Run("plugins", "check", "probe").Exits(1)
	w.Run("plugins", "add", installed, "--yes").Exits(0)
	w.Run("probe", "do", "echo").Exits(0)
	w.Run("plugins", "remove", "probe").Exits(0)
	if left := w.Sh("ls ~/.z0gcode/plugins"); left != "installed.json\n" {
		t.Errorf("left %q", left)
	}
}

func TestAddFromArchives(t *testing.T) {
	t.Parallel()
	w := e2e.New(t)
	for _, name := range []string{"one", "two"} {
		w.Write("release/bin/z0g-plugin-"+name, "#!/bin/bash\ncat $(dirname $(readlink -f $0))/"+name+".json")
		w.Write("release/bin/"+name+".json", `{"protocol":"1.0","name":"`+name+`"}`)
	}
	w.Write("release/README", "text")
	w.Sh("tar czf release.tar.gz release; head -c 100 release.tar.gz >cut.tgz; tar czf empty.tgz release/README")
	archive, _ := os.Create(w.Path("release.zip"))
	writer := zip.NewWriter(archive)
	if err := writer.AddFS(os.DirFS(w.Path("release"))); err != nil || writer.Close() != nil || archive.Close() != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.FileServer(http.Dir(w.Dir)))
	defer server.Close()

	w.Run("plugins", "add", "release.tar.gz", "two", "--yes").Exits(0)
	e2e.Lacks(t, w.Run("plugins").Says("two").Stdout, "one ", "cannot be used")
	w.Run("plugins", "add", server.URL+"/release.zip", "--yes").Exits(0)
	e2e.Lacks(t, w.Run("plugins").Says("one", "two").Stdout, "cannot be used")

	for source, want := range map[string]string{
		"cut.tgz": "unpacking", "empty.tgz": "holds no plugin", "release/README": "not a plugin", "absent": "give an executable",
		server.URL + "/absent.zip": "404", "release/bin/z0g-plugin-one": "added by its folder",
	} {
		w.Run("plugins", "add", source, "--yes").Exits(1).Says(want)
	}
	w.Run("plugins", "add", "release.zip", "three", "--yes").Exits(1).Says("no plugin named three")
}
