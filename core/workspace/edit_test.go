package workspace

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/internal/testtree"
)

func TestEdit(t *testing.T) {
	for _, c := range []struct {
		name, content string
		edit          Edit
		want          string
	}{
		{"dollars are literal", "a=1", Edit{Old: "1", New: `$& $$ $1 \0`}, `a=$& $$ $1 \0`},
		{"CRLF", "a\r\nb\r\n", Edit{Old: "a\nb", New: "a\nc\nd"}, "a\r\nc\r\nd\r\n"},
		{"CRLF from one line", "a\r\nb", Edit{Old: "b", New: "b\nc"}, "a\r\nb\r\nc"},
		{"CRLF quoted for LF", "a\nb\n", Edit{Old: "a\r\nb", New: "a\r\nc"}, "a\nc\n"},
		{"CR", "a\rb\r", Edit{Old: "a\nb", New: "a\nc\nd"}, "a\rc\rd\r"},
		{"mixed endings", "a\r\nb\nc\r\n", Edit{Old: "a\nb\nc\n", New: "a\nB\nc\n"}, "a\r\nB\nc\r\n"},
		{"endings themselves", "a\r\nb\r\n", Edit{Old: "\r\n", New: "\n", All: true}, "a\nb\n"},
		{"Latin-1", "caf\xe9\nx=1\n", Edit{Old: "x=1", New: "x=2"}, "caf\xe9\nx=2\n"},
		{"all", "aaaa a", Edit{Old: "aa", New: "b", All: true}, "bb a"},
		{"spaces for tabs", "f {\n\tif x {\n\t\ty\n\t}\n}\n", Edit{Old: "    if x {\n        y\n    }", New: "    if x {\n        if z {\n            y\n        }\n    }"},
			"f {\n\tif x {\n\t\tif z {\n\t\t\ty\n\t\t}\n\t}\n}\n"},
		{"one line of spaces for tabs", "\t\ty\r\n", Edit{Old: "        y\n", New: "        y\n    z\n"}, "\t\ty\r\n\tz\r\n"},
		{"tabs for spaces", "a:\n  b\n", Edit{Old: "a:\n\tb", New: "a:\n\tb:\n\t\tc"}, "a:\n  b:\n    c\n"},
		{"no indent quoted", "    if a:\n        b\n", Edit{Old: "if a:\n    b", New: "if a:\n    c\nd"}, "    if a:\n        c\n    d\n"},
		{"trailing blanks", "a  \nb\n", Edit{Old: "a\nb\n", New: "a\nc\n"}, "a  \nc\n"},
		{"twice", "x\ny\nx\n", Edit{Old: "x", New: "z"}, "error: lines 1 and 3"},
		{"overlapping", "aaa", Edit{Old: "aa", New: "b"}, "error: more than once"},
		{"twice by indent", "\tx\n\ty\n\t\tx\n\t\ty\n", Edit{Old: "  x\n  y", New: "z"}, "error: more than once"},
		{"other nesting", "if a:\n    b\nc\n", Edit{Old: "if a:\n  b\n  c", New: "z"}, "error: not found"},
		{"nearest", "one\nreturn total + 1\nthree\n", Edit{Old: "return total + 2", New: "z"}, "error: line 2:\nreturn total + 1"},
		{"replacement character", "caf\xe9\n", Edit{Old: "caf\ufffd", New: "z"}, "error: not UTF-8"},
		{"empty", "a", Edit{New: "b"}, "error: empty"},
	} {
		got, _, err := c.edit.Apply(c.content)
		if message, fails := strings.CutPrefix(c.want, "error: "); fails != (err != nil) || fails && !strings.Contains(err.Error(), message) || !fails && got != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

// However a model spells the indentation and endings, the result is the file's own way of writing the new lines.
func TestEditsComeOutInTheFilesOwnStyle(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	type line struct {
		depth int
		text  string
	}
	render := func(lines []line, unit, ending string) (text string) {
		for _, l := range lines {
			text += strings.Repeat(unit, l.depth) + l.text + ending
		}
		return text
	}
	for round := range 5000 {
		var lines []line
		for i, depth := 0, 0; i < 12; i, depth = i+1, max(0, depth+random.IntN(3)-1) {
			lines = append(lines, line{depth, fmt.Sprintf("<%d%s>", i, []string{"", " caf\xe9", " $&", " 日本"}[random.IntN(4)])})
		}
		start := random.IntN(10)
		old := lines[start : start+2+random.IntN(11-start)]
		updated := slices.Clone(old)
		at := random.IntN(len(old))
		updated = slices.Replace(updated, at, at+random.IntN(2), line{old[random.IntN(len(old))].depth, "new $1"})
		units, endings := []string{"\t", "  ", "    "}, []string{"\n", "\r\n"}
		unit, ending, quotedUnit, quotedEnding := units[random.IntN(3)], endings[random.IntN(2)], units[random.IntN(3)], endings[random.IntN(2)]
		content, edit := render(lines, unit, ending), Edit{Old: render(old, quotedUnit, quotedEnding), New: render(updated, quotedUnit, quotedEnding)}
		want := render(slices.Concat(lines[:start], updated, lines[start+len(old):]), unit, ending)
		if got, count, err := edit.Apply(content); got != want || count != 1 {
			t.Fatalf("round %d: %q on %q\ngot  %q, %v\nwant %q", round, edit.Old+"→"+edit.New, content, got, err, want)
		}
	}
}

func TestAnExactEditIsAPlainReplacement(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	text := func(most int) string {
		data := make([]byte, random.IntN(most))
		for i := range data {
			data[i] = "ab \t\n\xe9"[random.IntN(6)]
		}
		return string(data)
	}
	for range 20000 {
		content, edit := text(30), Edit{Old: text(5), New: text(5), All: true}
		got, _, err := edit.Apply(content)
		if edit.Old != "" && edit.Old != edit.New && strings.Contains(content, edit.Old) && got != strings.ReplaceAll(content, edit.Old, edit.New) {
			t.Fatalf("%q in %q by %q: got %q, %v", edit.Old, content, edit.New, got, err)
		}
	}
}

func TestTextKeepsItsEncoding(t *testing.T) {
	for before, after := range map[string]string{
		"\ufeffa\r\n": "\ufeffb\r\n", "\xff\xfea\x00\r\x00\n\x00": "\xff\xfeb\x00\r\x00\n\x00", "\xfe\xff\x00a": "\xfe\xff\x00b\x00\n", "a\r\nb\n": "b\n",
	} {
		if text, err := Decode([]byte(before)); err != nil || text.Body[0] != 'a' || string(text.Rewrite("b\n")) != after {
			t.Errorf("%q: %+v, %v", before, text, err)
		}
	}
}

func TestDiffOfManyScatteredChangesIsMinimalAndApplies(t *testing.T) {
	var before, after strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&before, "line %d\n}\n", i)
		fmt.Fprintf(&after, "line %d%s\n}\n", i, strings.Repeat("!", i%10/9))
	}
	diff := Diff("f", []byte(before.String()), []byte(after.String()))
	dir := testtree.New(t, map[string]string{"f": before.String(), "patch": diff})
	if testtree.Bash(t, dir, "git apply patch"); strings.Count(diff, "\n-") != 300 || testtree.Read(t, dir+"/f") != after.String() {
		t.Errorf("%d lines removed, or the result differs", strings.Count(diff, "\n-"))
	}
}

