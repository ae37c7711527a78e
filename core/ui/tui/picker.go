package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/z0g-dev/z0g/core/ui/tui/editor"
	"github.com/z0g-dev/z0g/core/ui/tui/paint"
	"github.com/z0g-dev/z0g/internal/safetext"
)

const mostPickerRows = 10

type choice struct {
	id, label, detail string
	take              step
}

// picker is a list to choose from, in the input's place.
type picker struct {
	title, keys string
	choices     []choice
	// A searchable picker filters by what is typed. Any other takes j, k, q and digits.
	searchable bool
	// A passing picker stands under the input, and gives way to the first thing typed.
	passing bool
	// onKey gets each key first, and reports whether it took it.
	onKey func(m *model, name string) bool
	// onFilter may look further than the labels, and name more ids in found.
	onFilter func(m *model, text string)
	found    map[string]bool
	// While choices or matches are still to come, an empty list proves nothing.
	listing, searching bool
	// onText makes the picker a question for a line of text.
	onText func(m *model, text string)
	// back is the picker that Esc returns to.
	back *picker

	field    editor.Editor
	shown    []choice
	selected int
}

func (m *model) open(p *picker) {
	p.filter()
	m.picker, m.menu.items = p, nil
}

func (p *picker) filter() {
	typed := strings.Fields(strings.ToLower(p.field.Text()))
	p.shown = slices.DeleteFunc(slices.Clone(p.choices), func(c choice) bool {
		text := strings.ToLower(c.label + " " + c.detail)
		return !p.found[c.id] && slices.ContainsFunc(typed, func(word string) bool { return !strings.Contains(text, word) })
	})
	p.selected = max(min(p.selected, len(p.shown)-1), 0)
}

func (p *picker) move(by int) {
	if n := len(p.shown); n > 0 {
		p.selected = (p.selected + by + n) % n
	}
}

func (p *picker) paste(m *model, text string) {
	if p.searchable || p.onText != nil {
		p.field.Insert(safetext.Short(text, 200))
		p.search(m)
	}
}

func (p *picker) search(m *model) {
	p.selected, p.found = 0, nil
	if p.filter(); p.onFilter != nil {
		p.onFilter(m, p.field.Text())
	}
}

// key reports whether the picker took the key.
func (p *picker) key(m *model, key tea.KeyPressMsg) bool {
	name := key.String()
	lettered := !p.searchable && !p.passing && p.onText == nil
	switch {
	case p.onKey != nil && p.onKey(m, name):
	case p.passing && !slices.Contains([]string{"up", "down", "home", "end", "enter", "esc"}, name):
		m.picker = nil
		return false
	case name == "esc" || name == "ctrl+c" || name == "ctrl+d" || lettered && name == "q":
		m.picker = p.back
	case name == "enter" && p.onText != nil:
		m.picker = p.back
		p.onText(m, p.field.Text())
	case p.onText != nil:
		p.field.Key(key)
	case name == "enter" || name == "ctrl+j":
		p.take(m, p.selected)
	case name == "up" || name == "ctrl+p" || lettered && name == "k":
		p.move(-1)
	case name == "down" || name == "ctrl+n" || name == "tab" || lettered && name == "j":
		p.move(1)
	case name == "home" || name == "ctrl+a":
		p.selected = 0
	case name == "end" || name == "ctrl+e":
		p.selected = max(len(p.shown)-1, 0)
	case lettered && len(name) == 1 && name >= "1" && name <= "9":
		p.selected = max(min(int(name[0]-'1'), len(p.shown)-1), 0)
	case p.searchable:
		before := p.field.Text()
		if p.field.Key(key); p.field.Text() != before {
			p.search(m)
		}
	}
	return true
}

func (p *picker) take(m *model, n int) {
	if n < len(p.shown) {
		m.picker = nil
		p.shown[n].take(m)
	}
}

func (p *picker) draw(m *model, f *frame) {
	title := paint.Bold.On(safetext.Line(p.title))
	if len(p.shown) > mostPickerRows {
		title += paint.Dim.On(fmt.Sprintf("  %d of %d", p.selected+1, len(p.shown)))
	}
	f.add(paint.Para("  ", title, m.boxWidth())...)
	if p.searchable || p.onText != nil {
		f.field(&p.field, m.theme.Violet.On("❯ "), when(p.searchable, "type to search"), m.inputWidth(), 2)
	}
	rows := mostPickerRows
	if p.passing {
		rows = 6
	}
	if f.add(m.list(p.shown, p.selected, max(min(rows, m.height-12), 1))...); len(p.shown) == 0 && p.onText == nil {
		f.add(paint.Dim.On(cmp.Or(when(p.listing || p.searching, "  searching…"), "  nothing found")))
	}
	keys := p.keys
	if keys == "" {
		keys = "↑↓ choose · enter take · esc close"
	}
	f.add("")
	f.add(paint.Para("  ", paint.Dim.On(keys), m.boxWidth())...)
}

// list draws the choices around the selected one, with their details in a column.
func (m *model) list(choices []choice, selected, most int) (rows []string) {
	top := max(min(selected-most/2, len(choices)-most), 0)
	choices = choices[top:min(top+most, len(choices))]
	labels, details := 0, 0
	for _, c := range choices {
		labels, details = max(labels, paint.Width(safetext.Line(c.label))), max(details, paint.Width(c.detail))
	}
	labels = min(labels, max(m.boxWidth()-4-details, m.boxWidth()/2))
	for i, c := range choices {
		mark, style, detail := "  ", paint.Plain, paint.Dim
		if top+i == selected {
			mark, style, detail = m.theme.Violet.On("▸ "), m.theme.Violet.And(paint.Bold), paint.Plain
		}
		row := mark + style.On(paint.Fit(safetext.Line(c.label), labels))
		if c.detail != "" {
			row = paint.Pad(row, labels+4) + detail.On(paint.Safe(strings.ReplaceAll(c.detail, "\n", " ")))
		}
		rows = append(rows, row)
	}
	return rows
}
