// Package harnesstest runs a turn in process, for tests of what reads an agent's stream.
package harnesstest

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/pluginapi/plugintest"
	"github.com/z0g-dev/z0g/plugins/internal/harness"
)

// Turn runs work, and fails the test unless its events can be sent and each call has exactly one result.
func Turn(t *testing.T, work func(*harness.Turn)) {
	t.Helper()
	host := plugintest.New(t, pluginapi.Plugin{Name: "test"})
	err := new(harness.Chats).Run(t.Context(), host, pluginapi.Task{}, harness.Agent{}, harness.Settings{}, func(_ context.Context, turn *harness.Turn) error {
		work(turn)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	open := map[string]bool{}
	for _, event := range host.Events() {
		if _, err := json.Marshal(event); err != nil {
			t.Fatal(err)
		}
		switch event.Kind {
		case pluginapi.KindToolCall:
			if open[event.Call.ID] {
				t.Fatalf("the call %q was announced twice", event.Call.ID)
			}
			open[event.Call.ID] = true
		case pluginapi.KindToolResult:
			if !open[event.Result.CallID] {
				t.Fatalf("the result %q has no call", event.Result.CallID)
			}
			delete(open, event.Result.CallID)
		}
	}
	if len(open) > 0 {
		t.Fatalf("calls with no result: %v", open)
	}
}
