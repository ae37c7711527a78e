package tui

import (
	"bytes"
	"os"
	"slices"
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
	if s.held = append(s.held, p...); s.holding || len(s.held) == 0 {
		return len(p), nil
	}
	_, err := s.File.Write(s.held)
	s.held = s.held[:0]
	return len(p), err
}

func (s *screen) WriteString(text string) (int, error) { return s.Write([]byte(text)) }

// hold keeps writes back. Once it is lifted, they go out with the next frame.
func (s *screen) hold(on bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.holding = on; !on {
		time.AfterFunc(2*time.Second/framesPerSecond, func() { _, _ = s.Write(nil) })
	}
}

// colored joins rows, in the colours that the terminal has.
func (s *screen) colored(rows []string) string {
	var out strings.Builder
	_, _ = (&colorprofile.Writer{Forward: &out, Profile: s.profile}).WriteString(strings.Join(rows, "\n"))
	return out.String()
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

// keyboard is the terminal's input. It marks as a paste the lines that come in
// one burst from a terminal that does not mark them, so that they are not sent.
type keyboard struct {
	*os.File
	// marked is true inside the terminal's own marks, and tail may hold the start of one.
	marked    bool
	tail      []byte
	lastBurst time.Time
}

func (k *keyboard) Read(p []byte) (int, error) {
	const start, end = ansi.BracketedPasteStart, ansi.BracketedPasteEnd
	n, err := k.File.Read(p[:len(p)-len(start+end)])
	text, wasMarked := p[:n], k.marked
	seen := slices.Concat(k.tail, text)
	if opens, closes := bytes.LastIndex(seen, []byte(start)), bytes.LastIndex(seen, []byte(end)); opens != closes {
		k.marked = opens > closes
	}
	k.tail = seen[max(len(seen)-len(start)+1, 0):]
	hasKeys := bytes.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\t' && r != '\r' && r != '\n' || r == 0x7f })
	if n == 0 || wasMarked || k.marked || hasKeys {
		return n, err
	}
	if !bytes.ContainsAny(bytes.TrimRight(text, "\r\n"), "\r\n") && time.Since(k.lastBurst) > 20*time.Millisecond {
		return n, err
	}
	// Only a long paste is split between reads.
	k.lastBurst = when(n >= 256, time.Now())
	return copy(p, start+string(text)+end), err
}
