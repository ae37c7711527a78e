package engine

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/pluginapi"
)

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
		Endpoint: endpoint(cfg),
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
	if cfg.Imposed("privacy") {
		options.PrivacyImposedBy = cfg.Show(cfg.Source("privacy"))
	}
	if options.Privacy.Builtin() {
		return options, nil
	}
	if options.Transport = e.plugins.Transport(cfg.Privacy, e.services(nil)); options.Transport != nil {
		return options, nil
	}
	if by := options.PrivacyImposedBy; by != "" {
		return options, e.plugins.Missing(fmt.Sprintf("privacy %s, which %s sets,", cfg.Privacy, by), "onchain")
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

// OnRouter reports whether the endpoint is 0G's Router, whose word on privacy counts.
func (e *Engine) OnRouter() bool { return endpoint(e.Config()).IsRouter() }

func endpoint(cfg *config.Config) llm.Endpoint {
	server := llm.Endpoint{BaseURL: cfg.BaseURL, Key: cfg.APIKey, KeySource: cfg.KeySource(), Relay: cfg.RouterProxy, Window: cfg.ContextWindow}
	// The saved key can spend the user's 0G balance, and was not meant for a server that one run names.
	if server.IsExternal() && cfg.Source("ZOG_API_KEY") == cfg.UserEnv() && cfg.Source("baseUrl") == config.FromEnvironment {
		server.Key = ""
	}
	return server
}
