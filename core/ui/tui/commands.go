package tui

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/session"
	"github.com/z0g-dev/z0g/core/ui/words"
	"github.com/z0g-dev/z0g/pluginapi"
)

// screenCommand needs a screen. One with no summary is the picker of an engine's command that was given no argument.
type screenCommand struct {
	name, summary string
	run           step
}

func screenCommands() []screenCommand {
	chats := func(m *model) { m.pickChat(false) }
	return []screenCommand{
		{"chats", "", chats},
		{"resume", "", chats},
		{"model", "", (*model).pickModel},
		{"rewind", "", (*model).pickTurn},
		{"harness", "", (*model).pickHarness},
		{"copy", "Copy the last answer", (*model).copyAnswer},
		{"exit", "Leave", (*model).leave},
		{"quit", "Leave", (*model).leave},
	}
}

func ago(then time.Time) string {
	switch since := time.Since(then); {
	case since < time.Minute:
		return "just now"
	case since < time.Hour:
		return words.Count(int(since.Minutes()), "minute") + " ago"
	case since < 24*time.Hour:
		return words.Count(int(since.Hours()), "hour") + " ago"
	}
	return then.Local().Format("2 Jan 2006")
}

func when[T any](condition bool, value T) (otherwise T) {
	if condition {
		return value
	}
	return otherwise
}

func (m *model) pickChat(passing bool) {
	p := &picker{title: "Chats", keys: "enter open · ctrl+r rename · ctrl+x delete · esc close", searchable: !passing, passing: passing}
	if passing {
		p.title, p.keys = "Earlier chats", "type to start a new chat · ↑↓ enter to go on with one · /chats to search"
	} else {
		m.open(p)
	}
	p.onKey = func(m *model, name string) bool {
		if len(p.shown) == 0 || p.shown[p.selected].id == "" || name != "ctrl+r" && name != "ctrl+x" {
			return false
		}
		m.changeChat(p, p.shown[p.selected], name == "ctrl+x")
		return true
	}
	p.onFilter = func(m *model, text string) {
		p.searching = text != ""
		// A search reads every chat, so it waits for a pause in the typing.
		m.after(200*time.Millisecond, func(m *model) {
			if m.picker != nil && text != "" && text == p.field.Text() {
				m.searchChats(p, text)
			}
		})
	}
	m.listChats(p, func(m *model) {
		if passing && len(p.choices) > 1 && m.lastKey.IsZero() && m.draft.Text() == "" {
			m.open(p)
		}
	})
}

func (m *model) listChats(p *picker, then step) {
	p.listing = true
	m.later(func() step {
		chats, err := m.engine.Chats()
		return func(m *model) {
			m.failed(err)
			if p.choices, p.listing = nil, false; p.passing {
				p.choices = []choice{{label: "New chat", take: func(*model) {}}}
			}
			for _, chat := range chats {
				p.choices = append(p.choices, choice{
					id: chat.ID, label: chat.Title, detail: words.Join(ago(chat.Updated), when(chat.ID == m.status.ChatID, "open"), chat.Problem),
					take: func(m *model) {
						m.run(func(context.Context) error { return m.engine.Open(chat.ID, engine.ToContinue) })
					},
				})
			}
			p.filter()
			then(m)
		}
	})
}

func (m *model) searchChats(p *picker, text string) {
	m.later(func() step {
		chats, err := m.engine.Search(text)
		return func(m *model) {
			if m.failed(err); text != p.field.Text() {
				return
			}
			p.found, p.searching = map[string]bool{}, false
			for _, chat := range chats {
				p.found[chat.ID] = true
			}
			p.filter()
		}
	})
}

func (m *model) changeChat(chats *picker, chat choice, remove bool) {
	change := func(m *model, do func() error) {
		m.picker = chats
		m.run(func(context.Context) error {
			defer m.front.post(func(m *model) { m.listChats(chats, func(*model) {}) })
			return do()
		})
	}
	if remove {
		m.open(&picker{title: "Delete “" + chat.label + "” and its undo history?", back: chats, choices: []choice{
			{label: "Keep it", take: func(m *model) { m.picker = chats }},
			{label: "Delete it", take: func(m *model) { change(m, func() error { return m.engine.Delete(chat.id) }) }},
		}})
		return
	}
	rename := &picker{title: "Rename the chat", keys: "enter save · esc back", back: chats, onText: func(m *model, title string) {
		change(m, func() error { return m.engine.Rename(chat.id, title) })
	}}
	rename.field.Set(chat.label)
	m.open(rename)
}

