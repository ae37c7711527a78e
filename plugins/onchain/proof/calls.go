package proof

import (
	"bytes"
	"fmt"
	"path"
	"strings"

	"github.com/z0g-dev/z0g/internal/fastjson"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
)

// fileCall is a write_file or edit_file call in a signed reply.
type fileCall struct {
	name    string
	Path    string  `json:"path"`
	Content *string `json:"content"`
	edit
	Edits []edit `json:"edits"`
}

type edit struct {
	Old string `json:"old_string"`
	New string `json:"new_string"`
	All bool   `json:"replace_all"`
}

func fileCalls(frames [][]byte) (calls []fileCall) {
	_, said := evidence.Said(frames)
	for _, call := range said {
		parsed := fileCall{name: call.Name}
		if (call.Name == "write_file" || call.Name == "edit_file") && fastjson.Unmarshal([]byte(call.Arguments), &parsed) == nil {
			calls = append(calls, parsed)
		}
	}
	return calls
}

// findCall names the call that turns before into after. Either is nil if it could not be rebuilt.
func findCall(calls []fileCall, change Change, before, after []byte) string {
	for _, call := range calls {
		if change.After != nil && !change.After.Link && sameFile(call.Path, change.Path) && call.gives(change, before, after) {
			return fmt.Sprintf("%s(%s)", call.name, call.Path)
		}
	}
	return ""
}

// sameFile allows for a model that wrote an absolute path, or worked in a subfolder.
func sameFile(written, inProject string) bool {
	written = path.Clean(written)
	if path.IsAbs(written) {
		return strings.HasSuffix(written, "/"+inProject)
	}
	for strings.HasPrefix(written, "../") {
		written = written[len("../"):]
	}
	return strings.HasSuffix("/"+inProject, "/"+written)
}

func (c fileCall) gives(change Change, before, after []byte) bool {
	if c.name == "write_file" {
		return c.Content != nil && (hash([]byte(*c.Content)) == change.After.SHA256 || after != nil && plain(*c.Content) == plain(string(after)))
	}
	if before == nil || after == nil {
		return false
	}
	edits, text := c.Edits, plain(string(before))
	if c.Old != "" {
		edits = append([]edit{c.edit}, edits...)
	}
	for _, e := range edits {
		if matches := strings.Count(text, plain(e.Old)); e.Old == "" || matches == 0 || matches > 1 && !e.All {
			return false
		}
		text = strings.ReplaceAll(text, plain(e.Old), plain(e.New))
	}
	return len(edits) > 0 && text == plain(string(after))
}

// plain drops what z0g keeps from a file whatever the model writes: its byte order mark and line endings.
func plain(text string) string {
	return strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
}

// unpatch takes a unified diff back. The diff is only a hint: the caller checks the result's hash.
func unpatch(after []byte, diff string) []byte {
	if after == nil || diff == "" {
		return nil
	}
	lines := bytes.SplitAfter(after, []byte("\n"))
	var before []byte
	var previous byte
	next, inHunk := 0, false
	for line := range strings.Lines(diff) {
		switch mark := line[0]; {
		case mark == '@':
			var start int
			_, added, _ := strings.Cut(line, " +")
			if _, err := fmt.Sscanf(added, "%d", &start); err != nil {
				return nil
			}
			if strings.Contains(added, ",0 ") {
				start++ // an empty range names the line before it
			}
			for inHunk = true; next < min(start-1, len(lines)); next++ {
				before = append(before, lines[next]...)
			}
		case !inHunk:
		case mark == '-':
			before = append(before, line[1:]...)
		case mark == '\\' && previous == '-':
			before = bytes.TrimSuffix(before, []byte("\n"))
		case mark == ' ' && next < len(lines):
			before = append(before, lines[next]...)
			next++
		case mark == '+' && next < len(lines):
			next++
		}
		previous = line[0]
	}
	return append(before, bytes.Join(lines[next:], nil)...)
}
