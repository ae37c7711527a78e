//go:build full

package test

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func answersAnything(w *e2e.World) {
	w.Serve(func(r router.Request) router.Reply {
		return router.Say("answer " + strings.Repeat("I", len(r.Messages)/2) + ".")
	})
}

func TestTUIPasteIsNeverSent(t *testing.T) {
	for name, flags := range map[string][]string{"bracketed": {"-p"}, "raw": {"-r"}, "raw with returns": nil} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			answersAnything(w)
			const makefile = "all:\n\tgo build\n"
			p := openPane(w, 80, 24, "").paste(makefile, flags...).sees("❯ all:\n│       go build\n│\n╰")
			equal(t, len(w.Router.Requests()), 0)
			p.press("Enter").sees("answer I.", idle)
			equal(t, heard(w, 0), makefile)
		})
	}
}

func TestTUILongRawPasteStaysWhole(t *testing.T) {
	w := newWorld(t)
	answersAnything(w)
	text := strings.Repeat("日本語\tの文。\n", 700) + "end"
	p := openPane(w, 100, 30, "").paste(text, "-r").until("all of the paste", func(screen string) bool {
		lines := 0
		for _, label := range regexp.MustCompile(`(\d+)[\s│]+lines\]`).FindAllStringSubmatch(screen, -1) {
			n, _ := strconv.Atoi(label[1])
			lines += n
		}
		return lines > 700 || strings.Contains(screen, "end")
	})
	// As a sequence, this Enter cannot be taken for more of the paste.
	p.press("\x1b[13u").sees("answer I.")
	equal(t, heard(w, 0), text)
}

func TestTUILongPasteAndImages(t *testing.T) {
	w := newWorld(t)
	answersAnything(w)
	const png = "\x89PNG\r\n\x1a\n"
	w.Write("my shot.png", png+"dropped")
	w.Write("bin/wl-paste", "#!/bin/sh\ncat 'my shot.png'; printf more")
	w.Sh("chmod +x bin/*")
	w.Env = append(w.Env, "WAYLAND_DISPLAY=none", "PATH="+w.Path("bin")+":"+os.Getenv("PATH"))
	log := strings.Join(numbered(500), "\n")
	p := openPane(w, 100, 30, "").paste(log, "-p").sees("[paste 1: 500 lines]").press("Enter").sees("answer I.", idle)
	equal(t, heard(w, 0), log)
	p.paste("'"+w.Path("my shot.png")+"'", "-p").sees("[file 1: my shot.png]").press("C-v").sees("[file 2: clipboard.png]")
	p.press("Enter").sees("attached clipboard.png", "answer II.")
	equal(t, strings.Count(lastBody(w), "data:image/png;base64,"), 2)
}

func TestTUIAPasteBehindALabelIsNeverRun(t *testing.T) {
	w := newWorld(t)
	answersAnything(w)
	cell := "!touch ran\n" + strings.Join(numbered(30), "\n")
	p := openPane(w, 100, 60, "").paste(cell, "-p").sees("[paste 1").press("Enter").sees("answer I.", idle)
	p.press("Up").sees("[paste 2").press("Enter").sees("answer II.", idle)
	equal(t, heard(w, 0), cell)
	w.Has("ran", e2e.Missing)
}

func TestTUIShiftEnterStartsALine(t *testing.T) {
	w := newWorld(t)
	// As the kitty protocol and xterm report it.
	openPane(w, 100, 30, "").press("a", "\x1b[13;2u", "b", "\x1b[27;2;13~", "c").sees("❯ a\n│   b\n│   c\n")
}

func TestTUIFirstRunAsksForTheKey(t *testing.T) {
	w := newWorld(t)
	w.Env = append(w.Env, "ZOG_API_KEY=", "ZOG_BASE_URL=", "HTTPS_PROXY=http://127.0.0.1:1")
	p := openPane(w, 100, 30, "").sees("Welcome.", "paste it here", "no key: /login")
	p.press("Escape").sees(idle).send("a task").sees("no API key", "❯ a task").press("C-c")
	p.send("/login").sees("paste it here").paste("sk-pasted-in-secret", "-p").sees("•••").press("Enter").sees("Saved the key", idle).loses("no key")
	e2e.Contains(t, w.Read(filepath.Join(w.State, ".env")), "sk-pasted-in-secret")
}

func TestTUICountsCells(t *testing.T) {
	w := newWorld(t)
	const wide = "한글日本語ABC"
	p := openPane(w, 40, 24, "").press(wide).reports("#{cursor_x}", "17").press("Left", "Left", "Left", "Left").reports("#{cursor_x}", "12")
	p.press("End", wide+wide).sees("❯ "+wide+wide+"한글日本\n│   語ABC\n").reports("#{cursor_x}", "9")
	p.press("C-c").send("/chats").sees("type to search").press(wide, "Left").reports("#{cursor_x}#{cursor_flag}", "161")
}

