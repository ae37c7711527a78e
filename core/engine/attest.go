package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/z0g-dev/z0g/core/session"
	"github.com/z0g-dev/z0g/pluginapi"
)

// What became of a change, by the file on disk.
const (
	Matches      = "matches"
	ChangedSince = "changed since"
	Superseded   = "superseded"
	Undone       = "undone"
	Unchecked    = "not checked"
)

// Attested is one change, and what was checked about it.
type Attested struct {
	Turn int `json:"turn"`
	pluginapi.Change
	Disk string `json:"disk"`
	// Assurance is what a plugin could prove about the reply. Without it, Origin is only what the server said.
	Assurance *pluginapi.Assurance `json:"assurance,omitempty"`
}

// Attest lists every change of the open chat, and checks each file's last one against the disk.
func (e *Engine) Attest(ctx context.Context) ([]Attested, error) {
	assurances, err := e.plugins.Attest(ctx, e.services(nil))
	byReply := map[pluginapi.Origin]*pluginapi.Assurance{}
	for i, assurance := range assurances {
		byReply[assurance.Origin] = &assurances[i]
	}
	all := []Attested{}
	checked := map[string]bool{}
	for _, turn := range slices.Backward(e.Turns()) {
		for _, change := range slices.Backward(turn.Changes) {
			if change.IsFolder() {
				continue
			}
			entry := Attested{Turn: turn.Number, Change: change, Disk: Superseded, Assurance: byReply[change.Origin]}
			if turn.Undone {
				entry.Disk = Undone
			} else if !checked[change.Path] {
				entry.Disk, checked[change.Path] = e.onDisk(change), true
			}
			all = append(all, entry)
		}
	}
	slices.Reverse(all)
	return all, err
}

func (e *Engine) onDisk(change pluginapi.Change) string {
	now, err := e.snapshots.Current(change.Path)
	switch after := change.After; {
	case err != nil || after != nil && now != nil && (after.SHA256 == "" || now.SHA256 == ""):
		return Unchecked
	case after == nil && now == nil, after != nil && now != nil && after.SHA256 == now.SHA256 && after.Link == now.Link:
		return Matches
	}
	return ChangedSince
}

// Blamed is one line of a file. Chat is empty when no chat wrote it.
type Blamed struct {
	Line   int              `json:"line"`
	Text   string           `json:"text"`
	Chat   string           `json:"chat,omitempty"`
	Turn   int              `json:"turn,omitempty"`
	Origin pluginapi.Origin `json:"origin,omitzero"`
}

// Blame says which chat, turn and model wrote each line of a file.
func (e *Engine) Blame(file string) ([]Blamed, error) {
	absolute, err := e.workspace.Resolve(file)
	if err != nil {
		return nil, err
	}
	path := e.workspace.Rel(absolute)
	writes, err := e.writesTo(path)
	if err != nil {
		return nil, err
	}
	changes := make([]pluginapi.Change, len(writes))
	for i, write := range writes {
		changes[i] = write.change
	}
	lines, err := e.snapshots.Blame(path, changes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	blamed := make([]Blamed, len(lines))
	for i, line := range lines {
		blamed[i] = Blamed{Line: i + 1, Text: e.redactor.Text(line.Text)}
		if line.Change >= 0 {
			write := writes[line.Change]
			blamed[i].Chat, blamed[i].Turn, blamed[i].Origin = write.chat, write.turn, write.change.Origin
		}
	}
	return blamed, nil
}

type write struct {
	chat   string
	turn   int
	time   time.Time
	change pluginapi.Change
}

// writesTo gathers the standing changes to a file from all of the project's chats, in order.
func (e *Engine) writesTo(path string) ([]write, error) {
	chats, err := e.Chats()
	var writes []write
	for _, chat := range slices.Backward(chats) {
		contents, err := e.read(chat.ID)
		if err != nil {
			e.warnOnce(err.Error())
			continue
		}
		state := session.Fold(contents.Events)
		for _, event := range contents.Events {
			if turn := state.Turn(event.Turn); event.Change != nil && event.Change.Path == path && turn != nil && !turn.Undone && !turn.Foreign {
				writes = append(writes, write{chat.ID, event.Turn, event.Time, *event.Change})
			}
		}
	}
	slices.SortStableFunc(writes, func(a, b write) int { return a.time.Compare(b.time) })
	// A fork repeats its parent's changes.
	return slices.CompactFunc(writes, func(a, b write) bool { return a.chat != b.chat && a.time.Equal(b.time) }), err
}
