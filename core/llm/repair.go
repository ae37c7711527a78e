package llm

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode"
)

// repairArguments returns a call's arguments as a compact JSON object. It mends
// only slips that have one meaning. General repair libraries also guess where a
// string ends and complete cut-off input, either of which could write a wrong file.
func repairArguments(raw []byte) ([]byte, error) {
	raw = bytes.TrimSpace(raw)
	if len(raw) == 0 || string(raw) == "null" {
		return []byte("{}"), nil
	}
	var twice string
	if raw[0] == '"' && json.Unmarshal(raw, &twice) == nil {
		return repairArguments([]byte(twice))
	}
	if fenced, ok := bytes.CutPrefix(raw, []byte("```")); ok {
		return repairArguments(bytes.TrimSuffix(bytes.TrimPrefix(fenced, []byte("json")), []byte("```")))
	}
	if raw[0] != '{' {
		return nil, errors.New("they must start with {")
	}
	var compact bytes.Buffer
	if json.Compact(&compact, raw) == nil {
		return compact.Bytes(), nil
	}
	err := json.Compact(&compact, mendSyntax(raw))
	return compact.Bytes(), err
}

// mendSyntax drops trailing commas, quotes bare keys, reads Python's quotes and
// constants, and escapes the control characters in strings.
func mendSyntax(raw []byte) []byte {
	out := make([]byte, 0, len(raw)+16)
	following := func(at int) byte {
		rest := bytes.TrimLeft(raw[at:], " \t\r\n")
		if len(rest) == 0 {
			return 0
		}
		return rest[0]
	}
	for i := 0; i < len(raw); i++ {
		switch c := raw[i]; {
		case c == '"' || c == '\'':
			out, i = copyString(out, raw, i)
		case c == ',' && (following(i+1) == '}' || following(i+1) == ']'):
		case unicode.IsLetter(rune(c)) || c == '_':
			length := max(1, len(raw[i:])-len(bytes.TrimLeftFunc(raw[i:], func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })))
			word := string(raw[i : i+length])
			if following(i+length) == ':' {
				word = `"` + word + `"`
			} else if constant, ok := map[string]string{"True": "true", "False": "false", "None": "null"}[word]; ok {
				word = constant
			}
			out, i = append(out, word...), i+length-1
		default:
			out = append(out, c)
		}
	}
	return out
}

// copyString copies the string that opens at raw[start], and returns where it closes.
func copyString(out, raw []byte, start int) ([]byte, int) {
	out = append(out, '"')
	for i := start + 1; i < len(raw); i++ {
		switch c := raw[i]; {
		case c == raw[start]:
			return append(out, '"'), i
		case c == '\\' && i+1 < len(raw):
			if i++; raw[i] != '\'' || raw[start] == '"' {
				out = append(out, '\\')
			}
			out = append(out, raw[i])
		case c < ' ' || c == '"':
			out = fmt.Appendf(out, `\u%04x`, c)
		default:
			out = append(out, c)
		}
	}
	return out, len(raw)
}
