package textfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// ReadJSON decodes a typed JSON file into target. A blank file leaves target as
// it is, and an error names the file and the line.
func ReadJSON(path string, target any) error {
	text, err := Read(path)
	if err != nil {
		return err
	}
	return ParseJSON(path, text, target)
}

// ParseJSON is ReadJSON for a file whose text has been read.
func ParseJSON(path, text string, target any) error {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	err := json.Unmarshal([]byte(text), target)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s:%d: %w: JSON takes straight double quotes, and no comments or trailing commas", path, lineAt(text, syntax.Offset), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s:%d: %q cannot be a JSON %s here", path, lineAt(text, mismatch.Offset), mismatch.Field, mismatch.Value)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if name, offset := repeatedName(text); offset > 0 {
		return fmt.Errorf("%s:%d: %q is given twice, and the first would be lost: join them", path, lineAt(text, offset), name)
	}
	return nil
}

// repeatedName finds a name that one object of a valid JSON text has twice, and the offset of its end.
func repeatedName(text string) (name string, offset int64) {
	var open []map[string]bool
	for i, start, end := 0, 0, 0; i < len(text); i++ {
		switch text[i] {
		case '{':
			open = append(open, map[string]bool{})
		case '}':
			open = open[:len(open)-1]
		case '"':
			for start, i = i+1, i+1; text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			end = i
		case ':':
			// People write their comments as "//".
			if name = text[start:end]; open[len(open)-1][name] && !strings.HasPrefix(name, "//") {
				return name, int64(end)
			}
			open[len(open)-1][name] = true
		}
	}
	return "", 0
}

func lineAt(text string, offset int64) int {
	return 1 + strings.Count(text[:max(0, min(int(offset), len(text))-1)], "\n")
}
