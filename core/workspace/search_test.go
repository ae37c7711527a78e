package workspace

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/z0g-dev/z0g/internal/testtree"
)

func TestFilesAreThoseThatGitLists(t *testing.T) {
	w := newWorkspace(t, map[string]string{
		".gitignore": "\ufeff*.log\r\n!keep.log\r\n/build/\r\ndocs/**/gen\r\ngen/\r\n# caf\xe9\n", "a.log": "", "keep.log": "", "build/x": "", "src/build/x": "", "docs/a/gen/x": "", "docs/a/b": "",
		"src/.gitignore": "!own.log\n*.tmp\n", "src/own.log": "", "src/b.log": "", "src/c.tmp": "", "c.tmp": "", "link": "-> src",
		"gen/x": "", "lib/.gitignore": "!gen/\n", "lib/gen/x": "", "lib/gen/y.log": "", "local": "", "node_modules/m": "",
	})
	check := func() {
		t.Helper()
		want := strings.Fields(testtree.Bash(t, w.WorkDir, "git ls-files --others --exclude-standard"))
		got, err := w.Files(t.Context())
		if slices.Sort(got); err != nil || !slices.Equal(got, want) {
			t.Errorf("got %v, %v\nwant %v", got, err, want)
		}
	}
	for _, change := range []string{"git init -q; echo local >> .git/info/exclude", "sleep 0.05", "echo b >> .gitignore", "rm src/.gitignore; touch src/new", "rm c.tmp; mkdir c.tmp; touch c.tmp/x"} {
		testtree.Bash(t, w.Project, change)
		check()
	}
	w.WorkDir += "/src"
	check()
}

func lines(t testing.TB, w *Workspace, pattern, under string) (all []string) {
	t.Helper()
	found, err := w.Search(t.Context(), Query{Pattern: pattern, Root: w.Project + under, Limit: 1000})
	testtree.Check(t, err)
	for _, hit := range found.Hits {
		all = append(all, fmt.Sprintf("%s:%d", w.Rel(hit.Path), hit.Line))
	}
	return all
}

func TestSearchReadsFilesAsPeopleSaveThem(t *testing.T) {
	w := newWorkspace(t, map[string]string{
		"big": strings.Repeat("some filler text\n", 300_000) + "needle", "binary": "\x00\nneedle\n", "bom": "\ufeffneedle\n", "crlf": "x\r\nneedle\r\n", "latin": "caf\xe9\nneedle\n",
		"long": strings.Repeat("x", 2<<20) + "\nneedle\n", "node_modules/m/f": "needle", "utf16": "\xff\xfen\x00e\x00e\x00d\x00l\x00e\x00", "link": "-> bom", "empty": "",
	})
	want := []string{"big:300001", "bom:1", "crlf:2", "latin:2", "long:2", "utf16:1"}
	for _, pattern := range []string{"^needle$", "(?i)^NEEDLE$", `^[m-o][d-f]{4}.$|^[m-o][d-f]{3}[k-m].$`} {
		if got := lines(t, w, pattern, ""); !slices.Equal(got, want) {
			t.Errorf("%s: got %v", pattern, got)
		}
	}
	if got := lines(t, w, "needle", "/node_modules"); len(got) != 1 {
		t.Errorf("in a named, ignored folder: %v", got)
	}
	if found, _ := w.Search(t.Context(), Query{Pattern: "filler", Root: w.Project, Limit: 5}); len(found.Hits) != 5 || !found.More || found.Hits[4].Line != 5 {
		t.Errorf("over the limit: %+v", found)
	}
}

// indexNow does at once what learn does in the background.
func indexNow(t testing.TB, w *Workspace) {
	files, err := w.FilesUnder(t.Context(), w.Project)
	testtree.Check(t, err)
	for w.index.building.Load() {
		time.Sleep(time.Millisecond)
	}
	w.index.building.Store(true)
	for _, file := range files {
		w.index.add(file, make([]byte, file.Size))
	}
}

