package engine

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/core/session"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Chats lists the project's chats, z0gcode's among them, the latest first.
func (e *Engine) Chats() ([]session.Summary, error) {
	chats, err := e.store.List()
	for id, read := range e.z0gcodeChats() {
		stored, err := read()
		if err != nil {
			e.warnOnce(err.Error())
			continue
		}
		chats = append(chats, session.Summary{ID: id, Title: safetext.Short(stored.Title, titleLength), Created: stored.Created, Updated: stored.Updated})
	}
	slices.SortStableFunc(chats, func(a, b session.Summary) int { return b.Updated.Compare(a.Updated) })
	return chats, err
}

// Search lists the chats whose title, prompts or answers hold the text, in any case.
func (e *Engine) Search(text string) ([]session.Summary, error) {
	chats, err := e.Chats()
	holds := func(other string) bool { return strings.Contains(strings.ToLower(other), strings.ToLower(text)) }
	return slices.DeleteFunc(chats, func(summary session.Summary) bool {
		if holds(summary.Title) {
			return false
		}
		chat, err := e.Chat(summary.ID)
		if err != nil {
			e.warnOnce(err.Error())
		}
		return !slices.ContainsFunc(chat.Events, func(event pluginapi.Event) bool {
			return holds(event.Text) || event.Change != nil && holds(event.Change.Path)
		})
	}), err
}

// Chat returns a whole chat, without what was rewound. An empty id means the open one.
func (e *Engine) Chat(id string) (pluginapi.Chat, error) {
	contents, err := e.read(id)
	if err != nil {
		return pluginapi.Chat{}, err
	}
	return pluginapi.Chat{ID: contents.ID, Title: contents.Title, Created: contents.Created, Events: session.Current(contents.Events)}, nil
}

func (e *Engine) read(id string) (*session.Contents, error) {
	e.mu.Lock()
	open := *e.chat
	e.mu.Unlock()
	var err error
	store := e.store
	switch {
	case id != "" && id != open.ID:
		store, err = e.locate(id)
	case !open.stored:
		return &session.Contents{Header: open.Header, Events: slices.Clone(open.early)}, nil
	case open.log != nil:
		id, err = open.ID, open.log.Flush()
	default:
		id = open.ID
	}
	if err != nil {
		return nil, err
	}
	contents, err := session.Read(store.Path(id))
	if err != nil {
		return nil, err
	}
	contents.ID, contents.Title = id, store.Title(id, contents.Title)
	return contents, nil
}

// Rename names a chat. An empty id means the open one.
func (e *Engine) Rename(id, title string) (err error) {
	if title = safetext.Short(e.redactor.Text(title), 2*titleLength); title == "" {
		return errors.New("the title is empty")
	}
	e.mu.Lock()
	if id == "" || id == e.chat.ID {
		if id, e.chat.Title = e.chat.ID, title; !e.chat.stored {
			e.mu.Unlock()
			return nil
		}
	}
	e.mu.Unlock()
	store, err := e.locate(id)
	if err != nil {
		return err
	}
	return store.Rename(id, title)
}

// Delete removes a chat, and the snapshots that only it needed. The open one gives way to a new chat.
func (e *Engine) Delete(id string) error {
	if id == e.Status().ChatID {
		if err := e.NewChat(""); err != nil {
			return err
		}
	}
	store, err := e.locate(id)
	if err == nil {
		err = store.Delete(id)
	}
	if err != nil {
		return err
	}
	if err := e.collect(); err != nil {
		e.Notify(pluginapi.LevelWarning, "the chat's snapshots were kept: "+err.Error())
	}
	return nil
}

// Fork copies a chat and returns the copy's id. An empty id means the open one.
func (e *Engine) Fork(id string) (string, error) {
	contents, err := e.read(id)
	if err != nil {
		return "", err
	}
	// Another project's files are not this one's to undo.
	return e.copyChat(pluginapi.Chat{ID: contents.ID, Title: contents.Title + " (fork)", Events: contents.Events}, contents.Project != "" && !e.holds(contents.ID))
}

// Import stores someone else's chat as a new one, with no mode, grant or undo history.
func (e *Engine) Import(chat pluginapi.Chat) (string, error) {
	var events []pluginapi.Event
	turn := 0
	for _, event := range session.Current(chat.Events) {
		_, compacts := session.As[session.Compaction](&event)
		if !session.Whole(&event) || event.Record != nil && event.Record.Owner == session.Owner && !compacts {
			continue
		}
		if event.Kind == pluginapi.KindTurn && event.Agent == "" {
			turn++
		}
		event.Turn = turn
		events = append(events, redacted(event, e.redactor.Text))
	}
	chat.Events = events
	return e.copyChat(chat, true)
}

func (e *Engine) copyChat(chat pluginapi.Chat, foreign bool) (string, error) {
	mark := session.Record(session.Copied{From: chat.ID, Foreign: foreign})
	mark.Time = time.Now().UTC()
	chat.ID, chat.Created, chat.Events = session.NewID(), mark.Time, append(chat.Events, mark)
	return chat.ID, e.write(chat)
}

func (e *Engine) write(chat pluginapi.Chat) error {
	header := session.Header{ID: chat.ID, Title: safetext.Short(chat.Title, 2*titleLength), Created: chat.Created, Project: e.workspace.Project}
	log, err := session.Create(e.store.Path(chat.ID), header, chat.Events)
	if err != nil {
		return err
	}
	return log.Close()
}
