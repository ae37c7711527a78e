package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync"
	"text/tabwriter"

	"github.com/z0g-dev/z0g/core/ui/words"
	"github.com/z0g-dev/z0g/internal/safetext"
)

// checkedWriter remembers a failure, so that a result lost to a full disk does not exit 0.
type checkedWriter struct {
	to   io.Writer
	once sync.Once
	err  error
}

func (w *checkedWriter) Write(p []byte) (int, error) {
	n, err := w.to.Write(p)
	if err != nil {
		w.once.Do(func() { w.err = fmt.Errorf("the output was lost: %w", err) })
	}
	return n, err
}

// printf writes part of a command's result, with nothing in it that could act on a terminal.
func (a *app) printf(format string, args ...any) {
	_, _ = io.WriteString(a.out, safetext.Block(fmt.Sprintf(format, args...)))
}

// printRaw writes a document, byte for byte unless it goes to a terminal.
func (a *app) printRaw(text string) {
	if a.inChat || a.printer.Terminal {
		text = safetext.Block(text)
	}
	_, _ = io.WriteString(a.out, text)
}

func (a *app) printJSON(value any) error {
	encoder := json.NewEncoder(a.out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// printTable aligns rows of cells.
func (a *app) printTable(rows [][]string) {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = safetext.Line(cell)
		}
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	table.Flush()
	var trimmed strings.Builder
	for line := range strings.Lines(text.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	_, _ = io.WriteString(a.out, trimmed.String())
}

// orEmpty keeps an empty list from being null in JSON.
func orEmpty[T any](list []T) []T { return append([]T{}, list...) }

func listed(paths []string) string {
	const most = 12
	switch {
	case len(paths) == 0:
		return "no files"
	case len(paths) > most:
		return strings.Join(paths[:most], ", ") + " and " + words.Count(len(paths)-most, "more file")
	}
	return strings.Join(paths, ", ")
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