func TestTUICompletesAndRemembers(t *testing.T) {
	w := newWorld(t)
	answersAnything(w)
	w.Write("docs/my notes.md", "the notes' content")
	w.Write("editor", `echo " and more" >> "$1"`)
	w.Env = append(w.Env, "EDITOR=sh "+w.Path("editor"))
	p := openPane(w, 100, 50, "").press("/co").sees("Show this chat's tokens and cost", "Copy the last answer").press("nt", "Tab").sees("❯ /context").press("Enter").sees("are in use", idle)
	p.press("read @notes").sees("▸ docs/my notes.md").press("Tab", "M-Enter", "with "+router.Key, "C-g").sees("and more").press("Enter").sees("answer I.", idle)
	e2e.Contains(t, lastBody(w), `read @\"docs/my notes.md\" \nwith [redacted] and more`, "the notes' content")
	p.send("!echo $((6*7)); false").sees("  42\n", "exit code 1", idle).hasOnce("z0g 0.", idle)
	p.send("/copy").sees("clipboard").until("the copy", func(string) bool {
		copied, _ := p.Do("show-buffer")
		return copied == "answer I."
	})

	p.press("C-d").sees("To go on").atShell().send("clear; $Z0G --new").sees(idle).press("C-r").sees("▸ /copy").press("echo", "Enter").sees("❯ !echo")
	p.press("C-c", "Up").sees("❯ /copy").press("Down").sees(idle)
	files, _ := filepath.Glob(filepath.Join(w.State, "projects", "*", "history.jsonl"))
	equal(t, len(files), 1)
	e2e.Lacks(t, w.Read(files[0]), router.Key)
	info, _ := os.Stat(files[0])
	equal(t, info.Mode().Perm(), 0o600)
}

func TestTUILoginHidesTheKey(t *testing.T) {
	w := newWorld(t)
	p := openPane(w, 100, 30, "").send("/login").sees("paste it here").paste("sk-pasted-in-secret\n", "-p").sees("•••").press("Enter").sees("Saved the key")
	e2e.Contains(t, w.Read(filepath.Join(w.State, ".env")), "sk-pasted-in-secret")
	e2e.Lacks(t, p.all(), "pasted-in-secret")
}

func TestTUIChatPicker(t *testing.T) {
	w := newWorld(t)
	for _, fruit := range []string{"apples", "pears", "plums"} {
		w.Script(router.Say("unlike " + strings.ToUpper(fruit[1:]) + "-words"))
		w.Run("about " + fruit).Exits(0)
	}
	p := openPane(w, 100, 40, "").sees("Earlier chats", "about apples").press("typed").sees("❯ typed").loses("Earlier chats")
	p.press("C-c").send("/chats").sees("about plums").press("ears-words").sees("❯ ears-words", "▸ about pears").loses("about plums")
	p.press("C-r").sees("Rename").press("C-u").send("green ones").sees("▸ green ones")
	p.press("Enter").sees("unlike EARS-words", "── green ones", idle)
	p.send("/resume").sees("about plums").press("plums", "C-x").sees("Delete “about plums”").press("Enter").sees("▸ about plums")
	equal(t, len(chatLogs(w)), 3)
	p.press("C-x", "Down", "Enter").sees("nothing found")
	equal(t, len(chatLogs(w)), 2)

	p.press("C-c", "C-d").sees("To go on").atShell().send("clear; $Z0G").sees("Earlier chats").press("Up", "Enter").sees("unlike PPLES-words", idle)
	p.press("C-d").sees("To go on").atShell().send("clear; $Z0G --resume").sees("type to search", "green ones")
	p.press("C-c", "C-d").loses("╭─").atShell().send("clear; $Z0G --continue").sees("-words", idle).loses("Earlier chats")
}

func TestTUIModelAndRewindPickers(t *testing.T) {
	w := newWorld(t)
	w.Script(writes("a", "1"), router.Say("wrote one"), writes("a", "2"), router.Say("wrote two"), router.Say("after"))
	p := openPane(w, 100, 50, "").send("/model").sees("262K context", "$0.08 / $0.48", "enclave").press("j", "Enter").sees("ask · glm-5.3", idle)
	p.send("first").sees("wrote one", idle).send("second").sees("wrote two", idle)
	equal(t, w.Router.Requests()[0].Model, "glm-5.3")
	p.send("/rewind").sees("▸ 2. second").press("Enter").sees("Files and conversation").press("Enter").sees("just before turn 2", idle)
	w.Has("a", "1")
	p.send("third").sees("after")
	e2e.Lacks(t, lastBody(w), "wrote two")
}

func TestTUIHarnessPickerDropsThePrivacyClaim(t *testing.T) {
	w := newWorld(t)
	w.Install("plugins/zcode-harness/cmd/z0g-plugin-zcode-harness")
	w.Env = append(w.Env, "ZOG_ROUTER_PROXY=on")
	openPane(w, 100, 30, "--no-sandbox").sees("private", "no sandbox").send("/harness").sees("▸ z0g ✓", "zcode").press("2", "Enter").sees("ask · zcode").loses("private")
}
