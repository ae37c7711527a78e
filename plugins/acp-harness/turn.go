package acp

import (
	"context"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/internal/harness"
)

// outcome is the result of session/prompt.
type outcome struct {
	StopReason string
	Usage      struct{ InputTokens, OutputTokens, CachedReadTokens, CachedWriteTokens, ThoughtTokens, TotalTokens int }
}

func (s settings) work(ctx context.Context, t *harness.Turn) error {
	l, launch := &listener{turn: t, calls: map[string]*toolCall{}}, s.launch(t.Host)
	// In auto mode the sandbox holds such lines back.
	if l.gated = isOpencode(s.Command) && (t.Info.Mode == "ask" || t.Info.Mode == "plan"); l.gated {
		shell, err := gate(t)
		if err != nil {
			return err
		}
		launch.Env = append(launch.Env, shell)
	}
	server, open, err := harness.Connect[session](t, launch, harness.JSONRPC, l)
	if err != nil {
		return err
	}
	if open.id == "" {
		if err := open.open(ctx, t, server); err != nil {
			return open.withCure(t, err)
		}
	}
	prompt, err := t.Prompt()
	if err != nil {
		return err
	}

	// On a cancel, the agent gets a moment to close its turn, so that the conversation can go on later.
	waiting, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	defer giveUp()
	defer context.AfterFunc(ctx, func() {
		server.Notify("session/cancel", harness.Object{"sessionId": open.id})
		time.AfterFunc(harness.Courtesy, giveUp)
	})()
	l.listen(open)
	var result outcome
	err = server.Call(waiting, "session/prompt", harness.Object{"sessionId": open.id, "prompt": open.blocks(prompt, t.Files)}, &result)
	if err == nil {
		t.Usage(l.reply(result))
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err == nil && result.StopReason != "end_turn" {
		err = fmt.Errorf("it ended the turn with %s", result.StopReason)
	}
	return open.withCure(t, err)
}

func (s *session) blocks(prompt string, files []pluginapi.Attachment) []harness.Object {
	blocks := []harness.Object{{"type": "text", "text": prompt}}
	for _, file := range files {
		if strings.HasPrefix(file.MediaType, "image/") && len(file.Data) > 0 && s.greeting.AgentCapabilities.PromptCapabilities.Image {
			blocks = append(blocks, harness.Object{"type": "image", "mimeType": file.MediaType, "data": file.Data})
		} else {
			address := url.URL{Scheme: "file", Path: file.Path}
			blocks = append(blocks, harness.Object{"type": "resource_link", "uri": address.String(), "name": filepath.Base(file.Path)})
		}
	}
	return blocks
}

// reply is the turn's account. z0g counts cached tokens within the input, and thought within the output.
func (l *listener) reply(result outcome) pluginapi.Reply {
	l.mu.Lock()
	defer l.mu.Unlock()
	u := result.Usage
	usage := pluginapi.Usage{Input: u.InputTokens, Output: u.OutputTokens, Cached: u.CachedReadTokens, Reasoning: u.ThoughtTokens}
	// Agents differ, and only the total shows whether those were counted apart.
	if apart := u.TotalTokens - u.InputTokens - u.OutputTokens; apart > 0 {
		cached := min(apart, u.CachedReadTokens+u.CachedWriteTokens)
		usage.Input, usage.Output = usage.Input+cached, usage.Output+apart-cached
	}
	if s := l.session; l.total > 0 {
		if s.spent >= 0 && l.total >= s.spent {
			usage.CostUSD, usage.Priced = l.total-s.spent, true
		}
		s.spent = l.total
	}
	return pluginapi.Reply{Origin: pluginapi.Origin{Model: l.session.model}, Usage: usage, ContextUsed: l.used, ContextWindow: l.size}
}
