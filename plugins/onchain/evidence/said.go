package evidence

import (
	"strings"

	"github.com/z0g-dev/z0g/internal/fastjson"
)

// Call is a tool call as the model wrote it.
type Call struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// Said joins a reply's opened frames into its text, reasoning included, and its tool calls.
func Said(frames [][]byte) (string, []Call) {
	type part struct {
		Content   string `json:"content"`
		Reasoning string `json:"reasoning_content"`
		ToolCalls []struct {
			Index    *int `json:"index"`
			Function Call `json:"function"`
		} `json:"tool_calls"`
	}
	var text strings.Builder
	var calls []Call
	var arguments []*strings.Builder
	places := map[int]int{}
	for _, frame := range frames {
		var chunk struct {
			Choices []struct {
				Delta   part `json:"delta"`
				Message part `json:"message"`
			} `json:"choices"`
		}
		if fastjson.Unmarshal(frame, &chunk) != nil || len(chunk.Choices) == 0 {
			continue
		}
		for _, p := range []part{chunk.Choices[0].Delta, chunk.Choices[0].Message} {
			text.WriteString(p.Reasoning + p.Content)
			for index, piece := range p.ToolCalls {
				if piece.Index != nil {
					index = *piece.Index
				}
				place, begun := places[index]
				if !begun {
					place, places[index] = len(calls), len(calls)
					calls, arguments = append(calls, piece.Function), append(arguments, &strings.Builder{})
				}
				arguments[place].WriteString(piece.Function.Arguments)
			}
		}
	}
	for i := range calls {
		calls[i].Arguments = arguments[i].String()
	}
	return text.String(), calls
}
