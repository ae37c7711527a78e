package z0gcode

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	sampleSession = `{"id":"a","created":"2026-01-02T03:04:05.000Z","messages":[{"role":"system","content":"s"},{"role":"user","content":"do"},
{"role":"assistant","content":null,"tool_calls":[{"id":"c","function":{"name":"f","arguments":"{"}}]},{"role":"tool","tool_call_id":"c","content":"ok"}]}`
	sampleEdits = `{"runId":"r","task":"do","path":"/p/w/a","before":"1","after":"2"}
{"runId":"s","task":"gone","path":"../../b","created":true}
{"op":"undo","runId":"r"}
`
	sampleProofs = `{"entries":[{"path":"a","sha256_after":"00","tee_trace":null},{"path":".git/config"}]}`
)

func readFiles(t *testing.T, folder string, files map[string]string) (*Stored, error) {
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Read(folder, "/p/w", "/p")
}

func TestAnEditCutOffByACrashLosesNoOther(t *testing.T) {
	stored, err := readFiles(t, t.TempDir(), map[string]string{"session.json": sampleSession, "checkpoints.jsonl": sampleEdits + `{"runId":"t","befo`})
	if err != nil || len(stored.Contents) != 2 {
		t.Fatalf("%+v, %v", stored, err)
	}
}

func checkChat(t *testing.T, chat pluginapi.Chat) (turns int) {
	for _, event := range chat.Events {
		if event.Kind == pluginapi.KindTurn {
			turns++
		}
		if _, err := json.Marshal(event); err != nil || event.Turn != turns || turns == 0 {
			t.Fatalf("%+v in turn %d: %v", event, turns, err)
		}
		if change := event.Change; change != nil && (!filepath.IsLocal(change.Path) || strings.Contains("/"+change.Path+"/", "/.git/")) {
			t.Fatalf("a change to %q", change.Path)
		}
	}
	return turns
}

func FuzzStoredChat(f *testing.F) {
	f.Add(sampleSession, sampleEdits, sampleProofs, `{"plan":[{"step":"a","status":"pending"}]}`)
	f.Add(`{"created":"2026-01-02T03:04:05+24:00","messages":[{"role":"tool"}]}`, "", "", "")
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, session, edits, proofs, plan string) {
		stored, err := readFiles(t, folder, map[string]string{"session.json": session, "checkpoints.jsonl": edits, "provenance.json": proofs, "plan.json": plan})
		if err != nil {
			if !strings.Contains(err.Error(), folder) {
				t.Fatalf("the error names no file: %v", err)
			}
			return
		}
		turns := checkChat(t, stored.Chat)
		for _, undone := range stored.Undone {
			if undone < 1 || undone > turns {
				t.Fatalf("turn %d of %d is undone", undone, turns)
			}
		}
	})
}

func FuzzBundle(f *testing.F) {
	f.Add([]byte(`{"session":` + sampleSession + `,"provenance":` + sampleProofs + `}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if chat, err := FromBundle(data); err == nil {
			checkChat(t, chat)
		}
	})
}
