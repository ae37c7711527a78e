package tui

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/z0g-dev/z0g/core/ui/tui/paint"
)

// screen is the terminal's output. Bubble Tea prints above its frame in several
// writes, between which the input box would be seen to jump, so screen can join them.
type screen struct {
	*os.File
	profile colorprofile.Profile

	mu      sync.Mutex
	holding bool
	held    []byte
	// writes counts those of one hold: the print, and any frame.
	writes int
	hidden bool
}

func newScreen(file *os.File) *screen {
	// colorprofile.Detect would start tmux to ask it.
	s := &screen{File: file, profile: max(colorprofile.Env(os.Environ()), colorprofile.ANSI)}
	if os.Getenv("NO_COLOR") != "" {
		s.profile = colorprofile.ASCII
	}
	return s
}

func (s *screen) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if frame := p; len(frame) > 0 {
		if s.hidden {
			frame = bytes.ReplaceAll(frame, []byte(ansi.ShowCursor), nil)
		}
		if s.holding {
			frame, s.writes = scrolling(frame), s.writes+1
		}
		// News of a resize can come late, and a frame that wrapped meanwhile could not be found again.
		s.held = fmt.Append(s.held, ansi.ResetModeAutoWrap, string(frame), ansi.SetModeAutoWrap)
	}
	if s.holding || len(s.held) == 0 {
		return len(p), nil
	}
	_, err := s.File.Write(s.held)
	s.held = s.held[:0]
	return len(p), err
}

// scrolling turns the move to the frame's last row, with which a print begins, into line feeds. After a
// resize that row may lie below the window, where a move stops short and the print would overwrite finished rows.
func scrolling(printed []byte) []byte {
	move, isMove := bytes.CutPrefix(printed, []byte("\r\x1b["))
	digits, rest, _ := bytes.Cut(move, []byte("B"))
	n, err := strconv.Atoi(cmp.Or(string(digits), "1"))
	if !isMove || err != nil {
		return printed
	}
	return append([]byte("\r"+strings.Repeat("\n", n)), rest...)
}

func (s *screen) WriteString(text string) (int, error) { return s.Write([]byte(text)) }

// hold keeps writes back. Once it is lifted, they go out with the next frame.
func (s *screen) hold(on bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	wait := 2 * time.Second / framesPerSecond
	if s.hidden && s.writes > 1 {
		// That frame is among them, and a parked cursor needs no other to put it back.
		wait = 0
	}
	if s.holding, s.writes = on, 0; !on {
		time.AfterFunc(wait, func() { _, _ = s.Write(nil) })
	}
}

// hideCursor hides a cursor that Bubble Tea still places, from the next write on.
func (s *screen) hideCursor(hide bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if hide && !s.hidden {
		s.held = append(s.held, ansi.HideCursor...)
	} else if s.hidden && !hide {
		s.held = append(s.held, ansi.ShowCursor...)
	}
	s.hidden = hide
}

// finished joins rows for the scrollback, in the colours that the terminal has. These may wrap, so that no text is lost.
func (s *screen) finished(rows []string) string {
	var out strings.Builder
	_, _ = (&colorprofile.Writer{Forward: &out, Profile: s.profile}).WriteString(strings.Join(rows, ansi.EraseLineRight+"\n"))
	return ansi.SetModeAutoWrap + out.String() + ansi.EraseLineRight
}

// notify rings the bell, and raises a notification in the terminals that are known to show one.
func (s *screen) notify(text string) {
	signal := "\a"
	if slices.Contains([]string{"iTerm.app", "WezTerm", "ghostty"}, os.Getenv("TERM_PROGRAM")) || os.Getenv("TERM") == "xterm-kitty" {
		signal += ansi.Notify(text)
	}
	_, _ = s.WriteString(signal)
}

// rewind makes up for a terminal that rewrapped the frame as it narrowed. Bubble Tea
// erases from where the frame's top used to be, which would leave its first rows behind.
func (s *screen) rewind(drawn frame, width int) {
	if os.Getenv("XTERM_VERSION") != "" && os.Getenv("TMUX") == "" || os.Getenv("TERM") == "linux" {
		return
	}
	added := drawn.x / width
	for _, row := range drawn.rows[:min(drawn.y, len(drawn.rows))] {
		added += len(paint.Break(strings.TrimRight(ansi.Strip(row), " "), width)) - 1
	}
	if added > 0 {
		_, _ = s.WriteString(ansi.CursorUp(added))
	}
}
