package harness

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
)

// Object is a JSON object.
type Object = map[string]any

// Dialect is the value of a message's jsonrpc member.
type Dialect string

// The dialects.
const (
	JSONRPC Dialect = "2.0"
	Bare    Dialect = "" // ZCode refuses the member
)

// Handler hears from an agent during one turn.
type Handler interface {
	// Notified is called in order, and the agent waits while it runs.
	Notified(method string, params json.RawMessage)
	// Requested is called beside it, since it may wait for the user. A nil result means no such method.
	Requested(method string, params json.RawMessage) any
}

// Server is an agent that speaks JSON-RPC by lines. The ACP SDK's connection is
// not used, since it hangs up on an agent that gets 1,024 notifications ahead.
type Server struct {
	*Process
	dialect Dialect
	handler atomic.Pointer[Handler]
	writing sync.Mutex
	lastID  atomic.Int64
	waiting sync.Map // request id to chan message
	// Ended is closed when the agent's output has ended.
	Ended   chan struct{}
	readErr error
}

type message struct {
	JSONRPC Dialect         `json:"jsonrpc,omitempty"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *Refusal        `json:"error,omitempty"`
}

// Refusal is an agent's error reply.
type Refusal struct {
	Code    int             `json:"code"`
	Message string          `json:"message"`
	Data    json.RawMessage `json:"data,omitempty"`
}

func (r *Refusal) Error() string {
	if len(r.Data) > len("null") {
		return fmt.Sprintf("%s %.300s", r.Message, r.Data)
	}
	return r.Message
}

// NewServer starts to read from an agent.
func NewServer(process *Process, dialect Dialect, handler Handler) *Server {
	s := &Server{Process: process, dialect: dialect, Ended: make(chan struct{})}
	s.handler.Store(&handler)
	go func() {
		defer close(s.Ended)
		s.readErr = process.Lines(s.receive)
	}()
	return s
}

func (s *Server) receive(line []byte) {
	var m message
	if json.Unmarshal(line, &m) != nil {
		return
	}
	switch handler := s.handler.Load(); {
	case m.Method == "":
		if reply, ok := s.waiting.LoadAndDelete(string(m.ID)); ok {
			reply.(chan message) <- m
		}
	case m.ID != nil:
		go s.answer(handler, m)
	case handler != nil:
		(*handler).Notified(m.Method, m.Params)
	}
}

// answer refuses whatever comes between turns, when nobody could approve or checkpoint it.
func (s *Server) answer(handler *Handler, request message) {
	reply := message{ID: request.ID, Error: &Refusal{Code: -32601, Message: "z0g does not answer " + request.Method + " now"}}
	if handler != nil {
		if result := (*handler).Requested(request.Method, request.Params); result != nil {
			reply = message{ID: request.ID, Result: encode(result)}
		}
	}
	s.write(reply)
}

// write ignores a failure, which means that the agent is gone: the reader reports that.
func (s *Server) write(m message) {
	m.JSONRPC = s.dialect
	s.writing.Lock()
	defer s.writing.Unlock()
	_, _ = s.stdin.Write(append(encode(m), '\n'))
}

// Notify sends a notification, without waiting for an agent that does not read.
func (s *Server) Notify(method string, params any) {
	go s.write(message{Method: method, Params: encode(params)})
}

// Call sends a request and decodes its result into result, which may be nil.
func (s *Server) Call(ctx context.Context, method string, params, result any) error {
	id, replies := strconv.FormatInt(s.lastID.Add(1), 10), make(chan message, 1)
	s.waiting.Store(id, replies)
	defer s.waiting.Delete(id)
	go s.write(message{ID: json.RawMessage(id), Method: method, Params: encode(params)})
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-s.Ended:
		if len(replies) == 0 {
			return s.WhyEnded()
		}
	case reply := <-replies:
		replies <- reply
	}
	reply := <-replies
	if reply.Error != nil {
		return fmt.Errorf("%s: %w", method, reply.Error)
	}
	if result != nil {
		Decode(reply.Result, result)
	}
	return nil
}

// WhyEnded explains an agent whose output ended too soon.
func (s *Server) WhyEnded() error {
	s.Stop()
	return cmp.Or(s.readErr, fmt.Errorf("it exited with code %d: %s", s.Wait(), cmp.Or(s.Stderr(), "no message")))
}

// Decode reads what it can of an agent's JSON: a field of an unexpected type stays zero. It reports whether data was JSON.
func Decode(data []byte, target any) bool {
	err := json.Unmarshal(data, target)
	_, mismatch := errors.AsType[*json.UnmarshalTypeError](err)
	return err == nil || mismatch
}

func encode(value any) json.RawMessage {
	data, _ := json.Marshal(value)
	return data
}
