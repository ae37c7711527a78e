package builtin

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/internal/testtree"
	"github.com/z0g-dev/z0g/pluginapi"
)

// hands calls tools as the pipeline would, without its policy.
type hands struct {
	t     testing.TB
	root  string
	tools []tool.Tool
	call  tool.Call
}

type fields = map[string]any

func newHands(t testing.TB, files map[string]string) *hands {
	root := testtree.New(t, files)
	return &hands{t: t, root: root, tools: Files(workspace.New(root, root, nil), func(path string) bool { return strings.HasSuffix(path, "/.env") })}
}

func (h *hands) prepare(name string, args fields) (tool.Job, error) {
	encoded, err := json.Marshal(args)
	testtree.Check(h.t, err)
	for _, candidate := range h.tools {
		if candidate.Name == name {
			h.call.Args = encoded
			return candidate.Prepare(h.t.Context(), &h.call)
		}
	}
	return tool.Job{}, fmt.Errorf("no tool %s", name)
}

// do returns the text that the model would get.
func (h *hands) do(name string, args fields) string {
	job, err := h.prepare(name, args)
	var output tool.Output
	if err == nil {
		output, err = job.Run(h.t.Context())
	}
	if len(output.Text) > tool.MaxResult {
		h.t.Errorf("%s gave %d bytes", name, len(output.Text))
	}
	if err != nil {
		return output.Text + "error: " + err.Error()
	}
	return output.Text
}

// expect compares the result with a text in which "…" stands for anything.
func (h *hands) expect(name string, args fields, want string) {
	h.t.Helper()
	got := h.do(name, args)
	pieces := strings.Split(want, "…")
	rest, ok := strings.CutPrefix(got, pieces[0])
	for _, piece := range pieces[1:] {
		_, after, found := strings.Cut(rest, piece)
		rest, ok = after, ok && found
	}
	if !ok || len(pieces) == 1 && rest != "" || !strings.HasSuffix(got, pieces[len(pieces)-1]) {
		h.t.Errorf("%s %.200v:\ngot  %.300q\nends %q\nwant %q", name, fmt.Sprint(args), got, got[max(0, len(got)-200):], want)
	}
}

func numbered(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintln(&text, i+1)
	}
	return text.String()
}

func TestReadFile(t *testing.T) {
	const png = "\x89PNG\r\n\x1a\n\x00\x00"
	h := newHands(t, map[string]string{
		"a": "1\n2\n3", "empty": "", "log": numbered(800_000), "line": strings.Repeat("日", 700_000) + "END", "dir/": "", "pic.png": png, "bin": "a\x00",
		"bom": "\ufeffa\n", "wide": "\xff\xfea\x00\n\x00", "sparse": numbered(9000), "GIF89a": "GIF89a is a format",
	})
	testtree.Check(t, os.Truncate(h.root+"/sparse", 600<<20))
	for _, c := range []struct {
		args fields
		want string
	}{
		{fields{"path": "a"}, "1\n2\n3"},
		{fields{"path": "a", "offset": 2, "limit": 1}, "2\n[lines 2-2; there is more: read on with offset=3]"},
		{fields{"path": "a", "offset": -1}, "3"},
		{fields{"path": "a", "offset": -9}, "1\n2\n3"},
		{fields{"path": "a", "offset": 9}, "error: offset 9 is past the end: the file has 3 lines"},
		{fields{"path": "empty"}, "[the file is empty]"},
		{fields{"path": "log"}, "1\n…\n2000\n[lines 1-2000;…offset=2001]"},
		{fields{"path": "log", "offset": 799_999}, "799999\n800000\n"},
		{fields{"path": "log", "offset": -1}, "800000\n"},
		{fields{"path": "log", "limit": 1 << 30}, "1\n…there is more…"},
		{fields{"path": "sparse", "limit": 1}, "1\n[…]"},
		{fields{"path": "line"}, "日…日\n[line 1 is cut here: read on with offset=1 column=47104,…"},
		{fields{"path": "line", "column": 2_099_998}, "日END"},
		{fields{"path": "bom"}, "a\n"},
		{fields{"path": "wide"}, "a\n"},
		{fields{"path": "GIF89a"}, "GIF89a is a format"},
		{fields{"path": "dir"}, "error: dir is a folder…"},
		{fields{"path": "missing"}, "error: missing does not exist…"},
		{fields{"path": "bin"}, "error: bin is a binary file…"},
		{fields{"path": "pic.png"}, "error: …cannot see images"},
	} {
		h.expect("read_file", c.args, c.want)
	}
	h.call.SeesImages = true
	job, _ := h.prepare("read_file", fields{"path": "pic.png"})
	if output, err := job.Run(t.Context()); err != nil || len(output.Images) != 1 || string(output.Images[0].Data) != png || output.Images[0].MediaType != "image/png" {
		t.Errorf("%+v, %v", output, err)
	}
}

