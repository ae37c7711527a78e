package llm

import (
	"encoding/json"
	"strings"
)

// recoverCalls reads tool calls that a server left at the end of the text as
// markup. It returns the text before them, and no calls unless nothing else follows.
func recoverCalls(text string) (string, []*openCall) {
	if !strings.Contains(text, "</function>") && !strings.Contains(text, "</tool_call>") {
		return text, nil
	}
	start := firstUnquoted(text, "<tool_call>", "<function=")
	if start < 0 {
		return text, nil
	}
	var calls []*openCall
	for rest := text[start:]; rest != ""; {
		rest = strings.TrimSpace(strings.TrimPrefix(rest, "<tool_call>"))
		parse := parseFunctionMarkup
		if strings.HasPrefix(rest, "{") {
			parse = parseJSONMarkup
		}
		var call *openCall
		if call, rest = parse(rest); call == nil {
			return text, nil
		}
		calls = append(calls, call)
		rest = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(rest), "</tool_call>"))
	}
	return strings.TrimSpace(text[:start]), calls
}

// firstUnquoted finds the first marker that is not in code or a quotation.
func firstUnquoted(text string, markers ...string) int {
	offset, fence := 0, ""
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		run := trimmed[:len(trimmed)-len(strings.TrimLeft(trimmed, "`~"))]
		switch {
		case fence != "":
			if run == trimmed && strings.HasPrefix(run, fence) {
				fence = ""
			}
		case len(run) >= 3:
			fence = run
		case !strings.HasPrefix(trimmed, ">") && !strings.HasPrefix(line, "    ") && !strings.HasPrefix(line, "\t"):
			for _, marker := range markers {
				if at := strings.Index(line, marker); at >= 0 && strings.Count(line[:at], "`")%2 == 0 && !strings.Contains(line[:at], "```") {
					return offset + at
				}
			}
		}
		offset += len(line)
	}
	return -1
}

// parseFunctionMarkup reads <function=NAME><parameter=KEY>VALUE</parameter></function>.
// Every value is a string, which the tool's schema later coerces.
func parseFunctionMarkup(text string) (*openCall, string) {
	text, opens := strings.CutPrefix(text, "<function=")
	name, text, _ := strings.Cut(text, ">")
	args := map[string]string{}
	for opens {
		text = strings.TrimSpace(text)
		if rest, closes := strings.CutPrefix(text, "</function>"); closes {
			encoded, _ := json.Marshal(args)
			return &openCall{name: name, args: encoded}, rest
		}
		var key, value string
		text, opens = strings.CutPrefix(text, "<parameter=")
		key, text, _ = strings.Cut(text, ">")
		value, text, _ = strings.Cut(text, "</parameter>")
		// The template puts a value on lines of its own.
		if inner, ownLines := strings.CutPrefix(value, "\n"); ownLines {
			value = strings.TrimSuffix(inner, "\n")
		}
		args[key] = value
	}
	return nil, ""
}

func parseJSONMarkup(text string) (*openCall, string) {
	var call struct {
		Name      string
		Arguments json.RawMessage
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	if decoder.Decode(&call) != nil || call.Name == "" {
		return nil, ""
	}
	return &openCall{name: call.Name, args: call.Arguments}, text[decoder.InputOffset():]
}
