package wire

import (
	"encoding/json"
	"fmt"
	"testing"
)

func TestDecodeConfig(t *testing.T) {
	type shared struct {
		Hosts []string `json:"allowHosts"`
	}
	for section, want := range map[string]string{
		`{"allowhosts": ["a"], "call_timeout": 1, "pins": {"os": []}}`: "<nil>",
		`{"allow_hosts": []}`:   `plugins.x has no setting "allow_hosts": it takes allowHosts, pins.os`,
		`{"pins": {"oss": []}}`: `plugins.x has no setting "oss": it takes allowHosts, pins.os`,
		`{"allowHosts": "a"}`:   `the setting plugins.x.allowHosts must be a list, such as ["a", "b"], not a JSON string`,
	} {
		var target struct {
			shared
			Pins struct{ OS []string }
		}
		if got := fmt.Sprint(DecodeConfig("x", json.RawMessage(section), &target)); got != want {
			t.Errorf("%s: %s", section, got)
		}
	}
}
