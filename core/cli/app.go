package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/ui/plain"
	"github.com/z0g-dev/z0g/internal/redact"
	"github.com/z0g-dev/z0g/pluginapi"
)

// app is what a command works with. On the command line it builds its parts
// when they are first needed; in a chat it wraps that chat's engine.
type app struct {
	// own holds z0g's commands, those of the command line and of a chat alike.
	own []*cobra.Command

	flags   flags
	printer *plain.Printer
	// out takes a command's result.
	out    io.Writer
	stdout checkedWriter
	// inChat is true for a slash command, and attached are the files that came with it.
	inChat   bool
	attached []pluginapi.Attachment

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
	a.options.Check = a.flags.verify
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
		warnOfMisnamedPlugins(e)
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

// confirm asks a command's own question, which --yes answers.
func (a *app) confirm(ctx context.Context, text, detail string) error {
	e, err := a.open()
	if err != nil {
		return err
	}
	answer, err := e.Ask(ctx, pluginapi.Question{Text: text, Detail: detail, Confirm: true})
	if !answer.Yes {
		return cmp.Or(err, errors.New("nothing was changed"))
	}
	return err
}

// withEngine adapts a command that needs the engine, but no chat.
func (a *app) withEngine(run func(ctx context.Context, e *engine.Engine, args []string) error) func(context.Context, []string) error {
	return func(ctx context.Context, args []string) error {
		e, err := a.open()
		if err != nil {
			return err
		}
		return run(ctx, e, args)
	}
}

// withChat adapts a command that acts on a chat.
func (a *app) withChat(access engine.Access, run func(ctx context.Context, e *engine.Engine, args []string) error) func(context.Context, []string) error {
	return func(ctx context.Context, args []string) error {
		e, err := a.openChat(access)
		if err != nil {
			return err
		}
		return run(ctx, e, args)
	}
}

// begin asks for trust where someone can give it, builds the engine, and opens the chat that the flags name.
func (a *app) begin(ctx context.Context, front engine.Frontend) (*engine.Engine, error) {
	if err := a.offerTrust(ctx); err != nil {
		return nil, err
	}
	e, err := a.start(front)
	if err != nil || !a.flags.cont && a.flags.resume == "" {
		return e, err
	}
	id := a.flags.resume
	if id == latestOrPick {
		if id, err = a.pickChat(ctx, e); err != nil {
			return nil, err
		}
	}
	if err = e.Open(id, engine.ToContinue); errors.Is(err, engine.ErrNoChat) {
		e.Notify(pluginapi.LevelNote, "There is no chat to go on with, so this is a new one.")
		return e, nil
	}
	return e, err
}

// pickChat lets the user choose among the latest chats. With nobody there it gives "", the latest.
func (a *app) pickChat(ctx context.Context, e *engine.Engine) (string, error) {
	chats, err := e.Chats()
	if err != nil || len(chats) < 2 {
		return "", err
	}
	question := pluginapi.Question{Text: "Which chat? Enter takes the latest."}
	for _, chat := range chats[:min(len(chats), 20)] {
		question.Options = append(question.Options, chat.ID+"  "+chat.Title)
	}
	answer, err := a.printer.Ask(ctx, question)
	if errors.Is(err, pluginapi.ErrNoAnswer) {
		return "", nil
	}
	id, _, _ := strings.Cut(answer.Text, " ")
	return id, err
}
