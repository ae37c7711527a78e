// Package engine is one open chat, and all that a front end may call.
package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/z0g-dev/z0g/core/builtin"
	"github.com/z0g-dev/z0g/core/checkpoint"
	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/core/hooks"
	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/core/mcp"
	"github.com/z0g-dev/z0g/core/pluginhost"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/prompt"
	"github.com/z0g-dev/z0g/core/sandbox"
	"github.com/z0g-dev/z0g/core/session"
	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/internal/redact"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Frontend shows events and answers questions.
type Frontend interface {
	// Show gets every event, in order, one at a time. It must not call the engine,
	// nor wait for a goroutine that does.
	Show(pluginapi.Event)
	// Ask gets one question at a time. It returns when ctx ends, and fails with
	// [pluginapi.ErrNoAnswer] when nobody is there.
	Ask(context.Context, pluginapi.Question) (pluginapi.Answer, error)
}

// Options are what the command line decides beyond the settings.
type Options struct {
	Version string
	// Attended is true when someone can answer the model's questions.
	Attended bool
	// Yes answers commands' own confirmations.
	Yes, JSON bool
	// Unrestricted turns off every question and the sandbox.
	Unrestricted bool
	// Instructions is a named agent's prompt.
	Instructions string
	// Check is the user's own command for goals. Without one, the project's is found.
	Check string
	// Commands returns the slash commands that the command line defines.
	Commands func(*Engine) []Command
	// Plugins are the ones that [LoadPlugins] found, which the engine then owns. If nil, it loads them.
	Plugins *pluginhost.Set
	// MCPServers come from an editor, beside the configured ones.
	MCPServers []pluginapi.MCPServer
	Log        hclog.Logger
}

// Engine holds one chat at a time. Its methods are safe for concurrent use, but
// those that run a turn, change files or swap the chat fail with [ErrBusy] while another does.
type Engine struct {
	options     Options
	front       Frontend
	config      atomic.Pointer[config.Config]
	client      atomic.Pointer[llm.Client]
	tools       atomic.Pointer[toolList]
	toolChanges atomic.Int64
	// lentSandbox is set once a plugin has confined a program, whose end z0g does not see.
	lentSandbox atomic.Bool

	store        session.Store
	workspace    *workspace.Workspace
	policy       *policy.Policy
	sandbox      *sandbox.Sandbox
	hold         *config.Hold
	shell        *builtin.Shell
	snapshots    *checkpoint.Store
	tracker      *tracker
	pipeline     *tool.Pipeline
	plugins      *pluginhost.Set
	watchers     *pluginhost.Watchers
	relay        relay
	mcp          *mcp.Hub
	hooks        hooks.Hooks
	unguarded    error
	instructions *prompt.Instructions
	redactor     redact.Redactor

	// working is held through a turn, showing through one Show, and asking through one question.
	working, showing sync.Mutex
	asking           chan struct{}
	warm             sync.Once
	warned           sync.Map

	// mu guards the rest.
	mu       sync.Mutex
	chat     *chat
	switches session.Switches
	// leftModel was chosen for the harness that the chat has since left.
	leftModel string
	// harnessModel was chosen in this run for a plugin's harness, and means nothing to any other.
	harnessModel string
	turn         *turn
	queued       []Input
	// spent is what this run has cost, and replied is set once the present settings have had a reply.
	spent   float64
	replied bool
}

// ErrBusy means that a turn is running.
var ErrBusy = errors.New("a turn is running: wait for it, or stop it first")

