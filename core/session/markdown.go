package session

import (
	"fmt"
	"strings"

	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Markdown renders a chat for reading.
func Markdown(chat pluginapi.Chat) string {
	var out, answer strings.Builder
	fmt.Fprintf(&out, "# %s\n", chat.Title)
	block := func(language, text string) { out.WriteString("\n" + safetext.Fenced(language, text)) }
	flush := func() {
		if answer.Len() > 0 {
			fmt.Fprintf(&out, "\n%s\n", strings.TrimSpace(answer.String()))
			answer.Reset()
		}
	}
	for _, event := range chat.Events {
		if event.Agent != "" && event.Kind != pluginapi.KindFileChange {
			continue
		}
		switch event.Kind {
		case pluginapi.KindText:
			answer.WriteString(event.Text)
		case pluginapi.KindRestart:
			answer.Reset()
		case pluginapi.KindTurn, pluginapi.KindInput:
			if flush(); event.Level != pluginapi.LevelNote {
				fmt.Fprintf(&out, "\n## You\n\n%s\n\n## z0g\n", event.Text)
			}
		case pluginapi.KindToolCall:
			flush()
			block("", event.Call.Name+" "+string(event.Call.Args))
		case pluginapi.KindToolResult:
			block("text", event.Result.Text)
		case pluginapi.KindFileChange:
			if event.Change.Diff != "" {
				block("diff", event.Change.Diff)
			}
		}
	}
	flush()
	return out.String()
}
