package engine

import (
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Status is what a status bar shows.
type Status struct {
	ChatID, Title string
	Mode          policy.Mode
	// Harness is [Builtin] or a plugin's.
	Harness string
	// Model and Privacy are those of the latest reply, or before one what will be
	// asked for. Under a plugin's harness, Privacy is empty.
	Model, Privacy string
	Onchain        bool
	// Sandboxed is false when commands run unconfined, and SandboxNote then says why.
	Sandboxed   bool
	SandboxNote string
	// ContextUsed and ContextWindow are in tokens, and zero when unknown.
	ContextUsed, ContextWindow int
	// Usage is that of the whole chat.
	Usage pluginapi.Usage
	Plan  []pluginapi.Step
	// NeedsKey is true until the user has logged in or chosen another server.
	NeedsKey bool
}

// Status describes the chat as it is now.
func (e *Engine) Status() Status {
	e.mu.Lock()
	state, fresh, chosen := e.chat.state, e.replied, e.harnessModel
	last := state.LastReply
	status := Status{
		ChatID: e.chat.ID, Title: e.chat.Title, Mode: e.policy.Mode(), Harness: e.switches.Harness, Onchain: *e.switches.Onchain,
		ContextUsed: state.Tokens(0), Usage: state.Usage, Plan: state.Plan,
	}
	e.mu.Unlock()
	status.Sandboxed, status.SandboxNote = e.sandbox.Status()
	if status.Harness != Builtin {
		if last.Origin.Harness != "" {
			status.Model, status.ContextUsed, status.ContextWindow = last.Origin.Model, last.ContextUsed, last.ContextWindow
		}
		if chosen != "" && !fresh {
			status.Model = chosen
		}
		return status
	}
	status.Model = e.Config().Model
	if client, err := e.model(); err == nil {
		status.Privacy, status.ContextWindow = client.Expected()
		status.NeedsKey = client.CheckKey() != nil
	}
	if fresh && last.Origin.Harness == "" && last.Origin.Model != "" {
		status.Model, status.Privacy = last.Origin.Model, last.Origin.Privacy
	}
	return status
}
