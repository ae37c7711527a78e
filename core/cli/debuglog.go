package cli

import (
	"fmt"
	"os"

	"github.com/hashicorp/go-hclog"

	"github.com/z0g-dev/z0g/core/config"
)

// mostLog is the size past which the debug log starts afresh.
const mostLog = 20 << 20

func (a *app) debugLog(cfg *config.Config) (hclog.Logger, error) {
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if info, err := os.Stat(cfg.DebugLog()); err == nil && info.Size() > mostLog {
		flags |= os.O_TRUNC
	}
	if err := os.MkdirAll(cfg.State, 0o700); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(cfg.DebugLog(), flags, 0o600)
	if err != nil {
		return nil, fmt.Errorf("opening the debug log: %w", err)
	}
	log := hclog.New(&hclog.LoggerOptions{Name: "z0g", Level: hclog.Debug, Output: writerFunc(func(text string) { _, _ = file.WriteString(a.redact(text)) })})
	log.Debug("start", "version", fullVersion(), "project", cfg.Project, "endpoint", cfg.BaseURL, "model", cfg.Model)
	return log, nil
}

type writerFunc func(string)

func (w writerFunc) Write(p []byte) (int, error) {
	w(string(p))
	return len(p), nil
}
