package engine

import (
	"iter"
	"slices"

	"github.com/z0g-dev/z0g/core/prompt"
)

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

func (e *Engine) skillDirs() []string { return expand(e.Config(), e.instructions.UserSkillDirs()) }
