package words

import (
	"slices"
	"strconv"
	"strings"

	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

// YesOrNo reports whether a question is an approval or a confirmation.
func YesOrNo(question pluginapi.Question) bool { return question.Confirm || len(question.Actions) > 0 }

// Answer reads the line that was typed at a question.
func Answer(question pluginapi.Question, line string) pluginapi.Answer {
	line = strings.TrimSpace(line)
	if !YesOrNo(question) {
		if n, err := strconv.Atoi(line); err == nil && n >= 1 && n <= len(question.Options) {
			line = question.Options[n-1]
		}
		return pluginapi.Answer{Text: line}
	}
	switch strings.ToLower(line) {
	case "y", "yes":
		return pluginapi.Answer{Yes: true}
	case "a", "always":
		offered := len(question.Grants) > 0
		return pluginapi.Answer{Yes: offered, Always: offered}
	case "n", "no":
		return pluginapi.Answer{}
	}
	// Anything else is a no, and the reason for it.
	return pluginapi.Answer{Text: line}
}

// Question writes out a question whole, with all that it asks to be allowed.
func Question(question pluginapi.Question) string {
	parts := []string{question.Text}
	for _, action := range question.Actions {
		parts = append(parts, action.Target, action.Detail)
	}
	parts = slices.DeleteFunc(append(parts, question.Detail), func(part string) bool { return part == "" })
	return safetext.Block(strings.Join(parts, "\n"))
}
