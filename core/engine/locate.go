package engine

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/z0g-dev/z0g/core/session"
	"github.com/z0g-dev/z0g/internal/z0gcode"
	"github.com/z0g-dev/z0g/pluginapi"
)

// fetch makes sure that a chat is in this project's store, wherever it was, and
// returns its id. An empty id means the latest.
func (e *Engine) fetch(id string) (string, error) {
	if id == "" {
		chats, err := e.Chats()
		if len(chats) == 0 {
			return "", errors.Join(ErrNoChat, err)
		}
		id = chats[0].ID
	}
	store, err := e.locate(id)
	if err != nil || store == e.store {
		return id, err
	}
	return id, e.takeFromProject(id, filepath.Dir(string(store)))
}

func (e *Engine) holds(id string) bool {
	_, err := os.Stat(e.store.Path(id))
	return err == nil && session.ValidID(id)
}

// locate returns the store that holds a chat. One of z0gcode's is taken in first.
func (e *Engine) locate(id string) (session.Store, error) {
	if e.holds(id) {
		return e.store, nil
	}
	if read := e.z0gcodeChats()[id]; read != nil {
		return e.store, e.takeFromZ0gcode(id, read)
	}
	other, err := session.Locate(e.Config().State, id)
	return session.StoreIn(other), err
}

// z0gcodeChats finds those of z0gcode's chats that have not been taken in yet.
func (e *Engine) z0gcodeChats() map[string]func() (*z0gcode.Stored, error) {
	readers := map[string]func() (*z0gcode.Stored, error){}
	for _, root := range e.Config().Roots() {
		for id, folder := range z0gcode.Folders(filepath.Join(root, ".z0g")) {
			if resolved, _ := filepath.EvalSymlinks(folder); resolved == folder && session.ValidID(id) && !e.store.Known(id) {
				readers[id] = func() (*z0gcode.Stored, error) { return z0gcode.Read(folder, root, e.workspace.Project) }
			}
		}
	}
	return readers
}

func (e *Engine) takeFromZ0gcode(id string, read func() (*z0gcode.Stored, error)) error {
	stored, err := read()
	if err != nil {
		return err
	}
	for _, content := range stored.Contents {
		if _, err := e.snapshots.Put(content); err != nil {
			return err
		}
	}
	for i, event := range stored.Events {
		stored.Events[i] = redacted(event, e.redactor.Text)
	}
	for _, turn := range stored.Undone {
		stored.Events = append(stored.Events, session.Record(session.Undo{Turns: []int{turn}}))
	}
	stored.ID = id
	if err := e.write(stored.Chat); err != nil {
		return err
	}
	if stored.Updated.After(time.Now()) {
		return nil
	}
	return os.Chtimes(e.store.Path(id), stored.Updated, stored.Updated)
}

// takeFromProject copies a chat from the state of another folder, such as the one this project was moved from.
func (e *Engine) takeFromProject(id, projectState string) error {
	from := session.StoreIn(projectState)
	contents, err := session.Read(from.Path(id))
	if err != nil {
		return err
	}
	snapshots := e.snapshotsOf(projectState, contents.Project)
	for sha := range hashes(contents.Events) {
		// What the other store lacks, undo will report as lost.
		if data, err := snapshots.Get(sha); err == nil {
			if _, err := e.snapshots.Put(data); err != nil {
				return err
			}
		}
	}
	_, err = os.Stat(contents.Project)
	stillThere := err == nil
	// Beside a project that is still there, this folder is another one: its files are not the chat's.
	mark := session.Record(session.Copied{From: id, Foreign: stillThere})
	if err := e.write(pluginapi.Chat{ID: id, Title: from.Title(id, contents.Title), Created: contents.Created, Events: append(contents.Events, mark)}); err != nil {
		return err
	}
	e.Notify(pluginapi.LevelNote, fmt.Sprintf("The chat %s began in %s, and goes on here in %s.", id, contents.Project, e.workspace.Project))
	if !stillThere {
		// A copy left behind does no harm.
		_ = from.Delete(id)
	}
	return nil
}
