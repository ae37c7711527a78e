//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"
)

// step is one scripted tool call.
type step struct {
	// kind is read, edit, shell or search, or else the name of one of z0g's tools, which takes args.
	kind, path, old, text string
	args                  object
	// want must be in the call's result.
	want string
	// pause comes before the reply, and is not counted.
	pause time.Duration
}

// script is the model's part in one run.
type script struct {
	steps []step
	// chunks is the length of the last reply, and pace a pause after each burst of so many.
	chunks, burst int
	pace          time.Duration
	// services takes the requests that are not for the model.
	services http.Handler
	// reset is a line of bash that readies the project before each run.
	reset string
	// spends is set for the tools that a task from an MCP client is never offered.
	spends bool
	tls    bool
}

// lastWord ends the last reply.
const lastWord = "FINISHED"

// endpoint answers at once. Unlike the tests' Router it does not parse requests, which would take longer than a step.
type endpoint struct {
	replies [][]byte
	script  script
	// atLast is called when the last request has come.
	atLast func()

	mu               sync.Mutex
	arrived, replied []time.Time
	// newest has the end of each request's history, where the last result is.
	newest   [][]byte
	previous []byte
	// asides counts the requests without tools, such as those for a title.
	asides, firstSize, sent, repeated, repeatable int
	// connections are the times at which they were opened.
	connections []time.Time
	buffers     [2]bytes.Buffer
}

func newEndpoint(a agent, s script) *endpoint {
	e := &endpoint{script: s}
	call, say := chatCall, chatText
	if a.name == "Codex" {
		call, say = responsesCall, responsesText
	}
	for i, step := range s.steps {
		name, args := a.call(step)
		e.replies = append(e.replies, call(fmt.Sprint("call_", i, "_"), name, encode(args)))
	}
	e.replies = append(e.replies, say(s.chunks))
	return e
}

func (e *endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if e.script.services != nil && r.URL.Path != "/v1/chat/completions" {
		e.script.services.ServeHTTP(w, r)
		return
	} else if r.Method != http.MethodPost {
		http.NotFound(w, r)
		return
	}
	e.mu.Lock()
	n := len(e.arrived)
	buffer := &e.buffers[n%2]
	buffer.Reset()
	_, _ = io.Copy(buffer, r.Body)
	now, body := time.Now(), buffer.Bytes()
	if e.sent += len(body); n == 0 {
		e.firstSize = len(body)
	}
	var compact bytes.Buffer
	if bytes.HasPrefix(body, []byte("{\n")) && json.Compact(&compact, body) == nil {
		body = compact.Bytes()
	}
	w.Header().Set("Content-Type", "text/event-stream")
	switch {
	case bytes.Contains(body, []byte("You are a read-only subagent")):
		e.mu.Unlock()
		time.Sleep(time.Second)
		_, _ = w.Write(chatText(1))
		return
	case bytes.Contains(body, []byte("You are a subagent in a private copy")):
		e.mu.Unlock()
		if bytes.Contains(body, []byte(`"role":"tool"`)) {
			_, _ = w.Write(chatText(1))
		} else {
			_, _ = w.Write(chatCall("call", "write_file", encode(object{"path": fmt.Sprint("new", now.UnixNano()), "content": "text"})))
		}
		return
	case !bytes.Contains(body, []byte(`"tools":[{`)) || n == len(e.replies):
		e.asides++
		e.mu.Unlock()
		_, _ = w.Write(chatText(1))
		return
	}
	e.arrived = append(e.arrived, now)
	e.note(body, n)
	if n < len(e.script.steps) {
		time.Sleep(e.script.steps[n].pause)
	} else {
		e.atLast()
	}
	e.replied = append(e.replied, time.Now())
	e.mu.Unlock()
	e.send(w, n)
}

func (e *endpoint) noteConnection(_ net.Conn, state http.ConnState) {
	if state == http.StateNew {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.connections = append(e.connections, time.Now())
	}
}

// note keeps the newest result, and counts how much of the last history this request repeats.
func (e *endpoint) note(body []byte, n int) {
	history := body
	for _, key := range []string{`"messages":[`, `"input":[`} {
		if _, after, found := bytes.Cut(body, []byte(key)); found {
			history, _, _ = bytes.Cut(after, []byte(`],"tools":[`))
		}
	}
	common := 0
	for common < min(len(history), len(e.previous)) && history[common] == e.previous[common] {
		common++
	}
	// Where other fields follow the history, they differ in place but not in content.
	rest := e.previous[common:]
	if bytes.HasPrefix(rest, []byte("]")) {
		common = len(e.previous)
	}
	e.repeated, e.repeatable, e.previous = e.repeated+common, e.repeatable+len(e.previous), history
	e.newest = append(e.newest, bytes.Clone(history[max(bytes.Index(history, fmt.Append(nil, `"call_`, n-1, `_"`)), 0):]))
}

