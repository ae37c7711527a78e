package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/session"
)

func (a *app) chatCommands() []*cobra.Command {
	list := a.withEngine(func(_ context.Context, e *engine.Engine, _ []string) error { return a.printChats(e.Chats()) })
	chats := with(command("chats", "List, search, rename, delete, fork and export chats", list),
		command("list", "List the project's chats, the latest first", list),
		command("search TEXT...", "List the chats that mention some text", a.withEngine(func(_ context.Context, e *engine.Engine, args []string) error {
			return a.printChats(e.Search(strings.Join(args, " ")))
		})),
		command("rename ID TITLE...", "Name a chat", a.withEngine(func(_ context.Context, e *engine.Engine, args []string) error {
			return e.Rename(args[0], strings.Join(args[1:], " "))
		})),
		command("delete ID", "Delete a chat and its undo history", a.withEngine(func(ctx context.Context, e *engine.Engine, args []string) error {
			if err := a.confirm(ctx, "Delete the chat "+args[0]+" and its undo history?", ""); err != nil {
				return err
			}
			return e.Delete(args[0])
		})),
		command("fork [ID]", "Copy a chat, and print the copy's id", a.withNamedChat(func(e *engine.Engine, id string) error {
			fork, err := e.Fork(id)
			if err == nil {
				a.printf("%s\n", fork)
			}
			return err
		})),
		command("export [ID]", "Print a chat as Markdown, or with --json as events", a.withNamedChat(func(e *engine.Engine, id string) error {
			chat, err := e.Chat(id)
			if err != nil {
				return err
			}
			if a.flags.json {
				return a.printJSON(chat)
			}
			a.printRaw(session.Markdown(chat))
			return nil
		})),
	)
	begin := func(_ context.Context, args []string) error {
		if err := a.engine.NewChat(strings.Join(args, " ")); err != nil {
			return err
		}
		a.printf("This is a new chat.\n")
		return nil
	}
	return []*cobra.Command{
		chats,
		only(chatOnly, withText(command("new [TITLE...]", "Start a new chat", begin))),
		only(chatOnly, command("clear", "Start a new chat, and keep this one", begin)),
		only(chatOnly, command("resume ID", "Go on with another chat", func(_ context.Context, args []string) error {
			return a.engine.Open(args[0], engine.ToContinue)
		})),
		only(chatOnly, withText(command("rename TITLE...", "Name this chat", func(_ context.Context, args []string) error {
			return a.engine.Rename("", strings.Join(args, " "))
		}))),
		only(chatOnly, command("fork", "Go on in a copy of this chat", func(context.Context, []string) error {
			id, err := a.engine.Fork("")
			if err != nil {
				return err
			}
			a.printf("This is now the fork %s.\n", id)
			return a.engine.Open(id, engine.ToContinue)
		})),
		command("compact", "Summarise the chat to free the model's context", a.withChat(engine.ToChange, func(ctx context.Context, e *engine.Engine, _ []string) error {
			return e.Compact(ctx)
		})),
	}
}

// withNamedChat passes on an optional id. Without one, the usual chat is opened and the id is empty.
func (a *app) withNamedChat(run func(e *engine.Engine, id string) error) func(context.Context, []string) error {
	return func(ctx context.Context, args []string) error {
		adapted := func(_ context.Context, e *engine.Engine, _ []string) error { return run(e, strings.Join(args, "")) }
		if len(args) == 0 {
			return a.withChat(engine.ToLook, adapted)(ctx, args)
		}
		return a.withEngine(adapted)(ctx, args)
	}
}

const shownTime = "2006-01-02 15:04"

func (a *app) printChats(chats []session.Summary, err error) error {
	switch {
	case err != nil:
		return err
	case a.flags.json:
		return a.printJSON(chats)
	case len(chats) == 0:
		a.printf("No chats.\n")
	}
	rows := make([][]string, len(chats))
	for i, chat := range chats {
		rows[i] = []string{chat.ID, chat.Updated.Local().Format(shownTime), chat.Title + " " + chat.Problem}
	}
	a.printTable(rows)
	return nil
}
