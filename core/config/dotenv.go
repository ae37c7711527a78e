package config

import (
	"errors"
	"fmt"
	"iter"
	"strings"
)

// assignment is one NAME=value of a .env, or a line that is none.
type assignment struct {
	name, value string
	// text is how it is written, with its line breaks.
	text string
	// err never quotes the text, which may hold a key.
	err error
}

// assignments splits a .env, and gives each one's first line. godotenv would not do: it fails a
// whole file for one line of another program's syntax, and drops backslashes and quotes from values.
func assignments(text string) iter.Seq2[int, assignment] {
	return func(yield func(int, assignment) bool) {
		for number := 1; text != ""; {
			a := assignment{text: text[:assignmentLength(text)]}
			if a.name, a.value, a.err = parseAssignment(a.text); !yield(number, a) {
				return
			}
			number, text = number+strings.Count(a.text, "\n"), text[len(a.text):]
		}
	}
}

// assignmentLength is that of the first line, or of all that its value runs on to.
func assignmentLength(text string) int {
	lineEnd := func(from int) int {
		line, _, _ := strings.Cut(text[from:], "\n")
		return min(from+len(line)+1, len(text))
	}
	first := lineEnd(0)
	name, value, _ := strings.Cut(text[:first], "=")
	value = strings.TrimLeft(value, " \t")
	start := first - len(value)
	switch {
	case value == "" || strings.Contains(name, "#"):
	case strings.HasPrefix(value, "-----BEGIN "):
		if body, rest, _ := strings.Cut(text[first:], "-----"); strings.HasPrefix(rest, "END ") && !strings.Contains(value, "-----END ") {
			return lineEnd(first + len(body))
		}
	case strings.ContainsAny(value[:1], "\"'`"):
		// A quote that was left open must not swallow the lines up to the next one.
		if end := start + closingQuote(text[start:]); end > start {
			if rest := strings.TrimSpace(text[end+1 : lineEnd(end)]); rest == "" || rest[0] == '#' {
				return lineEnd(end)
			}
		}
	}
	return first
}

// closingQuote returns the offset of the quote that closes the first byte, or 0.
func closingQuote(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] == '\\' && text[0] != '\'' {
			i++
		} else if text[i] == text[0] {
			return i
		}
	}
	return 0
}

func parseAssignment(text string) (name, value string, err error) {
	for _, pasted := range [][2]string{{"\u00a0", " "}, {"\u200b", ""}, {"\ufeff", ""}, {"\x1a", ""}} {
		text = strings.ReplaceAll(text, pasted[0], pasted[1])
	}
	if text = strings.TrimSpace(text); text == "" || text[0] == '#' {
		return "", "", nil
	}
	name, value, assigns := strings.Cut(text, "=")
	words := strings.Fields(name)
	if len(words) == 2 && words[0] == "export" {
		words = words[1:]
	}
	if len(words) > 0 {
		name = strings.TrimSuffix(words[0], ":")
	}
	value = strings.TrimSpace(value)
	switch {
	case !assigns || len(words) != 1:
		return name, "", errors.New("write the line as NAME=value")
	case value == "" || value[0] == '#':
		return name, "", nil
	case strings.IndexAny(value, "“”‘’„«") == 0:
		return name, "", fmt.Errorf("the value of %s is in curly quotes: use straight ones, or none", name)
	case value[0] == '`' && closingQuote(value) > 0:
		return name, strings.TrimSpace(value[1:closingQuote(value)]), nil
	case value[0] != '"' && value[0] != '\'':
		value, _, _ = strings.Cut(value, " #")
		value, _, _ = strings.Cut(value, "\t#")
		return name, strings.TrimSpace(value), nil
	}
	end := closingQuote(value)
	if rest := strings.TrimSpace(value[end+1:]); end == 0 || rest != "" && rest[0] != '#' {
		return name, "", fmt.Errorf("the quotes round the value of %s do not match", name)
	}
	// A value means what it says: nothing is expanded into a key.
	inside := strings.ReplaceAll(value[1:end], "\r\n", "\n")
	if value[0] == '"' && strings.Contains(inside, `\`) {
		inside = strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\"`, `"`, `\$`, "$", `\\`, `\`).Replace(inside)
	}
	return name, strings.TrimSpace(inside), nil
}
