// Package router is a scripted stand-in for the 0G Compute Router, for tests, the
// demo and benchmarks. It refuses the requests that real servers refuse.
package router

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"time"
)

// Key is the API key that the e2e package gives z0g.
const Key = "sk-scripted-router-key"

// Provider is the address in every reply's trace.
const Provider = "0x00000000000000000000000000000000000000A1"

// Server is a running Router on loopback.
type Server struct {
	// URL is the base URL, ending in /v1.
	URL string
	// Mux takes further endpoints, such as POST /v1/images/generations.
	Mux *http.ServeMux

	server   *httptest.Server
	answer   func(Request) Reply
	mu       sync.Mutex
	requests []Request
	refusals []string
	thought  map[string]bool
}

// Request is a chat request that the Router accepted.
type Request struct {
	Header   http.Header `json:"-"`
	Body     []byte      `json:"-"`
	Time     time.Time   `json:"-"`
	Model    string      `json:"model"`
	Messages []Message   `json:"messages"`
	Tools    []struct {
		Type     string `json:"type"`
		Function struct {
			Name       string         `json:"name"`
			Parameters map[string]any `json:"parameters"`
		} `json:"function"`
	} `json:"tools"`
}

// Message is one message of a request.
type Message struct {
	Role       string          `json:"role"`
	Content    json.RawMessage `json:"content"`
	Reasoning  string          `json:"reasoning_content"`
	ToolCallID string          `json:"tool_call_id"`
	ToolCalls  []wireCall      `json:"tool_calls"`
}

// Text returns the message's text, or the JSON of its parts.
func (m Message) Text() string {
	var text string
	if json.Unmarshal(m.Content, &text) != nil {
		return string(m.Content)
	}
	return text
}

// Last returns the text of the last message: a prompt, or a tool's result.
func (r Request) Last() string { return r.Messages[len(r.Messages)-1].Text() }

// Offers reports whether the request offers the named tool.
func (r Request) Offers(name string) bool {
	for _, tool := range r.Tools {
		if tool.Function.Name == name {
			return true
		}
	}
	return false
}

// Script answers with the replies in order, and refuses any request after them.
func Script(replies ...Reply) func(Request) Reply {
	var mu sync.Mutex
	return func(Request) Reply {
		mu.Lock()
		defer mu.Unlock()
		if len(replies) == 0 {
			return Fail(http.StatusBadRequest, "script_ended", "the script has no more replies")
		}
		reply := replies[0]
		replies = replies[1:]
		return reply
	}
}

// Start serves answer's replies. answer may be called concurrently.
func Start(answer func(Request) Reply) *Server {
	s := &Server{Mux: http.NewServeMux(), answer: answer, thought: map[string]bool{}}
	s.Mux.HandleFunc("POST /v1/chat/completions", s.chat)
	s.Mux.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, catalogue)
	})
	s.server = httptest.NewServer(s.Mux)
	s.URL = s.server.URL + "/v1"
	return s
}

// Close stops the server, cutting off any stalled reply.
func (s *Server) Close() {
	s.server.CloseClientConnections()
	s.server.Close()
}

// Requests returns the accepted chat requests so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Refusals says what was wrong with each request that a real server would refuse.
func (s *Server) Refusals() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.refusals)
}

func (s *Server) chat(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	request := Request{Header: r.Header, Body: body, Time: time.Now()}
	err = json.Unmarshal(body, &request)
	s.mu.Lock()
	if err == nil {
		err = request.check(s.thought)
	}
	if err != nil {
		s.refusals = append(s.refusals, err.Error())
	} else {
		s.requests = append(s.requests, request)
	}
	serial := len(s.requests)
	s.mu.Unlock()
	if err != nil {
		Fail(http.StatusBadRequest, "invalid_body", err.Error()).Raw(w, r)
		return
	}

	reply := s.answer(request)
	if !pause(r, reply.Delay) {
		return
	}
	if reply.Raw != nil {
		reply.Raw(w, r)
		return
	}
	if reply.Reasoning != "" && len(reply.Calls) > 0 {
		s.mu.Lock()
		s.thought[reply.Calls[0].id(serial, 0)] = true
		s.mu.Unlock()
	}
	sealed := request.Header.Get("X-0G-Encrypted-Transit") != "off" && (strings.HasPrefix(request.Model, "0gm-") || request.Model == "glm-5.3")
	reply.stream(w, r, request, serial, sealed)
}

// The prices are made up.
const catalogue = `{"object":"list","data":[
{"id":"0gm-1.0-35b-a3b","type":"chatbot","context_length":262144,"max_completion_tokens":32768,"pricing_usd":{"prompt":"0.00000008","completion":"0.00000048"},"supported_parameters":["tools"],"architecture":{"input_modalities":["text","image"]},"verifiability":"TeeML","tee_attested":true,"tee_type":"TDX"},
{"id":"glm-5.3","type":"chatbot","context_length":1000000,"max_completion_tokens":131072,"pricing_usd":{"prompt":"0.000001","completion":"0.000003"},"supported_parameters":["tools","reasoning_effort"],"architecture":{"input_modalities":["text"]},"verifiability":"TeeML","tee_attested":true,"tee_type":"TDX"},
{"id":"enclave-model","type":"chatbot","context_length":128000,"supported_parameters":["tools"],"verifiability":"TeeML","tee_attested":true,"tee_type":"TDX"},
{"id":"verified-model","type":"chatbot","context_length":128000,"supported_parameters":["tools"],"verifiability":"TeeTLS","tee_attested":true,"tee_type":"TDX"},
{"id":"standard-model","type":"chatbot","context_length":200000,"supported_parameters":["tools"],"verifiability":"None"},
{"id":"z-image-turbo","type":"text-to-image","pricing_usd":{"image":"0.04"},"verifiability":"TeeML","tee_attested":true},
{"id":"whisper-large-v3","type":"speech-to-text","pricing_usd":{"prompt":"0.0001"},"verifiability":"TeeML","tee_attested":true}]}`
