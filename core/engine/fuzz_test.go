package engine

import (
	"encoding/base64"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func FuzzMentions(f *testing.F) {
	f.Add("see @a.go, me@example.com\n@\"my notes.md\" @a.go @ @\"open", "notes @ home.md")
	f.Add("", `a"b.md`)
	f.Fuzz(func(t *testing.T, text, path string) {
		found := mentions(text)
		if slices.Contains(found, "") || len(found) > strings.Count(text, "@") {
			t.Fatalf("found %q", found)
		}
		// What completion writes must be read back as that file.
		if path != "" && !strings.ContainsFunc(path, unicode.IsControl) && !strings.Contains(path, `"`) {
			if found := mentions("read " + Mention(path) + " now"); !slices.Equal(found, []string{path}) {
				t.Fatalf("%s gave %q", Mention(path), found)
			}
		}
	})
}

func FuzzAttachment(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00"), "data:text/plain,a%20b")
	f.Add([]byte("\x89PNG\r\n\x1a\n"), "data:;base64,%")
	f.Fuzz(func(t *testing.T, data []byte, uri string) {
		for _, uri := range []string{uri, "data:;base64," + base64.StdEncoding.EncodeToString(data)} {
			got, err := attachURI(uri)
			if err == nil && !strings.HasPrefix(got.MediaType, "image/") && !utf8.Valid(got.Data) {
				t.Fatalf("%s gave %+v", uri, got)
			}
		}
	})
}

func FuzzSplitCommand(f *testing.F) {
	f.Add(" /Review\u00a0a  b ")
	f.Add("/* a comment */")
	f.Fuzz(func(t *testing.T, text string) {
		if name, args, ok := SplitCommand(text); ok && (strings.ContainsFunc(name, unicode.IsSpace) || !strings.HasSuffix(strings.TrimSpace(text), args)) {
			t.Fatalf("%q and %q", name, args)
		}
	})
}
