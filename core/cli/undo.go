package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/ui/words"
)

func (a *app) undoCommands() []*cobra.Command {
	var force, filesOnly, conversationOnly bool
	undo := command("undo", "Take back the files that the last turn changed", a.withChat(engine.ToChange, func(ctx context.Context, e *engine.Engine, _ []string) error {
		done, err := e.Undo(ctx, force)
		return a.printRestoration("Undid", done, err)
	}))
	redo := command("redo", "Take back the last undo", a.withChat(engine.ToChange, func(_ context.Context, e *engine.Engine, _ []string) error {
		done, err := e.Redo(force)
		return a.printRestoration("Redid", done, err)
	}))
	rewind := command("rewind TURN", "Go back to just before a turn: files, conversation or both", a.withChat(engine.ToChange, func(ctx context.Context, e *engine.Engine, args []string) error {
		turn, err := turnNumber(args)
		if err != nil {
			return err
		}
		conversation := conversationOnly || !filesOnly
		done, err := e.Rewind(ctx, turn, filesOnly || !conversationOnly, conversation, force)
		rewound := err == nil && conversation
		if err = a.printRestoration("Undid", done, err); rewound && !a.flags.json {
			a.printf("The conversation is back to just before turn %d.\n", turn)
		}
		return err
	}))
	rewind.Flags().BoolVar(&filesOnly, "files", false, "only the files")
	rewind.Flags().BoolVar(&conversationOnly, "conversation", false, "only the conversation")
	for _, cmd := range []*cobra.Command{undo, redo, rewind} {
		cmd.Flags().BoolVar(&force, "force", false, "also replace files that were changed since, and keep copies of them")
	}
	return []*cobra.Command{
		undo, redo, rewind,
		command("checkpoints", "List the chat's turns and the files that each changed", a.withChat(engine.ToLook, a.listCheckpoints)),
		command("diff [TURN]", "Show what the chat, or one turn, changed", a.withChat(engine.ToLook, a.showDiff)),
	}
}

func turnNumber(args []string) (int, error) {
	if len(args) == 0 {
		return 0, nil
	}
	turn, err := strconv.Atoi(args[0])
	if err != nil {
		return 0, usage("%q is not a turn's number: z0g checkpoints lists them", args[0])
	}
	return turn, nil
}

func (a *app) printRestoration(did string, done engine.Restoration, err error) error {
	if err != nil {
		return err
	}
	if len(done.Paths) == 0 && len(done.Skipped) > 0 {
		err = errReported
	}
	if a.flags.json {
		return cmp.Or(a.printJSON(map[string]any{"turns": orEmpty(done.Turns), "restored": orEmpty(done.Paths), "skipped": orEmpty(done.Skipped), "copies": orEmpty(done.Copies)}), err)
	}
	if len(done.Turns) > 0 && err == nil {
		a.printf("%s turn %s: %s\n", did, strings.Trim(fmt.Sprint(done.Turns), "[]"), listed(done.Paths))
	}
	for _, skipped := range done.Skipped {
		a.printf("Could not restore %s: %s\n", skipped.Path, skipped.Why)
	}
	const mostListed = 10
	for _, path := range done.Copies[:min(len(done.Copies), mostListed)] {
		a.printf("The replaced version, which may have been yours, is kept in %s\n", path)
	}
	if more := len(done.Copies) - mostListed; more > 0 {
		a.printf("and %d more beside them\n", more)
	}
	return err
}

func (a *app) listCheckpoints(_ context.Context, e *engine.Engine, _ []string) error {
	turns := orEmpty(e.Turns())
	slices.Reverse(turns)
	if a.flags.json {
		return a.printJSON(turns)
	}
	if len(turns) == 0 {
		a.printf("This chat has no turns yet.\n")
	}
	for _, turn := range turns {
		var paths []string
		seen := map[string]bool{}
		for _, change := range turn.Changes {
			if !seen[change.Path] {
				paths, seen[change.Path] = append(paths, change.Path), true
			}
		}
		marks := words.Join(when(turn.Undone, "undone"), when(turn.Rewound, "rewound"), when(turn.Foreign, "imported"))
		a.printf("%3d  %s  %s\n     %s%s\n", turn.Number, turn.Time.Local().Format(shownTime), turn.Prompt, listed(paths), when(marks != "", " ("+marks+")"))
	}
	return nil
}

func (a *app) showDiff(_ context.Context, e *engine.Engine, args []string) error {
	turn, err := turnNumber(args)
	if err != nil {
		return err
	}
	diff, err := e.Diff(turn)
	switch {
	case err != nil:
	case diff == "" && (a.inChat || a.printer.Terminal):
		a.printf("No changes.\n")
	case !a.inChat && a.printer.Terminal:
		_, err = fmt.Fprint(a.out, a.printer.Diff(diff))
	default:
		a.printRaw(diff)
	}
	return err
}
