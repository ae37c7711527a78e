// Package words puts events into the same short phrases for every front end.
// What it returns is safe to print.
package words

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Subject returns the argument that says most about a call, on one line.
func Subject(call pluginapi.Call) string {
	var args map[string]any
	_ = json.Unmarshal(call.Args, &args)
	for _, name := range []string{"command", "query", "url", "path", "file_path", "filePath", "name", "question", "prompt", "glob"} {
		if text, _ := args[name].(string); text != "" {
			return safetext.Short(text, 160)
		}
	}
	if tasks, ok := args["tasks"].([]any); ok {
		return Count(len(tasks), "task")
	}
	if len(args) == 0 || call.Name == "update_plan" {
		return ""
	}
	return safetext.Short(string(call.Args), 120)
}

// Failure returns the line of a failed result that gives the cause.
func Failure(result pluginapi.Result) string {
	text := strings.TrimSpace(result.Text)
	if at := strings.LastIndex("\n"+text, "\nerror: "); at >= 0 {
		text = text[at+len("error: "):]
	}
	return safetext.Short(text, 400)
}

// Count writes a number with its noun.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Tokens shortens a count of tokens.
func Tokens(n int) string {
	switch {
	case n >= 1_000_000:
		return strings.Replace(fmt.Sprintf("%.1fM", float64(n)/1e6), ".0", "", 1)
	case n >= 100_000:
		return fmt.Sprintf("%dK", n/1000)
	case n >= 1000:
		return strings.Replace(fmt.Sprintf("%.1fK", float64(n)/1e3), ".0", "", 1)
	}
	return fmt.Sprint(n)
}

// Cost writes what a usage cost, or "" if it has no price.
func Cost(usage pluginapi.Usage) string {
	switch {
	case !usage.Priced:
		return ""
	case usage.CostUSD >= 0.1:
		return fmt.Sprintf("$%.2f", usage.CostUSD)
	}
	return fmt.Sprintf("$%.4f", usage.CostUSD)
}

// Join puts dots between the parts that are not empty.
func Join(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, safetext.Line(part))
		}
	}
	return strings.Join(kept, " · ")
}

// Changed says what happened to a file.
func Changed(change pluginapi.Change) string {
	verb := "changed"
	if change.Before == nil {
		verb = "created"
	} else if change.After == nil {
		verb = "deleted"
	}
	text := verb + " " + change.Path
	if change.Lost != "" {
		text += " (undo cannot restore it: " + change.Lost + ")"
	}
	return safetext.Line(text)
}
