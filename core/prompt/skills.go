package prompt

import (
	"cmp"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/skills"
)

// skillBudget is the most, in bytes, that skills add to the system prompt.
const skillBudget = 4 << 10

// Skill is know-how that the model reads on demand.
type Skill struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Source is bundled, plugin, user or project.
	Source string `json:"source"`
	// Dir holds the files beside the skill, if it has a folder of its own.
	Dir      string `json:"dir,omitempty"`
	Disabled bool   `json:"disabled"`
	Body     string `json:"-"`
}

// ParseSkill reads a skill's file. An error starts with the line's number.
func ParseSkill(name, text string) (Skill, error) {
	fields, body, err := splitFrontMatter(text)
	return Skill{Name: safetext.Short(cmp.Or(fields["name"], name), 64), Description: describe(fields, body), Body: body}, err
}

func describe(fields map[string]string, body string) string {
	first, _, _ := strings.Cut(body, "\n")
	return safetext.Short(cmp.Or(fields["description"], strings.TrimLeft(first, "# ")), 300)
}

// UserSkillDirs returns the user's skill folders, the weakest first.
func (f Files) UserSkillDirs() []string {
	return []string{filepath.Join(f.UserHome, ".claude", "skills"), filepath.Join(f.UserHome, ".agents", "skills"), filepath.Join(f.State, "skills")}
}

// Skills finds the skills, the project's first, reading each only when it is
// reached. Of two with one name, the nearer to the project wins.
func (f Files) Skills(fromPlugins []pluginapi.Skill, disabled []string) iter.Seq[Skill] {
	var sources []iter.Seq[Skill]
	for _, root := range f.Roots() {
		for _, folder := range []string{".z0g", ".agents", ".claude"} {
			if dir := filepath.Join(root, folder, "skills"); !slices.Contains(f.UserSkillDirs(), dir) {
				sources = append(sources, f.skillsIn(dir, "project"))
			}
		}
	}
	for _, dir := range slices.Backward(f.UserSkillDirs()) {
		sources = append(sources, f.skillsIn(dir, "user"))
	}
	sources = append(sources, slices.Values(shipped(fromPlugins)))
	return func(yield func(Skill) bool) {
		seen := map[string]bool{}
		for _, source := range sources {
			for skill := range source {
				if skill.Disabled = slices.Contains(disabled, skill.Name); !seen[skill.Name] && !yield(skill) {
					return
				}
				seen[skill.Name] = true
			}
		}
	}
}

// shipped returns the plugins' skills, and then z0g's own.
func shipped(fromPlugins []pluginapi.Skill) (all []Skill) {
	for _, skill := range fromPlugins {
		all = append(all, Skill{Name: skill.Name, Description: safetext.Short(skill.Description, 300), Body: skill.Body, Source: "plugin"})
	}
	entries, _ := fs.ReadDir(skills.Bundled, "bundled")
	for _, entry := range entries {
		text, _ := fs.ReadFile(skills.Bundled, "bundled/"+entry.Name())
		skill, _ := ParseSkill(strings.TrimSuffix(entry.Name(), ".md"), string(text))
		skill.Source = "bundled"
		all = append(all, skill)
	}
	return all
}

// skillsIn reads a folder of NAME.md files and NAME/SKILL.md folders.
func (f Files) skillsIn(dir, source string) iter.Seq[Skill] {
	return func(yield func(Skill) bool) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			name, flat := strings.CutSuffix(entry.Name(), ".md")
			if strings.HasPrefix(name, ".") || name == "README" || !flat && entry.Type().IsRegular() {
				continue
			}
			path, folder := filepath.Join(dir, entry.Name()), ""
			if !flat {
				path, folder = filepath.Join(path, "SKILL.md"), path
			}
			text, ok := f.read(path, source == "project")
			if !ok {
				continue
			}
			skill, err := ParseSkill(name, text)
			if skill.Source, skill.Dir = source, folder; err != nil {
				f.Warn(fmt.Sprintf("skipped %s:%v", f.Show(path), err))
			} else if !yield(skill) {
				return
			}
		}
	}
}

// SkillIndex lists skills for the system prompt. Those past its budget are not even read.
func SkillIndex(enabled iter.Seq[Skill]) string {
	var out strings.Builder
	for skill := range enabled {
		if out.Len() > skillBudget {
			out.WriteString("\nThere are more: give read_skill a keyword to search them.")
			break
		}
		fmt.Fprintf(&out, "\n%s: %s", skill.Name, skill.Description)
	}
	if out.Len() == 0 {
		return ""
	}
	return "Skills: load one with read_skill before work that it covers." + out.String()
}
