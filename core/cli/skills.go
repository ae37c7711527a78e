package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/prompt"
	"github.com/z0g-dev/z0g/internal/safetext"
)

func (a *app) skillsCommand() *cobra.Command {
	toggle := func(enabled bool) func(context.Context, []string) error {
		return a.withEngine(func(_ context.Context, e *engine.Engine, args []string) error {
			if !slices.ContainsFunc(e.Skills(), func(skill prompt.Skill) bool { return skill.Name == args[0] }) {
				return fmt.Errorf("there is no skill %q: z0g skills lists them", args[0])
			}
			if err := e.EnableSkill(args[0], enabled); err != nil {
				return err
			}
			a.printf("%s is %sabled.\n", args[0], map[bool]string{true: "en", false: "dis"}[enabled])
			return nil
		})
	}
	var force bool
	add := command("add SOURCE", "Add skills from a folder, a git URL, or the pack named starter", a.withEngine(func(ctx context.Context, e *engine.Engine, args []string) error {
		added, kept, err := prompt.InstallSkills(ctx, e.Config().Places, args[0], force)
		if len(added) > 0 {
			a.printf("Added %s.\n", listed(added))
		}
		if len(kept) > 0 {
			a.printf("Kept your %s. Pass --force to replace them.\n", listed(kept))
		}
		return err
	}))
	add.Flags().BoolVar(&force, "force", false, "replace skills of the same name")
	return with(command("skills", "List, enable, disable and add skills", a.withEngine(a.listSkills)),
		command("list", "List the skills", a.withEngine(a.listSkills)),
		command("enable NAME", "Offer a skill to the model", toggle(true)),
		command("disable NAME", "Stop offering a skill", toggle(false)),
		add,
	)
}

func (a *app) listSkills(_ context.Context, e *engine.Engine, _ []string) error {
	skills := e.Skills()
	if a.flags.json {
		return a.printJSON(skills)
	}
	var rows [][]string
	for _, skill := range skills {
		rows = append(rows, []string{skill.Name, skill.Source + when(skill.Disabled, ", disabled"), safetext.Short(skill.Description, 80)})
	}
	a.printTable(rows)
	return nil
}
