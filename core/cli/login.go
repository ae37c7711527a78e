package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/pluginapi"
)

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

func (a *app) logout(_ context.Context, e *engine.Engine, _ []string) error {
	cfg := e.Config()
	if err := cfg.SaveVariable("ZOG_API_KEY", ""); err != nil {
		return err
	}
	a.printf("%s now holds no API key.\n", cfg.Show(cfg.UserEnv()))
	if cfg.APIKey != "" && cfg.Source("ZOG_API_KEY") != cfg.UserEnv() {
		a.printf("The key from %s is still in use: remove it there.\n", cfg.KeySource())
	}
	return nil
}
