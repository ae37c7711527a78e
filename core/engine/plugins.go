package engine

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/core/pluginhost"
	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/pluginapi"
)

// watcherGrace is how long a chat's end waits for plugins that are still at its events.
const watcherGrace = 5 * time.Second

// LoadPlugins finds the plugins of a run. It starts none whose manifest is cached.
func LoadPlugins(cfg *config.Config, log hclog.Logger) *pluginhost.Set {
	options := PluginOptions(cfg)
	options.Logger = log
	return pluginhost.Load(options)
}

// PluginOptions says where a run's plugins are.
func PluginOptions(cfg *config.Config) pluginhost.Options {
	options := pluginhost.Options{Home: cfg.State, Environment: cfg.Variables}
	if self, err := os.Executable(); err == nil {
		options.BundledDir = filepath.Dir(self)
	}
	if claim, _ := cfg.Claim(cfg.ProjectFile("plugins")); claim.Trusted {
		options.ProjectDirs = []string{claim.Path}
	}
	return options
}

// Plugins returns the run's plugins.
func (e *Engine) Plugins() *pluginhost.Set { return e.plugins }

func (e *Engine) pluginTools(own []tool.Tool) []tool.Tool {
	var reserved []string
	for _, t := range own {
		reserved = append(reserved, t.Name)
	}
	e.WarnOfClashes(pluginhost.Reserved{Tools: reserved})
	e.mu.Lock()
	onchain := *e.switches.Onchain
	e.mu.Unlock()
	return slices.DeleteFunc(e.plugins.Tools(reserved, e.services), func(t tool.Tool) bool { return t.Effect == pluginapi.Spends && !onchain })
}

// WarnOfClashes names what the plugins offer in vain, given the names that the caller keeps for z0g.
func (e *Engine) WarnOfClashes(reserved pluginhost.Reserved) {
	for _, clash := range e.plugins.Clashes(reserved) {
		e.warnOnce(clash)
	}
}

func (e *Engine) pluginHooks() []tool.Hook { return e.plugins.Hooks(e.services) }

// PluginFindings returns what the plugins have to tell `z0g doctor`.
func (e *Engine) PluginFindings(ctx context.Context) []pluginapi.Finding {
	return e.plugins.Doctor(ctx, e.services(nil))
}
