// Package ledger keeps small files of named values that several runs may change at once.
package ledger

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/z0g-dev/z0g/internal/atomicfile"
	"github.com/z0g-dev/z0g/internal/textfile"
)

const version = 1

type file struct {
	Version int               `json:"version"`
	Entries map[string]string `json:"entries"`
}

// Read returns the entries, of which a missing file has none.
func Read(path string) (map[string]string, error) {
	var stored file
	if err := textfile.ReadJSON(path, &stored); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if stored.Version > version {
		return nil, fmt.Errorf("%s has format %d: update z0g to read it", path, stored.Version)
	}
	entries := map[string]string{}
	maps.Copy(entries, stored.Entries)
	return entries, nil
}

// Update lets change edit the entries under a lock, and saves them unless it fails.
func Update(ctx context.Context, path string, change func(entries map[string]string) error) error {
	return Locked(ctx, path, func() error {
		entries, err := Read(path)
		if err != nil {
			return err
		}
		if err := change(entries); err != nil {
			return err
		}
		data, err := json.MarshalIndent(file{Version: version, Entries: entries}, "", "  ")
		if err != nil {
			return err
		}
		return atomicfile.Write(path, append(data, '\n'), 0o600)
	})
}

// Locked calls do while no other run holds the lock on path's folder, which it creates.
func Locked(ctx context.Context, path string, do func() error) error {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(folder, "lock"))
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return err
	}
	return errors.Join(do(), lock.Unlock())
}
