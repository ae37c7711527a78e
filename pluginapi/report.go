package pluginapi

import (
	"encoding/json"
	"strings"
)

// Report prints a command's result: the lines, or under --json the value.
func Report(host Host, value any, lines ...string) error {
	if !host.Info().JSON {
		host.Print(strings.Join(lines, "\n"))
		return nil
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	host.Print(text.String())
	return nil
}
