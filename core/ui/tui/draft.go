package tui

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/ui/tui/editor"
	"github.com/z0g-dev/z0g/core/ui/words"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

// A longer paste stands in the draft as a label.
const mostPastedLines, mostPastedBytes = 20, 4000

// draft is what the user is writing. Long pastes and attachments stand in it as
// labels, and go with it only while their label does.
type draft struct {
	editor.Editor
	// pastes holds each label and then its text.
	pastes      []string
	attachments []labelled
}

type labelled struct {
	label string
	pluginapi.Attachment
}

func (d *draft) paste(e *engine.Engine, text string) {
	// A terminal pastes a dropped file as its path, quoted for a shell.
	path := strings.ReplaceAll(strings.Trim(strings.TrimSpace(text), `'"`), `\ `, " ")
	if filepath.IsAbs(path) && !d.isShell() && !strings.HasPrefix(d.Text(), "/") &&
		slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".webp"}, strings.ToLower(filepath.Ext(path))) {
		if attachment, err := e.Attach(path); err == nil {
			d.attach(attachment)
			return
		}
	}
	d.insert(text)
}

func (d *draft) insert(text string) {
	lines := strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
	if lines > mostPastedLines || len(text) > mostPastedBytes {
		label := fmt.Sprintf("[paste %d: %s]", len(d.pastes)/2+1, words.Count(lines, "line"))
		d.pastes, text = append(d.pastes, label, text), label
	}
	d.Insert(text)
}

func (d *draft) replace(text string) {
	// The mark of a command must stay in sight, outside any label.
	rest := strings.TrimPrefix(text, "!")
	d.Set(text[:len(text)-len(rest)])
	d.insert(rest)
}

// isShell goes by what the user sees, so that a paste behind a label is never run for starting with "!".
func (d *draft) isShell() bool { return strings.HasPrefix(d.Text(), "!") }

func (d *draft) attach(attachment pluginapi.Attachment) {
	label := fmt.Sprintf("[file %d: %s]", len(d.attachments)+1, safetext.Short(filepath.Base(attachment.Name), 40))
	d.attachments = append(d.attachments, labelled{label, attachment})
	d.Insert(label + " ")
}

// restore puts input that was not sent before what has been typed since. Its labels and mentions still stand for its attachments.
func (d *draft) restore(in engine.Input) {
	since := d.Text()
	if d.replace(asPrompt(in.Text)); since != "" {
		d.Insert("\n" + since)
	}
}

// asPrompt keeps a prompt that starts with "!" from coming back as a command.
func asPrompt(text string) string { return when(strings.HasPrefix(text, "!"), " ") + text }

func (d *draft) expanded() string { return strings.NewReplacer(d.pastes...).Replace(d.Text()) }

// retyped is the draft as text that means the same when it is put back, from the history or an editor.
func (d *draft) retyped() string {
	if d.isShell() {
		return d.expanded()
	}
	return asPrompt(d.expanded())
}

// input returns the draft with its attachments.
func (d *draft) input(e *engine.Engine) (engine.Input, error) {
	in := engine.Input{Text: d.expanded()}
	if d.isShell() {
		return in, nil
	}
	for _, attachment := range d.attachments {
		if strings.Contains(in.Text, attachment.label) {
			in.Attachments = append(in.Attachments, attachment.Attachment)
		}
	}
	mentioned, err := e.Mentioned(d.Text())
	in.Attachments = append(in.Attachments, mentioned...)
	return in, err
}