func (e *endpoint) send(w http.ResponseWriter, n int) {
	if n < len(e.script.steps) || e.script.pace == 0 {
		w.Header().Set("Content-Length", fmt.Sprint(len(e.replies[n])))
		_, _ = w.Write(e.replies[n])
		return
	}
	last := bytes.LastIndex(e.replies[n][:bytes.Index(e.replies[n], []byte(lastWord))], []byte("data: "))
	for i, frame := range bytes.SplitAfter(e.replies[n][:last], []byte("\n\n")) {
		if _, _ = w.Write(frame); i%e.script.burst == 0 {
			w.(http.Flusher).Flush()
			time.Sleep(e.script.pace)
		}
	}
	e.mu.Lock()
	e.replied[n] = time.Now()
	e.mu.Unlock()
	_, _ = w.Write(e.replies[n][last:])
}

// check fails unless every step was asked for and gave what it should.
func (e *endpoint) check() error {
	if len(e.arrived) != len(e.replies) {
		return fmt.Errorf("%d of %d requests came", len(e.arrived), len(e.replies))
	}
	for i, step := range e.script.steps {
		if !bytes.Contains(e.newest[i+1], []byte(step.want)) {
			return fmt.Errorf("step %d (%s) did not give %q: %.600s", i, step.kind, step.want, e.newest[i+1])
		}
	}
	return nil
}

func encode(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

func chatFrame(delta, finish string) string {
	return `data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1,"model":"bench","choices":[{"index":0,"delta":` + delta + `,"finish_reason":` + finish + "}]}\n\n"
}

const chatEnd = `data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1,"model":"bench","choices":[],"usage":{"prompt_tokens":10,"completion_tokens":10,"total_tokens":20}}` + "\n\ndata: [DONE]\n\n"

func chatCall(id, name, args string) []byte {
	call := object{"index": 0, "id": id, "type": "function", "function": object{"name": name, "arguments": args}}
	return []byte(chatFrame(encode(object{"role": "assistant", "tool_calls": []object{call}}), "null") + chatFrame("{}", `"tool_calls"`) + chatEnd)
}

func pieces(count int) []string {
	var all []string
	for i := 1; i < count; i++ {
		if all = append(all, fmt.Sprint("word", i, " ")); i%12 == 0 {
			all[i-1] += strings.Repeat("\n", 1+i%5/4)
		}
	}
	return append(all, lastWord)
}

func chatText(count int) []byte {
	out := []byte(chatFrame(`{"role":"assistant"}`, "null"))
	for _, piece := range pieces(count) {
		out = append(out, chatFrame(encode(object{"content": piece}), "null")...)
	}
	return append(out, chatFrame("{}", `"stop"`)+chatEnd...)
}

func responsesFrame(kind string, fields object) string {
	fields["type"] = "response." + kind
	return "event: response." + kind + "\ndata: " + encode(fields) + "\n\n"
}

func responses(middle string, item object) []byte {
	usage := object{"input_tokens": 10, "output_tokens": 10, "total_tokens": 20}
	return []byte(responsesFrame("created", object{"response": object{"id": "resp"}}) + middle +
		responsesFrame("output_item.done", object{"item": item}) + responsesFrame("completed", object{"response": object{"id": "resp", "usage": usage}}))
}

func responsesCall(id, name, args string) []byte {
	return responses("", object{"type": "function_call", "call_id": id, "name": name, "arguments": args})
}

func responsesText(count int) []byte {
	message := func(text string) object {
		return object{"type": "message", "id": "msg", "role": "assistant", "content": []object{{"type": "output_text", "text": text}}}
	}
	var middle strings.Builder
	middle.WriteString(responsesFrame("output_item.added", object{"item": message("")}))
	for _, piece := range pieces(count) {
		middle.WriteString(responsesFrame("output_text.delta", object{"item_id": "msg", "delta": piece}))
	}
	return responses(middle.String(), message(strings.Join(pieces(count), "")))
}