func TestDiffsApplyWhateverTheNameAndLineEnds(t *testing.T) {
	versions := []string{"", "a", "a\n", "a\r\nb\r\n", "\ufeffa\nb", "\xe9\n1\n2\n3\n4\n5\n6\n7\nb\n", "1\n2\n3\n4\n5\n6\n7\n", "0\n1\n2\n3\n4\n5\n6\nb"}
	files, want := map[string]string{}, map[string]string{}
	for i, before := range versions {
		for j, after := range versions {
			name := fmt.Sprint(i, []string{"-", " é ", "\t", "\n", `"\`}[(i+j)%5], j)
			files[name], want[name] = before, after
			files["patch"] += Diff(name, []byte(before), []byte(after))
		}
	}
	dir := testtree.New(t, files)
	testtree.Bash(t, dir, "git apply --whitespace=nowarn patch")
	for name, after := range want {
		if got := testtree.Read(t, dir+"/"+name); got != after {
			t.Errorf("%q holds %q, want %q", name, got, after)
		}
	}
}

func BenchmarkDiffOfEveryTenthLine(b *testing.B) {
	var before, after []byte
	for i := range 200_000 {
		before = fmt.Appendf(before, "%d,a row of a table that is fifty bytes long\n", i)
		after = fmt.Appendf(after, "%d,a row of a table that is fifty bytes long%s\n", i, strings.Repeat("!", i%10/9))
	}
	for b.Loop() {
		Diff("f", before, after)
	}
}
