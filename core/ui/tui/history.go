package tui

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"github.com/z0g-dev/z0g/core/ui/tui/paint"
	"github.com/z0g-dev/z0g/internal/atomicfile"
	"github.com/z0g-dev/z0g/internal/redact"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

const historyFormat, mostHistory, mostHistoryBytes = 1, 1000, 16 << 10

// history is what the user has sent in this project, the oldest first.
type history struct {
	// stored reads the file, once. A key that comes before it has finished waits for it.
	stored  func() []string
	entries []string
	// back counts the steps that Up has taken from the draft, which waits in unsent.
	back   int
	unsent string
}

func (h *history) all() []string {
	if h.entries == nil {
		h.entries = h.stored()
	}
	return h.entries
}

type historyLine struct {
	Format int    `json:"format"`
	Text   string `json:"text"`
}

func (m *model) historyFile() string {
	return filepath.Join(m.engine.Config().ProjectState, "history.jsonl")
}

// readHistory skips what it cannot read, and trims a file that has grown to twice its limit.
func readHistory(path string) (entries []string) {
	data, _ := os.ReadFile(path)
	lines := slices.Collect(bytes.Lines(data))
	if len(lines) > 2*mostHistory {
		_ = atomicfile.Write(path, bytes.Join(paint.Last(lines, mostHistory), nil), 0o600)
	}
	for _, line := range paint.Last(lines, mostHistory) {
		var entry historyLine
		if json.Unmarshal(line, &entry) == nil && entry.Format == historyFormat {
			entries = append(entries, entry.Text)
		}
	}
	return entries
}

func (m *model) remember(text string) {
	h := &m.history
	if h.back = 0; len(h.all()) > 0 && h.entries[len(h.entries)-1] == text {
		return
	}
	if h.entries = append(h.entries, text); len(text) > mostHistoryBytes {
		return
	}
	text, _ = redact.Scan(m.engine.Redact(text))
	if err := appendHistory(m.historyFile(), text); err != nil {
		m.tell(pluginapi.LevelWarning, "the input history was not saved: "+err.Error())
	}
}

func appendHistory(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	return json.NewEncoder(file).Encode(historyLine{historyFormat, text})
}

func (m *model) moveOrRecall(by int) {
	h := &m.history
	back := h.back - by
	if m.draft.Move(by, m.inputWidth()) || back < 0 || back > len(h.all()) {
		return
	}
	if h.back == 0 {
		h.unsent = m.draft.Text()
	}
	if h.back = back; back == 0 {
		m.draft.Set(h.unsent)
	} else {
		m.draft.replace(h.entries[len(h.entries)-back])
	}
	m.menu.closedAt = m.draft.Text()
}

func (m *model) searchHistory() {
	p := &picker{title: "History", searchable: true}
	seen := map[string]bool{}
	for _, text := range slices.Backward(m.history.all()) {
		if !seen[text] {
			seen[text] = true
			p.choices = append(p.choices, choice{label: safetext.Short(text, 300), take: func(m *model) { m.draft.replace(text) }})
		}
	}
	p.onKey = func(_ *model, name string) bool {
		if name == "ctrl+r" {
			p.move(1)
		}
		return name == "ctrl+r"
	}
	m.open(p)
}
