package pluginhost

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/segmentio/encoding/json"

	"github.com/z0g-dev/z0g/internal/atomicfile"
	"github.com/z0g-dev/z0g/pluginapi"
)

// retryAfter keeps a plugin that hangs in `describe` from slowing every start.
const retryAfter = 10 * time.Minute

// cached is what is known of one executable, for as long as its stamp stays the same.
type cached struct {
	Stamp    string             `json:"stamp"`
	Manifest pluginapi.Manifest `json:"manifest"`
	Problem  string             `json:"problem,omitempty"`
	Failed   time.Time          `json:"failed,omitzero"`
}

func cachePath(home string) string { return filepath.Join(home, "cache", "plugins-v1.json") }

// loadManifests fills in each plugin's manifest or problem.
func loadManifests(plugins []*Plugin, options Options) {
	var cache map[string]cached
	if data, err := os.ReadFile(cachePath(options.Home)); err != nil || json.Unmarshal(data, &cache) != nil || cache == nil {
		cache = map[string]cached{}
	}
	entries, stale := make([]cached, len(plugins)), false
	var describing sync.WaitGroup
	for i, p := range plugins {
		entry, stamp := cache[p.Path], p.stamp()
		entries[i] = entry
		retry := entry.Problem != "" && (options.Retry || time.Since(entry.Failed) > retryAfter)
		if !p.Disabled && (entry.Stamp != stamp || retry) {
			stale = true
			describing.Go(func() { entries[i] = p.inspect(stamp, entry.Manifest) })
		}
	}
	describing.Wait()

	for i, p := range plugins {
		cache[p.Path], p.Problem = entries[i], entries[i].Problem
		if entries[i].Manifest.Name == p.Name {
			p.Manifest = entries[i].Manifest
			if err := spoken(p.Manifest); err != nil {
				p.Problem = err.Error()
			}
		}
	}
	if stale {
		maps.DeleteFunc(cache, func(path string, _ cached) bool {
			_, err := os.Lstat(path)
			return err != nil
		})
		if err := writeJSON(cachePath(options.Home), cache); err != nil {
			options.Logger.Warn("caching plugin manifests", "error", err)
		}
	}
}

func (p *Plugin) stamp() string {
	info, err := os.Stat(p.Path)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%d %d %d %s", info.Size(), info.ModTime().UnixNano(), info.Mode(), p.SHA256)
}

// inspect describes a new or changed executable. A broken one keeps its last
// manifest, so that its secrets stay redacted and its veto hook still denies.
func (p *Plugin) inspect(stamp string, last pluginapi.Manifest) cached {
	manifest, err := p.verifyAndDescribe()
	if err != nil {
		return cached{Stamp: stamp, Manifest: last, Problem: err.Error(), Failed: time.Now()}
	}
	return cached{Stamp: stamp, Manifest: manifest}
}

func (p *Plugin) verifyAndDescribe() (manifest pluginapi.Manifest, err error) {
	if p.SHA256 != "" {
		sum, err := checksum(p.Path)
		if err != nil {
			return manifest, err
		}
		if sum != p.SHA256 {
			return manifest, fmt.Errorf("%s has changed since it was added: if you changed it, run `z0g plugins add` on it again", p.Path)
		}
	}
	if manifest, err = describe(p.Path); err == nil && manifest.Name != p.Name {
		err = fmt.Errorf("it calls itself %q: rename %s to %s%[1]s", manifest.Name, p.Path, Prefix)
	}
	return manifest, err
}

func writeJSON(path string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(path, append(data, '\n'), 0o600)
}