func TestListAndSearch(t *testing.T) {
	h := newHands(t, map[string]string{
		".env": "needle", "a.go": "x\nneedle(1)\n", "src/b.ts": "needle", "src/deep/c.tsx": "", "log/many": strings.Repeat("hit\n", 100_000), "out/gen.go": "needle",
		".gitignore": "out", "log/long": strings.Repeat("x", 1<<20) + "pin" + strings.Repeat("y", 1<<20), "log/big": numbered(800_000), "none/": "",
	})
	const left = "\n[1 secret or restricted files left out]"
	h.expect("list_dir", nil, ".gitignore\na.go\nlog/\nnone/\nout/\nsrc/"+left)
	h.expect("list_dir", fields{"path": "none"}, "[the folder is empty]")
	for _, c := range []struct {
		args fields
		want string
	}{
		{fields{"query": "needle"}, "a.go:2: needle(1)\nsrc/b.ts:1: needle" + left},
		{fields{"query": "needle", "glob": ".env"}, "no matches…" + left},
		{fields{"query": "needle", "path": ".env"}, ".env:1: needle"},
		{fields{"query": "needle", "path": "out"}, "out/gen.go:1: needle"},
		{fields{"query": "needle(", "glob": "*.go"}, "[searched as plain text…]\na.go:2: needle(1)"},
		{fields{"query": "^799999$", "path": "log"}, "log/big:799999: 799999"},
		{fields{"query": "pin", "path": "log"}, "log/long:1: …xpiny…"},
		{fields{"query": "hit", "path": "log"}, "log/many:1: hit…log/many:100: hit\n[there are more matches…"},
		{fields{"glob": "src/**/*.{ts,tsx}"}, "src/b.ts\nsrc/deep/c.tsx"},
		{fields{"glob": "deep/*", "path": "src"}, "src/deep/c.tsx"},
		{fields{"glob": "src/**.tsx"}, "src/deep/c.tsx"},
		{fields{"glob": "{c.tsx,src/*.ts}"}, "src/b.ts\nsrc/deep/c.tsx"},
		{fields{"glob": "*.tsx, *.ts"}, "src/b.ts\nsrc/deep/c.tsx"},
		{fields{"glob": "src/deep/"}, "src/deep/c.tsx"},
		{fields{"glob": strings.Repeat("{,}", 40) + "x"}, "error: …alternatives…"},
		{fields{"glob": "[a"}, "error: …malformed…"},
		{fields{"query": "a", "path": "missing"}, "error: missing does not exist…"},
		{fields{}, "error: give query…"},
	} {
		h.expect("search_files", c.args, c.want)
	}
}

func TestWritesAndEdits(t *testing.T) {
	const secret = "name=app\nAPI_KEY=0123456789abcdef\n"
	for _, c := range []struct {
		name, tool, before string
		args               fields
		after, says        string
	}{
		{"BOM and CRLF", "edit_file", "\ufeffa\r\nb\r\n", fields{"old_string": "a\nb", "new_string": "a\nc"}, "\ufeffa\r\nc\r\n", "Edited f."},
		{"UTF-16", "edit_file", "\xff\xfea\x00", fields{"old_string": "a", "new_string": "b"}, "\xff\xfeb\x00", "Edited f."},
		{"Latin-1", "edit_file", "caf\xe9\nx=1\n", fields{"old_string": "x=1", "new_string": "x=$&"}, "caf\xe9\nx=$&\n", "Edited f."},
		{"deleting", "edit_file", "ab", fields{"old_string": "a", "new_string": ""}, "b", "Edited f."},
		{"all", "edit_file", "a a", fields{"old_string": "a", "new_string": "b", "replace_all": true}, "b b", "…2 places."},
		{"several", "edit_file", "a", fields{"edits": []fields{{"old_string": "a", "new_string": "b"}, {"old_string": "b", "new_string": "c"}}}, "c", "…2 places."},
		{"all or none", "edit_file", "a", fields{"edits": []fields{{"old_string": "a", "new_string": "b"}, {"old_string": "z", "new_string": "c"}}}, "a", "error: …edit 2 of 2…"},
		{"twice", "edit_file", "a a", fields{"old_string": "a", "new_string": "b"}, "a a", "error: …more than once…"},
		{"no new_string", "edit_file", "a", fields{"old_string": "a"}, "a", "error: new_string is missing…"},
		{"no old_string", "edit_file", "a", fields{"new_string": "a"}, "a", "error: old_string is missing…"},
		{"a quoted marker", "edit_file", secret, fields{"old_string": "API_KEY=[redacted]", "new_string": "x"}, secret, "error: …stands for a secret…"},
		{"a whole CRLF file", "write_file", "\ufeffa\r\n", fields{"content": "b\nc\n"}, "\ufeffb\r\nc\r\n", "Wrote f…"},
		{"over a PNG", "write_file", "\x89PNG\r\n\x00", fields{"content": "b\n"}, "b\n", "Wrote f…"},
		{"a copied marker", "write_file", secret, fields{"content": "name=new\nAPI_KEY=[redacted]\n"}, secret, "error: …destroy the real value…"},
		{"a marker for a short password", "write_file", "  - DB_PASSWORD=tiger\n", fields{"content": "  - DB_PASSWORD=[redacted]\nx\n"}, "  - DB_PASSWORD=tiger\n", "error: …destroy the real value…"},
		{"a marker as code", "write_file", "const a = 1\n", fields{"content": "const marker = \"[redacted]\"\n"}, "const marker = \"[redacted]\"\n", "Wrote f…"},
		{"a copied U+FFFD", "write_file", "caf\xe9\n", fields{"content": "caf\ufffd!\n"}, "caf\xe9\n", "error: …not UTF-8…"},
	} {
		t.Run(c.name, func(t *testing.T) {
			h := newHands(t, map[string]string{"f": c.before})
			args := maps.Clone(c.args)
			args["path"] = "f"
			if h.expect(c.tool, args, c.says); testtree.Read(t, h.root+"/f") != c.after {
				t.Errorf("the file holds %q", testtree.Read(t, h.root+"/f"))
			}
		})
	}
}

