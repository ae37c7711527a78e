//go:build linux

package main

import "fmt"

// timeScreen times what only the terminal's screen does.
func (l *lab) timeScreen(s *services) error {
	_, err := l.table(s, keyTour, []column{{"small", 1, onTerminal, true}, {"large", 100, onTerminal, true}, {"10× large", 1000, onTerminal, true}})
	return err
}

func keyTour(scale int) []command {
	const ctrlG, ctrlO, ctrlR, ctrlV, shiftTab = "\x07", "\x0f", "\x12", "\x16", "\x1b[Z"
	// The chat is on the screen before the first key.
	press := func(name, want string, keys ...string) command {
		return command{line: name, want: want, keys: append([]string{until + lastWord}, keys...)}
	}
	slash := func(name, want string) command { return press(name, want, pasted(name), enter) }
	with := func(c command, before, env string) command {
		c.before, c.env = before, env
		return c
	}
	history := fmt.Sprintf(`cd "$HOME"/.z0gcode/projects/*; seq -f '{"format":1,"text":"earlier prompt %%g"}' %d > history.jsonl`, scale)
	image := fmt.Sprintf(`{ printf '\x89PNG\r\n\x1a\n'; head -c %d /dev/urandom; } > ../a.png; printf '#!/bin/sh\ncat ../a.png' > ../xclip; chmod +x ../xclip; echo "$PWD/..:$PATH"`, scale*4000)
	return []command{
		press("The menu of commands", "/chats", "/cha"),
		press("The menu of files", "f9.js", "@f9"),
		press("The list of keys", "alt+enter", "?"),
		press("The next mode", "plan", shiftTab),
		press("A shell command", "42", pasted("!echo $((6 * 7))"), enter),
		press("The whole chat (ctrl+o)", "q close", ctrlO),
		press("A search of it that finds nothing", "not found", ctrlO, until+"q close", "/", "absent", enter),
		with(press("Earlier prompts (ctrl+r)", "earlier prompt", ctrlR), history, ""),
		with(press("To the editor and back (ctrl+g)", "edited", ctrlG), "", "EDITOR=echo edited >"),
		with(press("Pasting an image (ctrl+v)", "clipboard.png]", ctrlV), image, "PATH=$X\nDISPLAY=:0"),
		slash("/copy", "to the clipboard"),
		slash("/chats", "A chat"),
		slash("/resume", "A chat"),
		slash("/model", "context"),
		slash("/harness", "zcode"),
		slash("/rewind", "change all"),
		slash("/resume chat-1", "It does much"),
		slash("/new", "chat"),
		slash("/clear", "chat"),
		slash("/fork", "now the fork"),
		slash("/exit", "To go on"),
		slash("/quit", "To go on"),
		press("From a prompt until ask_user's question takes keys", "then enter", pasted("ask me"), enter),
		press("From its answer to the reply", lastWord, pasted("ask me"), enter, until+"then enter", "2", enter),
	}
}
