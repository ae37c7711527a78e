package markdown

import (
	"strings"

	"github.com/z0g-dev/z0g/core/ui/tui/paint"
)

// Highlighter colours code a line at a time: comments, strings, numbers, keywords and calls.
// Chroma is not used, since its lexers can only be had by loading all of them at every start.
type Highlighter struct {
	theme    *paint.Theme
	language language
	// closer ends the comment or string that an earlier line left open, which has the style inside.
	closer string
	inside paint.Style
}

// NewHighlighter takes a language's name or file extension. An unknown one stays plain.
func NewHighlighter(name string, theme *paint.Theme) Highlighter {
	return Highlighter{theme: theme, language: languageOf(strings.ToLower(name))}
}

// Line colours the next line.
func (h *Highlighter) Line(line string) string {
	switch {
	case h.language.diff && strings.HasPrefix(line, "+"):
		return paint.Green.On(line)
	case h.language.diff && strings.HasPrefix(line, "-"):
		return paint.Red.On(line)
	case h.language.quotes == "":
		return line
	}
	var out strings.Builder
	for at := 0; at < len(line); {
		n, style := h.token(line[at:], at == 0 || line[at-1] == ' ')
		out.WriteString(style.On(line[at : at+n]))
		at += n
	}
	return out.String()
}

func (h *Highlighter) token(rest string, afterSpace bool) (int, paint.Style) {
	if h.closer != "" {
		return h.span(rest, 0), h.inside
	}
	l := &h.language
	if l.blockOpen != "" && strings.HasPrefix(rest, l.blockOpen) {
		h.closer, h.inside = l.blockClose, paint.Dim
		return h.span(rest, len(l.blockOpen)), h.inside
	}
	if l.comment != "" && strings.HasPrefix(rest, l.comment) && (afterSpace || l.comment != "#") {
		return len(rest), paint.Dim
	}
	for _, quote := range l.longQuotes {
		if strings.HasPrefix(rest, quote) {
			h.closer, h.inside = quote, paint.Green
			return h.span(rest, len(quote)), h.inside
		}
	}
	if strings.IndexByte(l.quotes, rest[0]) >= 0 {
		if n := quoted(rest); l.keys && strings.HasPrefix(rest[n:], ":") {
			return n, h.theme.Teal
		} else if n > 0 {
			return n, paint.Green
		}
	}
	n := 0
	for n < len(rest) && (isWord(rest[n]) || n > 0 && rest[n] == '.' && rest[0] <= '9') {
		n++
	}
	word := rest[:n]
	if l.anyCase {
		word = strings.ToLower(word)
	}
	switch {
	case n == 0:
		return 1, paint.Plain
	case rest[0] <= '9':
		return n, h.theme.Amber
	case strings.Contains(l.keywords, " "+word+" "):
		return n, h.theme.Violet
	case strings.HasPrefix(rest[n:], "("), l.keys && (strings.HasPrefix(rest[n:], ":") || strings.HasPrefix(rest[n:], " =")):
		return n, h.theme.Teal
	}
	return n, paint.Plain
}

// span measures up to the closer, or else the whole rest.
func (h *Highlighter) span(rest string, from int) int {
	at := strings.Index(rest[from:], h.closer)
	if at < 0 {
		return len(rest)
	}
	at, h.closer = from+at+len(h.closer), ""
	return at
}

// quoted measures a string that ends on its line, and gives 0 for a lone quote.
func quoted(rest string) int {
	for i := 1; i < len(rest); i++ {
		switch rest[i] {
		case '\\':
			i++
		case rest[0]:
			return i + 1
		}
	}
	return 0
}

func isWord(c byte) bool {
	return c == '_' || c >= 0x80 || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}
