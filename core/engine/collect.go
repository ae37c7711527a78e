package engine

import (
	"errors"
	"iter"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/z0g-dev/z0g/core/checkpoint"
	"github.com/z0g-dev/z0g/core/session"
	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/pluginapi"
)

const collectEvery = 7 * 24 * time.Hour

func (e *Engine) snapshotsOf(projectState, project string) *checkpoint.Store {
	return checkpoint.Open(snapshotDir(projectState), workspace.New(project, project, nil))
}

// hashes yields the file versions that events name.
func hashes(events []pluginapi.Event) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, event := range events {
			if event.Change == nil {
				continue
			}
			for _, state := range []*pluginapi.FileState{event.Change.Before, event.Change.After} {
				if state != nil && state.SHA256 != "" && !yield(state.SHA256) {
					return
				}
			}
		}
	}
}

// collect deletes the snapshots that no chat names. One unreadable chat keeps them all.
func (e *Engine) collect() error {
	var named map[string]bool
	var unreadable error
	read := sync.OnceFunc(func() { named, unreadable = e.namedSnapshots() })
	err := e.snapshots.Collect(func(sha string) bool {
		read()
		return unreadable != nil || named[sha]
	})
	return errors.Join(err, unreadable)
}

func (e *Engine) namedSnapshots() (map[string]bool, error) {
	chats, err := e.store.List()
	if err != nil {
		return nil, err
	}
	named := map[string]bool{}
	for _, chat := range chats {
		contents, err := session.Read(e.store.Path(chat.ID))
		if err != nil {
			return nil, err
		}
		for sha := range hashes(contents.Events) {
			named[sha] = true
		}
	}
	return named, nil
}

func (e *Engine) collectWeekly() {
	mark := filepath.Join(e.Config().ProjectState, "collected")
	info, err := os.Stat(mark)
	if err == nil && time.Since(info.ModTime()) < collectEvery {
		return
	}
	if err == nil {
		e.options.Log.Debug("collected snapshots", "error", e.collect())
	}
	if _, err := os.Stat(string(e.store)); err == nil {
		_ = os.WriteFile(mark, []byte(time.Now().Format(time.DateOnly)), 0o600)
	}
}
