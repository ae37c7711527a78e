package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/z0g-dev/z0g/core/agent"
	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/core/pluginhost"
	"github.com/z0g-dev/z0g/core/session"
	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Builtin is the name of z0g's own harness.
const Builtin = "z0g"

// watcherGrace is how long a chat's end waits for plugins that are still at its events.
const watcherGrace = 5 * time.Second

// LoadPlugins finds the plugins of a run. It starts none whose manifest is cached.
func LoadPlugins(cfg *config.Config, log hclog.Logger) *pluginhost.Set {
	options := pluginhost.Options{Home: cfg.State, Environment: cfg.Variables, Logger: log, Settings: func(name string) json.RawMessage {
		if cfg.Plugins[name] == nil {
			return nil
		}
		section, _ := json.Marshal(cfg.Plugins[name])
		return section
	}}
	if self, err := os.Executable(); err == nil {
		options.BundledDir = filepath.Dir(self)
	}
	if claim, _ := cfg.Claim(cfg.ProjectFile("plugins")); claim.Trusted {
		options.ProjectDirs = []string{claim.Path}
	}
	return pluginhost.Load(options)
}

// Plugins returns the run's plugins.
func (e *Engine) Plugins() *pluginhost.Set { return e.plugins }

func (e *Engine) pluginTools(own []tool.Tool) []tool.Tool {
	var reserved []string
	for _, t := range own {
		reserved = append(reserved, t.Name)
	}
	onchain := e.Status().Onchain
	return slices.DeleteFunc(e.plugins.Tools(reserved, e.services), func(t tool.Tool) bool { return t.Effect == pluginapi.Spends && !onchain })
}

func (e *Engine) pluginHooks() []tool.Hook { return e.plugins.Hooks(e.services) }

// PluginFindings returns what the plugins have to tell `z0g doctor`.
func (e *Engine) PluginFindings(ctx context.Context) []pluginapi.Finding {
	return e.plugins.Doctor(ctx, e.services(nil))
}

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
	case name == "acp":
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
	e.mu.Lock()
	defer e.mu.Unlock()
	return pluginHarness{e: e, Harness: found, resumable: e.chat.state.LastHarness == found.Name}, nil
}

// pluginHarness runs a plugin's harness between two scans of the tree.
type pluginHarness struct {
	pluginhost.Harness
	e         *Engine
	resumable bool
}

func (h pluginHarness) Run(ctx context.Context, task pluginapi.Task) error {
	e, cfg := h.e, h.e.Config()
	task.Instructions, task.Resumable = e.options.Instructions, h.resumable
	if cfg.Source("model") == config.FromFlag {
		task.Model = cfg.Model
	}
	e.emit(session.Record(session.Handled{Harness: h.Name}))
	call := e.pipeline.Begin(pluginapi.Call{Name: h.Name}, pluginapi.Origin{Harness: h.Name})
	return e.pipeline.Tracked(ctx, call, nil, func() error {
		guard := e.sandbox.Guard()
		err := h.Harness.Run(ctx, e.services(call), task)
		for _, report := range guard.Sweep() {
			e.Notify(pluginapi.LevelWarning, report)
		}
		e.mu.Lock()
		defer e.mu.Unlock()
		if last := e.chat.state.LastReply.Origin; last.Harness == h.Name {
			call.Origin = last
		}
		return err
	})
}

func (e *Engine) closeHarness() {
	if found, ok := e.plugins.Harness(e.Status().Harness); ok {
		ctx, cancel := context.WithTimeout(context.Background(), watcherGrace)
		defer cancel()
		e.options.Log.Debug("closed the harness", "error", found.Close(ctx, e.services(nil)))
	}
}
