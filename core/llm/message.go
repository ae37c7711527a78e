// Package llm talks to OpenAI-compatible servers, and to the 0G Router privately.
package llm

import (
	"cmp"
	"encoding/base64"
	"fmt"

	openai "github.com/sashabaranov/go-openai"
	"github.com/segmentio/encoding/json"

	"github.com/z0g-dev/z0g/pluginapi"
)

// The roles of a message. The system prompt travels apart, so there is only ever one.
const (
	User      = openai.ChatMessageRoleUser
	Assistant = openai.ChatMessageRoleAssistant
	Tool      = openai.ChatMessageRoleTool
)

// Message is one message of a conversation. It must not change once it has been sent.
type Message struct {
	Role      string
	Text      string
	Reasoning string
	Images    []pluginapi.Attachment
	Calls     []pluginapi.Call
	// CallID is the call that a tool message answers.
	CallID string

	// encoded keeps a step's cost from growing with the history.
	encoded []byte
}

// Copy returns a message that may be changed.
func (m *Message) Copy() *Message {
	return &Message{Role: m.Role, Text: m.Text, Reasoning: m.Reasoning, Images: m.Images, Calls: m.Calls, CallID: m.CallID}
}

const (
	// BytesPerToken errs low, so that estimates err high.
	BytesPerToken  = 3
	tokensPerImage = 1500
)

// Tokens estimates the size of messages.
func Tokens(messages ...*Message) int {
	bytes := 0
	for _, m := range messages {
		bytes += 16 + len(m.Text) + len(m.Reasoning) + len(m.Images)*tokensPerImage*BytesPerToken
		for _, call := range m.Calls {
			bytes += 48 + len(call.Args)
		}
	}
	return bytes / BytesPerToken
}

// encode returns the message's JSON, after a comma.
func (m *Message) encode(sees bool) []byte {
	if len(m.Images) > 0 && !sees {
		return encodeMessage(openai.ChatCompletionMessage{Role: m.Role, Content: m.Text + "\n[An image was left out: this model cannot see.]"})
	}
	if m.encoded != nil {
		return m.encoded
	}
	wire := openai.ChatCompletionMessage{Role: m.Role, Content: m.Text, ReasoningContent: m.Reasoning, ToolCallID: m.CallID}
	if len(m.Calls) == 0 {
		// go-openai omits empty content, which servers refuse.
		wire.Content = cmp.Or(m.Text, "(empty)")
	}
	for _, call := range m.Calls {
		wire.ToolCalls = append(wire.ToolCalls, openai.ToolCall{
			ID: call.ID, Type: openai.ToolTypeFunction,
			Function: openai.FunctionCall{Name: call.Name, Arguments: cmp.Or(string(call.Args), "{}")},
		})
	}
	if len(m.Images) > 0 {
		wire.MultiContent, wire.Content = []openai.ChatMessagePart{{Type: openai.ChatMessagePartTypeText, Text: wire.Content}}, ""
	}
	for _, image := range m.Images {
		uri := "data:" + image.MediaType + ";base64," + base64.StdEncoding.EncodeToString(image.Data)
		wire.MultiContent = append(wire.MultiContent, openai.ChatMessagePart{Type: openai.ChatMessagePartTypeImageURL, ImageURL: &openai.ChatMessageImageURL{URL: uri}})
	}
	m.encoded = encodeMessage(wire)
	return m.encoded
}

func encodeMessage(wire openai.ChatCompletionMessage) []byte {
	data, err := wire.MarshalJSON()
	if err != nil {
		panic(fmt.Sprintf("a message of strings has no JSON form: %v", err))
	}
	return append(append(make([]byte, 0, len(data)+1), ','), data...)
}

// Tools is a list of tool definitions, encoded once.
type Tools []byte

// Definition is what the model is told about a tool.
type Definition = openai.FunctionDefinition

// EncodeTools prepares definitions for a [Request].
func EncodeTools(definitions []Definition) (Tools, error) {
	if len(definitions) == 0 {
		return nil, nil
	}
	// openai.Tool would encode each definition again through encoding/json, before the first request.
	tools := make([]map[string]any, len(definitions))
	for i := range definitions {
		tools[i] = map[string]any{"type": openai.ToolTypeFunction, "function": &definitions[i]}
	}
	return json.Append(nil, tools, json.SortMapKeys)
}

// Request asks for one reply.
type Request struct {
	System   string
	Messages []*Message
	Tools    Tools
	// Emit gets the reply's text and reasoning as they come, restarts and notices.
	Emit func(pluginapi.Event)
}

// Tokens estimates the request's size.
func (r Request) Tokens() int {
	return (len(r.System)+len(r.Tools))/BytesPerToken + Tokens(r.Messages...)
}

// Reply is a complete answer whose stream ended cleanly.
type Reply struct {
	pluginapi.Reply
	Text  string
	Calls []Call
	// Cut is true when the model ran into its output limit.
	Cut bool
}

// Call is a tool call whose Args are always a JSON object.
type Call struct {
	pluginapi.Call
	// Problem says why the call must not run, if its arguments could not be read.
	Problem string
}
