package engine

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/session"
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

// Set changes a setting, from the next turn on, and saves it for later runs. The
// model of a plugin's harness holds only while that harness does.
func (e *Engine) Set(key, text string) error {
	if key == "model" && e.Status().Harness != Builtin {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.harnessModel, e.replied = strings.TrimSpace(text), false
		return nil
	}
	value, err := config.ParseTyped(key, text)
	if err != nil {
		return err
	}
	next, err := e.Config().With(key, value)
	if err == nil {
		err = next.Save(key, value)
	}
	if err == nil {
		e.reconfigure(next)
	}
	return err
}

func (e *Engine) reconfigure(next *config.Config) {
	e.config.Store(next)
	e.client.Store(nil)
	e.toolsChanged()
	e.mu.Lock()
	defer e.mu.Unlock()
	e.replied = false
}

// model returns the client for the present settings.
func (e *Engine) model() (*llm.Client, error) {
	if client := e.client.Load(); client != nil {
		return client, nil
	}
	options, err := e.modelOptions(e.Config())
	if err != nil {
		return nil, err
	}
	e.client.CompareAndSwap(nil, llm.New(options))
	return e.model()
}

func (e *Engine) modelOptions(cfg *config.Config) (llm.Options, error) {
	options := llm.Options{
		Endpoint: llm.Endpoint{BaseURL: cfg.BaseURL, Key: cfg.APIKey, KeySource: cfg.KeySource(), Relay: cfg.RouterProxy, Window: cfg.ContextWindow},
		Model:    cfg.Model, Fallbacks: cfg.Fallbacks, Privacy: llm.Tier(cfg.Privacy), OwnFallbacks: cfg.Chosen("fallbacks"), OwnPrivacy: cfg.Chosen("privacy"),
		Temperature: cfg.Temperature, MaxTokens: cfg.MaxTokens, Retries: cfg.Retries, IdleTimeout: seconds(cfg.IdleTimeout),
		Providers: map[string]llm.Endpoint{}, CacheDir: filepath.Join(cfg.State, "cache"), Log: e.options.Log,
	}
	if cfg.Effort != "default" {
		options.Effort = cfg.Effort
	}
	for name, provider := range cfg.Providers {
		options.Providers[name] = llm.Endpoint{Name: name, BaseURL: provider.BaseURL, Key: provider.APIKey, KeySource: "providers." + name, Window: provider.ContextWindow}
	}
	if options.Privacy.Builtin() {
		return options, nil
	}
	if options.Transport = e.plugins.Transport(cfg.Privacy, e.services(nil)); options.Transport != nil {
		return options, nil
	}
	if cfg.Privacy == "e2e" {
		return options, e.plugins.Missing("--privacy e2e", "onchain")
	}
	return options, pluginapi.UsageError(fmt.Sprintf("privacy: %q is not one of private, enclave, verified, standard, or a plugin's transport", cfg.Privacy))
}

// Models fetches the endpoint's catalogue. If that fails, it gives the cached one with a warning.
func (e *Engine) Models(ctx context.Context) ([]llm.Model, error) {
	if err := e.Config().CheckSafe(); err != nil {
		return nil, err
	}
	client, err := e.model()
	if err != nil {
		return nil, err
	}
	models, err := client.Catalogue.Fetch(ctx)
	if cached, fetched := client.Catalogue.Cached(); err != nil && len(cached) > 0 && ctx.Err() == nil {
		e.Notify(pluginapi.LevelWarning, fmt.Sprintf("showing the catalogue of %s: %v", fetched.Format("2 January 2006"), err))
		return cached, nil
	}
	return models, err
}

// Login saves an API key in the user's .env, and uses it from now on.
func (e *Engine) Login(key string) error {
	next, err := e.Config().SaveKey(key)
	if err != nil {
		return err
	}
	e.redactor.Add(key)
	if old := e.Config(); old.APIKey != "" && old.APIKey != key && old.Source("ZOG_API_KEY") != old.UserEnv() {
		e.Notify(pluginapi.LevelWarning, fmt.Sprintf("the key from %s outranks the saved one: remove it there", old.KeySource()))
	}
	e.reconfigure(next)
	return nil
}

// Probe sends the smallest chat request, which alone can test a key.
func (e *Engine) Probe(ctx context.Context) (pluginapi.Origin, error) {
	if err := e.Config().CheckSafe(); err != nil {
		return pluginapi.Origin{}, err
	}
	options, err := e.modelOptions(e.Config())
	if err != nil {
		return pluginapi.Origin{}, err
	}
	options.Retries, options.MaxTokens, options.IdleTimeout = 0, 16, min(options.IdleTimeout, seconds(30))
	client := llm.New(options)
	defer client.Close()
	route, err := client.Route(ctx)
	if err != nil {
		return pluginapi.Origin{}, err
	}
	reply, err := route.Complete(ctx, llm.Request{System: "Reply with one word.", Messages: []*llm.Message{{Role: llm.User, Text: "Ready?"}}, Emit: func(pluginapi.Event) {}})
	if err != nil {
		return pluginapi.Origin{}, err
	}
	return reply.Origin, nil
}
