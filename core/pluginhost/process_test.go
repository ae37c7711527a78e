package pluginhost

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hashicorp/go-hclog"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/testtree"
)

func TestAnotherLoggersJSONOnStderrIsOnlyLogged(t *testing.T) {
	const line = `{"@timestamp":1760000000,"@message":{"text":"up"}}`
	r := newRig(t)
	r.script("probe", `echo '`+line+`' >&2; exec "$PROBE" "$@"`)
	log, err := os.Create(filepath.Join(r.dir, "log"))
	r.must(err)
	defer log.Close()
	set := Load(Options{Home: r.dir, Environment: r.Environment, Logger: hclog.New(&hclog.LoggerOptions{Output: log})})
	defer set.Close()
	if got := r.do(set, "echo", "still here"); got != "still here" {
		t.Error(got)
	}
	set.Close()
	e2e.Eventually(t, "the line is logged", func() bool { return testtree.Read(t, log.Name()) != "" })
	e2e.Contains(t, testtree.Read(t, log.Name()), "plugin.probe: "+line)
}
