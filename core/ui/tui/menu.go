package tui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/core/engine"
)

const mostMenuRows, mostFileMatches = 8, 50

// menu completes the /command or @file before the caret.
type menu struct {
	items    []choice
	selected int
	// word is what an item replaces, and closedAt a draft for which the menu stays shut.
	word, closedAt string

	// commands and files are read at first need. The lowered names are what is searched.
	commands       []engine.Command
	files, lowered []string
	listing        bool
}

func (u *menu) forget() { u.commands, u.files, u.lowered, u.listing = nil, nil, nil, false }

func (m *model) complete() {
	u, before := &m.menu, m.draft.Before()
	u.items, u.selected, u.word = nil, 0, before[strings.LastIndexAny(before, " \t\n")+1:]
	switch {
	case m.draft.Text() == u.closedAt:
	case strings.HasPrefix(u.word, "/") && u.word == m.draft.Text():
		u.items, u.closedAt = m.matchCommands(strings.ToLower(u.word[1:])), ""
	case strings.HasPrefix(u.word, "@"):
		u.items, u.closedAt = m.matchFiles(strings.ToLower(u.word[1:])), ""
	default:
		u.closedAt = ""
	}
}

func (m *model) matchCommands(typed string) (items []choice) {
	u := &m.menu
	if u.commands == nil {
		u.commands = m.engine.Commands()
		for _, own := range screenCommands() {
			if at := slices.IndexFunc(u.commands, func(c engine.Command) bool { return c.Name == own.name }); at >= 0 {
				// A picker makes the argument optional.
				u.commands[at].Args = ""
			} else {
				u.commands = append(u.commands, engine.Command{Name: own.name, Summary: own.summary})
			}
		}
	}
	for _, matches := range []func(name, typed string) bool{func(a, b string) bool { return a == b }, strings.HasPrefix, strings.Contains} {
		for _, command := range u.commands {
			id := "/" + command.Name
			if !command.Hidden && matches(command.Name, typed) && !slices.ContainsFunc(items, func(c choice) bool { return c.id == id }) {
				items = append(items, choice{id: id, label: id + " " + command.Args, detail: command.Summary})
			}
		}
	}
	return items
}

func (m *model) matchFiles(typed string) (items []choice) {
	u := &m.menu
	if !u.listing {
		u.listing = true
		m.later(func() step {
			// What cannot be listed can still be typed.
			files, _ := m.engine.Files(m.ctx)
			slices.SortFunc(files, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
			lowered := make([]string, len(files))
			for i, file := range files {
				lowered[i] = strings.ToLower(file)
			}
			return func(m *model) {
				u.files, u.lowered = files, lowered
				m.complete()
			}
		})
	}
	var ranks [3][]string
	for i, path := range u.lowered {
		switch {
		case len(ranks[0]) == mostFileMatches:
		case path == typed || strings.HasPrefix(path[strings.LastIndexByte(path, '/')+1:], typed):
			ranks[0] = append(ranks[0], u.files[i])
		case strings.Contains(path, typed):
			ranks[1] = append(ranks[1], u.files[i])
		case len(ranks[2]) < mostFileMatches && scattered(path, typed):
			ranks[2] = append(ranks[2], u.files[i])
		}
	}
	paths := slices.Concat(ranks[:]...)
	for _, path := range paths[:min(len(paths), mostFileMatches)] {
		items = append(items, choice{id: engine.Mention(path), label: path})
	}
	return items
}

// scattered reports whether text has the typed letters in order.
func scattered(text, typed string) bool {
	for _, letter := range typed {
		var found bool
		if _, text, found = strings.Cut(text, string(letter)); !found {
			return false
		}
	}
	return true
}

// key reports whether the menu took the key.
func (u *menu) key(m *model, name string) bool {
	if len(u.items) == 0 {
		return false
	}
	switch item := u.items[u.selected]; name {
	case "up", "ctrl+p":
		u.selected = (u.selected + len(u.items) - 1) % len(u.items)
	case "down", "ctrl+n":
		u.selected = (u.selected + 1) % len(u.items)
	case "esc":
		u.items, u.closedAt = nil, m.draft.Text()
	case "tab", "enter":
		if name == "enter" && (u.word == item.id || u.word == "/" && u.selected == 0) {
			return false
		}
		m.draft.Replace(len(u.word), item.id+" ")
		args := strings.TrimPrefix(item.label, item.id+" ")
		if u.items = nil; name == "enter" && item.id[0] == '/' && (args == "" || args[0] == '[') {
			m.send()
		}
	default:
		return false
	}
	return true
}
