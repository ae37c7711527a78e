// Package harness holds what the plugins that drive another coding agent share:
// the agent's process tree and line protocol, what is kept between a chat's
// turns, the prompt with its attachments and history, and the turn's events.
package harness

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"github.com/z0g-dev/z0g/internal/proctree"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Chats holds what is kept for each open chat. The zero value is ready.
type Chats struct {
	mu   sync.Mutex
	byID map[string]*chat
}

// chat is used by one turn at a time.
type chat struct {
	// cache is a private folder outside the project, for attachments and the like.
	cache string
	// server stays up between turns, for as long as key describes how it would be started.
	server *Server
	key    string
	state  any
	stored conversation
	// settled holds the notices that were shown and the risks that were accepted.
	settled map[string]bool
}

// Serve is the whole of a harness plugin's main function.
func Serve(plugin func(*Chats) pluginapi.Plugin) {
	proctree.SuperviseIfAsked()
	chats := &Chats{}
	pluginapi.Serve(plugin(chats))
	for id := range chats.byID {
		chats.close(id)
	}
}

func (c *Chats) open(info pluginapi.Info) (*chat, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if open := c.byID[info.ChatID]; open != nil {
		return open, nil
	}
	caches := filepath.Join(info.DataDir, "cache")
	if err := os.MkdirAll(caches, 0o700); err != nil {
		return nil, err
	}
	sweep(caches)
	cache, err := os.MkdirTemp(caches, fmt.Sprint(os.Getpid(), "-"))
	if err != nil {
		return nil, err
	}
	if c.byID == nil {
		c.byID = map[string]*chat{}
	}
	c.byID[info.ChatID] = &chat{cache: cache, settled: map[string]bool{}}
	return c.byID[info.ChatID], nil
}

// sweep removes the caches of plugins that were killed before they could.
func sweep(caches string) {
	entries, _ := os.ReadDir(caches)
	for _, entry := range entries {
		owner, _, _ := strings.Cut(entry.Name(), "-")
		if pid, err := strconv.Atoi(owner); err == nil && syscall.Kill(pid, 0) == syscall.ESRCH {
			_ = os.RemoveAll(filepath.Join(caches, entry.Name()))
		}
	}
}

// Close is a [pluginapi.Harness]'s Close.
func (c *Chats) Close(_ context.Context, host pluginapi.Host) error {
	c.close(host.Info().ChatID)
	return nil
}

func (c *Chats) close(id string) {
	c.mu.Lock()
	open := c.byID[id]
	delete(c.byID, id)
	c.mu.Unlock()
	if open != nil {
		_ = os.RemoveAll(open.cache)
		open.stopServer()
	}
}

func (c *chat) stopServer() {
	if c.server != nil {
		c.server.Stop()
		c.server, c.state = nil, nil
	}
}

// Connect returns the chat's running agent, and the state that the plugin keeps
// with it. It starts another, with a zero state, unless the last turn's was
// started in just this way and still holds the conversation.
func Connect[State any](t *Turn, launch Launch, dialect Dialect, handler Handler) (*Server, *State, error) {
	c := t.chat
	key := fmt.Sprint(launch, t.Info.Mode, t.Task.Model, t.Task.MCPServers, t.settingsText)
	if _, same := c.state.(*State); !same || c.key != key || c.server.Exited() || t.Conversation() == "" {
		c.stopServer()
		process, err := t.Start(launch)
		if err != nil {
			return nil, nil, err
		}
		c.server, c.key, c.state = NewServer(process, dialect, handler), key, new(State)
	}
	c.server.handler.Store(&handler)
	return c.server, c.state.(*State), nil
}

// Disconnect ends the chat's running agent.
func (t *Turn) Disconnect() { t.chat.stopServer() }
