package llm

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/segmentio/encoding/json"

	"github.com/z0g-dev/z0g/internal/bounded"
	"github.com/z0g-dev/z0g/internal/fastjson"
	"github.com/z0g-dev/z0g/pluginapi"
)

// These bound the memory and time of a reply that is within its size.
const mostValues, mostCalls = 100_000, 1000

// chunk has the fields of a frame that z0g reads, some of which go-openai's types drop.
type chunk struct {
	ID      string `json:"id"`
	Choices []struct {
		Delta delta `json:"delta"`
		// Message is the same from a server that does not stream.
		Message *delta `json:"message"`
		Finish  string `json:"finish_reason"`
	} `json:"choices"`
	Usage *usage `json:"usage"`
	Trace *trace `json:"x_0g_trace"`
}

type delta struct {
	Content          string     `json:"content"`
	Refusal          string     `json:"refusal"`
	ReasoningContent string     `json:"reasoning_content"`
	Reasoning        string     `json:"reasoning"`
	Calls            []fragment `json:"tool_calls"`
}

type fragment struct {
	Index    *int   `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name string `json:"name"`
		// Arguments is a string, but from some servers the object itself.
		Arguments json.RawMessage `json:"arguments"`
	} `json:"function"`
}

type usage struct {
	Prompt        int `json:"prompt_tokens"`
	Completion    int `json:"completion_tokens"`
	Input         int `json:"input_tokens"`
	Output        int `json:"output_tokens"`
	Reasoning     int `json:"reasoning_tokens"`
	PromptDetails struct {
		Cached int `json:"cached_tokens"`
	} `json:"prompt_tokens_details"`
	CompletionDetails struct {
		Reasoning int `json:"reasoning_tokens"`
	} `json:"completion_tokens_details"`
}

type trace struct {
	RequestID string         `json:"request_id"`
	Provider  string         `json:"provider"`
	Verified  *bool          `json:"tee_verified"`
	Billing   map[string]any `json:"billing"`
}

type openCall struct {
	index    *int
	id, name string
	args     []byte
}

// isWhole looks at the end first, since some servers repeat the name with each of a long call's fragments.
func (c *openCall) isWhole() bool {
	return bytes.HasSuffix(bytes.TrimSpace(c.args), []byte("}")) && fastjson.Valid(c.args)
}

// assembly gathers one reply from its chunks.
type assembly struct {
	prose  prose
	id     string
	finish string
	calls  []*openCall
	usage  usage
	trace  trace
}

func (a *assembly) add(frame []byte) error {
	if len(frame) > mostValues && bounded.Values(frame) > mostValues {
		return &failure{message: fmt.Sprintf("a frame of the reply is over the limit of %d values", mostValues)}
	}
	var c chunk
	if err := fastjson.Unmarshal(frame, &c); err != nil {
		return fmt.Errorf("the reply holds a malformed frame: %w", err)
	}
	a.id = cmp.Or(a.id, c.ID)
	if c.Usage != nil {
		a.usage = *c.Usage
	}
	if c.Trace != nil {
		a.trace = *c.Trace
	}
	if len(c.Choices) == 0 {
		return nil
	}
	choice := &c.Choices[0]
	d := &choice.Delta
	if choice.Message != nil {
		d = choice.Message
	}
	a.finish = cmp.Or(choice.Finish, a.finish)
	a.prose.think(cmp.Or(d.ReasoningContent, d.Reasoning))
	a.prose.write(d.Content + d.Refusal)
	for _, piece := range d.Calls {
		call := a.callFor(piece)
		if len(a.calls) > mostCalls {
			return &failure{remedy: retryModel, message: fmt.Sprintf("the reply is over the limit of %d calls", mostCalls)}
		}
		call.name = cmp.Or(call.name, piece.Function.Name)
		var text string
		if raw := piece.Function.Arguments; len(raw) > 0 && json.Unmarshal(raw, &text) != nil {
			text = string(raw)
		}
		call.args = append(call.args, text...)
	}
	return nil
}

// callFor finds the call that a fragment extends, or opens one. Servers repeat
// and omit both the index and the id, so neither decides alone.
func (a *assembly) callFor(piece fragment) *openCall {
	for _, call := range slices.Backward(a.calls) {
		otherIndex := piece.Index != nil && call.index != nil && *piece.Index != *call.index
		if otherIndex || piece.ID != "" && call.id != "" && piece.ID != call.id {
			continue
		}
		if piece.Function.Name != "" && call.name != "" && len(piece.Function.Arguments) > len(`""`) && call.isWhole() {
			break
		}
		call.id = cmp.Or(call.id, piece.ID)
		return call
	}
	if piece.ID == "" && piece.Function.Name == "" && len(a.calls) > 0 {
		return a.calls[len(a.calls)-1]
	}
	a.calls = append(a.calls, &openCall{index: piece.Index, id: piece.ID})
	return a.calls[len(a.calls)-1]
}

// reply closes the assembly. withTools lets calls be recovered from the text.
func (a *assembly) reply(withTools bool) *Reply {
	reply := &Reply{Text: a.prose.close(), Cut: a.finish == "length"}
	if len(a.calls) == 0 && withTools && !reply.Cut {
		if before, calls := recoverCalls(reply.Text); calls != nil {
			a.prose.replace("", before)
			reply.Text, a.calls = a.prose.close(), calls
		}
	}
	for i, open := range a.calls {
		call := Call{ID: open.id, Name: cmp.Or(open.name, "unnamed")}
		if call.ID == "" || slices.ContainsFunc(reply.Calls, func(other Call) bool { return other.ID == call.ID }) {
			call.ID = cmp.Or(call.ID, "call") + "_" + strconv.Itoa(i)
		}
		args, err := repairArguments(open.args)
		switch cut := reply.Cut && i == len(a.calls)-1; {
		case cut && (err != nil || !fastjson.Valid(open.args)):
			args, call.Problem = []byte("{}"), "the arguments were cut off at the output token limit, so nothing ran. Send less at a time: write a large file in several smaller pieces"
		case err != nil:
			args, call.Problem = []byte("{}"), fmt.Sprintf("the arguments are not a valid JSON object (%v), so nothing ran. They began: %.200s", err, open.args)
		}
		call.Args = args
		reply.Calls = append(reply.Calls, call)
	}
	return reply
}

// account prices the reply: by the Router's bill, or else from the catalogue.
func (a *assembly) account(model Model) pluginapi.Usage {
	u := pluginapi.Usage{
		Input: tokenCount(cmp.Or(a.usage.Prompt, a.usage.Input)), Output: tokenCount(cmp.Or(a.usage.Completion, a.usage.Output)),
		Reasoning: tokenCount(cmp.Or(a.usage.CompletionDetails.Reasoning, a.usage.Reasoning)),
	}
	u.Cached = min(tokenCount(a.usage.PromptDetails.Cached), u.Input)
	micro := a.trace.Billing["total_cost_usd_micro"]
	if micro == nil && a.trace.Billing["currency"] == "usd" {
		micro = a.trace.Billing["total_cost"]
	}
	if billed, err := strconv.ParseFloat(fmt.Sprint(micro), 64); err == nil && billed >= 0 && billed < 1e15 {
		u.CostUSD, u.Priced = billed/1e6, true
		return u
	}
	prompt, hasPrompt := model.Price("prompt")
	completion, hasCompletion := model.Price("completion")
	cached, hasCached := model.Price("cached_prompt")
	if !hasCached {
		cached = prompt
	}
	if u.Priced = hasPrompt && hasCompletion && u.Input > 0; u.Priced {
		u.CostUSD = float64(u.Input-u.Cached)*prompt + float64(u.Cached)*cached + float64(u.Output)*completion
	}
	return u
}

// tokenCount keeps a server's figure where sums of it stay true.
func tokenCount(n int) int { return min(max(n, 0), math.MaxInt32) }
