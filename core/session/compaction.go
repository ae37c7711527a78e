package session

import (
	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/internal/safetext"
)

// Compaction shrinks what the model is sent. The log keeps everything.
type Compaction struct {
	// Keep counts the latest messages, which stay.
	Keep int `json:"keep"`
	// Summary replaces the earlier messages. Without one, they only lose their tool output and images.
	Summary string `json:"summary,omitempty"`
	// Clip, if set, cuts each kept message to this many bytes.
	Clip int `json:"clip,omitempty"`
}

// stub is the size below which old output is not worth dropping.
const stub = 200

// Apply returns the shrunken conversation, and leaves its argument as it is.
func (c Compaction) Apply(messages []*llm.Message) []*llm.Message {
	split := min(max(len(messages)-c.Keep, 0), len(messages))
	for split < len(messages) && messages[split].Role == llm.Tool && c.Summary != "" {
		split++
	}
	var result []*llm.Message
	if c.Summary != "" {
		result = append(result, &llm.Message{Role: llm.User, Text: "[z0g] The chat so far, summarised:\n" + c.Summary})
	} else {
		for _, message := range messages[:split] {
			result = append(result, withoutOutput(message))
		}
	}
	for _, message := range messages[split:] {
		if c.Clip > 0 {
			message = clipped(message, c.Clip)
		}
		result = append(result, message)
	}
	return result
}

func withoutOutput(message *llm.Message) *llm.Message {
	message = message.Copy()
	message.Images, message.Reasoning = nil, safetext.Clip(message.Reasoning, stub)
	if message.Role == llm.Tool && len(message.Text) > stub {
		message.Text = "[Old output was dropped to save space. Call the tool again if you need it.]"
	}
	return message
}

func clipped(message *llm.Message, limit int) *llm.Message {
	calls := message.Calls
	message = message.Copy()
	message.Text, message.Reasoning, message.Calls = safetext.Clip(message.Text, limit), safetext.Clip(message.Reasoning, stub), nil
	for _, call := range calls {
		if len(call.Args) > limit {
			call.Args = []byte(`{"note":"the arguments were dropped to save space"}`)
		}
		message.Calls = append(message.Calls, call)
	}
	if len(message.Images) > 0 {
		message.Images, message.Text = nil, message.Text+"\n[An image was dropped to save space.]"
	}
	return message
}
