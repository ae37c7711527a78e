package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/ui/plain"
	"github.com/z0g-dev/z0g/core/ui/words"
)

// switchCommands show and change the open chat's state, so they exist only there.
func (a *app) switchCommands() []*cobra.Command {
	saved := func(key string) func(string) error {
		return func(value string) error { return a.engine.Set(key, value) }
	}
	onOff := func(on bool) string { return map[bool]string{true: "on", false: "off"}[on] }
	commands := []*cobra.Command{
		a.switchCommand("mode [ask|auto|plan]", "Show or set this chat's mode", func() string { return string(a.engine.Status().Mode) }, func(name string) error {
			mode, err := policy.ParseMode(name)
			if err != nil {
				return err
			}
			return a.engine.SetMode(mode)
		}),
		a.switchCommand("model [ID]", "Show or set the model", func() string { return words.Join(a.engine.Status().Model, a.engine.Status().Privacy) }, saved("model")),
		a.switchCommand("effort [low|medium|high|default]", "Show or set how hard the model thinks", func() string { return a.engine.Config().Effort }, saved("effort")),
		a.switchCommand("harness [NAME]", "Show or set what does the coding in this chat", func() string { return a.engine.Status().Harness }, func(name string) error { return a.engine.SetHarness(name) }),
		a.switchCommand("subagents [on|off]", "Offer subagents to the model", func() string { return onOff(a.engine.Config().Subagents) }, saved("subagents")),
		a.switchCommand("escalate [on|off]", "Move to the next model when a tool keeps failing", func() string { return onOff(a.engine.Config().Escalate) }, saved("escalate")),
		a.switchCommand("onchain [on|off]", "Allow spending and publishing in this chat", func() string { return onOff(a.engine.Status().Onchain) }, func(text string) error {
			on, err := config.ParseSwitch(text)
			if err != nil {
				return err
			}
			return a.engine.SetOnchain(on)
		}),
		command("plan", "Show the checklist", a.showPlan),
		command("cost", "Show this chat's tokens and cost", a.showCost),
		command("context", "Show how full the model's window is", a.showContext),
		command("permissions", "Show the mode, the rules and the sandbox", a.showPermissions),
		command("commands", "List your own commands", func(context.Context, []string) error { return a.listCommands(true) }),
		command("help", "List the commands", func(context.Context, []string) error { return a.listCommands(false) }),
	}
	for _, cmd := range commands {
		only(chatOnly, cmd)
	}
	return commands
}

func (a *app) switchCommand(use, short string, get func() string, set func(string) error) *cobra.Command {
	return command(use, short, func(_ context.Context, args []string) error {
		if len(args) == 1 {
			if err := set(args[0]); err != nil {
				return err
			}
		}
		a.printf("%s: %s\n", strings.Fields(use)[0], get())
		return nil
	})
}

func (a *app) showPlan(context.Context, []string) error {
	if plan := a.engine.Status().Plan; len(plan) > 0 {
		a.printf("%s", plain.Checklist(plan))
	} else {
		a.printf("There is no checklist yet.\n")
	}
	return nil
}

func (a *app) showCost(context.Context, []string) error {
	u := a.engine.Status().Usage
	a.printf("%s\n", words.Join(fmt.Sprintf("%d tokens in (%d cached)", u.Input, u.Cached), fmt.Sprintf("%d out (%d thinking)", u.Output, u.Reasoning), words.Cost(u)))
	return nil
}

func (a *app) showContext(context.Context, []string) error {
	status := a.engine.Status()
	if status.ContextWindow == 0 {
		a.printf("About %s tokens are in use. The model's window is not known: set contextWindow.\n", words.Tokens(status.ContextUsed))
		return nil
	}
	a.printf("About %s of %s tokens (%d%%) are in use. z0g compacts at 80%%, and /compact does so now.\n",
		words.Tokens(status.ContextUsed), words.Tokens(status.ContextWindow), 100*status.ContextUsed/status.ContextWindow)
	return nil
}

func (a *app) showPermissions(context.Context, []string) error {
	status := a.engine.Status()
	// Loaded afresh, for the grants that this chat has added.
	cfg, err := config.Load(a.engine.Config().WorkDir, nil)
	if err != nil {
		return err
	}
	sandbox := "on"
	if !status.Sandboxed {
		sandbox = "off: " + status.SandboxNote
	}
	rules := a.engine.Config().Permissions
	rows := [][]string{{"mode", string(status.Mode)}, {"sandbox", sandbox}}
	for _, group := range []struct {
		name  string
		rules []string
	}{{"deny", rules.Deny}, {"ask", rules.Ask}, {"allow", rules.Allow}, {"allow", cfg.AllowedCommands}, {"always", cfg.Grants()}} {
		for _, rule := range group.rules {
			rows = append(rows, []string{group.name, rule})
		}
	}
	a.printTable(rows)
	a.printf("Rules live in %s. /trust --revoke forgets each \"always\".\n", cfg.Show(cfg.UserSettings()))
	return nil
}

func (a *app) listCommands(customOnly bool) error {
	var rows [][]string
	for _, command := range a.engine.Commands() {
		if !command.Hidden && (command.Expand != nil || !customOnly) {
			rows = append(rows, []string{"/" + command.Name + " " + command.Args, command.Summary})
		}
	}
	if len(rows) == 0 {
		a.printf("You have none yet: write a prompt in .z0g/commands/NAME.md.\n")
	}
	a.printTable(rows)
	return nil
}
