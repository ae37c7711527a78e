package tool

import (
	"bytes"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/z0g-dev/z0g/internal/redact"
)

// checkMarkers refuses a call that would write a marker where a secret belongs.
func (p *Pipeline) checkMarkers(call *Call) error {
	if p.Copied == nil || !bytes.Contains(call.Args, []byte(redact.Marker)) {
		return nil
	}
	args, _ := decode(call.Args)
	if place := p.copiedIn(args); place != "" {
		return fmt.Errorf("nothing ran: in `%s`, the marker stands for a secret that you were not shown, and writing it would destroy the real value. "+
			"Use edit_file on the other lines, or cp or mv to copy or move the file. If a file really holds this text, read it with read_file and keep its line whole", place)
	}
	return nil
}

func (p *Pipeline) copiedIn(value any) string {
	var inner iter.Seq[any]
	switch value := value.(type) {
	case string:
		return p.Copied(value)
	case []any:
		inner = slices.Values(value)
	case map[string]any:
		inner = maps.Values(value)
	default:
		return ""
	}
	for item := range inner {
		if place := p.copiedIn(item); place != "" {
			return place
		}
	}
	return ""
}
