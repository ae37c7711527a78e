package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/pluginapi"
)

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