func (m *model) pickModel() {
	if m.status.Harness != engine.Builtin {
		m.tell(pluginapi.LevelNote, "This chat's harness has its own models: name one with /model ID.")
		return
	}
	m.run(func(ctx context.Context) error {
		models, err := m.engine.Models(ctx)
		if err != nil {
			return err
		}
		p := &picker{title: "Models", keys: "$ in / out per million tokens · j k 1-9 choose · enter take · esc close"}
		if !m.engine.OnRouter() {
			p.title = "Models (this server is not the 0G Router, so the tiers are only its own word)"
		}
		for _, tier := range []llm.Tier{llm.Private, llm.Enclave, llm.Verified, llm.Standard} {
			for _, offered := range models {
				if !offered.Chats() || offered.Tier() != tier {
					continue
				}
				inUse := offered.ID == m.engine.Config().Model
				if inUse {
					p.selected = len(p.choices)
				}
				p.choices = append(p.choices, choice{
					label:  offered.ID + when(inUse, " ✓"),
					detail: fmt.Sprintf("%-8s  %5s context  %s", tier, words.Tokens(offered.Context), prices(offered)),
					take:   func(m *model) { m.slash("model", offered.ID) },
				})
			}
		}
		m.front.post(func(m *model) { m.open(p) })
		return nil
	})
}

func prices(offered llm.Model) string {
	in, priced := offered.Price("prompt")
	out, _ := offered.Price("completion")
	return when(priced, fmt.Sprintf("$%.3g / $%.3g", in*1e6, out*1e6))
}

func (m *model) pickHarness() {
	p := &picker{title: "What does the coding in this chat"}
	for i, offer := range m.engine.Harnesses() {
		if offer.Name == m.status.Harness {
			p.selected = i
		}
		p.choices = append(p.choices, choice{label: offer.Name + when(offer.Name == m.status.Harness, " ✓"), detail: offer.Summary, take: func(m *model) { m.slash("harness", offer.Name) }})
	}
	m.open(p)
}

func (m *model) pickTurn() {
	p := &picker{title: "Go back to just before", searchable: true}
	for _, turn := range slices.Backward(m.engine.Turns()) {
		if !turn.Rewound {
			detail := words.Join(ago(turn.Time), when(len(turn.Changes) > 0, words.Count(len(turn.Changes), "change")), when(turn.Undone, "undone"))
			p.choices = append(p.choices, choice{label: fmt.Sprintf("%d. %s", turn.Number, turn.Prompt), detail: detail, take: func(m *model) { m.pickRewind(p, turn) }})
		}
	}
	m.open(p)
}

func (m *model) pickRewind(turns *picker, turn session.Turn) {
	rewind := func(flag string) step {
		return func(m *model) { m.slash("rewind", strconv.Itoa(turn.Number)+flag) }
	}
	m.open(&picker{title: fmt.Sprintf("Take back turn %d and all after it", turn.Number), back: turns, choices: []choice{
		{label: "Files and conversation", take: rewind("")},
		{label: "Only the files", take: rewind(" --files")},
		{label: "Only the conversation", take: rewind(" --conversation")},
	}})
}

func (m *model) offerPlan() {
	p := &picker{title: "Carry out the plan?", passing: true, keys: "↑↓ choose · enter take · or type on"}
	carryOut := func(mode policy.Mode) step {
		return func(m *model) {
			if !m.failed(m.engine.SetMode(mode)) {
				m.refresh()
				m.prompt(engine.Input{Text: "Carry out the plan."})
			}
		}
	}
	p.choices = []choice{{label: "Yes, in " + string(m.status.Mode) + " mode", take: carryOut(m.status.Mode)}}
	if m.status.Mode == policy.Ask {
		p.choices = append(p.choices, choice{label: "Yes, in auto mode", take: carryOut(policy.Auto)})
	}
	p.choices = append(p.choices, choice{label: "Not now", take: func(*model) {}})
	m.open(p)
}
