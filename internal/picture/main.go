// Command picture photographs the real z0g in tmux, with the scripted Router in place of a model.
// It needs tmux and Chromium.
//
//	go run ./internal/picture bin/z0g docs/screenshot.png   the README's picture
//	go run ./internal/picture -tour bin/z0g tour.png        every screen, dark beside light
package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/z0g-dev/z0g/internal/router"
	"github.com/z0g-dev/z0g/internal/sample"
	"github.com/z0g-dev/z0g/internal/tmux"
)

func main() {
	wholeTour := flag.Bool("tour", false, "picture every screen, in numbered files")
	columns := flag.Int("columns", 92, "the terminal's width")
	if flag.Parse(); flag.NArg() != 2 {
		fmt.Fprintln(os.Stderr, "usage: picture [-tour] [-columns N] PATH-TO-Z0G OUT.png")
		os.Exit(2)
	}
	if err := run(flag.Arg(0), flag.Arg(1), *columns, *wholeTour); err != nil {
		fmt.Fprintln(os.Stderr, "picture:", err)
		os.Exit(1)
	}
}

func run(binary, out string, columns int, wholeTour bool) error {
	binary, err := filepath.Abs(binary)
	if err != nil {
		return err
	}
	if !wholeTour {
		s := &sitting{look: dark(), columns: columns, rows: 42}
		if err := s.sit(binary, sample.Replies(), readme); err != nil {
			return err
		}
		return photograph(out, 2, s.shots)
	}
	sittings := []*sitting{{look: dark(), columns: columns, rows: 32}, {look: light(), columns: columns, rows: 32}}
	var group errgroup.Group
	for _, s := range sittings {
		group.Go(func() error { return s.sit(binary, append(sample.Replies(), tourReplies()...), tour) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	var pairs [][]shot
	for i := range sittings[0].shots {
		pairs = append(pairs, []shot{sittings[0].shots[i], sittings[1].shots[i]})
	}
	for i := 0; i < len(pairs) && err == nil; i += 3 {
		err = photograph(fmt.Sprintf("%s-%d.png", strings.TrimSuffix(out, ".png"), i/3+1), 1, pairs[i:min(i+3, len(pairs))]...)
	}
	return err
}

// sitting is one run of z0g. After its first error it does nothing.
type sitting struct {
	look          look
	columns, rows int
	pane          *tmux.Pane
	shots         []shot
	err           error
}

func (s *sitting) sit(binary string, replies []router.Reply, script func(*sitting)) error {
	home, err := os.MkdirTemp("", "z0g-picture-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	project := filepath.Join(home, "median")
	cache, err := os.UserCacheDir()
	if err = cmp.Or(err, sample.Write(project), os.Mkdir(filepath.Join(home, "bin"), 0o755), os.Symlink(binary, filepath.Join(home, "bin", "z0g"))); err != nil {
		return err
	}
	server := router.Start(router.Script(replies...))
	defer server.Close()
	env := []string{
		"HOME=" + home, "PATH=" + filepath.Join(home, "bin") + ":" + os.Getenv("PATH"), "LANG=C.UTF-8", "GOCACHE=" + filepath.Join(cache, "go-build"),
		"ZOG_BASE_URL=" + server.URL, "ZOG_API_KEY=" + router.Key, "ZOG_ROUTER_PROXY=on",
	}
	if s.pane, err = tmux.Start(project, env, s.columns, s.rows, s.look.background); err != nil {
		return err
	}
	defer s.pane.Close()
	script(s)
	return s.err
}

func (s *sitting) do(args ...string) (out string) {
	if s.err == nil {
		out, s.err = s.pane.Do(args...)
	}
	return out
}

// press sends keys, and waits until the screen has the text.
func (s *sitting) press(awaited string, keys ...string) *sitting {
	for _, key := range keys {
		s.do("send-keys", key)
	}
	if s.err == nil {
		s.err = s.pane.Await(func(screen string) bool { return strings.Contains(screen, awaited) })
	}
	return s
}

func (s *sitting) shoot() {
	time.Sleep(300 * time.Millisecond)
	rows := strings.Split(strings.TrimRight(s.do("capture-pane", "-p", "-e"), "\n"), "\n")
	s.shots = append(s.shots, shot{rows: rows, columns: s.columns, look: s.look})
}
