//go:build full

package sandbox

import (
	"testing"

	"github.com/z0g-dev/z0g/internal/testtree"
)

func TestBuildToolsWorkUnchanged(t *testing.T) {
	w := newWorld(t, nil)
	testtree.Write(t, w.root, map[string]string{
		"project/go.mod": "module m\n", "project/m_test.go": "package m\nimport \"testing\"\nfunc TestA(t *testing.T) { t.TempDir() }\n",
		"project/Makefile": "all: x y\nx y:\n\techo $@ > $@\n", "project/package.json": `{"name":"p","version":"1.0.0"}`,
		"project/dep/package.json": `{"name":"dep","version":"1.0.0","scripts":{"postinstall":"touch built"}}`,
	})
	w.works("make -j2; test -f y", "go test ./... | grep ^ok",
		"npm pack --offline --no-update-notifier ./dep; npm install --offline --no-audit --no-fund --no-update-notifier ./dep-1.0.0.tgz; test -f node_modules/dep/package.json; test -d ~/.npm/_cacache")
}
