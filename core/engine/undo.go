package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/z0g-dev/z0g/core/checkpoint"
	"github.com/z0g-dev/z0g/core/session"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Turns returns the open chat's turns, the oldest first.
func (e *Engine) Turns() []session.Turn {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Clone(e.chat.state.Turns)
}

// Restoration is the outcome of an undo, a redo or a rewind.
type Restoration struct {
	Turns []int
	checkpoint.Restored
}

// standing returns the numbers of the turns, from one on, whose changes are in effect here.
func (e *Engine) standing(from int) []int {
	var numbers []int
	for _, turn := range e.Turns() {
		if turn.Number >= from && len(turn.Changes) > 0 && !turn.Undone && !turn.Foreign {
			numbers = append(numbers, turn.Number)
		}
	}
	return numbers
}

func (e *Engine) changesOf(numbers []int) []pluginapi.Change {
	var changes []pluginapi.Change
	for _, turn := range e.Turns() {
		if slices.Contains(numbers, turn.Number) {
			changes = append(changes, turn.Changes...)
		}
	}
	return changes
}

// Undo takes back the files of the latest turn that changed any. Files changed
// since are a conflict, and nothing is touched, unless force keeps copies of them.
func (e *Engine) Undo(ctx context.Context, force bool) (done Restoration, err error) {
	err = e.exclusively(func() error {
		late, err := e.offerLate(ctx, force)
		if err != nil {
			return err
		}
		standing := e.standing(1)
		if len(standing) == 0 {
			return errors.New("there is nothing to undo in this chat: for another, find it with z0g chats, then run z0g undo --resume ID")
		}
		last := standing[len(standing)-1:]
		done, err = e.takeBack(ctx, last, late, force)
		return cmp.Or(err, e.tellRestored("undid the changes of", done))
	})
	return done, err
}

// Redo takes back the latest undo.
func (e *Engine) Redo(force bool) (done Restoration, err error) {
	err = e.exclusively(func() error {
		e.mu.Lock()
		redoable := e.chat.state.Redoable
		e.mu.Unlock()
		if len(redoable) == 0 {
			return errors.New("there is nothing to redo in this chat")
		}
		turns := redoable[len(redoable)-1]
		done, err = e.restore(turns, e.changesOf(turns), false, force, session.Redo{})
		return cmp.Or(err, e.tellRestored("brought back the changes of", done))
	})
	return done, err
}

// Rewind goes back to just before a turn: in the files, the conversation, or both.
func (e *Engine) Rewind(ctx context.Context, turn int, files, conversation, force bool) (done Restoration, err error) {
	err = e.exclusively(func() error {
		if count := len(e.Turns()); turn < 1 || turn > count {
			return fmt.Errorf("this chat has no turn %d: z0g checkpoints lists its %d", turn, count)
		}
		var late []pluginapi.Change
		if !files {
			e.tracker.forgetTurn()
		} else if late, err = e.offerLate(ctx, force); err != nil {
			return err
		}
		standing := e.standing(turn)
		if files && len(standing) > 0 {
			if done, err = e.takeBack(ctx, standing, late, force); err != nil && (!conversation || !errors.Is(err, errAllKept)) {
				return err
			}
		}
		if !conversation {
			return e.tellRestored("undid the changes of", done)
		}
		if err := e.publish(session.Record(session.Rewind{From: turn})); err != nil {
			return err
		}
		e.instructions.Forget()
		contents, err := e.read("")
		if err != nil {
			return err
		}
		e.mu.Lock()
		e.chat.state, e.chat.planning = session.Fold(contents.Events), false
		e.mu.Unlock()
		return e.sync()
	})
	return done, err
}

var errAllKept = errors.New("nothing was undone, since you kept all that changed: z0g rewind TURN --files reaches the turns before")

func (e *Engine) takeBack(ctx context.Context, turns []int, agreed []pluginapi.Change, force bool) (Restoration, error) {
	changes, err := e.withoutUsersOwn(ctx, e.changesOf(turns), agreed, force)
	if err != nil {
		return Restoration{}, err
	}
	if len(changes) == 0 {
		return Restoration{}, errAllKept
	}
	return e.restore(turns, changes, true, force, session.Undo{Turns: turns})
}

func (e *Engine) restore(turns []int, changes []pluginapi.Change, backward, force bool, fact session.Fact) (Restoration, error) {
	restored, err := e.snapshots.Restore(changes, backward, force)
	if err != nil {
		return Restoration{}, err
	}
	return Restoration{turns, restored}, e.publish(session.Record(fact))
}

func (e *Engine) tellRestored(did string, done Restoration) error {
	if len(done.Paths) == 0 {
		return e.sync()
	}
	const mostNamed = 40
	named := strings.Join(done.Paths[:min(len(done.Paths), mostNamed)], ", ")
	if len(done.Paths) > mostNamed {
		named += fmt.Sprintf(" and %d more", len(done.Paths)-mostNamed)
	}
	prompt := e.Turns()[done.Turns[0]-1].Prompt
	return cmp.Or(e.tell(fmt.Sprintf("The user %s %d turn(s), from %q on. Read these files again before you rely on them: %s", did, len(done.Turns), prompt, named)), e.sync())
}

// Diff returns one turn's changes as a unified diff, or with 0 all that stand.
func (e *Engine) Diff(turn int) (string, error) {
	numbers := []int{turn}
	if count := len(e.Turns()); turn < 0 || turn > count {
		return "", fmt.Errorf("this chat has no turn %d: z0g checkpoints lists its %d", turn, count)
	} else if turn == 0 {
		numbers = e.standing(1)
	}
	diff, err := e.snapshots.Diff(e.changesOf(numbers))
	return e.redactor.Text(diff), err
}

// Text returns a snapshot of a text file, redacted, and "" for no file. Unlike the other methods, Show may call it.
func (e *Engine) Text(state *pluginapi.FileState) (string, bool) {
	if state == nil {
		return "", true
	}
	data, err := e.snapshots.Get(state.SHA256)
	return e.redactor.Text(string(data)), err == nil && utf8.Valid(data)
}
