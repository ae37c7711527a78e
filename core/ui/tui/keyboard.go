package tui

import (
	"bytes"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Nobody types longBurst bytes between two reads. What follows so many within burstGap is the same paste.
const longBurst, burstGap = 256, 50 * time.Millisecond

// terminalReply matches the answers to what z0g asks as it starts, which can come in the middle of a paste.
var terminalReply = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\x1b\]11;[^\a\x1b]*(\a|\x1b\\)|\x1b\[\?[0-9;]*(u|\$y)`)
})

// cutReply matches the start of such an answer at the end of a read.
var cutReply = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\x1b(\][^\a\x1b]{0,40}\x1b?|\[(\?[0-9;]{0,20}\$?)?)?$`)
})

// keyboard is the terminal's input. It marks as a paste the lines that come in
// one burst from a terminal that does not mark them, so that they are not sent.
type keyboard struct {
	*os.File
	// marksPastes is true of the terminal's kind. There, a single bare line is from a script or a slow link, and is sent.
	marksPastes bool
	// marked is true inside the terminal's own marks, and tail may hold the start of one.
	marked bool
	tail   []byte
	// cut is the start of a character or a reply that the last burst ended in.
	cut       []byte
	lastBurst time.Time
}

func newKeyboard(file *os.File) *keyboard {
	kind, _, _ := strings.Cut(os.Getenv("TERM"), "-")
	marking := []string{"xterm", "tmux", "alacritty", "foot", "wezterm", "rio", "contour", "st", "rxvt", "konsole", "gnome", "vte", "mintty", "putty"}
	return &keyboard{File: file, marksPastes: slices.Contains(marking, kind) || os.Getenv("TMUX") != ""}
}

func (k *keyboard) Read(p []byte) (int, error) {
	const start, end = ansi.BracketedPasteStart, ansi.BracketedPasteEnd
	kept := copy(p, k.cut)
	n, err := k.File.Read(p[kept : len(p)-len(start+end)])
	text, wasMarked := p[:kept+n], k.marked
	seen := slices.Concat(k.tail, text)
	if opens, closes := bytes.LastIndex(seen, []byte(start)), bytes.LastIndex(seen, []byte(end)); opens != closes {
		k.marked = opens > closes
	}
	k.tail, k.cut = seen[max(len(seen)-len(start)+1, 0):], nil
	plain := terminalReply().ReplaceAll(text, nil)
	var halfReply []byte
	if n >= longBurst {
		halfReply = cutReply().Find(plain)
		plain = plain[:len(plain)-len(halfReply)]
	}
	if n == 0 || wasMarked || k.marked || !k.isBurst(plain) {
		return len(text), err
	}
	replies, text := bytes.Join(terminalReply().FindAll(text, -1), nil), plain
	k.lastBurst = when(n >= longBurst, time.Now())
	for at := len(text) - 1; at >= max(len(text)-utf8.UTFMax, 0); at-- {
		if !utf8.FullRune(text[at:]) {
			text, k.cut = text[:at], slices.Clone(text[at:])
			break
		}
	}
	k.cut = append(k.cut, halfReply...)
	return copy(p, string(replies)+start+string(text)+end), err
}

func (k *keyboard) isBurst(text []byte) bool {
	if len(text) == 0 || bytes.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\t' && r != '\r' && r != '\n' || r == 0x7f }) {
		return false
	}
	lines := bytes.TrimRight(text, "\r\n")
	wholeLine := len(lines) > 1 && len(lines) < len(text)
	return len(text) >= longBurst || time.Since(k.lastBurst) < burstGap || bytes.ContainsAny(lines, "\r\n") || wholeLine && !k.marksPastes
}