func TestAWriteDoesNotUndoTheUsersEdit(t *testing.T) {
	h := newHands(t, map[string]string{"f": "a\nb\n"})
	write := fields{"path": "f", "content": "a\nmodel\n"}
	h.do("read_file", fields{"path": "f"})
	testtree.Write(t, h.root, map[string]string{"f": "U\nb\n"})
	h.expect("write_file", write, "error: f has changed since you read it…")
	h.expect("edit_file", fields{"path": "f", "old_string": "b", "new_string": "c"}, "Edited f. Other parts…")
	h.expect("write_file", write, "error: f has changed since you read it…")
	h.expect("read_file", fields{"path": "f"}, "U\nc\n")
	h.expect("edit_file", fields{"path": "f", "old_string": "c", "new_string": "d"}, "Edited f.")
	h.expect("write_file", write, "Wrote f…")
	h.expect("write_file", fields{"path": "new/dir/f", "content": ""}, "Created new/dir/f (0 bytes).")
}

func TestThePolicySeesWhereALinkLeads(t *testing.T) {
	outside := testtree.New(t, map[string]string{"f": "old\n"})
	h := newHands(t, map[string]string{"link": "-> " + outside + "/f"})
	job, err := h.prepare("write_file", fields{"path": "link", "content": "new\n"})
	if err != nil || job.Actions[0] != (pluginapi.Action{Effect: pluginapi.Edits, Target: outside + "/f"}) || !strings.HasSuffix(job.Preview(), "-old\n+new\n") {
		t.Errorf("%+v, %v", job.Actions, err)
	}
	if testtree.Read(t, outside+"/f") != "old\n" {
		t.Error("preparing changed the file")
	}
}

func TestDescriptionsStaySmall(t *testing.T) {
	var sent []fields
	for _, each := range append(Files(nil, nil), NewShell(ShellOptions{}).Tools()...) {
		sent = append(sent, fields{"type": "function", "function": fields{"name": each.Name, "description": each.Description, "parameters": each.Schema}})
	}
	encoded, err := json.Marshal(sent)
	if t.Log(len(encoded), "bytes"); err != nil || len(encoded) >= 3200 {
		t.Errorf("%v: %s", err, encoded)
	}
}

func BenchmarkFileTools(b *testing.B) {
	h := newHands(b, map[string]string{"f": "start\n" + strings.Repeat("a line of ordinary length in a source file\n", 150), "line": "start" + strings.Repeat("x", 20<<20)})
	testtree.Bash(b, h.root, "yes 'a line of a log, of ordinary length for one' | head -c 500000000 > log")
	for name, args := range map[string]fields{"read": {"path": "f"}, "read-20MB-line": {"path": "line"}, "read-end-of-500MB": {"path": "log", "offset": -10}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				h.do("read_file", args)
			}
		})
	}
	for name, path := range map[string]string{"edit": "f", "edit-20MB-line": "line"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				h.expect("edit_file", fields{"path": path, "old_string": "start", "new_string": "start."}, "Edited…")
			}
		})
	}
	for name, path := range map[string]string{"search-500MB": "log", "search-20MB-line": "line"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				h.expect("search_files", fields{"path": path, "query": "ERROR.*timeout"}, "no matches…")
			}
		})
	}
}
