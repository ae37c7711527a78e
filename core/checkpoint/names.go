package checkpoint

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// spell returns a file's path as a change has it. JSON cannot hold a byte that is
// not UTF-8, so such a byte is written \xe9, and then a backslash \x5c.
func (s *Store) spell(abs string) string {
	path := s.ws.Rel(abs)
	if !needsSpelling(path) {
		return path
	}
	var out strings.Builder
	for path != "" {
		r, size := utf8.DecodeRuneInString(path)
		if r == utf8.RuneError && size == 1 || r == '\\' {
			fmt.Fprintf(&out, `\x%02x`, path[0])
		} else {
			out.WriteString(path[:size])
		}
		path = path[size:]
	}
	return out.String()
}

// needsSpelling is also true of a name that only looks respelt.
func needsSpelling(name string) bool { return !utf8.ValidString(name) || OnDisk(name) != name }

// OnDisk returns the real name of a change's path.
func OnDisk(path string) string {
	pieces := strings.Split(path, `\x`)
	raw := []byte(pieces[0])
	for _, piece := range pieces[1:] {
		b, err := strconv.ParseUint(fmt.Sprintf("%-2.2s", piece), 16, 8)
		if err != nil {
			return path
		}
		raw = append(append(raw, byte(b)), piece[2:]...)
	}
	if len(pieces) == 1 || !needsSpelling(string(raw)) {
		return path
	}
	return string(raw)
}
