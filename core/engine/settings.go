package engine

import (
	"strings"

	"github.com/z0g-dev/z0g/core/config"
)

// Set changes a setting, from the next turn on, and saves it for later runs. The
// model of a plugin's harness holds only while that harness does.
func (e *Engine) Set(key, text string) error {
	if key == "model" && e.Status().Harness != Builtin {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.harnessModel, e.replied = strings.TrimSpace(text), false
		return nil
	}
	value, err := config.ParseTyped(key, text)
	if err != nil {
		return err
	}
	next, err := e.Config().With(key, value)
	if err == nil {
		err = next.Save(key, value)
	}
	if err == nil {
		e.reconfigure(next)
	}
	return err
}

func (e *Engine) reconfigure(next *config.Config) {
	e.config.Store(next)
	e.client.Store(nil)
	e.toolsChanged()
	e.mu.Lock()
	defer e.mu.Unlock()
	e.replied = false
}
