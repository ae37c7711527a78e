package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/internal/redact"
	"github.com/z0g-dev/z0g/pluginapi"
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
	return []*cobra.Command{settings, trust, command("login", "Save your 0G API key", a.withEngine(a.login))}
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

func describeClaims(cfg *config.Config, claims []config.Claim) string {
	var text strings.Builder
	for _, claim := range claims {
		fmt.Fprintf(&text, "%s:\n", cfg.Show(claim.Path))
		for line := range strings.Lines(strings.TrimSpace(claim.Text) + "\n") {
			text.WriteString("  " + line)
		}
	}
	return text.String()
}

const trustQuestion = "This project wants to run programs or change settings, as below. Trust it?"

func (a *app) trust(ctx context.Context, revoke bool) error {
	cfg, err := a.config()
	if err != nil {
		return err
	}
	later := when(a.inChat, " It holds from the next start.")
	if revoke {
		a.printf("Forgot all consent and grants for %s.%s\n", cfg.Project, later)
		return cfg.Distrust()
	}
	claims := cfg.Untrusted()
	if len(claims) == 0 {
		a.printf("Nothing in this project waits for trust.\n")
		return cfg.Broken
	}
	question := pluginapi.Question{Text: trustQuestion, Detail: a.redact(describeClaims(cfg, claims)), Confirm: true}
	ask := a.printer.Ask
	if a.inChat {
		ask = a.engine.Ask
	}
	answer := pluginapi.Answer{Yes: true}
	if !a.flags.yes {
		answer, err = ask(ctx, question)
	}
	if a.flags.yes || errors.Is(err, pluginapi.ErrNoAnswer) {
		a.printf("%s", question.Detail)
	}
	if !answer.Yes {
		return errors.New("nothing was trusted" + when(err != nil, ": pass --yes to accept the above"))
	}
	if err := cfg.Trust(claims...); err != nil {
		return err
	}
	a.printf("Trusted, until any of it changes.%s\n", later)
	return nil
}

// offerTrust asks once at the start, where someone is there. --yes is no answer to it.
func (a *app) offerTrust(ctx context.Context) error {
	cfg, err := a.config()
	if err != nil {
		return err
	}
	claims := slices.DeleteFunc(cfg.Untrusted(), func(claim config.Claim) bool { return filepath.Base(claim.Path) == "verify" })
	if len(claims) == 0 {
		return nil
	}
	answer, _ := a.printer.Ask(ctx, pluginapi.Question{Text: trustQuestion, Detail: a.redact(describeClaims(cfg, claims)), Confirm: true})
	if !answer.Yes {
		return ctx.Err()
	}
	// What was loaded without trust is loaded again.
	a.cfg, a.options.Plugins = nil, nil
	return cfg.Trust(claims...)
}

func (a *app) login(ctx context.Context, e *engine.Engine, _ []string) error {
	var key string
	if a.inChat || isTerminal(os.Stdin) {
		answer, err := e.Ask(ctx, pluginapi.Question{Text: "Create a key at https://pc.0g.ai, and paste it here. It will not be shown.", Secret: true})
		if err != nil {
			return err
		}
		key = answer.Text
	} else {
		key, _ = bufio.NewReader(io.LimitReader(os.Stdin, 4096)).ReadString('\n')
	}
	if key = strings.TrimSpace(key); strings.HasPrefix(key, "mk-") {
		return errors.New("an mk- key manages an account and cannot run a model: create an sk- key at https://pc.0g.ai")
	}
	if err := e.Login(key); err != nil {
		return err
	}
	a.printf("Saved the key in %s. z0g doctor tests it.\n", e.Config().Show(e.Config().UserEnv()))
	return nil
}
