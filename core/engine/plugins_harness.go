package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/z0g-dev/z0g/core/agent"
	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/core/pluginhost"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/sandbox"
	"github.com/z0g-dev/z0g/core/session"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Builtin is the name of z0g's own harness.
const Builtin = "z0g"

// Harnesses lists what can do the coding.
func (e *Engine) Harnesses() []pluginapi.Offer {
	offers := []pluginapi.Offer{{Name: Builtin, Summary: "z0g's own loop"}}
	for _, harness := range e.plugins.Harnesses() {
		offers = append(offers, harness.Offer)
	}
	return offers
}

// SetHarness changes what does the coding in this chat.
func (e *Engine) SetHarness(name string) error {
	return e.exclusively(func() error {
		if name != Builtin {
			found, err := e.findHarness(name)
			if err != nil {
				return err
			}
			name = found.Name
		}
		e.closeHarness()
		e.mu.Lock()
		if name != e.switches.Harness {
			e.leftModel, e.harnessModel = e.Config().Model, ""
		}
		e.mu.Unlock()
		return e.setSwitch(func(s *session.Switches) { s.Harness = name })
	})
}

func (e *Engine) findHarness(name string) (pluginhost.Harness, error) {
	found, ok := e.plugins.Harness(name)
	switch {
	case ok:
		return found, nil
	case name == "zcode" || name == "z-code":
		return found, e.plugins.Missing("the harness "+name, "zcode-harness")
	case name == "acp" || name == "opencode":
		return found, e.plugins.Missing("the harness "+name, "acp-harness")
	}
	return found, pluginapi.UsageError(fmt.Sprintf("there is no harness %q: z0g plugins lists what is installed", name))
}

func (e *Engine) harness() (agent.Harness, error) {
	name := e.Status().Harness
	if name == Builtin {
		return e.loop()
	}
	found, err := e.findHarness(name)
	if err != nil {
		return nil, err
	}
	if err := e.checkHonoured(found.Name); err != nil {
		return nil, err
	}
	cfg := e.Config()
	e.mu.Lock()
	defer e.mu.Unlock()
	h := pluginHarness{e: e, Harness: found, model: e.harnessModel, resumable: e.chat.state.LastHarness == found.Name}
	if h.model == "" && cfg.Source("model") == config.FromFlag && cfg.Model != e.leftModel {
		h.model = cfg.Model
	}
	if h.resumable {
		h.notes = notesSinceLastTurn(e.chat.state)
	}
	return h, nil
}

// checkHonoured names the limits that only z0g's own loop can keep. One given for this very run stops it,
// as does a project's on privacy or cost.
func (e *Engine) checkHonoured(harness string) error {
	cfg := e.Config()
	for _, limit := range [][2]string{{"privacy", "--privacy"}, {"maxCost", "--max-cost"}, {"maxSteps", "--max-steps"}} {
		if cfg.Source(limit[0]) == config.FromFlag {
			return pluginapi.UsageError(fmt.Sprintf("the %s harness cannot honour %s: leave it out, or use --harness z0g", harness, limit[1]))
		} else if setting, _ := config.Find(limit[0]); cfg.Imposed(setting.Key) && setting.Key != "maxSteps" {
			return fmt.Errorf("the %s harness cannot honour %s, which %s sets, so nothing was sent: use --harness z0g, or overrule the project with %s in the environment",
				harness, setting.Key, cfg.Show(cfg.Source(setting.Key)), setting.Env)
		} else if cfg.Chosen(limit[0]) {
			e.warnOnce(fmt.Sprintf("the setting %s does not hold under the %s harness", limit[0], harness))
		}
	}
	return nil
}

// notesSinceLastTurn returns what z0g has told the chat since the last reply, such as the output of the user's own command.
func notesSinceLastTurn(state *session.State) (notes string) {
	if last := state.Turn(len(state.Turns)); last == nil || last.Status != pluginapi.StatusDone {
		return ""
	}
	for _, message := range slices.Backward(state.Messages()) {
		if message.Role != llm.User {
			break
		}
		notes = message.Text + "\n\n" + notes
	}
	return notes
}

// pluginHarness runs a plugin's harness between two scans of the tree.
type pluginHarness struct {
	pluginhost.Harness
	e            *Engine
	resumable    bool
	model, notes string
}

func (h pluginHarness) Run(ctx context.Context, task pluginapi.Task) (err error) {
	e, cfg := h.e, h.e.Config()
	task.Instructions, task.Resumable = e.options.Instructions, h.resumable
	task.Model, task.Prompt = h.model, h.notes+task.Prompt
	task.Rules = slices.Concat(cfg.Permissions.Deny, cfg.Permissions.Ask)
	ctx, endRelay := context.WithCancel(ctx)
	defer endRelay()
	if task.MCPServers, err = e.relayTools(ctx); err != nil {
		return fmt.Errorf("offering z0g's tools to the harness: %w", err)
	}
	e.emit(session.Record(session.Handled{Harness: h.Name}))
	call := e.pipeline.Begin(pluginapi.Call{Name: h.Name}, pluginapi.Origin{Harness: h.Name})
	var guard *sandbox.Guard
	// The sweep follows the scan, which finds any new repository.
	defer func() {
		for _, report := range append(guard.Sweep(), guard.SweepBuried()...) {
			e.Notify(pluginapi.LevelWarning, report)
		}
	}()
	return e.pipeline.Tracked(ctx, call, nil, func() error {
		guard = e.sandbox.Guard()
		host := &harnessServices{services: &services{e: e, call: call, byModel: true}, confined: e.policy.Mode() == policy.Auto}
		err := h.Harness.Run(ctx, host, task)
		endRelay()
		e.mu.Lock()
		defer e.mu.Unlock()
		if last := e.chat.state.LastReply.Origin; last.Harness == h.Name {
			call.Origin = last
		}
		return err
	})
}

// harnessServices differ from a tool's in who asks, and in where commands run.
type harnessServices struct {
	*services
	// confined is true when the turn began in auto mode, so that the agent is in the sandbox.
	confined bool
}

// Ask lets --yes answer, since the harness's confirmations are its own and not a model's.
func (s *harnessServices) Ask(ctx context.Context, question pluginapi.Question) (pluginapi.Answer, error) {
	return s.e.Ask(ctx, question)
}

// Record leaves the sync to the turn's end, so that the agent's stream does not wait for the disk.
func (s *harnessServices) Record(record pluginapi.Record) error {
	return s.e.publish(pluginapi.Event{Kind: pluginapi.KindRecord, Record: &record})
}

func (s *harnessServices) Approve(ctx context.Context, action pluginapi.Action) error {
	// A switch to auto mode in mid-turn cannot confine an agent that is already running.
	if action.Effect == pluginapi.Runs && !s.confined && s.e.policy.Mode() == policy.Auto {
		action.Detail = policy.OutsideSandbox
	}
	return s.services.Approve(ctx, action)
}

func (e *Engine) closeHarness() {
	defer e.relay.close()
	e.mu.Lock()
	name := e.switches.Harness
	e.mu.Unlock()
	if found, ok := e.plugins.Harness(name); ok {
		ctx, cancel := context.WithTimeout(context.Background(), watcherGrace)
		defer cancel()
		e.options.Log.Debug("closed the harness", "error", found.Close(ctx, e.services(nil)))
	}
}
