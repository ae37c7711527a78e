package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/ui/words"
	"github.com/z0g-dev/z0g/pluginapi"
)

func (a *app) provenanceCommands() []*cobra.Command {
	return []*cobra.Command{
		command("attest", "List who made each change, and check the files on disk", a.withChat(engine.ToLook, a.attest)),
		command("blame FILE", "Show which turn and model wrote each line", a.withEngine(a.blame)),
	}
}

func (a *app) attest(ctx context.Context, e *engine.Engine, _ []string) error {
	changes, err := e.Attest(ctx)
	changedSince := []string{}
	for _, change := range changes {
		if change.Disk == engine.ChangedSince {
			changedSince = append(changedSince, change.Path)
		}
		if change.Assurance != nil && change.Assurance.Failure != "" {
			err = cmp.Or(err, errReported)
		}
	}
	if a.flags.json {
		return cmp.Or(err, a.printJSON(map[string]any{"chat": e.Status().ChatID, "changes": changes, "changed_since": changedSince}))
	}
	if len(changes) == 0 {
		a.printf("This chat has changed no files.\n")
		return err
	}
	unproven := false
	for _, change := range changes {
		origin := change.Origin
		a.printf("turn %d  %s: %s\n  %s → %s\n  %s\n", change.Turn, words.Changed(change.Change), change.Disk, shortHash(change.Before), shortHash(change.After),
			words.Join(author(origin, change.Tool), origin.Privacy, when(origin.ResponseID != "", "reply "+origin.ResponseID), when(origin.Provider != "", "provider "+origin.Provider)))
		if change.Unsure {
			a.printf("  it changed while %s ran, through it or through you\n", change.Tool)
		}
		switch assurance := change.Assurance; {
		case assurance == nil:
			unproven = true
		case assurance.Failure != "":
			a.printf("  FAILED: %s\n", assurance.Failure)
		default:
			a.printf("  level %d: %s\n  %s\n", assurance.Level, assurance.Proves, assurance.Limits)
		}
	}
	if len(changedSince) > 0 {
		a.printf("\nChanged since the agent wrote them: %s\n", listed(changedSince))
	}
	if unproven {
		a.printf("\nChecked: each file's hash on disk. The model, provider and privacy are as the server stated them, and unverified.\n")
	}
	return err
}

func author(origin pluginapi.Origin, tool string) string {
	return cmp.Or(words.Join(origin.Harness, origin.Model), tool)
}

func shortHash(state *pluginapi.FileState) string {
	if state == nil {
		return "none"
	}
	return fmt.Sprintf("%.16s", cmp.Or(state.SHA256, "unread"))
}

func (a *app) blame(_ context.Context, e *engine.Engine, args []string) error {
	lines, err := e.Blame(args[0])
	if err != nil {
		return err
	}
	if a.flags.json {
		return a.printJSON(lines)
	}
	labels, width := make([]string, len(lines)), 1
	for i, line := range lines {
		if labels[i] = "-"; line.Chat != "" {
			labels[i] = fmt.Sprintf("%s turn %d %s", line.Chat, line.Turn, author(line.Origin, "hook"))
		}
		width = max(width, len([]rune(labels[i])))
	}
	var text strings.Builder
	for i, line := range lines {
		fmt.Fprintf(&text, "%-*s %4d  %s\n", width, labels[i], line.Line, strings.TrimRight(line.Text, "\r\n"))
	}
	a.printf("%s", text.String())
	return nil
}