// New makes an engine with an empty chat, which is stored once it has a turn.
func New(cfg *config.Config, front Frontend, options Options) (*Engine, error) {
	options.Log = cmp.Or(options.Log, hclog.NewNullLogger())
	e := &Engine{options: options, front: front, store: session.StoreIn(cfg.ProjectState), asking: make(chan struct{}, 1), plugins: options.Plugins}
	e.config.Store(cfg)
	e.hold = cfg.Hold()
	e.instructions = &prompt.Instructions{Places: cfg.Places, Warn: e.warnOnce}
	if e.plugins == nil {
		e.plugins = LoadPlugins(cfg, options.Log)
	}
	e.redactor.Add(cfg.Secrets()...)
	for _, secret := range e.plugins.Secrets() {
		e.redactor.Add(secret)
	}

	addDirs := expand(cfg, cfg.AddDirs)
	for _, dir := range addDirs {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("the added folder %s does not exist: mend --add-dir or addDirs", dir)
		}
	}
	var err error
	if e.policy, err = e.newPolicy(addDirs); err != nil {
		return nil, err
	}
	e.workspace = workspace.New(cfg.Project, cfg.WorkDir, addDirs)
	e.sandbox, e.shell = e.newShell(e.workspace, addDirs)
	e.snapshots = checkpoint.Open(snapshotDir(cfg.ProjectState), e.workspace)
	e.snapshots.KeepsIgnoredKeys, e.snapshots.OnKeyFile = true, e.learnSecrets
	e.tracker = &tracker{store: e.snapshots, shell: e.shell, emit: e.emit}
	e.pipeline = &tool.Pipeline{
		Tools: e.Tools, Policy: e.policy, Project: cfg.Project, WorkDir: cfg.WorkDir, Tracker: e.tracker,
		Hooks: func() []tool.Hook { return e.toolHooks(e.shell) }, Emit: e.emit, Ask: e.Ask, Grant: cfg.SaveGrants, Redact: e.redactor.Text, Screen: e.screen, Copied: e.redactor.Copied, Notes: e.deeperInstructions,
	}
	e.adopt(newChat(""))
	e.mcp = e.loadMCP()
	e.watchers = e.plugins.Watchers(e.services(nil))
	e.reportSkipped()
	e.loadHooks()
	return e, nil
}

func snapshotDir(projectState string) string { return filepath.Join(projectState, "snapshots") }

func expand(cfg *config.Config, paths []string) []string {
	var expanded []string
	for _, path := range paths {
		expanded = append(expanded, cfg.Expand(path))
	}
	return expanded
}

func seconds(n float64) time.Duration { return time.Duration(n * float64(time.Second)) }

// reportSkipped names what the configuration left out. The goal's check asks for itself, when it is needed.
func (e *Engine) reportSkipped() {
	cfg := e.Config()
	for _, warning := range slices.Concat(cfg.Warnings, e.plugins.Problems) {
		e.warnOnce(warning)
	}
	for _, claim := range cfg.Untrusted() {
		if filepath.Base(claim.Path) != "verify" && !claim.Stops {
			e.warnOnce(fmt.Sprintf("skipped what needs trust in %s: review it with z0g trust", cfg.Show(claim.Path)))
		}
	}
}

func (e *Engine) warnOnce(text string) {
	if _, said := e.warned.LoadOrStore(text, true); !said {
		e.Notify(pluginapi.LevelWarning, text)
	}
}

// Config returns the settings as they are now. The caller must not change them.
func (e *Engine) Config() *config.Config { return e.config.Load() }

// Warm does, in the background, what the first request and the first command would otherwise wait for.
func (e *Engine) Warm(ctx context.Context) {
	e.warmTools()
	if client, err := e.model(); err == nil && e.Config().CheckSafe() == nil && client.CheckKey() == nil && e.Status().Harness == Builtin {
		go client.Warm(ctx)
	}
}

func (e *Engine) warmTools() {
	e.warm.Do(func() {
		go e.shell.Warm()
		e.mcp.Start()
		go func() {
			e.snapshots.Warm()
			e.collectWeekly()
		}()
	})
}

// Close ends every program that the engine started, and releases the chat.
func (e *Engine) Close() error {
	e.watchers.Close(watcherGrace)
	e.closeHarness()
	e.mcp.Close()
	e.plugins.Close()
	e.shell.Close()
	e.sandbox.Close()
	e.hold.End()
	// After a longer while they are more likely the user's.
	late := e.keepLate(e.tracker.sinceTurn(5 * time.Second))
	e.snapshots.Close()
	if client := e.client.Load(); client != nil {
		client.Close()
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	return errors.Join(late, e.chat.close())
}
