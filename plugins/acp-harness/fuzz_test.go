package acp

import (
	"bytes"
	"testing"

	"github.com/z0g-dev/z0g/plugins/internal/harness"
	"github.com/z0g-dev/z0g/plugins/internal/harness/harnesstest"
)

func FuzzUpdates(f *testing.F) {
	f.Add([]byte(`{"update":{"sessionUpdate":"agent_message_chunk","content":{"text":"a"}}}
{"update":{"sessionUpdate":"tool_call","toolCallId":"1","title":"bash","kind":"execute","rawInput":{"command":["ls","a b"]}}}
{"toolCall":{"toolCallId":"2","kind":"edit","content":[{"type":"diff","path":"a","oldText":"x\n","newText":"y"}]},"options":[{"kind":"allow_once"}]}
{"update":{"sessionUpdate":"tool_call_update","toolCallId":"1","status":"completed","rawOutput":{"exit_code":1}}}
{"update":{"sessionUpdate":"plan","entries":[{"content":"a"}]}}
{"update":{"sessionUpdate":"usage_update","used":1,"cost":{"amount":0.5,"currency":"USD"}}}`))
	f.Fuzz(func(t *testing.T, stream []byte) {
		harnesstest.Turn(t, func(turn *harness.Turn) {
			l := &listener{turn: turn, calls: map[string]*toolCall{}, session: &session{}}
			for line := range bytes.Lines(stream) {
				if bytes.HasPrefix(line, []byte(`{"update`)) {
					l.Notified("session/update", line)
				} else {
					l.Requested("session/request_permission", line)
				}
			}
			turn.Usage(l.reply(outcome{}))
		})
	})
}
