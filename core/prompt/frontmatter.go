package prompt

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// longestField, in bytes, is well past what is shown of a description.
const longestField = 4 << 10

// splitFrontMatter parts a Markdown file's leading "key: value" block from its
// body. It is looser than YAML, which refuses the colons that people write in a description.
func splitFrontMatter(text string) (map[string]string, string, error) {
	fields := map[string]string{}
	start := strings.TrimLeft(text, " \n")
	first, rest, _ := strings.Cut(start, "\n")
	if strings.TrimSpace(first) != "---" {
		return fields, strings.TrimSpace(text), nil
	}
	key, opening := "", 1+strings.Count(text[:len(text)-len(start)], "\n")
	for number := opening + 1; rest != ""; number++ {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		name, value, isField := strings.Cut(line, ":")
		switch trimmed := strings.TrimSpace(line); {
		case trimmed == "---":
			for name, value := range fields {
				fields[name] = unquote(value)
			}
			return fields, strings.TrimSpace(rest), nil
		case trimmed == "" || line[0] == '#':
		case key != "" && strings.ContainsAny(line[:1], " \t-"):
			if len(fields[key]) < longestField {
				fields[key] = strings.TrimSpace(fields[key] + " " + trimmed)
			}
		case isField:
			key = strings.ToLower(unquote(strings.TrimSpace(name)))
			if fields[key] = strings.TrimSpace(value); strings.Trim(fields[key], "|>+-") == "" {
				fields[key] = ""
			}
		default:
			return nil, "", fmt.Errorf("%d: the front matter takes \"key: value\" lines, and ends with ---", number)
		}
	}
	return nil, "", errors.New(strconv.Itoa(opening) + ": the front matter that starts here has no closing ---")
}

func unquote(value string) string {
	if plain, err := strconv.Unquote(value); err == nil && value[0] == '"' {
		return plain
	}
	for _, pair := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}} {
		if inner, ok := strings.CutPrefix(value, pair[0]); ok && strings.HasSuffix(inner, pair[1]) {
			return strings.ReplaceAll(strings.TrimSuffix(inner, pair[1]), "''", "'")
		}
	}
	return value
}
