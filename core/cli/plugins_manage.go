package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/core/pluginhost"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

func (a *app) pluginsCommand() *cobra.Command {
	var sdk string
	scaffold := command("new NAME", "Write a plugin's Go module into ./NAME", func(_ context.Context, args []string) error { return a.newPlugin(args[0], sdk) })
	scaffold.Flags().StringVar(&sdk, "sdk", "", "the `folder` of a clone of z0g")
	enable := func(enabled bool) func(context.Context, []string) error {
		return a.withPlugin(map[bool]string{true: "Enabled", false: "Disabled"}[enabled], func(p *pluginhost.Plugin) error { return p.SetEnabled(enabled) })
	}
	return with(command("plugins", "List, add, remove, check and write plugins", a.withEngine(a.listPlugins)),
		command("list", "List the plugins", a.withEngine(a.listPlugins)),
		command("add SOURCE [NAME...]", "Add from an executable, an archive, a source folder or a git URL", a.withEngine(a.addPlugins)),
		command("remove NAME", "Delete a plugin, and keep its settings and data", a.withPlugin("Removed", (*pluginhost.Plugin).Remove)),
		command("enable NAME", "Load a plugin again", enable(true)),
		command("disable NAME", "Stop loading a plugin", enable(false)),
		command("check NAME|SOURCE", "Test how a plugin speaks the protocol", a.withEngine(a.checkPlugin)),
		scaffold,
	)
}

// withPlugin adapts a command that changes the plugin that it names.
func (a *app) withPlugin(done string, change func(*pluginhost.Plugin) error) func(context.Context, []string) error {
	return a.withEngine(func(_ context.Context, e *engine.Engine, args []string) error {
		plugin := e.Plugins().Find(strings.TrimPrefix(args[0], pluginhost.Prefix))
		if plugin == nil {
			return fmt.Errorf("there is no plugin named %s: z0g plugins lists them", args[0])
		}
		if err := change(plugin); err != nil {
			return err
		}
		a.reportChange(done, plugin.Name)
		return nil
	})
}

func (a *app) reportChange(done, name string) {
	a.printf("%s %s.%s\n", done, name, when(a.inChat, " That takes effect when z0g next starts."))
}

func (a *app) listPlugins(_ context.Context, e *engine.Engine, _ []string) error {
	options := engine.PluginOptions(e.Config())
	options.Retry = true
	set := pluginhost.Load(options)
	if a.flags.json {
		return a.printJSON(append([]*pluginhost.Plugin{}, set.All...))
	}
	if len(set.All) == 0 {
		a.printf("No plugins are installed. z0g plugins add installs one.\n")
	}
	for _, p := range set.All {
		a.printf("%s (%s%s)  %s\n", safetext.Line(p.Name+" "+p.Version), p.Origin, when(p.Disabled, ", disabled"), safetext.Line(p.Summary))
		a.printf("%s", describePlugin(p.Manifest, [2]string{"problem", p.Problem}, [2]string{"hides", p.Hides}))
	}
	e.Tools() // finds the clashes with z0g's tools
	e.WarnOfClashes(pluginhost.Reserved{
		Commands: a.ownNames(), Harnesses: []string{engine.Builtin},
		Transports: []string{string(llm.Private), string(llm.Enclave), string(llm.Verified), string(llm.Standard)},
	})
	return nil
}

