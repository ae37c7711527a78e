package zcode

import (
	"bytes"
	"testing"

	"github.com/z0g-dev/z0g/plugins/internal/harness"
	"github.com/z0g-dev/z0g/plugins/internal/harness/harnesstest"
)

func FuzzEvents(f *testing.F) {
	f.Add([]byte(`{"type":"turn.started"}
{"type":"model.streaming","payload":{"kind":"text_delta","delta":"ab"}}
{"type":"streamRecovery.updated"}
{"type":"model.streaming","payload":{"kind":"tool_call","toolCallId":"1","toolName":"Bash","input":{"command":"ls"}}}
{"type":"tool.updated","payload":{"kind":"scheduled","toolCallId":"1"}}
{"toolCallId":"2","toolName":"Edit","input":{"file_path":"a"},"questions":[{"question":"q"}]}
{"type":"tool.updated","payload":{"kind":"progress","toolCallId":"1","stdoutTail":"x"}}
{"type":"tool.updated","payload":{"kind":"result","toolCallId":"1","result":{"content":"Exit code 1"}}}
{"type":"permission.resolved","payload":{"toolCallId":"2","decision":"deny"}}
{"type":"result","response":"ab","usage":{"inputTokens":1}}`))
	f.Fuzz(func(t *testing.T, stream []byte) {
		harnesstest.Turn(t, func(turn *harness.Turn) {
			l := newListener(turn)
			l.listen("")
			for line := range bytes.Lines(stream) {
				if bytes.HasPrefix(line, []byte(`{"type`)) {
					l.Notified("session/event", line)
				} else {
					l.Requested("interaction/requestPermission", line)
					l.Requested("interaction/requestUserInput", line)
				}
			}
			_ = l.report("")
		})
	})
}