func TestSearchAgreesWithThePlainRegexp(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	pick := func(most int, choices ...string) (text string) {
		for range 1 + random.IntN(most) {
			text += choices[random.IntN(len(choices))]
		}
		return text
	}
	files := map[string]string{}
	for i := range 40 {
		files[fmt.Sprintf("f%02d", i)] = pick(30, "a", "b", "abc", "ABC", "cab", " ", "\n", "\r\n", "1", "é", "É", "日", "\xe9", "_", "[")
	}
	files["f00"] = strings.Repeat(strings.Repeat("_", 99)+"\n", 100) + files["f00"] + strings.Repeat("_\n", 40) + files["f01"]
	files["f02"] = strings.ReplaceAll(files["f02"]+files["f03"], " ", strings.Repeat("-", 500))
	w := newWorkspace(t, files)
	for round := range 1500 {
		if round == 750 {
			indexNow(t, w)
		}
		pattern := pick(1, "", "", "(?i)") + pick(4, "a", "abc", "cab", "B", ".", `\w`, `\W`, `\s`, `\d+`, "b*", "(ab)?", "(abc|cab)", "|", "^", "$", `\b`, "é", "日", "[^a]", "[a-c]{2}", `\[`, `\pL`, `\x{fffd}`)
		var want []string
		plain := regexp.MustCompile(pattern)
		for i := range len(files) {
			name := fmt.Sprintf("f%02d", i)
			for number, line := range slices.Collect(strings.Lines(files[name])) {
				if plain.MatchString(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")) {
					want = append(want, fmt.Sprintf("%s:%d", name, number+1))
				}
			}
		}
		if got := lines(t, w, pattern, ""); !slices.Equal(got, want) {
			t.Fatalf("%q\ngot  %v\nwant %v", pattern, got, want)
		}
	}
}

func TestTheIndexNeverHidesAChange(t *testing.T) {
	w := newWorkspace(t, map[string]string{"a": "before", "dir/b": "before"})
	time.Sleep(30 * time.Millisecond)
	indexNow(t, w)
	info, err := os.Stat(w.Project + "/a")
	testtree.Check(t, err)
	testtree.Write(t, w.Project, map[string]string{"a": "needle", "dir/new": "needle"})
	testtree.Check(t, os.Chtimes(w.Project+"/a", info.ModTime(), info.ModTime()))
	if got := lines(t, w, "needle", ""); !slices.Equal(got, []string{"a:1", "dir/new:1"}) {
		t.Errorf("got %v", got)
	}
}

// BenchmarkSearch searches Go's own source, beside ripgrep if that is installed.
func BenchmarkSearch(b *testing.B) {
	dir := testtree.GoSource(b)
	indexed := New(dir, dir, nil)
	time.Sleep(50 * time.Millisecond)
	indexNow(b, indexed)
	b.Logf("the index takes %d KB", indexed.index.size>>10)
	for _, c := range [][2]string{
		{"literal", "ErrBodyReadAfterClose"}, {"regex", `func \(\w+ \*Transport\) [A-Z]\w+`}, {"folded", "(?i)deadline exceeded"},
		{"either", "ErrNoCookie|ErrShortDst"}, {"no-literal", `[A-Z]{9}\d{4}[a-z]`}, {"many-hits", "return"},
	} {
		search := func(b *testing.B, w *Workspace) {
			_, err := w.Search(b.Context(), Query{Pattern: c[1], Root: dir, Limit: 100})
			testtree.Check(b, err)
		}
		b.Run(c[0]+"/first", func(b *testing.B) {
			for b.Loop() {
				fresh := New(dir, dir, nil)
				fresh.index.building.Store(true)
				search(b, fresh)
			}
		})
		b.Run(c[0]+"/later", func(b *testing.B) {
			for b.Loop() {
				search(b, indexed)
			}
		})
		if rg, err := exec.LookPath("rg"); err == nil {
			b.Run(c[0]+"/ripgrep", func(b *testing.B) {
				for b.Loop() {
					_, _ = exec.Command(rg, "-n", c[1], dir).Output()
				}
			})
		}
	}
}
