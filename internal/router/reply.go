package router

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// Reply is one scripted answer.
type Reply struct {
	Text      string
	Reasoning string
	Calls     []Call
	// Finish replaces the usual finish_reason.
	Finish string
	// Mark replaces the X-0G-E2EE header; "absent" leaves it out.
	Mark string
	// Delay comes before the reply, and Pace between its words.
	Delay, Pace time.Duration
	// Raw, if set, writes the whole response instead.
	Raw http.HandlerFunc
}

// Call is a scripted tool call. A string in Args is sent as it is, and anything else as JSON.
type Call struct {
	ID   string
	Name string
	Args any
}

func (c Call) id(serial, index int) string {
	return cmp.Or(c.ID, fmt.Sprintf("call_%d_%d", serial, index))
}

// Args are a call's arguments.
type Args = map[string]any

// Say is a reply of text alone, which ends a turn.
func Say(text string) Reply { return Reply{Text: text} }

// Use is a reply that calls one tool.
func Use(name string, args any) Reply { return Reply{Calls: []Call{{Name: name, Args: args}}} }

// Fail is an HTTP error in the Router's form. Further strings are header names and values.
func Fail(status int, code, message string, header ...string) Reply {
	return Reply{Raw: func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i+1 < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		fmt.Fprint(w, encode(Args{"error": Args{"code": code, "message": message}, "request_id": "req-failed"}))
	}}
}

// Stream sends body as it is. With stall, the connection then stays open and silent.
func Stream(body string, stall bool) Reply {
	return Reply{Raw: func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, body)
		if stall {
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		}
	}}
}

type wireCall struct {
	Index    int    `json:"index"`
	ID       string `json:"id,omitempty"`
	Type     string `json:"type,omitempty"`
	Function struct {
		Name      string `json:"name,omitempty"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

func (reply Reply) stream(w http.ResponseWriter, r *http.Request, request Request, serial int, sealed bool) {
	mark := "none"
	if sealed {
		mark = "sealed"
	}
	if mark = cmp.Or(reply.Mark, mark); mark != "absent" {
		w.Header().Set("X-0G-E2EE", mark)
	}
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("ZG-Res-Key", fmt.Sprintf("res-%d", serial))
	frame := func(fields string) {
		fmt.Fprintf(w, `data: {"id":"chatcmpl-%d","object":"chat.completion.chunk","model":%s,%s}`+"\n\n", serial, encode(request.Model), fields)
	}
	delta := func(field string, value any) {
		frame(fmt.Sprintf(`"choices":[{"index":0,"delta":{%q:%s}}]`, field, encode(value)))
	}

	delta("role", "assistant")
	for _, part := range [][2]string{{"reasoning_content", reply.Reasoning}, {"content", reply.Text}} {
		for word := range strings.SplitAfterSeq(part[1], " ") {
			if word != "" {
				delta(part[0], word)
			}
			if reply.Pace > 0 {
				w.(http.Flusher).Flush()
			}
			if !pause(r, reply.Pace) {
				return
			}
		}
	}
	finish := "stop"
	for i, call := range reply.Calls {
		finish = "tool_calls"
		opening, rest := wireCall{Index: i, ID: call.id(serial, i), Type: "function"}, wireCall{Index: i}
		opening.Function.Name = call.Name
		var literal bool
		if rest.Function.Arguments, literal = call.Args.(string); !literal {
			rest.Function.Arguments = encode(call.Args)
		}
		delta("tool_calls", []wireCall{opening})
		delta("tool_calls", []wireCall{rest})
	}
	frame(fmt.Sprintf(`"choices":[{"index":0,"delta":{},"finish_reason":%q}]`, cmp.Or(reply.Finish, finish)))
	input, output := len(request.Body)/4, 10+len(reply.Text)/4
	frame(fmt.Sprintf(`"choices":[],"usage":{"prompt_tokens":%d,"completion_tokens":%d,"total_tokens":%d}`, input, output, input+output))
	frame(fmt.Sprintf(`"choices":[],"x_0g_trace":{"request_id":"req-%d","provider":%q,"billing":{"currency":"usd","total_cost":"1000"}}`, serial, Provider))
	fmt.Fprint(w, "data: [DONE]\n\n")
}

// pause reports whether the client is still there after d.
func pause(r *http.Request, d time.Duration) bool {
	if d == 0 {
		return true
	}
	select {
	case <-time.After(d):
		return true
	case <-r.Context().Done():
		return false
	}
}

func encode(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}
