package harness

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/internal/wire"
)

func FuzzSettings(f *testing.F) {
	f.Add(`{"command":"node 'a b' ~/c $HOME","timeout":"10m","prices":{"m":{"input":1,"cached":0}},"call_timeout":1}`)
	f.Add(`{"command":["a"],"timeout":1e3,"writeable":[]}`)
	f.Fuzz(func(t *testing.T, section string) {
		var s Settings
		if err := wire.DecodeConfig("test", json.RawMessage(section), &s); err != nil {
			if !strings.Contains(err.Error(), "plugins.test") {
				t.Fatalf("%q does not say where the fault is", err)
			}
		} else if s.Timeout < 0 {
			t.Fatalf("took the timeout %v", s.Timeout)
		}
	})
}
