package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzAgentFile(f *testing.F) {
	f.Add("name: a\nprompt: |\n  Review.\nexecutor:\n  harness: zcode\n  config: {timeout: 5, disallowed_tools: [Bash]}\n")
	f.Add("name: &n a\nexecutor:\n  <<: {model: *n}\n  config: {prices: {5.3: {input: .inf}}}\n")
	f.Fuzz(func(t *testing.T, text string) {
		read := func(text string) (agentFile, error) {
			path := filepath.Join(t.TempDir(), "agent.yaml")
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			return readAgent(path)
		}
		agent, err := read(text)
		if err != nil || !utf8.ValidString(text) || strings.ContainsAny(text, "\r\ufeff") {
			return
		}
		// A plugin gets its settings as JSON.
		if _, err := json.Marshal(agent.Executor.Config); err != nil {
			t.Fatal(err)
		}
		if windows, err := read("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")); err != nil || !reflect.DeepEqual(windows, agent) {
			t.Fatalf("saved on Windows it gives %+v, %v", windows, err)
		}
	})
}
