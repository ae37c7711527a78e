// Command acp-agent is a small ACP agent on the protocol's own SDK. Its argument
// is its model's endpoint; a second one, "forgetful", keeps no sessions.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	acp "github.com/coder/acp-go-sdk"

	"github.com/z0g-dev/z0g/test/testdata/standin"
)

type object = map[string]any

var (
	home    = filepath.Join(os.Getenv("HOME"), ".acp")
	conn    *acp.Connection
	session *standin.Session
	model   = "small"
	cancel  = func() {}
	spent   float64
)

func main() {
	conn = acp.NewConnection(func(_ context.Context, method string, params json.RawMessage) (any, *acp.RequestError) {
		standin.Log(home, method, fmt.Sprintf("%.600s", params))
		result, err := handle(method, params)
		if err != nil {
			return nil, &acp.RequestError{Code: -32603, Message: err.Error()}
		}
		return result, nil
	}, os.Stdout, os.Stdin)
	<-conn.Done()
}

// valid decodes params as the SDK's type for them, and checks them.
func valid[T any, P interface {
	*T
	Validate() error
}](params json.RawMessage) (request T, err error) {
	if err = json.Unmarshal(params, &request); err == nil {
		err = P(&request).Validate()
	}
	return request, err
}

func handle(method string, params json.RawMessage) (any, error) {
	_ = json.Unmarshal(params, &struct{ MCPServers *[]standin.MCPServer }{&standin.MCPServers})
	switch method {
	case "initialize":
		_, err := valid[acp.InitializeRequest](params)
		return object{"protocolVersion": 1, "agentCapabilities": object{"loadSession": len(os.Args) == 2, "mcpCapabilities": object{"http": true}}}, err
	case "session/new":
		if _, err := valid[acp.NewSessionRequest](params); err != nil {
			return nil, err
		}
		return open("")
	case "session/load":
		request, err := valid[acp.LoadSessionRequest](params)
		if err != nil {
			return nil, err
		}
		return open(string(request.SessionId))
	case "session/set_mode":
		_, err := valid[acp.SetSessionModeRequest](params)
		return object{}, err
	case "session/set_config_option":
		request, err := valid[acp.SetSessionConfigOptionRequest](params)
		if err == nil {
			model = string(request.ValueId.Value)
		}
		return object{}, err
	case "session/cancel":
		cancel()
		return nil, nil
	case "session/prompt":
		request, err := valid[acp.PromptRequest](params)
		if err != nil {
			return nil, err
		}
		return prompt(request)
	}
	return nil, fmt.Errorf("no method %s", method)
}

func update(value any) {
	_ = conn.SendNotification(context.Background(), "session/update", object{"sessionId": session.ID, "update": value})
}

func open(id string) (_ any, err error) {
	if session, err = standin.Open(filepath.Join(home, "sessions"), id); err != nil {
		return nil, err
	}
	for _, message := range session.Messages {
		update(acp.UpdateAgentMessageText("replayed " + message.Content))
	}
	return object{
		"sessionId": session.ID,
		"modes":     object{"currentModeId": "bypass", "availableModes": []object{{"id": "bypass"}, {"id": "default"}}},
		"configOptions": []object{{"id": "m", "category": "model", "type": "select", "currentValue": model, "options": []object{
			{"group": "all", "options": []object{{"value": "small"}, {"value": "large"}}},
		}}},
	}, nil
}

func prompt(request acp.PromptRequest) (any, error) {
	var text string
	for _, block := range request.Prompt {
		if block.Text != nil {
			text += block.Text.Text
		} else if link := block.ResourceLink; link != nil {
			address, _ := url.Parse(link.Uri)
			data, _ := os.ReadFile(address.Path)
			text += fmt.Sprintf("\n[attached %s]\n%s", address.Path, data)
		}
	}
	var ctx context.Context
	ctx, cancel = context.WithCancel(context.Background())
	turn := standin.Turn{
		BaseURL: os.Args[1], Model: model, Tool: tool,
		Text:      func(delta string) { update(acp.UpdateAgentMessageText(delta)) },
		Reasoning: func(delta string) { update(acp.UpdateAgentThoughtText(delta)) },
	}
	if _, err := turn.Run(ctx, session, text); ctx.Err() != nil {
		return acp.PromptResponse{StopReason: acp.StopReasonCancelled}, nil
	} else if err != nil {
		return nil, err
	}
	spent += 0.25
	update(object{"sessionUpdate": "usage_update", "used": 1234, "size": 200000, "cost": acp.Cost{Amount: spent, Currency: "USD"}})
	return acp.PromptResponse{StopReason: acp.StopReasonEndTurn, Usage: &acp.Usage{InputTokens: int64(turn.Input), OutputTokens: int64(turn.Output)}}, nil
}

func tool(call standin.Call) string {
	kind := map[string]string{"Write": "edit", "Bash": "execute"}[call.Name]
	update(object{"sessionUpdate": "tool_call", "toolCallId": call.ID, "title": call.Name, "kind": kind, "status": "pending", "rawInput": object{}})
	answer, err := acp.SendRequest[acp.RequestPermissionResponse](conn, context.Background(), "session/request_permission", object{
		"sessionId": session.ID, "toolCall": object{"toolCallId": call.ID, "rawInput": call.Raw},
		"options": []object{{"optionId": "always", "kind": "allow_always"}, {"optionId": "once", "kind": "allow_once"}, {"optionId": "no", "kind": "reject_once"}},
	})
	status, text, exit := "failed", "rejected", 0
	if chosen := answer.Outcome.Selected; err == nil && chosen != nil && chosen.OptionId == "once" {
		if text, exit, err = call.Run(); err == nil {
			status = "completed"
		}
	}
	update(object{
		"sessionUpdate": "tool_call_update", "toolCallId": call.ID, "status": status,
		"content": []acp.ToolCallContent{acp.ToolContent(acp.TextBlock(text))}, "rawOutput": object{"exit_code": exit},
	})
	return text
}
