package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/pluginapi"
)

// A job's diffs are left out beyond these sizes.
const (
	maxDiffed       = 1 << 20
	maxDiffedAtOnce = 4 << 20
)

// changes turns differences into the changes to report, in order of path.
func (s *Store) changes(ctx context.Context, found []difference) ([]pluginapi.Change, error) {
	found = slices.DeleteFunc(found, func(d difference) bool {
		return d.before != nil && d.after != nil && d.before.Mode == d.after.Mode &&
			(d.before.hasCopy() && d.before.ID == d.after.ID || d.before.Stat == d.after.Stat && (!d.before.hasCopy() || !d.after.hasCopy()))
	})
	slices.SortStableFunc(found, func(a, b difference) int { return strings.Compare(a.path, b.path) })
	err := s.copyFromGit(ctx, found)
	var changes []pluginapi.Change
	parents := map[string]bool{}
	for _, d := range found {
		parents[filepath.Dir(d.path)] = true
	}
	for _, d := range found {
		if change, ok := s.folderChange(d, parents); ok {
			changes = append(changes, change)
		}
		change := pluginapi.Change{Path: s.spell(d.path), Before: stateOf(d.before), After: stateOf(d.after), Lost: whyLost(d)}
		if d.before.isDir() && d.after.isDir() && d.before.Ignored != d.after.Ignored || change.Lost == "" && sameState(change.Before, change.After) {
			continue
		}
		change.Folders = d.folders()
		for _, state := range []*pluginapi.FileState{change.Before, change.After} {
			if state != nil && state.SHA256 != "" {
				s.willSync(state.SHA256)
			}
		}
		changes = append(changes, change)
	}
	s.addDiffs(changes)
	return changes, errors.Join(err, s.noteRemoved(found))
}

// stateOf returns nil for an absent file, and for a folder whose files speak for it.
func stateOf(e *entry) *pluginapi.FileState {
	if e == nil || e.isScanned() {
		return nil
	}
	state := &pluginapi.FileState{Mode: e.Perm(), Link: e.IsLink()}
	if isHash(e.ID) {
		state.SHA256 = e.ID
	}
	if state.Link {
		state.Mode = 0
	}
	return state
}

const ignored = "it is an ignored "

// IsIgnored reports whether a command changed something that the project's ignore files name.
func IsIgnored(change pluginapi.Change) bool { return strings.HasPrefix(change.Lost, ignored) }

func whyLost(d difference) string {
	for _, e := range []*entry{d.before, d.after} {
		switch {
		case e == nil || e.isScanned() || isHash(e.ID):
		case e == d.after && d.before != nil && isHash(d.before.ID):
			// The earlier bytes are safe, which is all that undo needs.
		case e.IsDir():
			return ignored + "folder"
		case e.hasCopy():
			return "git no longer has its earlier version"
		case e.Ignored:
			return ignored + "file"
		case e.Size > maxCopied:
			return fmt.Sprintf("it is over %d MB", maxCopied>>20)
		default:
			return "no copy of it could be made"
		}
	}
	return ""
}

func (s *Store) addDiffs(changes []pluginapi.Change) {
	budget := maxDiffedAtOnce
	for i := range changes {
		if change := &changes[i]; budget > 0 && change.Lost == "" && !change.IsFolder() && !policy.IsSecretName(change.Path) {
			before, beforeErr := s.version(change.Before, maxDiffed)
			after, afterErr := s.version(change.After, maxDiffed)
			if beforeErr == nil && afterErr == nil {
				change.Diff = workspace.Diff(change.Path, before, after)
				budget -= len(change.Diff) + 4<<10
			}
		}
	}
}

// version returns the stored bytes of a state, or nil for an absent file.
func (s *Store) version(state *pluginapi.FileState, limit int64) ([]byte, error) {
	if state == nil {
		return nil, nil
	}
	if info, err := os.Lstat(s.path("blobs", state.SHA256)); err == nil && info.Size() > limit {
		return nil, workspace.ErrTooLarge
	}
	return s.Get(state.SHA256)
}

// sameState compares modes only where both are known.
func sameState(a, b *pluginapi.FileState) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.SHA256 == b.SHA256 && a.SHA256 != "" && a.Link == b.Link && (a.Mode == b.Mode || a.Mode == 0 || b.Mode == 0)
}
