package engine

import (
	"errors"

	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/prompt"
	"github.com/z0g-dev/z0g/core/session"
)

// SetMode changes the chat's mode, also in the middle of a turn.
func (e *Engine) SetMode(mode policy.Mode) error {
	if mode == policy.Unrestricted && !e.options.Unrestricted {
		return errors.New("only --mode unrestricted, at the start, selects that mode")
	}
	if e.options.Unrestricted && mode != policy.Unrestricted && mode != policy.Plan {
		return errors.New("this run has no sandbox, so it has only the modes unrestricted and plan")
	}
	e.policy.SetMode(mode)
	if mode == policy.Unrestricted {
		mode = policy.Ask
	}
	return e.setSwitch(func(s *session.Switches) { s.Mode = string(mode) })
}

// SetOnchain allows or forbids on-chain actions in this chat.
func (e *Engine) SetOnchain(on bool) error {
	defer e.toolsChanged()
	return e.setSwitch(func(s *session.Switches) { s.Onchain = &on })
}

func (e *Engine) setSwitch(change func(*session.Switches)) error {
	var changed session.Switches
	change(&changed)
	e.mu.Lock()
	change(&e.switches)
	e.mu.Unlock()
	return e.publish(session.Record(changed))
}

// storeSwitches keeps the mode and harness with the chat. On-chain is kept only
// when it is set there, so that a flag does not let later runs spend.
func (e *Engine) storeSwitches() error {
	e.mu.Lock()
	now, stored := session.Switches{Mode: e.switches.Mode, Harness: e.switches.Harness}, e.chat.state.Switches
	e.mu.Unlock()
	if now.Mode == stored.Mode && now.Harness == stored.Harness {
		return nil
	}
	return e.publish(session.Record(now))
}

// tellMode tells the model when plan mode begins or ends. It learns of the other modes from what is denied.
func (e *Engine) tellMode() error {
	planning := e.policy.Mode() == policy.Plan
	e.mu.Lock()
	told := e.chat.planning
	e.chat.planning = planning
	e.mu.Unlock()
	switch {
	case planning == told:
		return nil
	case planning:
		return e.tell(prompt.PlanMode)
	}
	return e.tell(prompt.PlanOver)
}