// describePlugin lists what a plugin offers and asks for, and then the extra rows.
func describePlugin(m pluginapi.Manifest, extra ...[2]string) string {
	var tools, commands, skills, harnesses, transports, hooks []string
	for _, tool := range m.Tools {
		tools = append(tools, fmt.Sprintf("%s (%s)", tool.Name, cmp.Or(tool.Effect, "may do anything")))
	}
	for _, command := range m.Commands {
		commands = append(commands, command.Name)
	}
	for _, skill := range m.Skills {
		skills = append(skills, skill.Name)
	}
	for _, harness := range m.Harnesses {
		harnesses = append(harnesses, harness.Name)
	}
	for _, transport := range m.Transports {
		transports = append(transports, transport.Name)
	}
	for _, hook := range m.Hooks {
		meaning := map[string]string{"watch": "watches your chats", "before_tool": "may veto or change tool calls", "after_tool": "reads tool results"}
		hooks = append(hooks, cmp.Or(meaning[hook], "adds to "+hook))
	}
	var text strings.Builder
	list := func(names []string) string { return strings.Join(names, ", ") }
	for _, row := range append([][2]string{
		{"tools", list(tools)}, {"commands", list(commands)}, {"hooks", list(hooks)}, {"skills", list(skills)}, {"harnesses", list(harnesses)},
		{"transports", list(transports)}, {"secrets", list(m.Secrets)}, {"variables", list(m.Variables)},
	}, extra...) {
		if row[1] != "" {
			fmt.Fprintf(&text, "  %-11s %s\n", row[0], safetext.Line(row[1]))
		}
	}
	return text.String()
}

func stagePlugins(ctx context.Context, e *engine.Engine, source string, names []string) (*pluginhost.Staging, error) {
	if !strings.Contains(source, "://") && !strings.HasPrefix(source, "git@") {
		source = e.Config().Expand(source)
	}
	return pluginhost.Stage(ctx, e.Config().State, source, names, func(step string) { e.Notify(pluginapi.LevelNote, step) })
}

func (a *app) addPlugins(ctx context.Context, e *engine.Engine, args []string) error {
	staging, err := stagePlugins(ctx, e, args[0], args[1:])
	if err != nil {
		return err
	}
	defer staging.Close()
	var names []string
	var summary strings.Builder
	for _, c := range staging.Candidates {
		var replaces string
		if old := e.Plugins().Find(c.Name); old != nil {
			replaces = old.Path
		}
		names = append(names, c.Name)
		fmt.Fprintf(&summary, "%s  %s\n%s", safetext.Line(c.Name+" "+c.Version), safetext.Line(c.Summary), describePlugin(c.Manifest, [2]string{"sha256", c.SHA256}, [2]string{"replaces", replaces}))
	}
	e.Notify(pluginapi.LevelOutput, summary.String())
	if err := a.confirm(ctx, "Add "+strings.Join(names, ", ")+"?", "A plugin is a program that runs with all your rights."); err != nil {
		return err
	}
	for _, candidate := range staging.Candidates {
		if err := staging.Install(candidate); err != nil {
			return err
		}
		a.reportChange("Added", candidate.Name)
	}
	return nil
}

func (a *app) checkPlugin(ctx context.Context, e *engine.Engine, args []string) error {
	scratch, err := os.MkdirTemp("", "z0g-check-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	var checks []pluginhost.Check
	if installed := e.Plugins().Find(args[0]); installed != nil {
		checks = installed.Check(ctx, scratch)
	} else {
		staging, err := stagePlugins(ctx, e, args[0], nil)
		if err != nil {
			return err
		}
		defer staging.Close()
		for _, candidate := range staging.Candidates {
			checks = append(checks, candidate.Check(ctx, scratch)...)
		}
	}
	for _, check := range checks {
		if check.Problem != "" {
			err = errReported
		}
		if !a.flags.json {
			a.printf("%s  %s %s%s\n", cmp.Or(when(check.Problem != "", "FAIL"), "ok  "), check.Plugin, check.Name, when(check.Problem != "", ": "+check.Problem))
		}
	}
	if a.flags.json {
		return cmp.Or(a.printJSON(checks), err)
	}
	return err
}

func (a *app) newPlugin(name, sdk string) error {
	if sdk == "" {
		return usage("--sdk is needed: it names a clone of z0g, which holds the SDK")
	}
	cfg, err := a.config()
	if err != nil {
		return err
	}
	if slices.Contains(append(a.ownNames(), "help"), name) {
		return fmt.Errorf("z0g has a command named %s, so the plugin's would be left out: choose another name", name)
	}
	if err := pluginhost.Scaffold(cfg.WorkDir, name, cfg.Expand(sdk)); err != nil {
		return err
	}
	a.printf("Wrote ./%s. Next:\n  cd %[1]s\n  go test .\n  z0g plugins add .\n", name)
	return nil
}
