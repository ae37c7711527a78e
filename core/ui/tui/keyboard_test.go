package tui

import (
	"os"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

// typed returns what Bubble Tea gets of bursts that each come in one read.
func typed(t *testing.T, k *keyboard, bursts ...string) string {
	in, out, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	defer out.Close()
	k.File = in
	var got []byte
	for _, burst := range bursts {
		buffer := make([]byte, 4096)
		_, _ = out.WriteString(burst)
		n, _ := k.Read(buffer)
		got = append(got, buffer[:n]...)
	}
	return string(got)
}

func TestALineInOneBurst(t *testing.T) {
	for term, marks := range map[string]bool{"xterm-256color": true, "tmux-256color": true, "linux": false, "vt220": false, "screen": false} {
		t.Setenv("TERM", term)
		t.Setenv("TMUX", "")
		// Where pastes are marked, a bare line is from a script or a slow link, and is sent.
		if got := typed(t, newKeyboard(nil), "!make clean\r"); strings.HasPrefix(got, ansi.BracketedPasteStart) == marks {
			t.Errorf("%s gave %q", term, got)
		}
		if got := typed(t, newKeyboard(nil), "o", "k", "\r"); got != "ok\r" {
			t.Errorf("on %s, typing gave %q", term, got)
		}
	}
}

func TestTheTerminalsRepliesDoNotBreakAPaste(t *testing.T) {
	for _, reply := range []string{"\x1b]11;rgb:0000/0000/0000\x1b\\", "\x1b]11;rgb:ff/ff/ff\a", "\x1b[?1u", "\x1b[?2026;2$y\x1b[?2027;0$y"} {
		const lines = "a\r!b\r"
		for at := range len(lines) + 1 {
			if got := typed(t, newKeyboard(nil), lines[:at]+reply+lines[at:]); got != reply+ansi.BracketedPasteStart+lines+ansi.BracketedPasteEnd {
				t.Errorf("with the reply at %d: %q", at, got)
			}
		}
		if got := typed(t, newKeyboard(nil), "a"+reply, reply); got != "a"+reply+reply {
			t.Errorf("a key gave %q", got)
		}
	}
}

func TestAReplyThatTwoReadsShareDoesNotBreakAPaste(t *testing.T) {
	lines := strings.Repeat("!é\r", longBurst)
	for _, reply := range []string{"\x1b]11;rgb:0000/0000/0000\x1b\\", "\x1b[?1u", "\x1b[?2026;2$y"} {
		for at := 1; at < len(reply); at++ {
			got := typed(t, newKeyboard(nil), lines+"\xc3"+reply[:at], reply[at:]+"\xa9\r!b\r")
			if want := ansi.BracketedPasteStart + lines + ansi.BracketedPasteEnd + reply + ansi.BracketedPasteStart + "é\r!b\r" + ansi.BracketedPasteEnd; got != want {
				t.Errorf("%q parted at %d gave …%q", reply, at, got[len(lines)-4:])
			}
		}
	}
}

func FuzzKeyboardOnlyAddsMarks(f *testing.F) {
	f.Add("a\rb\xe6\x97", "\xa5\r", true)
	f.Add("\x1b[200~a\rb\x1b[20", "1~c\rd", false)
	unmarked := strings.NewReplacer(ansi.BracketedPasteStart, "", ansi.BracketedPasteEnd, "")
	f.Fuzz(func(t *testing.T, first, second string, marksPastes bool) {
		if first == "" || second == "" || len(first+second) > 4000 || terminalReply().MatchString(first+second) {
			return
		}
		k := &keyboard{marksPastes: marksPastes}
		got := unmarked.Replace(typed(t, k, first)) + unmarked.Replace(typed(t, k, second))
		if want := unmarked.Replace(first) + unmarked.Replace(second); unmarked.Replace(got+string(k.cut)) != unmarked.Replace(want) {
			t.Fatalf("got %q and %q", got, k.cut)
		}
	})
}
