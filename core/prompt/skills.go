package prompt

import (
	"cmp"
	"fmt"
	"io/fs"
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

// Skills finds every skill, the project's first. Of two with one name, the nearer to the project wins.
func (f Files) Skills(fromPlugins []pluginapi.Skill, disabled []string) []Skill {
	var all []Skill
	for _, root := range f.Roots() {
		for _, folder := range []string{".z0g", ".agents", ".claude"} {
			if dir := filepath.Join(root, folder, "skills"); !slices.Contains(f.UserSkillDirs(), dir) {
				all = append(all, f.SkillsIn(dir, "project")...)
			}
		}
	}
	for _, dir := range slices.Backward(f.UserSkillDirs()) {
		all = append(all, f.SkillsIn(dir, "user")...)
	}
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

	seen := make(map[string]bool, len(all))
	all = slices.DeleteFunc(all, func(skill Skill) bool {
		defer func() { seen[skill.Name] = true }()
		return seen[skill.Name]
	})
	for i := range all {
		all[i].Disabled = slices.Contains(disabled, all[i].Name)
	}
	return all
}

// SkillsIn reads a folder of NAME.md files and NAME/SKILL.md folders.
func (f Files) SkillsIn(dir, source string) []Skill {
	var found []Skill
	entries, _ := os.ReadDir(dir)
	resolved, _ := filepath.EvalSymlinks(dir)
	for _, entry := range entries {
		name, flat := strings.CutSuffix(entry.Name(), ".md")
		path, folder := filepath.Join(dir, entry.Name()), ""
		if strings.HasPrefix(name, ".") || name == "README" || !flat && entry.Type().IsRegular() {
			continue
		}
		linked := resolved != dir || entry.Type()&fs.ModeSymlink != 0
		if !flat {
			path, folder = filepath.Join(path, "SKILL.md"), path
			info, err := os.Lstat(path)
			linked = linked || err == nil && !info.Mode().IsRegular()
		}
		// Resolving each path would cost more than reading it.
		text, ok := f.read(path, source == "project" && linked)
		if !ok {
			continue
		}
		skill, err := ParseSkill(name, text)
		if err != nil {
			f.Warn(fmt.Sprintf("skipped %s:%v", f.Show(path), err))
			continue
		}
		skill.Source, skill.Dir = source, folder
		found = append(found, skill)
	}
	return found
}

// SkillIndex lists skills for the system prompt, as many as fit the budget.
func SkillIndex(all []Skill) string {
	if len(all) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("Skills: load one with read_skill before work that it covers.")
	for i, skill := range all {
		if out.Len() > skillBudget {
			fmt.Fprintf(&out, "\n%d more: give read_skill a keyword to search them.", len(all)-i)
			break
		}
		fmt.Fprintf(&out, "\n%s: %s", skill.Name, skill.Description)
	}
	return out.String()
}
