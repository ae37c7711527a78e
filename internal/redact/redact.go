// Package redact takes secrets out of text.
package redact

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// Marker stands where a secret was.
const Marker = "[redacted]"

// shortest keeps a placeholder key such as "ollama" from blanking ordinary words.
const shortest = 8

// Redactor replaces known secret values. The zero value is ready, and safe for concurrent use.
type Redactor struct {
	mu     sync.RWMutex
	values []string
	markers
}

// shortestLine keeps a line such as "}," of a longer value from counting as a secret.
const shortestLine = 16

// Add makes the values secret. A hex key is also known without its 0x and in either
// case, and a value of several lines by each, however they are later ended or split up.
func (r *Redactor) Add(values ...string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, value := range values {
		forms := Parts(value)
		if hex := strings.TrimPrefix(value, "0x"); strings.Trim(hex, "0123456789abcdefABCDEF") == "" {
			forms = append(forms, hex, strings.ToLower(hex), strings.ToUpper(hex))
		}
		for _, form := range forms {
			if len(form) >= shortest && !isWord(form) {
				r.values = append(r.values, form)
			}
		}
	}
	// Longest first, so that a secret which holds another goes whole.
	slices.SortFunc(r.values, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	r.values = slices.Compact(r.values)
}

// Parts returns a value and, if it has several lines, those that give it away.
func Parts(value string) []string { return append(linesOf(value), value) }

func linesOf(value string) []string {
	// Each line costs a pass over every later text, and the longest keys have 200.
	const most = 500
	lines := strings.SplitN(strings.ReplaceAll(value, `\n`, "\n"), "\n", most)
	if len(lines) == 1 {
		return nil
	}
	for i, line := range lines {
		lines[i] = strings.TrimSpace(strings.TrimSuffix(line, `\r`))
	}
	// The lines that frame a PEM key are the same in every one, and in the code that parses it.
	return slices.DeleteFunc(lines, func(line string) bool { return len(line) < shortestLine || strings.HasPrefix(line, "-----") })
}

// isWord spots a stand-in such as "placeholder" or "postgres", which is all over ordinary code.
func isWord(value string) bool {
	const longest = 12
	return len(value) <= longest && strings.Trim(value, "abcdefghijklmnopqrstuvwxyz") == ""
}

// Text returns text without the known values.
func (r *Redactor) Text(text string) string {
	r.mu.RLock()
	defer r.mu.RUnlock()
	values := r.values
	if len(values) > 4 && len(text) > 1<<10 {
		values = candidates(text, values)
	}
	clean := text
	for _, value := range values {
		clean = strings.ReplaceAll(clean, value, Marker)
	}
	return r.note(text, clean)
}

// Printed is Text and then [Printed]. The known values go first, while they are whole.
func (r *Redactor) Printed(text string) string {
	text = r.Text(text)
	return r.note(text, Printed(text))
}
