// Package glob turns a pattern as people write it into those that doublestar matches.
package glob

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// mostAlternatives bounds the cost of a match, which doubles with each pair of braces.
const mostAlternatives = 1000

// Expand returns valid patterns without braces, of which a name must match one.
// Brackets and braces also stand for themselves, since real folders are named
// [id] and {{project}}, and **.go crosses folders as **/*.go does.
func Expand(pattern string) ([]string, error) {
	if !doublestar.ValidatePattern(pattern) {
		return nil, errors.New(`close its [ or {, or put \ before it`)
	}
	patterns := []string{literal(pattern)}
	for pending, count := []string{pattern}, 0; len(pending) > 0; pending = pending[1:] {
		before, choices, after := firstBraces(pending[0])
		if choices == nil && before != "" {
			patterns = append(patterns, before, literal(before))
		}
		if count += len(choices); count > mostAlternatives {
			return nil, fmt.Errorf("its braces give over %d alternatives: use * for some", mostAlternatives)
		}
		for _, choice := range choices {
			pending = append(pending, before+choice+after)
		}
	}
	for i, pattern := range patterns {
		names := strings.Split(pattern, "/")
		for j, name := range names {
			if strings.HasPrefix(name, "**") && strings.Trim(name, "*") != "" {
				names[j] = "**/" + name[1:]
			}
		}
		patterns[i] = strings.Join(names, "/")
	}
	slices.Sort(patterns)
	return slices.Compact(patterns), nil
}

// firstBraces cuts a pattern at its first alternatives. With none, all of it is before.
func firstBraces(pattern string) (before string, choices []string, after string) {
	depth, start, inClass := 0, 0, false
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case inClass:
			inClass = c != ']'
		case c == '[':
			// A ] that comes first is a member.
			inClass = true
			for _, opening := range []string{"[]", "[!]", "[^]"} {
				if strings.HasPrefix(pattern[i:], opening) {
					i += len(opening) - 1
					break
				}
			}
		case c == '{':
			if depth++; depth == 1 {
				before, start = pattern[:i], i+1
			}
		case c == ',' && depth == 1:
			choices, start = append(choices, pattern[start:i]), i+1
		case c == '}':
			if depth--; depth == 0 {
				return before, append(choices, pattern[start:i]), pattern[i+1:]
			}
		}
	}
	return pattern, nil, ""
}

func literal(pattern string) string {
	var out []byte
	escaped := false
	for _, c := range []byte(pattern) {
		if !escaped && strings.IndexByte("[]{}", c) >= 0 {
			out = append(out, '\\')
		}
		out, escaped = append(out, c), c == '\\' && !escaped
	}
	return string(out)
}
