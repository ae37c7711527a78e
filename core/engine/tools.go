package engine

import (
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/core/builtin"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/sandbox"
	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/pluginapi"
)

// toolList is the tools as of one count of changes.
type toolList struct {
	*tool.Set
	changes int64
}

// Tools returns all that the model may call now.
func (e *Engine) Tools() *tool.Set {
	changes := e.toolChanges.Load()
	if list := e.tools.Load(); list != nil && list.changes == changes {
		return list.Set
	}
	own := e.ownTools()
	set := tool.NewSet(slices.Concat(own, e.pluginTools(own), e.mcp.Tools()))
	for _, problem := range set.Problems {
		e.warnOnce(problem)
	}
	e.tools.Store(&toolList{set, changes})
	return set
}

func (e *Engine) toolsChanged() { e.toolChanges.Add(1) }

func (e *Engine) ownTools() []tool.Tool {
	e.mu.Lock()
	files := e.chat.files
	e.mu.Unlock()
	tools := slices.Concat(files, e.shell.Tools(), []tool.Tool{builtin.Plan(), builtin.ReadSkill(e.enabledSkills)})
	if e.options.Attended {
		tools = append(tools, builtin.AskUser())
	}
	if e.Config().Subagents {
		tools = append(tools, e.crew().Tools()...)
	}
	return tools
}

func (e *Engine) commandEnv() []string {
	secrets := e.plugins.Secrets()
	return slices.DeleteFunc(e.Config().CommandEnv(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		_, secret := secrets[name]
		return secret
	})
}

func (e *Engine) deeperInstructions(actions []pluginapi.Action) string {
	var notes string
	for _, action := range actions {
		if (action.Effect == pluginapi.Reads || action.Effect == pluginapi.Edits) && action.Target != "" {
			notes += e.instructions.For(action.Target)
		}
	}
	return notes
}

func (e *Engine) newPolicy(addDirs []string) (*policy.Policy, error) {
	cfg := e.Config()
	allow := slices.Concat(cfg.Permissions.Allow, cfg.Grants())
	for _, grant := range cfg.AllowedCommands {
		if rule := policy.FromZ0gcode(grant); rule != "" {
			allow = append(allow, rule)
		}
	}
	return policy.New(policy.Options{
		Mode: policy.Ask, Deny: cfg.Permissions.Deny, Ask: cfg.Permissions.Ask, Allow: allow,
		Project: cfg.Project, WorkDir: cfg.WorkDir, AddDirs: addDirs, Readable: e.skillDirs(), UserHome: cfg.UserHome, StateDir: cfg.State,
	})
}

func (e *Engine) newShell(space *workspace.Workspace, addDirs []string) (*sandbox.Sandbox, *builtin.Shell) {
	cfg := e.Config()
	box := sandbox.New(sandbox.Options{
		Off: !cfg.Sandbox.Enabled || e.options.Unrestricted, NoNetwork: !cfg.Sandbox.Network, BeforeUse: e.hold.Begin,
		Project: space.Project, Nested: space.Nested, Buried: space.Buried, UserHome: cfg.UserHome, StateDir: cfg.State,
		Writable: append(expand(cfg, cfg.Sandbox.Writable), addDirs...), Readable: append(expand(cfg, cfg.Sandbox.Readable), e.skillDirs()...),
	})
	return box, builtin.NewShell(builtin.ShellOptions{Dir: space.WorkDir, Env: e.commandEnv(), Sandbox: box, Timeout: seconds(cfg.CommandTimeout)})
}
