package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/z0g-dev/z0g/core/ui/tui/paint"
)

func (m *model) key(key tea.KeyPressMsg) {
	m.hint = ""
	switch name := key.String(); {
	case name == "ctrl+z":
		m.suspend()
	case m.pager != nil:
		m.pager.key(m, key)
	case name == "ctrl+o":
		m.openPager()
	case name == "shift+tab":
		m.picker = nil
		m.cycleMode()
	case m.question != nil && m.question.armed:
		m.question.key(m, key)
	case m.picker != nil && m.picker.key(m, key):
	case m.menu.key(m, name):
	default:
		m.edit(key)
		m.complete()
	}
}

func (m *model) edit(key tea.KeyPressMsg) {
	busy, empty := len(m.jobs) > 0, m.draft.Text() == ""
	switch name := key.String(); {
	case (name == "esc" || name == "ctrl+c") && busy:
		m.stop()
	case (name == "ctrl+c" || name == "ctrl+d") && empty:
		m.leave()
	case name == "ctrl+c":
		m.draft.Clear()
	case name == "enter" && strings.HasSuffix(m.draft.Before(), `\`):
		m.draft.Replace(1, "\n")
	case name == "enter" || name == "ctrl+j":
		m.send()
	case name == "shift+enter" || name == "alt+enter":
		m.draft.Insert("\n")
	case name == "tab" && !empty:
		m.draft.Insert("\t")
	case name == "up" && empty && len(m.steered)+len(m.held) > 0:
		m.draft.restore(m.takeBack())
	case name == "up" || name == "ctrl+p":
		m.moveOrRecall(-1)
	case name == "down" || name == "ctrl+n":
		m.moveOrRecall(1)
	case name == "ctrl+r":
		m.searchHistory()
	case name == "ctrl+g":
		m.openEditor()
	case name == "ctrl+v":
		m.pasteImage()
	case name == "?" && empty:
		m.showKeys()
	default:
		m.draft.Key(key)
	}
}

func (m *model) paste(text string) {
	switch {
	case m.pager != nil:
	case m.question != nil && m.question.armed:
		m.question.field.Insert(strings.TrimSpace(text))
	case m.picker != nil && !m.picker.passing:
		m.picker.paste(m, text)
	default:
		m.picker = nil
		m.draft.paste(m.engine, text)
		m.menu.items = nil
	}
}

func (m *model) showKeys() {
	var rows []string
	for _, key := range [][2]string{
		{"enter", "send, or steer a running turn"},
		{"alt+enter", `new line (also shift+enter, or \ then enter)`},
		{"shift+tab", "next mode: ask, auto, plan"},
		{"esc", "stop the turn"},
		{"ctrl+o", "the whole chat, with all output and thinking"},
		{"ctrl+r", "search what you sent before"},
		{"ctrl+g", "write in $EDITOR"},
		{"ctrl+v", "paste an image"},
		{"/copy", "copy the last answer"},
		{"ctrl+d", "leave (also /exit)"},
	} {
		rows = append(rows, paint.Para("  "+m.theme.Violet.On(paint.Pad(key[0], 11)), key[1], m.width)...)
	}
	m.transcript.Print(rows)
}
