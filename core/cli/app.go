package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"text/tabwriter"

	"github.com/hashicorp/go-hclog"
	"golang.org/x/term"

	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/ui/plain"
	"github.com/z0g-dev/z0g/internal/redact"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

// app is what a command works with. On the command line it builds its parts
// when they are first needed; in a chat it wraps that chat's engine.
type app struct {
	flags   flags
	printer *plain.Printer
	// out takes a command's result.
	out    io.Writer
	stdout checkedWriter
	// inChat is true for a slash command.
	inChat bool

	cfg      *config.Config
	options  engine.Options
	engine   *engine.Engine
	redactor redact.Redactor
	// ownsInterrupt is set while a front end handles Ctrl+C itself.
	ownsInterrupt atomic.Bool
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func newApp() *app {
	a := &app{stdout: checkedWriter{to: os.Stdout}}
	options := plain.Options{Answer: &a.stdout, Log: os.Stderr, Terminal: isTerminal(os.Stdout)}
	if isTerminal(os.Stderr) {
		options.Color = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		options.Keyboard = sync.OnceValues(func() (*plain.Keyboard, error) {
			if isTerminal(os.Stdin) {
				return plain.NewKeyboard(os.Stdin), nil
			}
			// Standard input may be the piped half of the task.
			tty, err := os.Open("/dev/tty")
			return plain.NewKeyboard(tty), err
		})
	}
	a.printer, a.out = plain.New(options), &a.stdout
	return a
}

// checkedWriter remembers a failure, so that a result lost to a full disk does not exit 0.
type checkedWriter struct {
	to   io.Writer
	once sync.Once
	err  error
}

func (w *checkedWriter) Write(p []byte) (int, error) {
	n, err := w.to.Write(p)
	if err != nil {
		w.once.Do(func() { w.err = fmt.Errorf("the output was lost: %w", err) })
	}
	return n, err
}

// config loads the configuration once.
func (a *app) config() (*config.Config, error) {
	if a.engine != nil {
		return a.engine.Config(), nil
	}
	if a.cfg != nil {
		return a.cfg, nil
	}
	var err error
	a.cfg, err = a.loadConfig(a.flags.cwd)
	return a.cfg, err
}

func (a *app) loadConfig(dir string) (*config.Config, error) {
	values, unrestricted, err := a.flags.settings()
	if err != nil {
		return nil, err
	}
	a.options.Version, a.options.Yes, a.options.JSON, a.options.Unrestricted = version, a.flags.yes, a.flags.json, unrestricted
	cfg, err := config.Load(dir, values)
	if err == nil && a.flags.agent != "" {
		cfg, a.options.Instructions, err = withAgent(cfg, a.flags.agent)
	}
	if err != nil {
		return nil, err
	}
	a.redactor.Add(cfg.Secrets()...)
	if cfg.Debug && a.options.Log == nil {
		a.options.Log, err = a.debugLog(cfg)
	}
	return cfg, err
}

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

func (a *app) redact(text string) string { return a.redactor.Text(text) }

// start builds the run's one engine, with this front end.
func (a *app) start(front engine.Frontend) (*engine.Engine, error) {
	cfg, err := a.config()
	if err != nil {
		return nil, err
	}
	a.engine, err = a.newEngine(cfg, front, a.options)
	return a.engine, err
}

func (a *app) newEngine(cfg *config.Config, front engine.Frontend, options engine.Options) (*engine.Engine, error) {
	options.Commands = slashCommands
	e, err := engine.New(cfg, front, options)
	if err == nil {
		for _, secret := range e.Plugins().Secrets() {
			a.redactor.Add(secret)
		}
	}
	return e, err
}

// open returns the engine for a command that needs no chat.
func (a *app) open() (*engine.Engine, error) {
	if a.engine != nil {
		return a.engine, nil
	}
	e, err := a.start(a.printer)
	if err == nil && e.Config().Broken != nil {
		e.Notify(pluginapi.LevelWarning, e.Config().Broken.Error())
	}
	return e, err
}

// openChat returns the engine with the chat that a command acts on: the open
// one, the one that --resume names, or the project's latest.
func (a *app) openChat(access engine.Access) (*engine.Engine, error) {
	e, err := a.open()
	if err != nil || a.inChat {
		return e, err
	}
	return e, e.Open(strings.TrimPrefix(a.flags.resume, latestOrPick), access)
}

func (a *app) close() error {
	if a.engine == nil {
		return nil
	}
	return a.engine.Close()
}

// printf writes part of a command's result, with nothing in it that could act on a terminal.
func (a *app) printf(format string, args ...any) {
	_, _ = io.WriteString(a.out, safetext.Block(fmt.Sprintf(format, args...)))
}

// printRaw writes a document, byte for byte unless it goes to a terminal.
func (a *app) printRaw(text string) {
	if a.inChat || a.printer.Terminal {
		text = safetext.Block(text)
	}
	_, _ = io.WriteString(a.out, text)
}

func (a *app) printJSON(value any) error {
	encoder := json.NewEncoder(a.out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// printTable aligns rows of cells.
func (a *app) printTable(rows [][]string) {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = safetext.Line(cell)
		}
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	table.Flush()
	var trimmed strings.Builder
	for line := range strings.Lines(text.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	_, _ = io.WriteString(a.out, trimmed.String())
}

// confirm asks a command's own question, which --yes answers.
func (a *app) confirm(ctx context.Context, text, detail string) error {
	e, err := a.open()
	if err != nil || a.flags.yes {
		return err
	}
	answer, err := e.Ask(ctx, pluginapi.Question{Text: text, Detail: detail, Confirm: true})
	if !answer.Yes {
		return cmp.Or(err, errors.New("nothing was changed"))
	}
	return err
}
