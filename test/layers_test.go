package test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
)

func TestImportsPointDownTheLayers(t *testing.T) {
	t.Parallel()
	const module = "github.com/z0g-dev/z0g/"
	layers := [][]string{
		{"cmd"}, {"core/cli"}, {"core/ui"}, {"core/engine"},
		{"core/agent", "core/builtin", "core/checkpoint", "core/goal", "core/hooks", "core/mcp", "core/pluginhost", "core/subagent"},
		{"core/tool", "core/workspace"},
		{"core/config", "core/llm", "core/policy", "core/prompt", "core/sandbox", "core/session"},
		{"pluginapi", "internal", "skills"},
	}
	layer := func(pkg string) int {
		return slices.IndexFunc(layers, func(names []string) bool {
			return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(pkg+"/", module+name+"/") })
		})
	}
	list := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./cmd/...", "./core/...", "./pluginapi/...", "./internal/...")
	list.Dir = e2e.Root(t)
	out, err := list.Output()
	equal(t, err, nil)
	for line := range strings.Lines(string(out)) {
		packages := strings.Fields(line)
		if layer(packages[0]) < 0 {
			t.Errorf("%s belongs to no layer", packages[0])
		}
		for _, imported := range packages[1:] {
			if strings.HasPrefix(imported, module) && layer(imported) < layer(packages[0]) {
				t.Errorf("%s imports %s", packages[0], imported)
			}
		}
	}
}
