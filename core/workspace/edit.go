package workspace

import (
	"errors"
	"fmt"
	"sort"
	"strings"
)

// Edit replaces one piece of text with another, literally.
type Edit struct {
	Old, New string
	// All replaces every match. Otherwise there must be exactly one.
	All bool
}

// replacement puts text in place of a range of a view.
type replacement struct {
	start, end int
	text       string
}

// Apply returns the edited text and the number of matches. Line endings need not
// match and, where nothing else does, neither need the white space round each
// line. Every byte outside the change stays.
func (e Edit) Apply(content string) (string, int, error) {
	switch {
	case len(e.Old) == 0:
		return "", 0, errors.New("old_string is empty: quote the text to replace, or use write_file for a whole file")
	case e.Old == e.New:
		return "", 0, errors.New("old_string and new_string are the same, so there is nothing to change")
	}
	file := viewOf(content)
	old, replacing := file.normal(e.Old), file.normal(e.New)
	if old == replacing {
		// The line endings themselves are what is to change.
		file, old, replacing = view{raw: content, text: content}, e.Old, e.New
	}
	found := exactMatches(file.text, old, replacing, e.All)
	// A match that starts inside a line's indentation was quoted with too little of it.
	if len(found) == 0 || len(found) == 1 && !e.All && indentOf(old) != "" && strings.TrimRight(file.text[:found[0].start], blanks) != file.text[:found[0].start] {
		if loose := looseMatches(file.text, old, replacing); len(found) == 0 || len(loose) == 1 && loose[0].start <= found[0].start && found[0].start < loose[0].end {
			found = loose
		}
	}
	switch {
	case len(found) == 0:
		return "", 0, fmt.Errorf("old_string was not found.%s", nearest(file.text, old))
	case len(found) > 1 && !e.All:
		return "", 0, fmt.Errorf("old_string matches more than once, first at lines %d and %d: add the lines around it, or set replace_all",
			lineAt(file.text, found[0].start), lineAt(file.text, found[1].start))
	}
	edited, count := file.replace(found)
	return edited, count, nil
}

func exactMatches(text, old, replacing string, all bool) []replacement {
	var found []replacement
	for at := 0; all || len(found) < 2; {
		i := strings.Index(text[at:], old)
		if i < 0 {
			break
		}
		found = append(found, replacement{at + i, at + i + len(old), replacing})
		// One match may overlap another, and then neither is the only one.
		if at += i + 1; all {
			at += len(old) - 1
		}
	}
	return found
}

func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

// view is a file with every line ending in "\n".
type view struct {
	raw, text string
	// crlf holds the offsets in text of the newlines that stand for "\r\n".
	crlf   []int
	onlyCR bool
}

func viewOf(raw string) view {
	v := view{raw: raw, onlyCR: !strings.Contains(raw, "\n") && strings.Contains(raw, "\r")}
	v.text = v.normal(raw)
	for at := 0; len(v.text)+len(v.crlf) < len(raw); at += 2 {
		at += strings.Index(raw[at:], "\r\n")
		v.crlf = append(v.crlf, at-len(v.crlf))
	}
	return v
}

func (v view) normal(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if v.onlyCR {
		return strings.ReplaceAll(text, "\r", "\n")
	}
	return text
}

func (v view) rawOffset(offset int) int { return offset + sort.SearchInts(v.crlf, offset) }

// ending returns the line ending in use at an offset.
func (v view) ending(offset int) string {
	if v.onlyCR {
		return "\r"
	}
	if len(v.crlf) == 0 {
		return "\n"
	}
	at := strings.LastIndexByte(v.text, '\n')
	if next := strings.IndexByte(v.text[offset:], '\n'); next >= 0 {
		at = offset + next
	}
	return v.raw[v.rawOffset(at):v.rawOffset(at+1)]
}

func (v view) replace(found []replacement) (string, int) {
	var out strings.Builder
	out.Grow(len(v.raw))
	done, matched, count := 0, 0, 0
	for _, r := range found {
		if r.start < matched {
			continue
		}
		matched, count = r.end, count+1
		// What old and new share is left alone, so that mixed endings survive there.
		for r.start < r.end && r.text != "" && v.text[r.start] == r.text[0] {
			r.start, r.text = r.start+1, r.text[1:]
		}
		for r.start < r.end && r.text != "" && v.text[r.end-1] == r.text[len(r.text)-1] {
			r.end, r.text = r.end-1, r.text[:len(r.text)-1]
		}
		if strings.Contains(r.text, "\n") {
			r.text = strings.ReplaceAll(r.text, "\n", v.ending(r.start))
		}
		out.WriteString(v.raw[done:v.rawOffset(r.start)])
		out.WriteString(r.text)
		done = v.rawOffset(r.end)
	}
	out.WriteString(v.raw[done:])
	return out.String(), count
}
