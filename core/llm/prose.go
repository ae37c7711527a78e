package llm

import (
	"bytes"
	"strings"

	"github.com/z0g-dev/z0g/pluginapi"
)

const thinkOpen, thinkClose = "<think>", "</think>"

// prose parts a reply's text from its thinking, which some servers leave in the
// text between tags, and emits both in as few events as the stream's pace allows.
type prose struct {
	emit func(pluginapi.Event)

	text, thought []byte
	// sentText and sentThought count the bytes already emitted.
	sentText, sentThought int
	// held may be the start of a tag.
	held string
	// inside is set between the tags, and settled once no tag can count any more.
	inside, settled bool
}

func (p *prose) think(text string) {
	if text != "" {
		p.thought, p.settled = append(p.thought, text...), true
	}
}

func (p *prose) write(text string) {
	text, p.held = p.held+text, ""
	switch {
	case p.inside:
		thought, answer, closed := strings.Cut(text, thinkClose)
		if at := strings.LastIndexByte(text, '<'); !closed && at >= 0 && strings.HasPrefix(thinkClose, text[at:]) {
			thought, p.held = text[:at], text[at:]
		}
		p.think(thought)
		if closed {
			p.inside, p.settled = false, true
			p.write(answer)
		}
	case len(p.text) == 0 && strings.HasPrefix(thinkOpen, strings.TrimSpace(text)):
		p.held = text
	case len(p.text) == 0 && !p.settled && strings.HasPrefix(strings.TrimSpace(text), thinkOpen):
		p.inside = true
		p.write(text[strings.Index(text, thinkOpen)+len(thinkOpen):])
	default:
		if len(p.text) == 0 && p.settled {
			text = strings.TrimLeft(text, "\r\n")
		}
		from := max(0, len(p.text)-len(thinkClose))
		p.text = append(p.text, text...)
		if at := bytes.Index(p.text[from:], []byte(thinkClose)); at >= 0 && !p.settled {
			p.closeWithoutOpening(from + at)
		}
	}
}

// closeWithoutOpening handles a template that put the opening tag in the prompt.
func (p *prose) closeWithoutOpening(at int) {
	before, after := string(p.text[:at]), string(p.text[at+len(thinkClose):])
	p.settled = true
	inCode := strings.Count(before, "`")%2 == 1 || strings.Count(before, "~~~")%2 == 1
	inSentence := at > 0 && strings.ContainsRune(" \"'(", rune(before[at-1]))
	if !inCode && !inSentence && !strings.Contains(before, thinkOpen) {
		p.replace(before, after)
	}
}

// replace takes back the text so far, and moves part of it into the thinking.
func (p *prose) replace(thought, text string) {
	if p.sentText > 0 {
		p.emit(pluginapi.Event{Kind: pluginapi.KindRestart})
		p.sentText, p.sentThought = 0, 0
	}
	p.text = nil
	p.think(thought)
	p.write(text)
}

func (p *prose) flush() {
	if p.sentThought < len(p.thought) {
		p.emit(pluginapi.Event{Kind: pluginapi.KindReasoning, Text: string(p.thought[p.sentThought:])})
	}
	if p.sentText < len(p.text) {
		p.emit(pluginapi.Event{Kind: pluginapi.KindText, Text: string(p.text[p.sentText:])})
	}
	p.sentText, p.sentThought = len(p.text), len(p.thought)
}

func (p *prose) shown() bool { return p.sentText+p.sentThought > 0 }

// close emits the rest and returns the whole text.
func (p *prose) close() string {
	if p.inside {
		p.think(p.held)
	} else if strings.TrimSpace(p.held) != "" {
		p.text = append(p.text, p.held...)
	}
	p.held = ""
	p.flush()
	return string(p.text)
}
