// Command zcode stands in for ZCode's CLI. It was composed from ZCode's published
// source and users' reports, and is as strict as they say: a test that passes on
// it shows agreement with those, not with ZCode.
//
// ZCODE_STANDIN lists further behaviours: old-build, no-app-server, unstreamed,
// silent-refusal, slow-release. ZCODE_STANDIN_REPLAY names a recording to print instead.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/z0g-dev/z0g/test/testdata/standin"
)

type object = map[string]any

var (
	home    = filepath.Join(cmp.Or(os.Getenv("ZCODE_DATA_BASE_DIR"), os.Getenv("HOME")), ".zcode")
	writing sync.Mutex
)

func main() {
	standin.Log(home, fmt.Sprintf("%.200q", os.Args[1:]))
	switch line := strings.Join(os.Args[1:], " "); {
	case line == "--version":
		fmt.Println("0.16.9")
	case line == "app-server --stdio" && !quirk("no-app-server"):
		serve()
	default:
		if err := printMode(os.Args[1:]); err != nil {
			fmt.Fprintf(os.Stderr, "Error: %v (traceId: t1)\n", err)
			os.Exit(1)
		}
	}
}

func quirk(name string) bool { return strings.Contains(os.Getenv("ZCODE_STANDIN"), name) }

func write(value any) {
	writing.Lock()
	defer writing.Unlock()
	_ = json.NewEncoder(os.Stdout).Encode(value)
}

type provider struct {
	ID, URL, Key, Default string
	Models                []string
}

// personal reads the API-key provider, if there is one.
func personal() (p provider) {
	var file struct {
		SchemaVersion int
		Config        struct {
			ProviderConfigRules struct {
				ProviderRules []struct {
					ProviderID string
					Config     struct {
						Group            string
						Access           struct{ Type, APIKey string }
						API              struct{ Type, BaseURL string }
						PersonalModelIDs []string
					}
				}
			}
			DefaultModelSelection struct{ ModelID string }
		}
	}
	path := cmp.Or(os.Getenv("ZCODE_PERSONAL_PROVIDER_CONFIG_FILE"), filepath.Join(home, "v2", "provider_config.json"))
	data, _ := os.ReadFile(path)
	if info, _ := os.Stat(path); json.Unmarshal(data, &file) != nil || file.SchemaVersion != 1 {
		return p
	} else {
		standin.Log(home, "provider", path, info.Mode())
	}
	rule := file.Config.ProviderConfigRules.ProviderRules[0]
	if c := rule.Config; c.Group+c.Access.Type+c.API.Type == "standard-personalapi-keyopenai-chat-completions" {
		p = provider{rule.ProviderID, c.API.BaseURL, c.Access.APIKey, file.Config.DefaultModelSelection.ModelID, c.PersonalModelIDs}
	}
	return p
}

// agent runs turns for either transport.
type agent struct {
	*standin.Session
	provider
	mode   string
	denied []string
	send   func(event object)
	// ask is nil in print mode, where what needs approval is denied.
	ask func(standin.Call) (allowed bool, reason string)
	seq int
}

func (a *agent) emit(kind string, payload object) {
	a.seq++
	a.send(object{"type": kind, "payload": payload, "eventId": fmt.Sprint("e", a.seq), "seq": a.seq, "sessionId": a.ID(), "timestamp": 1, "traceId": "t1"})
}

func (a *agent) ID() string { return a.Session.ID }

func (a *agent) turn(ctx context.Context, prompt string, attachments []string) (response string, usage object, err error) {
	a.emit("turn.started", object{"turnNumber": 1, "input": prompt})
	if a.URL == "" {
		a.emit("turn.failed", object{"turnPhase": "model", "error": object{"type": "model", "message": "Model creation failed", "underlyingErrorMessage": "Select a model before continuing"}})
		return "", nil, errors.New("Model creation failed")
	}
	for _, path := range attachments {
		data, err := os.ReadFile(path)
		if prompt += fmt.Sprintf("\n[attached %s]\n%s", path, strings.ToValidUTF8(string(data), "?")); err != nil {
			prompt += "[unreadable]"
		}
	}
	a.emit("session.updated", object{"providerId": a.provider.ID, "modelId": a.Default, "messageCount": 1})
	a.emit("checkpoint.created", object{"error": "a field of another shape"})
	stream := func(kind string) func(string) {
		return func(delta string) {
			if !quirk("unstreamed") {
				a.emit("model.streaming", object{"kind": kind, "delta": delta, "done": false})
			}
		}
	}
	turn := standin.Turn{BaseURL: a.URL, Key: a.Key, Model: a.Default, Text: stream("text_delta"), Reasoning: stream("reasoning_delta"), Tool: a.tool}
	response, err = turn.Run(ctx, a.Session, prompt)
	usage = object{"inputTokens": turn.Input, "outputTokens": turn.Output, "totalTokens": turn.Input + turn.Output}
	switch {
	case ctx.Err() != nil:
		a.emit("turn.completed", object{"resultType": "cancelled", "usage": usage})
	case err != nil:
		a.emit("turn.failed", object{"error": object{"type": "ProviderBusinessError", "message": err.Error()}})
	default:
		a.emit("session.updated", object{"usage": usage, "contextWindow": 200000})
		a.emit("turn.completed", object{"resultType": "success", "response": response, "usage": usage})
	}
	return response, usage, err
}

func (a *agent) tool(call standin.Call) string {
	update := func(kind string, fields object) {
		fields["kind"], fields["toolCallId"] = kind, call.ID
		a.emit("tool.updated", fields)
	}
	a.emit("model.streaming", object{"kind": "tool_call", "toolCallId": call.ID, "toolName": call.Name, "input": call.Raw})
	if a.ask == nil {
		update("scheduled", object{"toolName": call.Name, "input": call.Raw})
	} else {
		update("scheduled", object{"toolName": call.Name, "inputOmitted": true})
	}
	if slices.Contains(a.denied, call.Name) {
		update("error", object{"error": object{"type": "tool", "message": "Unknown tool"}})
		return "Unknown tool"
	}
	if call.Name == "AskUserQuestion" {
		_, answer := a.ask(call)
		update("result", object{"result": object{"success": true, "content": answer}})
		return answer
	}

	allowed, reason := a.mode == "yolo" || a.mode == "edit" && call.Name == "Write" || call.Name == "TodoWrite", "the mode "+a.mode+" needs approval"
	// Plan mode denies its own tools outright, but can still ask about an MCP tool.
	if !allowed && a.ask != nil && (a.mode != "plan" || strings.HasPrefix(call.Name, "mcp__")) {
		a.emit("permission.requested", object{"toolCallId": call.ID, "toolName": call.Name})
		allowed, reason = a.ask(call)
	}
	if !allowed {
		a.emit("permission.resolved", object{"toolCallId": call.ID, "decision": "deny", "reason": reason})
		return "Permission denied: " + reason
	}
	update("started", object{})
	text, exit, err := call.Run()
	if err != nil {
		update("error", object{"error": object{"type": "tool", "message": err.Error()}})
		return err.Error()
	}
	update("progress", object{"stdoutTail": text})
	if exit != 0 {
		text = fmt.Sprintf("Exit code %d\n%s", exit, text)
	}
	update("result", object{"result": object{"success": true, "content": text}})
	a.emit("tool.updated", object{"kind": "batch", "toolCallIds": []string{call.ID}})
	return text
}
