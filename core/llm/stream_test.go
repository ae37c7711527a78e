package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/z0g-dev/z0g/pluginapi"
)

// dribble gives a body in pieces of random size.
type dribble struct {
	body   []byte
	random *rand.Rand
}

func (d *dribble) Read(p []byte) (int, error) {
	if len(d.body) == 0 {
		return 0, io.EOF
	}
	n := copy(p, d.body[:1+d.random.IntN(min(len(d.body), 90))])
	d.body = d.body[n:]
	return n, nil
}

func (d *dribble) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: io.NopCloser(d)}, nil
}

// read runs one exchange on a body, and also returns the text and reasoning that a listener is left with.
func read(body string, random *rand.Rand) (reply *Reply, failed *failure, text, reasoning string) {
	client := New(Options{IdleTimeout: time.Minute})
	client.http.Transport = &dribble{[]byte(body), random}
	emit := func(event pluginapi.Event) {
		switch event.Kind {
		case pluginapi.KindText:
			text += event.Text
		case pluginapi.KindReasoning:
			reasoning += event.Text
		case pluginapi.KindRestart:
			text, reasoning = "", ""
		}
	}
	x := &exchange{client: client, request: Request{Tools: Tools("[]")}, assembly: assembly{prose: prose{emit: emit}},
		target: target{id: "m", tier: Standard, endpoint: Endpoint{Name: "test", BaseURL: "http://127.0.0.1:1"}}}
	reply, failed = x.run(context.Background())
	return reply, failed, text, reasoning
}

