// Package redact takes secrets out of text.
package redact

import (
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
			if len(form) >= shortest && !isWord(form) && !slices.Contains(r.values, form) {
				r.values = append(r.values, form)
			}
		}
	}
	// Longest first, so that a secret which holds another goes whole.
	slices.SortFunc(r.values, func(a, b string) int { return len(b) - len(a) })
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

// PrivateKeyIn returns the body of the first PEM private key in a value, or "".
func PrivateKeyIn(value string) string {
	_, rest, _ := strings.Cut(value, "PRIVATE KEY-----")
	body, _, _ := strings.Cut(rest, "-----END")
	return strings.TrimSpace(body)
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
	for _, value := range r.values {
		text = strings.ReplaceAll(text, value, Marker)
	}
	return text
}

// SecretName reports whether a variable or setting of this name usually holds a secret.
func SecretName(name string) bool {
	name = strings.ToUpper(name)
	return slices.ContainsFunc([]string{"KEY", "SECRET", "TOKEN", "PASSWORD", "PASSPHRASE", "MNEMONIC"}, func(ending string) bool {
		return strings.HasSuffix(name, ending)
	})
}
