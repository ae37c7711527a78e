package checkpoint

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/z0g-dev/z0g/internal/testtree"
)

// BenchmarkTree times the two scans round a command that changes one file, beside one git status.
func BenchmarkTree(b *testing.B) {
	generated := func(count int) func(testing.TB) string {
		return func(t testing.TB) string {
			files := map[string]string{}
			for i := range count {
				files[fmt.Sprintf("d%d/e%d/f%d.go", i/400, i/20, i)] = strings.Repeat(fmt.Sprintln("line", i), 150)
			}
			dir := testtree.New(t, files)
			testtree.Commit(t, dir)
			return dir
		}
	}
	for _, c := range []struct {
		name string
		make func(testing.TB) string
	}{{"30-files", generated(30)}, {"go-source", testtree.GoSource}, {"110000-files", generated(110_000)}} {
		b.Run(c.name, func(b *testing.B) {
			root, state := c.make(b), testtree.New(b, nil)
			time.Sleep(time.Second)
			testtree.Bash(b, root, "git status")
			start := func(b *testing.B, state func() string) {
				for b.Loop() {
					p := openProject(b, root, state())
					_, err := p.Track(b.Context(), nil)
					testtree.Check(b, err)
					p.Close()
				}
			}
			b.Run("first-start", func(b *testing.B) { start(b, func() string { return testtree.New(b, nil) }) })
			b.Run("command", func(b *testing.B) {
				p := openProject(b, root, state)
				p.Warm()
				for i := 0; b.Loop(); i++ {
					finish := p.begin()
					testtree.Check(b, os.WriteFile(fmt.Sprint(root, "/out", i%8), fmt.Append(nil, time.Now()), 0o644))
					finish()
				}
			})
			b.Run("later-start", func(b *testing.B) { start(b, func() string { return state }) })
			b.Run("git-status", func(b *testing.B) {
				for b.Loop() {
					testtree.Check(b, exec.Command("git", "-C", root, "status", "--porcelain").Run())
				}
			})
		})
	}
}

func BenchmarkEdit(b *testing.B) {
	text := strings.Repeat("a line of ordinary length in a source file\n", 150)
	p := newProject(b, map[string]string{"f": text})
	for i := 0; b.Loop(); i++ {
		p.write("f", fmt.Sprint(text, i))
	}
}

func BenchmarkRestore(b *testing.B) {
	files := map[string]string{}
	for i := range 1000 {
		files[fmt.Sprintf("d%d/f%d", i/100, i)] = strings.Repeat(fmt.Sprintln("const", i), 40)
	}
	p := newProject(b, files)
	changes := p.shell("sed -i s/const/let/ d*/*")
	for backward := true; b.Loop(); backward = !backward {
		_, err := p.Restore(changes, backward, false)
		testtree.Check(b, err)
	}
}
