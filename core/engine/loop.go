package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/z0g-dev/z0g/core/agent"
	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/prompt"
	"github.com/z0g-dev/z0g/core/session"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Compact replaces the conversation with a summary. The log keeps everything.
func (e *Engine) Compact(ctx context.Context) error {
	return e.exclusively(func() error {
		if len(conversation{e}.Messages()) == 0 {
			return errors.New("there is nothing to compact yet")
		}
		if err := e.Config().CheckSafe(); err != nil {
			return err
		}
		loop, err := e.loop()
		if err != nil {
			return err
		}
		return cmp.Or(loop.Compact(ctx), e.sync())
	})
}

// loop makes the built-in harness for the open chat.
func (e *Engine) loop() (*agent.Loop, error) {
	client, err := e.model()
	if err == nil {
		err = client.CheckKey()
	}
	if err != nil {
		return nil, err
	}
	cfg := e.Config()
	loop := &agent.Loop{Client: client, System: e.systemPrompt(), Chat: conversation{e}, Tools: e.pipeline, MaxSteps: cfg.MaxSteps, Budget: e.budget}
	if cfg.Escalate {
		loop.EscalateAfter = cfg.EscalateAfter
	}
	return loop, nil
}

func (e *Engine) systemPrompt() string {
	e.mu.Lock()
	open, system := e.chat, e.chat.system
	e.mu.Unlock()
	if system != "" {
		return system
	}
	system = e.redactor.Text(prompt.System(e.workspace.WorkDir, e.options.Instructions, prompt.SkillIndex(e.enabledSkills), e.instructions.Opening()))
	e.mu.Lock()
	defer e.mu.Unlock()
	open.system = system
	return system
}

// budget fails once this run has spent maxCost.
func (e *Engine) budget() error {
	limit := e.Config().MaxCost
	e.mu.Lock()
	spent, replied, last := e.spent, e.replied, e.chat.state.LastReply
	e.mu.Unlock()
	if limit > 0 && spent >= limit {
		return fmt.Errorf("stopped at the cost limit: $%.4f spent of $%g. Go on with z0g --continue, or raise --max-cost", spent, limit)
	}
	if limit > 0 && replied && !last.Usage.Priced && last.Origin.Privacy != llm.Local {
		return fmt.Errorf("stopped: the server gives no price for %s, so --max-cost cannot be kept. Use --max-steps instead", last.Origin.Model)
	}
	return nil
}

// conversation is the open chat as the loop sees it.
type conversation struct{ e *Engine }

func (c conversation) Emit(event pluginapi.Event) {
	c.e.emit(event)
	compaction, compacts := session.As[session.Compaction](&event)
	if compacts {
		c.e.instructions.Forget()
	}
	// A summary may have lost the note that plan mode is on.
	if compaction.Summary != "" && c.e.policy.Mode() == policy.Plan {
		_ = c.e.tell(prompt.PlanMode)
	}
}

func (c conversation) Messages() []*llm.Message {
	c.e.mu.Lock()
	defer c.e.mu.Unlock()
	return c.e.chat.state.Messages()
}

func (c conversation) Tokens(fixed int) int {
	c.e.mu.Lock()
	defer c.e.mu.Unlock()
	return c.e.chat.state.Tokens(fixed)
}

func (c conversation) TakeQueued() bool {
	_ = c.e.tellMode()
	queued := c.e.TakeQueued()
	for _, in := range queued {
		c.e.emit(pluginapi.Event{Kind: pluginapi.KindInput, Text: in.Text, Attachments: in.Attachments})
	}
	return len(queued) > 0
}
