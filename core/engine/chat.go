package engine

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/z0g-dev/z0g/core/agent"
	"github.com/z0g-dev/z0g/core/builtin"
	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/session"
	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

const titleLength = 60

// chat is the open chat.
type chat struct {
	session.Header
	state *session.State
	// log is nil until the chat has something worth storing, and while it is only being looked at.
	log    *session.Log
	stored bool
	// early holds the events from before the log was made.
	early []pluginapi.Event
	// files are the file tools, which remember what this chat's model has read.
	files []tool.Tool
	// system is fixed at the chat's first request in this run.
	system string
	// planning is what the model was last told about plan mode.
	planning bool
}

func newChat(title string) *chat {
	return &chat{ID: session.NewID(), Title: title, Created: time.Now().UTC(), state: &session.State{}}
}

func (c *chat) close() error {
	log := c.log
	if c.log = nil; log == nil {
		return nil
	}
	return log.Close()
}

// keep stores an event and folds it in. The caller holds mu.
func (e *Engine) keep(event *pluginapi.Event) (err error) {
	c := e.chat
	if c.stored && c.log == nil {
		if err := e.lockChat(); err != nil {
			return err
		}
	}
	c.state.Apply(event)
	if c.log != nil {
		return c.log.Append(event)
	}
	c.early = append(c.early, *event)
	if event.Kind != pluginapi.KindTurn && (event.Record == nil || event.Record.Owner == session.Owner) {
		return nil
	}
	c.Title, c.Project = cmp.Or(c.Title, safetext.Short(event.Text, titleLength), "Untitled"), e.workspace.Project
	if c.log, err = session.Create(e.store.Path(c.ID), c.Header, c.early); err == nil {
		c.stored, c.early = true, nil
	}
	return err
}

// lockChat takes a chat that was only being looked at for writing. The caller holds mu.
func (e *Engine) lockChat() error {
	log, contents, err := session.Open(e.store.Path(e.chat.ID))
	if err == nil {
		e.chat.log, e.chat.state = log, session.Fold(contents.Events)
	}
	return err
}

// adopt makes a chat the open one. A flag outranks the chat's own switches, and those the settings.
func (e *Engine) adopt(next *chat) {
	cfg := e.Config()
	own := next.state.Switches
	if next.planning = own.Mode == string(policy.Plan); next.files == nil {
		next.files = builtin.Files(e.workspace, e.policy.Hides)
	}
	switches := session.Switches{Mode: cfg.Mode, Harness: cfg.Harness, Onchain: &cfg.Onchain}
	if cfg.Source("mode") != config.FromFlag {
		switches.Mode = cmp.Or(own.Mode, switches.Mode)
	}
	if cfg.Source("harness") != config.FromFlag {
		switches.Harness = cmp.Or(own.Harness, switches.Harness)
	}
	if cfg.Source("onchain") != config.FromFlag {
		switches.Onchain = cmp.Or(own.Onchain, switches.Onchain)
	}
	mode, err := policy.ParseMode(switches.Mode)
	if err != nil || mode == policy.Unrestricted {
		mode = policy.Ask
	}
	if switches.Mode = string(mode); e.options.Unrestricted {
		mode = policy.Unrestricted
	}
	e.policy.SetMode(mode)
	e.snapshots.ForChat(next.ID)
	defer e.toolsChanged()
	e.mu.Lock()
	defer e.mu.Unlock()
	if switches.Harness != e.switches.Harness {
		e.harnessModel = ""
	}
	e.chat, e.switches, e.queued, e.replied = next, switches, nil, false
}

// swap closes the open chat, and adopts another. The caller holds working.
func (e *Engine) swap(next *chat) {
	e.watchers.Drain(watcherGrace)
	e.closeHarness()
	e.tracker.forgetTurn()
	e.mu.Lock()
	err := e.chat.close()
	e.mu.Unlock()
	if e.adopt(next); err != nil {
		e.Notify(pluginapi.LevelError, err.Error())
	}
}

// exclusively runs work unless a turn, or other such work, is running.
func (e *Engine) exclusively(work func() error) error {
	if !e.working.TryLock() {
		return ErrBusy
	}
	defer e.working.Unlock()
	return work()
}

// NewChat leaves the open chat for an empty one.
func (e *Engine) NewChat(title string) error {
	return e.exclusively(func() error {
		e.swap(newChat(safetext.Short(title, 2*titleLength)))
		return nil
	})
}

// Access is how a stored chat is opened.
type Access int

// The ways to open a chat that another z0g may be using.
const (
	ToContinue Access = iota // work on a fork of it
	ToChange                 // fail
	ToLook                   // read it, and lock it only if something must be stored
)

// ErrNoChat means that the project has no chat yet.
var ErrNoChat = errors.New("this project has no chats yet")

// Open makes a stored chat the open one. An empty id means the project's latest.
func (e *Engine) Open(id string, access Access) error {
	if id != "" && id == e.Status().ChatID {
		return nil
	}
	return e.exclusively(func() error {
		id, err := e.fetch(id)
		if err != nil {
			return err
		}
		var log *session.Log
		var contents *session.Contents
		if access == ToLook {
			contents, err = session.Read(e.store.Path(id))
		} else {
			log, contents, err = session.Open(e.store.Path(id))
		}
		if errors.Is(err, session.ErrBusy) && access == ToContinue {
			e.Notify(pluginapi.LevelWarning, fmt.Sprintf("another z0g has the chat %s open, so this run goes on in a fork of it", id))
			if id, err = e.Fork(id); err == nil {
				log, contents, err = session.Open(e.store.Path(id))
			}
		}
		if err != nil {
			return err
		}
		next := &chat{Header: contents.Header, state: session.Fold(contents.Events), log: log, stored: true}
		next.ID, next.Title = id, e.store.Title(id, next.Title)
		next.files = builtin.Files(e.workspace, e.policy.Hides, contents.Events...)
		e.recallMarkers(contents.Events)
		e.swap(next)
		if log == nil {
			return nil
		}
		if contents.Torn {
			e.Notify(pluginapi.LevelWarning, "the chat's last line was cut short, and has been dropped")
		}
		return e.recover()
	})
}

// recover closes a turn that a crash left open, with the changes of the job that it cut off.
func (e *Engine) recover() error {
	turns := e.Turns()
	if len(turns) == 0 {
		return nil
	}
	last := turns[len(turns)-1]
	changes, err := e.snapshots.Recover(e.Status().ChatID, last.Changes...)
	if err != nil {
		return fmt.Errorf("finding what the interrupted turn changed: %w", err)
	}
	e.mu.Lock()
	origin := e.chat.state.LastReply.Origin
	e.mu.Unlock()
	for _, change := range changes {
		change.Origin = origin
		err = errors.Join(err, e.publish(pluginapi.Event{Kind: pluginapi.KindFileChange, Change: &change}))
	}
	if last.Status != "" {
		return err
	}
	return errors.Join(err, e.publish(pluginapi.Event{Kind: pluginapi.KindEnd, End: &pluginapi.End{Status: pluginapi.StatusInterrupted, Error: "z0g ended before the turn did"}}))
}

// tell adds a note for the model to the chat.
func (e *Engine) tell(text string) error { return e.publish(agent.Note(text)) }
