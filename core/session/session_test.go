package session

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/pluginapi"
)

func TestAnyEventsFoldIntoAValidConversation(t *testing.T) {
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 1))
		events := []pluginapi.Event{{Kind: pluginapi.KindTurn, Text: "go"}}
		for range random.IntN(30) {
			id := fmt.Sprint(random.IntN(3))
			choices := []pluginapi.Event{
				{Kind: pluginapi.KindTurn, Text: "go"}, {Kind: pluginapi.KindInput, Text: "also"}, {Kind: pluginapi.KindText, Text: "text"},
				{Kind: pluginapi.KindReasoning, Text: "hm"}, {Kind: pluginapi.KindRestart}, {Kind: pluginapi.KindUsage, Reply: &pluginapi.Reply{ContextUsed: 9}},
				{Kind: pluginapi.KindToolCall, Call: &pluginapi.Call{ID: id}}, {Kind: pluginapi.KindToolResult, Result: &pluginapi.Result{CallID: id, Images: make([]pluginapi.Attachment, random.IntN(2))}},
				{Kind: pluginapi.KindEnd, End: &pluginapi.End{}}, Record(Compaction{Keep: random.IntN(5) - 1, Summary: strings.Repeat("s", random.IntN(2)), Clip: random.IntN(2)}),
			}
			events = append(events, choices[random.IntN(len(choices))])
		}
		state := Fold(events)
		var open []string
		for _, message := range state.Messages() {
			at := slices.Index(open, message.CallID)
			switch {
			case message.Role == llm.Tool && at >= 0:
				open = slices.Delete(open, at, at+1)
			case message.Role == llm.Tool || len(open) > 0 || message.Text == "" && len(message.Calls) == 0:
				t.Fatalf("seed %d: %+v with %v open", seed, message, open)
			}
			for _, call := range message.Calls {
				open = append(open, call.ID)
			}
		}
		if len(open) > 0 || state.Tokens(1) < 1 {
			t.Fatalf("seed %d: %v stay open", seed, open)
		}
	}
}

func FuzzLog(f *testing.F) {
	f.Add(`{"kind":"turn","turn":1}` + "\n" + `{"kind":"record","record":{"owner":"z0g","name":"rewind","data":{"from":1}}}` + "\n")
	f.Add(`{"kind":"tool_call","call":{"id":"a"}}` + "\n" + `{"kind":"record","record":{"owner":"z0g","name":"compaction","data":{"keep":1,"clip":2}}}` + "\n")
	path := f.TempDir() + "/log"
	f.Fuzz(func(t *testing.T, lines string) {
		if err := os.WriteFile(path, []byte(`{"format":1}`+"\n"+lines), 0o600); err != nil {
			t.Fatal(err)
		}
		contents, err := Read(path)
		if err != nil {
			if !strings.Contains(err.Error(), "damaged at line") {
				t.Fatal(err)
			}
			return
		}
		Fold(contents.Events).Messages()
		Markdown(pluginapi.Chat{Events: Current(contents.Events)})
	})
}
