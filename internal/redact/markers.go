package redact

import (
	"iter"
	"strings"
	"sync"
)

const (
	mostLeads   = 4096
	longestLead = 64
)

// markers tells the markers that redaction made from those that a file really holds, by what stands before them.
type markers struct {
	mu sync.Mutex
	// made holds only the last word of each lead, since a model that copies a line may change its quotes and spaces.
	made    map[string]bool
	genuine map[string]bool
}

// leads yields the text before each marker, back to the start of its line.
func leads(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			lead, rest, found := strings.Cut(text, Marker)
			lead = lead[max(0, len(lead)-longestLead):]
			if !found || !yield(strings.TrimSpace(lead[strings.LastIndexByte(lead, '\n')+1:])) {
				return
			}
			text = rest
		}
	}
}

// lastWord gives the lead's signs if it has no word.
func lastWord(lead string) string {
	isGap := func(c rune) bool { return c >= 0x80 || !isLetter(byte(c)) && !isDigit(byte(c)) && c != '_' }
	words := append([]string{strings.ReplaceAll(lead, "'", `"`)}, strings.FieldsFunc(lead, isGap)...)
	return words[len(words)-1]
}

// remember forgets any one entry of a full set.
func remember(set *map[string]bool, entry string) {
	if *set == nil {
		*set = map[string]bool{}
	}
	for old := range *set {
		if len(*set) < mostLeads {
			break
		}
		delete(*set, old)
	}
	(*set)[strings.Clone(entry)] = true
}

// note remembers the markers that are in clean and were not in text, and returns clean.
func (m *markers) note(text, clean string) string {
	if text == clean {
		return clean
	}
	before := map[string]int{}
	for lead := range leads(text) {
		before[lastWord(lead)]++
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for lead := range leads(clean) {
		word := lastWord(lead)
		if before[word]--; before[word] < 0 {
			remember(&m.made, word)
		}
	}
	return clean
}

// NoteEarlier takes in text that an earlier run redacted. Any of its markers may stand for a secret.
func (m *markers) NoteEarlier(text string) {
	if strings.Contains(text, Marker) {
		m.note("", text)
	}
}

// NoteSource takes in a file's own text, whose markers may be written again.
func (m *markers) NoteSource(text string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.made) == 0 {
		return
	}
	for lead := range leads(text) {
		remember(&m.genuine, lead)
	}
}

// Copied returns the first place in text where a marker stands as redaction once put it, or "".
func (m *markers) Copied(text string) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	for lead := range leads(text) {
		if m.made[lastWord(lead)] && !m.genuine[lead] {
			return lead + Marker
		}
	}
	return ""
}
