package pluginhost

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/z0g-dev/z0g/internal/textfile"
)

const registryFormat = 1

// Entry is what the user has decided about a plugin.
type Entry struct {
	Disabled bool `json:"disabled,omitempty"`
	// Source and SHA256 are set by `z0g plugins add`.
	Source string `json:"source,omitempty"`
	SHA256 string `json:"sha256,omitempty"`
}

type registry struct {
	Format  int              `json:"format"`
	Plugins map[string]Entry `json:"plugins"`
}

func registryPath(home string) string { return filepath.Join(userDir(home), "installed.json") }

func readRegistry(home string) (registry, error) {
	r := registry{Format: registryFormat}
	if err := textfile.ReadJSON(registryPath(home), &r); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return registry{}, err
	}
	if r.Format > registryFormat {
		return registry{}, fmt.Errorf("%s was written by a newer z0g: update this one", registryPath(home))
	}
	if r.Plugins == nil {
		r.Plugins = map[string]Entry{}
	}
	return r, nil
}

// updateEntry changes one plugin's entry under a lock.
func updateEntry(home, name string, change func(*Entry) error) error {
	if err := os.MkdirAll(userDir(home), 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(userDir(home), ".lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	r, err := readRegistry(home)
	if err != nil {
		return err
	}
	entry := r.Plugins[name]
	if err := change(&entry); err != nil {
		return err
	}
	if r.Plugins[name] = entry; entry == (Entry{}) {
		delete(r.Plugins, name)
	}
	return writeJSON(registryPath(home), r)
}

// SetEnabled turns a plugin on or off for every later run.
func (p *Plugin) SetEnabled(enabled bool) error {
	return updateEntry(p.options.Home, p.Name, func(entry *Entry) error {
		entry.Disabled = !enabled
		return nil
	})
}

// Remove deletes a plugin that the user added. Its settings and data stay.
func (p *Plugin) Remove() error {
	if p.Origin != "user" {
		return fmt.Errorf("%s was not added with `z0g plugins add`: delete that file, or run `z0g plugins disable %s`", p.Path, p.Name)
	}
	return updateEntry(p.options.Home, p.Name, func(entry *Entry) error {
		*entry = Entry{}
		return errors.Join(os.Remove(p.Path), os.RemoveAll(supportDir(p.options.Home, p.Name)))
	})
}

func checksum(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}
