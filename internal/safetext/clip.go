package safetext

import (
	"fmt"
	"strings"
)

// Clip cuts the middle out of text that is over limit bytes, and marks the cut.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	half := max(limit-48, 0) / 2
	return strings.ToValidUTF8(fmt.Sprintf("%s\n[… %d bytes cut …]\n%s", text[:half], len(text)-2*half, text[len(text)-half:]), "")
}

// Short is Line, cut to at most limit characters.
func Short(text string, limit int) string {
	runes := []rune(Line(strings.ToValidUTF8(text[:min(len(text), 16*limit)], "")))
	if len(runes) <= limit {
		return string(runes)
	}
	return string(runes[:limit-1]) + "…"
}

// Fenced returns text as a Markdown code block that nothing in it can close.
func Fenced(language, text string) string {
	longest, run := 2, 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + language + "\n" + strings.TrimRight(text, "\n") + "\n" + fence + "\n"
}
