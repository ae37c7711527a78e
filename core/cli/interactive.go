package cli

import (
	"context"
	"os"
	"slices"

	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/core/ui/plain"
	"github.com/z0g-dev/z0g/core/ui/tui"
)

// interactive is z0g with no task.
func (a *app) interactive(ctx context.Context) error {
	if wantsLinePrompt() {
		return a.classic(ctx)
	}
	options := tui.Options{Version: version, Attach: a.flags.attach}
	switch {
	case a.flags.resume == latestOrPick:
		// The picker opens the chat, so begin must not.
		options.Start, a.flags.resume, a.flags.set.Lookup("resume").Changed = tui.PickChat, "", false
	case !a.flags.cont && !a.flags.fresh && a.flags.resume == "":
		options.Start = tui.OfferChats
	}
	front := tui.New()
	a.options.Attended = true
	e, err := a.begin(ctx, front)
	if err != nil {
		return err
	}
	a.ownsInterrupt.Store(true)
	return front.Run(ctx, e, options)
}

func wantsLinePrompt() bool {
	return os.Getenv("TERM") == "dumb" || slices.ContainsFunc([]string{"Z0G_CLASSIC", "Z0G_NO_TUI", "Z0G_SCREEN_READER", "ACCESSIBLE"}, func(name string) bool {
		on, err := config.ParseSwitch(os.Getenv(name))
		return os.Getenv(name) != "" && (on || err != nil)
	})
}

// classic is the line prompt.
func (a *app) classic(ctx context.Context) error {
	if a.printer.Keyboard == nil {
		a.printer.Log, a.printer.Keyboard = os.Stdout, func() (*plain.Keyboard, error) { return plain.NewKeyboard(os.Stdin), nil }
	}
	a.options.Attended = true
	e, err := a.begin(ctx, a.printer)
	if err != nil {
		return err
	}
	attached, err := a.attachments(e)
	if err != nil {
		return err
	}
	e.Warm(ctx)
	a.ownsInterrupt.Store(true)
	return a.printer.Chat(ctx, e, attached)
}
