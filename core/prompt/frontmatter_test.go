package prompt

import (
	"strings"
	"testing"
)

func TestFrontMatterAsPeopleWriteIt(t *testing.T) {
	for _, line := range []string{"description: Use: it's here", `description: "Use: it's here"`, "Description : 'Use: it''s here'  ", "description: “Use: it's here”", "description: |-\n  Use:\n  it's here\nmetadata:\n  description: other"} {
		skill, err := ParseSkill("name", "\n--- \n# note\n"+line+"\n---\nbody\n---\nmore")
		if err != nil || skill.Description != "Use: it's here" || skill.Body != "body\n---\nmore" {
			t.Errorf("%s gave %+v, %v", line, skill, err)
		}
	}
}

func FuzzFrontMatter(f *testing.F) {
	f.Add("---\nname: \"a\"\ndescription: >\n  b\n---\nbody")
	f.Fuzz(func(t *testing.T, text string) {
		if skill, err := ParseSkill("name", text); err == nil && (!strings.Contains(text, skill.Body) || strings.Contains(skill.Name+skill.Description, "\n")) {
			t.Fatalf("%+v", skill)
		}
	})
}
