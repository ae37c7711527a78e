package checkpoint

import (
	"maps"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/pluginapi"
)

// span is the net effect of a run of changes on one file.
type span struct {
	path        string
	first, last *pluginapi.FileState
	lost        string
	// broken is true when somebody else changed the file between two of the changes.
	broken bool
	steps  []pluginapi.Change
}

// ends returns the state that a restore leads to, and the one that it expects to find.
func (sp *span) ends(backward bool) (target, expected *pluginapi.FileState) {
	if backward {
		return sp.first, sp.last
	}
	return sp.last, sp.first
}

// spans returns those of the folders that changes name, or else of the files.
func spans(changes []pluginapi.Change, folders bool) []*span {
	byPath := map[string]*span{}
	for _, change := range changes {
		if change.IsFolder() != folders {
			continue
		}
		sp := byPath[change.Path]
		if sp == nil {
			sp = &span{path: change.Path, first: change.Before, last: change.Before, lost: change.Lost}
			byPath[change.Path] = sp
		}
		sp.broken = sp.broken || !sameState(sp.last, change.Before) && !isUnread(change.Before) && !isUnread(sp.last)
		sp.last, sp.steps = change.After, append(sp.steps, change)
	}
	return slices.SortedFunc(maps.Values(byPath), func(a, b *span) int { return strings.Compare(a.path, b.path) })
}

func isUnread(state *pluginapi.FileState) bool { return state != nil && state.SHA256 == "" }
