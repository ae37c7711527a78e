package harness

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/z0g-dev/z0g/pluginapi"
)

const defaultTimeout = 10 * time.Minute

// Agent names what a harness drives.
type Agent struct {
	// Name is the harness's, Label is for messages, and Plugin is the settings' section.
	Name, Label, Plugin string
}

// Turn is one turn of an agent.
type Turn struct {
	Agent
	Settings
	Host pluginapi.Host
	Info pluginapi.Info
	Task pluginapi.Task
	// Files are the attachments, each with a path that the agent can read.
	Files []pluginapi.Attachment

	ctx          context.Context
	chat         *chat
	clock        *clock
	settingsText string

	mu           sync.Mutex
	conversation conversation
	calls        []*call
	over         bool
}

// Run does a turn's work, within its time. After a turn that did not end well,
// nothing of the agent is left running.
func (c *Chats) Run(ctx context.Context, host pluginapi.Host, task pluginapi.Task, agent Agent, settings Settings, work func(context.Context, *Turn) error) (err error) {
	t := &Turn{Agent: agent, Settings: settings, Host: host, Info: host.Info(), Task: task}
	if t.chat, err = c.open(t.Info); err != nil {
		return err
	}
	var section json.RawMessage
	_ = host.Config(&section)
	t.settingsText = string(section)

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	limit := cmp.Or(time.Duration(settings.Timeout), defaultTimeout)
	t.ctx, t.clock = ctx, startClock(limit, func() {
		cancel(fmt.Errorf("%s was stopped after %s: plugins.%s.timeout sets the limit", agent.Label, limit, agent.Plugin))
	})
	defer t.clock.stop()
	if err := cmp.Or(t.stageFiles(), t.recall()); err != nil {
		return err
	}
	if err := t.guardDotenv(); err != nil {
		return err
	}

	if err = work(ctx, t); err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if cancel(nil); err != nil {
		t.Disconnect()
	} else if t.chat.server != nil {
		t.chat.server.handler.Store(nil)
	}
	t.closeCalls()
	if err != nil {
		return err
	}
	return t.prime()
}

// Start runs the agent. In auto mode, where nothing is asked, it runs in the sandbox.
func (t *Turn) Start(launch Launch) (*Process, error) {
	var confine []string
	if t.Info.Mode == "auto" {
		var writable []string
		for _, path := range slices.Concat(launch.State, t.Writable) {
			if _, err := os.Stat(Expand(path)); err == nil {
				writable = append(writable, Expand(path))
			}
		}
		var err error
		if confine, err = t.Host.Sandbox(t.ctx, writable, []string{t.chat.cache}); err != nil {
			return nil, err
		}
	}
	return Start(t.Info.WorkDir, slices.Concat(confine, launch.Args), launch.Env)
}

// Approve has z0g's policy, and if need be the user, judge each action.
func (t *Turn) Approve(actions ...pluginapi.Action) error {
	defer t.clock.pause()()
	for _, action := range actions {
		if action.Effect == pluginapi.Undeclared && t.judgedLater(action.Tool) {
			continue
		}
		if err := t.Host.Approve(t.ctx, action); err != nil {
			return err
		}
	}
	return nil
}

// judgedLater recognises z0g's own tools under the names that agents give an MCP server's.
func (t *Turn) judgedLater(name string) bool {
	for _, server := range t.Task.MCPServers {
		for _, tool := range server.Judged {
			if name == "mcp__"+server.Name+"__"+tool || name == server.Name+"_"+tool {
				return true
			}
		}
	}
	return false
}

// Ask puts a question to the user.
func (t *Turn) Ask(question pluginapi.Question) (pluginapi.Answer, error) {
	defer t.clock.pause()()
	return t.Host.Ask(t.ctx, question)
}

// Confirm stops the turn unless the user accepts a risk, which is asked once in a chat.
func (t *Turn) Confirm(risk, cure string) error {
	if t.chat.settled[risk] {
		return nil
	}
	answer, err := t.Ask(pluginapi.Question{Text: risk + ". Go on?", Detail: "To avoid this, " + cure + ".", Confirm: true})
	if err != nil && !errors.Is(err, pluginapi.ErrNoAnswer) {
		return err
	} else if !answer.Yes {
		return fmt.Errorf("%s, so it was not started: %s, or pass --yes to go on", risk, cure)
	}
	t.chat.settled[risk] = true
	return nil
}

// Once reports whether this is the first time in the chat that key comes up.
func (t *Turn) Once(key string) bool {
	defer func() { t.chat.settled[key] = true }()
	return !t.chat.settled[key]
}

// Seen reports whether key has come up in the chat.
func (t *Turn) Seen(key string) bool { return t.chat.settled[key] }
