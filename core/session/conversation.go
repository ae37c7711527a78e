package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Conversation folds events into what the model is sent. Whatever the events,
// each call gets exactly one result, right after it.
type Conversation struct {
	messages []*llm.Message
	// text and reasoning belong to the reply under way.
	text, reasoning strings.Builder
	// reply may still get calls, and unanswered are the ids of those without a result.
	reply      *llm.Message
	unanswered []string
	// images came with results, which cannot carry them.
	images []pluginapi.Attachment
	// measured is the server's token count for the first measuredAt messages.
	measured, measuredAt int
}

// Messages returns the conversation, ready to send.
func (c *Conversation) Messages() []*llm.Message {
	c.settle()
	return slices.Clip(c.messages)
}

// Tokens estimates the size of the next request, given that of its fixed parts.
func (c *Conversation) Tokens(fixed int) int {
	if c.measured == 0 {
		return fixed + llm.Tokens(c.messages...)
	}
	return c.measured + llm.Tokens(c.messages[min(c.measuredAt, len(c.messages)):]...)
}

// Apply takes in the next event.
func (c *Conversation) Apply(event *pluginapi.Event) {
	switch event.Kind {
	case pluginapi.KindTurn, pluginapi.KindInput:
		c.settle()
		c.messages = append(c.messages, userMessage(event))
	case pluginapi.KindText:
		c.text.WriteString(event.Text)
	case pluginapi.KindReasoning:
		c.reasoning.WriteString(event.Text)
	case pluginapi.KindRestart:
		c.text.Reset()
		c.reasoning.Reset()
	case pluginapi.KindUsage:
		c.measured, c.measuredAt = event.Reply.ContextUsed, len(c.messages)+1
		if c.text.Len()+c.reasoning.Len() > 0 {
			c.openReply()
		}
	case pluginapi.KindToolCall:
		if c.reply == nil || c.text.Len() > 0 || slices.Contains(c.unanswered, event.Call.ID) {
			c.openReply()
		}
		c.reply.Calls = append(c.reply.Calls, *event.Call)
		c.unanswered = append(c.unanswered, event.Call.ID)
	case pluginapi.KindToolResult:
		if at := slices.Index(c.unanswered, event.Result.CallID); at >= 0 {
			c.reply, c.unanswered = nil, slices.Delete(c.unanswered, at, at+1)
			c.messages = append(c.messages, &llm.Message{Role: llm.Tool, CallID: event.Result.CallID, Text: event.Result.Text})
			c.images = append(c.images, event.Result.Images...)
		}
	case pluginapi.KindEnd:
		if event.End.Status != pluginapi.StatusDone && c.text.Len() > 0 {
			c.text.WriteString("\n[This reply was cut off.]")
		}
		c.settle()
	case pluginapi.KindRecord:
		if compaction, ok := As[Compaction](event); ok {
			c.messages, c.measured = compaction.Apply(c.Messages()), 0
		}
	}
}

func (c *Conversation) openReply() {
	c.closeStep()
	c.reply = &llm.Message{Role: llm.Assistant, Text: c.text.String(), Reasoning: c.reasoning.String()}
	c.messages = append(c.messages, c.reply)
	c.text.Reset()
	c.reasoning.Reset()
}

func (c *Conversation) closeStep() {
	if c.reply != nil && len(c.reply.Calls) == 0 {
		// Servers want reasoning back only beside calls.
		if c.reply.Reasoning = ""; c.reply.Text == "" {
			c.messages = c.messages[:len(c.messages)-1]
		}
	}
	for _, id := range c.unanswered {
		c.messages = append(c.messages, &llm.Message{Role: llm.Tool, CallID: id, Text: "interrupted: the call may not have run, or only in part"})
	}
	if len(c.images) > 0 {
		c.messages = append(c.messages, &llm.Message{Role: llm.User, Text: "[z0g] The images from those results:", Images: c.images})
	}
	c.reply, c.unanswered, c.images = nil, c.unanswered[:0], nil
}

func (c *Conversation) settle() {
	if c.text.Len() > 0 {
		c.openReply()
	}
	c.reasoning.Reset()
	c.closeStep()
}

func userMessage(event *pluginapi.Event) *llm.Message {
	message := &llm.Message{Role: llm.User, Text: event.Text}
	if event.Level == pluginapi.LevelNote {
		message.Text = "[z0g] " + event.Text
	}
	for _, attachment := range event.Attachments {
		if strings.HasPrefix(attachment.MediaType, "image/") {
			message.Images = append(message.Images, attachment)
		} else {
			message.Text += fmt.Sprintf("\n\n<attachment name=%q>\n%s\n</attachment>", attachment.Name, attachment.Data)
		}
	}
	return message
}
