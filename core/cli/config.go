package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/internal/redact"
)

func (a *app) configCommands() []*cobra.Command {
	settings := with(command("config", "Show each setting and where it came from", a.showConfig),
		command("get KEY", "Print one setting", a.showConfig),
		command("set KEY VALUE", "Save a setting for all your projects", a.setConfig),
		command("unset KEY", "Remove a saved setting", a.setConfig),
	)
	var revoke bool
	trust := command("trust", "Review and accept what this project wants to run or change", func(ctx context.Context, _ []string) error { return a.trust(ctx, revoke) })
	trust.Flags().BoolVar(&revoke, "revoke", false, `forget all consent, and each "always", for this project`)
	return []*cobra.Command{settings, trust, command("login", "Save your 0G API key", a.withEngine(a.login)),
		only(shellOnly, command("logout", "Remove the saved API key", a.withEngine(a.logout)))}
}

func (a *app) showConfig(_ context.Context, args []string) error {
	cfg, err := a.config()
	if err != nil {
		return err
	}
	entries := entriesOf(cfg, settingKey(strings.Join(args, "")))
	var rows [][]string
	for _, entry := range entries {
		rows = append(rows, []string{entry.Key, a.redact(showValue(entry.Value)), cfg.Show(entry.Source)})
	}
	switch {
	case len(entries) == 0:
		return usage("%q is not set: z0g config lists what is", args[0])
	case a.flags.json:
		return cmp.Or(a.printJSON(entries), cfg.Broken)
	case len(args) == 1:
		a.printf("%s\n", rows[0][1])
		return cfg.Broken
	}
	a.printTable(rows)
	for _, warning := range cfg.Warnings {
		a.printf("warning: %s\n", warning)
	}
	for _, claim := range cfg.Untrusted() {
		a.printf("%s waits for z0g trust\n", cfg.Show(claim.Path))
	}
	return cfg.Broken
}

// setConfig needs only the folders, so that it can mend a setting that stops everything else.
func (a *app) setConfig(_ context.Context, args []string) error {
	places, err := config.FindPlaces(cmp.Or(a.flags.cwd, "."))
	if err != nil {
		return err
	}
	key, text := settingKey(args[0]), strings.Join(args[1:], "")
	before, _ := config.Load(places.WorkDir, nil)
	path, save := places.UserSettings(), saveSetting
	if strings.HasPrefix(key, "ZOG_") {
		path, save = places.UserEnv(), saveVariable
	}
	if err := save(places, key, args[1:]); err != nil {
		return err
	}
	switch {
	case len(args) == 1:
		a.printf("Removed %s from %s.\n", key, places.Show(path))
	case redact.SecretName(key):
		a.printf("Saved %s in %s.\n", key, places.Show(path))
	default:
		a.printf("Saved %s = %s in %s.%s\n", key, text, places.Show(path), when(a.inChat, " It holds from the next start."))
	}
	setting, _ := config.Find(key)
	if before != nil && setting.Adds && strings.Contains(before.Source(key), path) {
		a.printf("Before, the list was %s.\n", showValue(entriesOf(before, key)[0].Value))
	}
	if after, err := config.Load(places.WorkDir, nil); err == nil && !setting.Adds && !slices.Contains([]string{"", path, config.FromDefault}, after.Source(key)) {
		a.printf("Here, %s still comes from: %s\n", key, after.Show(after.Source(key)))
	}
	return nil
}

// settingKey returns the name under which z0g config lists what a key or variable sets.
func settingKey(name string) string {
	if setting, known := config.Find(name); known {
		return setting.Key
	}
	if name == "OG_API_KEY" {
		return "ZOG_API_KEY"
	}
	return name
}

func entriesOf(cfg *config.Config, key string) []config.Entry {
	return slices.DeleteFunc(cfg.Entries(), func(entry config.Entry) bool { return key != "" && entry.Key != key })
}

func showValue(value any) string {
	if list, ok := value.([]string); ok {
		var encoded strings.Builder
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(append([]string{}, list...))
		return strings.TrimSpace(encoded.String())
	}
	return fmt.Sprint(value)
}

func saveVariable(places config.Places, name string, typed []string) error {
	text := strings.TrimSpace(strings.Join(typed, ""))
	if err := config.CheckKey(text); err != nil && name == "ZOG_API_KEY" {
		return usage("%v", err)
	}
	return places.SaveVariable(name, text)
}

func saveSetting(places config.Places, key string, typed []string) error {
	if len(typed) == 0 {
		return places.Save(key, nil)
	}
	value, err := config.ParseTyped(key, typed[0])
	if err != nil {
		return usage("%v", err)
	}
	return places.Save(key, value)
}
