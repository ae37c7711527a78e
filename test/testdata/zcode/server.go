package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/z0g-dev/z0g/test/testdata/standin"
)

type envelope struct {
	ID     any             `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
	Result json.RawMessage `json:"result"`
	Error  json.RawMessage `json:"error"`
}

func strictly(data []byte, target any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(target)
}

type server struct {
	agent      *agent
	subscribed bool
	busy       atomic.Bool
	stop       func()
	serial     atomic.Int32
	waiting    sync.Map
}

func serve() {
	s := &server{stop: func() {}}
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(nil, 16<<20)
	for lines.Scan() {
		var m envelope
		if err := strictly(lines.Bytes(), &m); err != nil {
			write(object{"id": m.ID, "error": object{"code": -32600, "message": err.Error()}})
		} else if replies, ok := s.waiting.Load(m.ID); ok && m.Method == "" {
			replies.(chan envelope) <- m
		} else if m.ID != nil {
			standin.Log(home, m.Method, fmt.Sprintf("%.600s", m.Params))
			go func() {
				if result, err := s.handle(m.Method, m.Params); err != nil {
					write(object{"id": m.ID, "error": object{"code": -32602, "message": err.Error()}})
				} else {
					write(object{"id": m.ID, "result": result})
				}
			}()
		}
	}
}

// request asks the client, and asks again under a new id until one is answered.
func (s *server) request(method string, params object) envelope {
	replies := make(chan envelope, 1000)
	for wait := time.Duration(0); ; wait += 20 * time.Millisecond {
		id := fmt.Sprint("server-", s.serial.Add(1))
		s.waiting.Store(id, replies)
		write(object{"id": id, "method": method, "params": params})
		select {
		case reply := <-replies:
			return reply
		case <-time.After(wait):
		}
	}
}

type shared struct {
	Workspace              struct{ WorkspacePath, WorkspaceKey string }
	ToolDenylist           []string
	MCPServers             []standin.MCPServer
	DynamicWorkflowEnabled bool
	DynamicWorkflowMode    string
}

func (s *server) open(id, mode string, p shared) (any, error) {
	if !filepath.IsAbs(p.Workspace.WorkspacePath) || p.Workspace.WorkspaceKey != p.Workspace.WorkspacePath {
		return nil, errors.New("bad workspace")
	}
	var preferences struct{ NativeSearchEnhancementsEnabled bool }
	if err := strictly(s.request("session/requestRuntimePreferences", object{}).Result, &preferences); err != nil {
		return nil, err
	}
	if s.request("interaction/requestCredentialCipher", object{}).Error == nil {
		return nil, errors.New("the cipher request was not refused")
	}
	session, err := standin.Open(filepath.Join(home, "sessions"), id)
	if err != nil {
		return nil, err
	}
	standin.MCPServers = p.MCPServers
	s.agent = &agent{Session: session, provider: personal(), mode: mode, denied: p.ToolDenylist, ask: s.ask, send: func(event object) {
		if s.subscribed {
			write(object{"method": "session/event", "params": event})
		}
	}}
	return s.snapshot(), nil
}

func (s *server) snapshot() object {
	a, available := s.agent, []object{}
	for _, id := range a.Models {
		available = append(available, object{"ref": object{"providerId": a.provider.ID, "modelId": id}, "reasoning": object{"levels": []object{{"value": "low"}, {"value": "max"}}}})
	}
	return object{
		"protocol": object{"version": 1}, "session": object{"sessionId": a.ID()},
		"projection": object{"sessionId": "unknown", "contextUsed": 1234, "contextWindow": 200000},
		"settings":   object{"model": object{"available": available, "current": object{"providerId": a.provider.ID, "modelId": a.Default}}},
	}
}

func (s *server) handle(method string, params json.RawMessage) (any, error) {
	var create struct {
		shared
		Mode                   string
		TitleGenerationEnabled bool
	}
	var resume struct {
		shared
		SessionID string
	}
	switch method {
	case "session/create":
		if err := strictly(params, &create); err != nil {
			return nil, err
		}
		return s.open("", create.Mode, create.shared)
	case "session/resume":
		if err := strictly(params, &resume); err != nil {
			return nil, err
		}
		return s.open(resume.SessionID, "yolo", resume.shared)
	}

	var p struct {
		SessionID, DeliveryKind, Mode, Content string
		PersistAsWorkspaceLastUsed             *bool
		Attachments                            []struct{ Kind, Filename, LocalPath string }
		Model                                  struct {
			ProviderID, ModelID string
			Options             struct{ ReasoningLevel string }
		}
	}
	a := s.agent
	switch err := strictly(params, &p); {
	case err != nil:
		return nil, err
	case a == nil || p.SessionID != a.ID():
		return nil, errors.New("session not active")
	case method == "session/subscribe":
		s.subscribed = p.DeliveryKind == "desktop-continuous"
	case method == "session/setMode" && (p.Mode != "plan" || a.mode == "build"):
		a.mode = p.Mode
	case method == "session/setModel" && slices.Contains(a.Models, p.Model.ModelID) && p.Model.Options.ReasoningLevel == "low" && p.PersistAsWorkspaceLastUsed != nil:
		a.Default = p.Model.ModelID
	case method == "session/stop":
		s.stop()
	case method == "session/send" && s.busy.CompareAndSwap(false, true):
		var paths []string
		for _, attachment := range p.Attachments {
			paths = append(paths, attachment.LocalPath)
		}
		var ctx context.Context
		ctx, s.stop = context.WithCancel(context.Background())
		go s.run(ctx, p.Content, paths)
		return object{"accepted": true}, nil
	case method != "session/read":
		return nil, fmt.Errorf("%s is refused now, or with those params", method)
	}
	return s.snapshot(), nil
}

func (s *server) run(ctx context.Context, prompt string, attachments []string) {
	reason := "prompt_failed"
	if !quirk("silent-refusal") {
		if _, _, err := s.agent.turn(ctx, prompt, attachments); err == nil {
			reason = "prompt_completed"
		}
	}
	if quirk("slow-release") {
		time.Sleep(300 * time.Millisecond)
	}
	s.busy.Store(false)
	write(object{"method": "state.updated", "params": object{"sessionId": s.agent.ID(), "reason": reason}})
}

func (s *server) ask(call standin.Call) (bool, string) {
	params := object{"requestId": "request-" + call.ID, "sessionId": s.agent.ID(), "toolCallId": call.ID, "toolName": call.Name, "input": call.Raw}
	if call.Name == "AskUserQuestion" {
		_ = json.Unmarshal(call.Raw, &params)
		return true, string(s.request("interaction/requestUserInput", params).Result)
	}
	var answer struct{ Decision, Reason string }
	if err := strictly(s.request("interaction/requestPermission", params).Result, &answer); err != nil {
		return false, err.Error()
	}
	return answer.Decision == "allow", answer.Reason
}
