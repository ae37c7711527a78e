package engine

import (
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/core/builtin"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/prompt"
	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/internal/textfile"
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

// Skills finds every skill, the disabled ones too.
func (e *Engine) Skills() []prompt.Skill { return slices.Collect(e.allSkills()) }

func (e *Engine) allSkills() iter.Seq[prompt.Skill] {
	return e.instructions.Skills(e.plugins.Skills(), e.Config().DisabledSkills)
}

func (e *Engine) enabledSkills(yield func(prompt.Skill) bool) {
	for skill := range e.allSkills() {
		if !skill.Disabled && !yield(skill) {
			return
		}
	}
}

// EnableSkill offers a skill to the model, or stops doing so, now and in later runs.
func (e *Engine) EnableSkill(name string, enabled bool) error {
	cfg := *e.Config()
	if err := cfg.SaveMember("disabledSkills", name, !enabled); err != nil {
		return err
	}
	cfg.DisabledSkills = slices.DeleteFunc(slices.Clone(cfg.DisabledSkills), func(other string) bool { return other == name })
	if !enabled {
		cfg.DisabledSkills = append(cfg.DisabledSkills, name)
	}
	e.config.Store(&cfg)
	return nil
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

func (e *Engine) loadHooks() {
	cfg := e.Config()
	path := filepath.Join(cfg.State, "hooks.json")
	text, err := textfile.Read(path)
	if err == nil {
		err = e.hooks.Add(cfg.Show(path), text, ".")
	}
	if err != nil && !os.IsNotExist(err) {
		e.warnOnce("skipped " + err.Error())
	}
	if claim, _ := cfg.Claim(cfg.ProjectFile("hooks.json")); claim.Trusted {
		below, _ := filepath.Rel(filepath.Dir(filepath.Dir(claim.Path)), cfg.WorkDir)
		if err := e.hooks.Add(cfg.Show(claim.Path), claim.Text, below); err != nil {
			e.warnOnce("skipped " + err.Error())
		}
	}
}

// toolHooks leaves the user's commands out in plan mode, where no program may run.
func (e *Engine) toolHooks(shell *builtin.Shell) []tool.Hook {
	if e.policy.Mode() == policy.Plan {
		return e.pluginHooks()
	}
	return append(e.hooks.ForTools(shell, e.task()), e.pluginHooks()...)
}