func randomText(random *rand.Rand) string {
	parts := []string{"a", " ", "\n", "é", "日本", `"`, `\`, "<", "data: ", "[DONE]", `"error":`, "{", "}", ",]", "'", "\t", "True"}
	text := "x"
	for range random.IntN(20) {
		text += parts[random.IntN(len(parts))]
	}
	return text
}

func pieces(random *rand.Rand, text string) (all []string) {
	for runes := []rune(text); len(runes) > 0; {
		n := 1 + random.IntN(min(len(runes), 7))
		all, runes = append(all, string(runes[:n])), runes[n:]
	}
	return all
}

func TestAnyFramingGivesTheSameReplyAndNoPrefixPassesForIt(t *testing.T) {
	type object = map[string]any
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 1))
		pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
		eol, prefix, gap := pick("\n", "\r\n"), pick("data: ", "data:"), pick("", "blank", "blank")
		var body strings.Builder
		frame := func(delta object) {
			data, _ := json.Marshal(object{"choices": []object{{"delta": delta}}, "error": nil})
			body.WriteString(pick("", "", ": ping"+eol+eol, "data:"+eol+eol, "event: message"+eol) + prefix + string(data) + eol)
			if gap != "" {
				body.WriteString(eol)
			}
		}
		text, thought := randomText(random), randomText(random)
		content := text
		switch pick("field", "tags", "closing") {
		case "field":
			frame(object{pick("reasoning", "reasoning_content"): thought})
		case "tags":
			content = "<think>" + thought + "</think>\n" + text
		case "closing":
			thought += "."
			content = thought + "</think>" + text
		}
		for _, piece := range pieces(random, content) {
			frame(object{"content": piece})
		}
		var want []Call
		indexing := pick("right", "zero", "none")
		for i := range random.IntN(4) {
			args, _ := json.Marshal(object{"text": randomText(random)})
			want = append(want, Call{ID: fmt.Sprint("id", i), Name: "tool", Args: args})
			index := map[string]any{"right": i, "zero": 0}[indexing]
			frame(object{"tool_calls": []object{{"index": index, "id": want[i].ID, "function": object{"name": "tool"}}}})
			for _, piece := range pieces(random, string(args)) {
				frame(object{"tool_calls": []object{{"index": index, "id": pick("", want[i].ID), "function": object{"arguments": piece}}}})
			}
		}

		whole := body.String() + pick("data: [DONE]", "data: [DONE]"+eol+eol, `data: {"choices":[{"finish_reason":"stop"}]}`+eol)
		reply, failed, shown, shownThought := read(whole, random)
		if failed != nil || reply.Text != text || shown != text || shownThought != thought || !reflect.DeepEqual(reply.Calls, want) {
			t.Fatalf("seed %d: %v, %+v, shown %q and %q, from:\n%s", seed, failed, reply, shown, shownThought, whole)
		}
		if reply, failed, _, _ := read(whole[:random.IntN(body.Len())], random); failed == nil || failed.remedy != retryModel {
			t.Fatalf("seed %d: a cut stream gave %+v, %v", seed, reply, failed)
		}
	}
}

func TestQuotedTagsStayInTheAnswer(t *testing.T) {
	for _, text := range []string{"Close it with `</think>`.", "Write <think>a</think> there.", "The </think> tag ends it.", "```\n</think>\n```", "<b>bold</b>", "<thin"} {
		encoded, _ := json.Marshal(text)
		reply, failed, _, _ := read(`data: {"choices":[{"delta":{"content":`+string(encoded)+`},"finish_reason":"stop"}]}`, rand.New(rand.NewPCG(1, 1)))
		if failed != nil || reply.Text != text {
			t.Errorf("%q gave %+v, %v", text, reply, failed)
		}
	}
}

func TestRepairKeepsEveryStringAndCompletesNothing(t *testing.T) {
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 2))
		pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
		quote := func(text string) string {
			mark := pick(`"`, `"`, "'")
			return mark + strings.NewReplacer(`\`, `\\`, mark, `\`+mark, "\n", pick("\n", `\n`), "\t", pick("\t", `\t`)).Replace(text) + mark
		}
		first, second := randomText(random), randomText(random)
		sloppy := "{" + pick(`"a"`, "a") + ": " + quote(first) + `, "list": [` + quote(second) + ", 1e3, " + pick("true", "True") + pick("", ",") + "]" + pick("", ",\n") + "}"
		repaired, err := repairArguments([]byte(pick(sloppy, "```json\n"+sloppy+"\n```")))
		var got map[string]any
		if err != nil || json.Unmarshal(repaired, &got) != nil || !reflect.DeepEqual(got, map[string]any{"a": first, "list": []any{second, 1000.0, true}}) {
			t.Fatalf("seed %d: %s gave %s, %v", seed, sloppy, repaired, err)
		}
		cut := sloppy[:1+random.IntN(len(sloppy)-1)]
		if repaired, err := repairArguments([]byte(cut)); err == nil {
			t.Fatalf("seed %d: the cut %s was completed to %s", seed, cut, repaired)
		}
	}
}

func TestOnlyTheRoutersOwnAddressIsBelieved(t *testing.T) {
	sealed := http.Header{"X-0g-Encrypted-Transit-Status": {"encrypted"}}
	for url, want := range map[string]string{
		"https://router-api.0g.ai/v1": "private", "http://router-api.0g.ai/v1": "unconfirmed",
		"https://router-api.0g.ai.example.com/v1": "unconfirmed", "https://router-api.0g.ai@example.com/v1": "unconfirmed",
	} {
		if got := (Endpoint{BaseURL: url}).reached(Private, sealed, true); got != want {
			t.Errorf("%s: got %s, want %s", url, got, want)
		}
	}
}

func FuzzStream(f *testing.F) {
	f.Add(`data: {"choices":[{"delta":{"content":"<think>a</think><function=f><parameter=p>1</parameter></function>"}}]}` + "\n\ndata: [DONE]")
	f.Add(`{"choices":[{"message":{"tool_calls":[{"function":{"name":"f","arguments":"{'a': 1,}"}}]},"finish_reason":"length"}]}`)
	f.Fuzz(func(t *testing.T, body string) {
		reply, failed, shown, _ := read(body, rand.New(rand.NewPCG(1, 1)))
		if failed != nil {
			return
		}
		if shown != reply.Text {
			t.Fatalf("showed %q of %q", shown, reply.Text)
		}
		for _, call := range reply.Calls {
			if !json.Valid(call.Args) || !bytes.HasPrefix(call.Args, []byte("{")) || call.ID == "" {
				t.Fatalf("%+v", call)
			}
		}
	})
}

func TestAFrameMayOpenWithANullError(t *testing.T) {
	_, failed, text, _ := read(`data: {"error":null,"choices":[{"delta":{"content":"a"},"finish_reason":"stop"}]}`+"\n\n", rand.New(rand.NewPCG(1, 1)))
	if failed != nil || text != "a" {
		t.Fatalf("%q, %v", text, failed)
	}
}

func TestAReplyOfCountlessPartsIsRefused(t *testing.T) {
	for _, body := range []string{
		`data: {"choices":[` + strings.Repeat("{},", mostValues+1) + "{}]}\n\n",
		strings.Repeat(`data: {"choices":[{"delta":{"tool_calls":[{"function":{"name":"f","arguments":"{}"}}]}}]}`+"\n\n", mostCalls+1),
	} {
		if _, failed, _, _ := read(body, rand.New(rand.NewPCG(1, 1))); failed == nil || !failed.mentions("over the limit") {
			t.Errorf("%.60s gave %v", body, failed)
		}
	}
}
