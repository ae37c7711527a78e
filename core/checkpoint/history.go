package checkpoint

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Diff returns the net effect of changes as a unified diff. A file that cannot be
// shown gets a line that says why.
func (s *Store) Diff(changes []pluginapi.Change) (string, error) {
	var out strings.Builder
	for _, sp := range spans(changes, false) {
		steps := []pluginapi.Change{{Before: sp.first, After: sp.last, Lost: sp.lost}}
		if sp.broken {
			// The net effect would include somebody else's edit.
			steps = sp.steps
		}
		for _, step := range steps {
			if err := s.writeDiff(&out, sp.path, step); err != nil {
				return "", err
			}
		}
	}
	return out.String(), nil
}

func (s *Store) writeDiff(out *strings.Builder, path string, step pluginapi.Change) error {
	if sameState(step.Before, step.After) {
		return nil
	}
	before, beforeErr := s.version(step.Before, maxCopied)
	after, afterErr := s.version(step.After, maxCopied)
	switch err := errors.Join(beforeErr, afterErr); {
	case step.Lost != "":
		fmt.Fprintf(out, "%s changed, but %s\n", path, step.Lost)
	case policy.IsSecretName(path):
		fmt.Fprintf(out, "%s changed, but it may hold secrets\n", path)
	case errors.Is(err, workspace.ErrTooLarge):
		fmt.Fprintf(out, "%s changed, but it is over %d MB\n", path, maxCopied>>20)
	case errors.Is(err, fs.ErrNotExist):
		fmt.Fprintf(out, "%s changed, but there is no snapshot of it\n", path)
	case err != nil:
		return err
	case workspace.IsBinary(before) || workspace.IsBinary(after):
		fmt.Fprintf(out, "Binary file %s changed\n", path)
	case before == nil && len(after) == 0:
		fmt.Fprintf(out, "Empty file %s was created\n", path)
	case after == nil && len(before) == 0:
		fmt.Fprintf(out, "Empty file %s was deleted\n", path)
	default:
		if step.Before != nil && step.After != nil && step.Before.Mode != step.After.Mode && step.Before.Mode != 0 && step.After.Mode != 0 {
			fmt.Fprintf(out, "Mode of %s changed from %o to %o\n", path, step.Before.Mode, step.After.Mode)
		}
		out.WriteString(workspace.Diff(path, before, after))
	}
	return nil
}

// Line is a line of a file, without its ending, and who wrote it.
type Line struct {
	Text string
	// Change is the index of the change that wrote it, or -1 if none did.
	Change int
}

// Blame says which of the changes, given in order, wrote each line that is now in the
// file at a change's path. A line is credited only where both versions are stored.
func (s *Store) Blame(path string, changes []pluginapi.Change) ([]Line, error) {
	abs, err := s.absolute(path)
	if err != nil {
		return nil, err
	}
	path = s.spell(abs)
	now, err := workspace.ReadFile(abs, maxCopied)
	if err != nil {
		return nil, err
	}
	if workspace.IsBinary(now) {
		return nil, fmt.Errorf("%s is a binary file, which has no lines", path)
	}
	var texts []string
	var authors []int
	advance := func(data []byte, author int) {
		next := workspace.Lines(data)
		for i, line := range next {
			next[i] = strings.TrimRight(line, "\r\n")
		}
		var credited []int
		done := 0
		for _, d := range workspace.DiffLines(texts, next) {
			credited = append(append(credited, authors[done:d.Start]...), slices.Repeat([]int{author}, d.ReplEnd-d.ReplStart)...)
			done = d.End
		}
		texts, authors = next, append(credited, authors[done:]...)
	}
	for i, change := range changes {
		if change.Path != path {
			continue
		}
		before, beforeErr := s.version(change.Before, maxCopied)
		after, afterErr := s.version(change.After, maxCopied)
		if beforeErr == nil && afterErr == nil {
			advance(before, -1)
			advance(after, i)
		}
	}
	advance(now, -1)
	lines := make([]Line, len(texts))
	for i := range lines {
		lines[i] = Line{texts[i], authors[i]}
	}
	return lines, nil
}
