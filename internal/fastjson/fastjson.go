// Package fastjson is segmentio's JSON, with what it lacks of the standard library's care.
package fastjson

import (
	"bytes"
	"errors"

	"github.com/segmentio/encoding/json"
)

// deepest is the standard library's limit. Without one, a few megabytes of brackets overflow the stack.
const deepest = 10_000

// Unmarshal is for JSON that another program wrote.
func Unmarshal(data []byte, target any) error {
	if tooDeep(data) {
		return errors.New("it nests over 10,000 levels deep")
	}
	return json.Unmarshal(data, target)
}

// Valid reports whether Unmarshal could read data.
func Valid(data []byte) bool { return !tooDeep(data) && json.Valid(data) }

func tooDeep(data []byte) bool {
	if len(data) <= deepest || bytes.Count(data, []byte("["))+bytes.Count(data, []byte("{")) <= deepest {
		return false
	}
	for i, depth, quoted := 0, 0, false; i < len(data); i++ {
		switch c := data[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			if depth++; depth > deepest {
				return true
			}
		case c == ']' || c == '}':
			depth--
		}
	}
	return false
}

// AppendLine adds a value as one line. The library copies a RawMessage with its line breaks.
func AppendLine(lines []byte, value any) ([]byte, error) {
	start := len(lines)
	lines, err := json.Append(lines, value, 0)
	if err != nil {
		return lines[:start], err
	}
	for _, lineBreak := range []byte("\r\n") {
		if bytes.IndexByte(lines[start:], lineBreak) >= 0 {
			lines = append(lines[:start], bytes.ReplaceAll(lines[start:], []byte{lineBreak}, nil)...)
		}
	}
	return append(lines, '\n'), nil
}
