package builtin

import (
	"context"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"strings"

	"github.com/z0g-dev/z0g/core/prompt"
	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/pluginapi"
)

const mostSkillFiles = 100

// ReadSkill is the tool that gives a skill's body and names the files beside it.
func ReadSkill(skills iter.Seq[prompt.Skill]) tool.Tool {
	type args struct {
		Name string `json:"name,omitempty"`
	}
	return tool.New("read_skill", "Load a skill. With no name, list them.", pluginapi.Harmless,
		func(_ context.Context, _ *tool.Call, a args) (tool.Job, error) {
			return tool.Job{Run: func(context.Context) (tool.Output, error) {
				text, err := lookUpSkill(skills, strings.TrimSpace(a.Name))
				return tool.Output{Text: text}, err
			}}, nil
		})
}

func lookUpSkill(skills iter.Seq[prompt.Skill], name string) (string, error) {
	var matches strings.Builder
	for skill := range skills {
		if strings.EqualFold(skill.Name, name) {
			return skill.Body + filesBeside(skill), nil
		}
		if line := skill.Name + ": " + skill.Description + "\n"; strings.Contains(strings.ToLower(line), strings.ToLower(name)) {
			matches.WriteString(line)
		}
	}
	if matches.Len() == 0 {
		return "", fmt.Errorf("no skill matches %q: call read_skill with no name to list them", name)
	}
	return "Skills, to load by name:\n" + matches.String(), nil
}

func filesBeside(skill prompt.Skill) string {
	if skill.Dir == "" {
		return ""
	}
	var files []string
	_ = fs.WalkDir(os.DirFS(skill.Dir), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || len(files) == mostSkillFiles:
			return fs.SkipAll
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules"):
			return fs.SkipDir
		case !entry.IsDir() && path != "SKILL.md":
			files = append(files, skill.Dir+"/"+path)
		}
		return nil
	})
	if len(files) == 0 {
		return ""
	}
	return "\n\nThis skill's files, for read_file:\n" + strings.Join(files, "\n")
}
