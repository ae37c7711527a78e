package config

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gofrs/flock"

	"github.com/z0g-dev/z0g/internal/place"
	"github.com/z0g-dev/z0g/internal/textfile"
)

// Hold keeps a record of the project's restrictions, out of the sandbox's reach, while
// sandboxed commands can rewrite the files that impose them. One that is lost meanwhile
// stops later runs until it is back, or the user consents. Between turns the files are the user's.
type Hold struct {
	dir          string
	restrictions []string

	mu     sync.Mutex
	record holdRecord
	// running tells other processes that the record is not one left by a crash.
	running *flock.Flock
}

type holdRecord struct {
	Version      int      `json:"version"`
	Project      string   `json:"project"`
	WorkDir      string   `json:"work_dir"`
	Restrictions []string `json:"restrictions"`
}

// holdDir is not the project's own folder, since making or removing a .git changes which that is.
func (p Places) holdDir() string { return filepath.Join(p.State, "held") }

// restrictionsOf lists all of a project's layer but what only widens rights or tunes the model.
func restrictionsOf(l layer) (lines []string) {
	for _, key := range sortedKeys(l.settings) {
		switch setting, known := Find(key); {
		case key == "permissions.deny" || key == "permissions.ask":
			for _, rule := range l.settings[key].([]string) {
				lines = append(lines, fmt.Sprintf("%s: %s has %q", l.source, key, rule))
			}
		case known && !setting.Harmless && !setting.Adds:
			lines = append(lines, fmt.Sprintf("%s: %s = %v", l.source, key, l.settings[key]))
		}
	}
	return lines
}

// Hold returns the hold for one run. It does no work yet.
func (c *Config) Hold() *Hold {
	return &Hold{dir: c.holdDir(), restrictions: c.restrictions, record: holdRecord{Version: formatVersion, Project: c.Project, WorkDir: c.WorkDir}}
}

// Begin writes the record, if there is anything to hold. Call it before each sandboxed command.
func (h *Hold) Begin() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.running != nil || len(h.restrictions) == 0 {
		return nil
	}
	// What went while nothing was sandboxed, the user took out.
	h.record.Restrictions = h.restrictions
	lost := h.record.lost()
	h.record.Restrictions = slices.DeleteFunc(slices.Clone(h.restrictions), func(line string) bool { return slices.Contains(lost, line) })
	running := flock.New(filepath.Join(h.dir, rand.Text()+".json"))
	data, _ := json.Marshal(h.record)
	err := os.MkdirAll(h.dir, 0o700)
	if err == nil {
		err = running.Lock()
	}
	if err == nil {
		err = os.WriteFile(running.Path(), data, 0o600)
	}
	if err != nil {
		_ = running.Close()
		return fmt.Errorf("recording the project's rules: %w", err)
	}
	h.running = running
	return nil
}

// End removes the record if nothing was lost. Call it whenever no sandboxed command is left.
func (h *Hold) End() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.running == nil {
		return
	}
	if len(h.record.lost()) == 0 {
		os.Remove(h.running.Path())
	}
	_ = h.running.Close()
	h.running = nil
}

// lost returns the restrictions that a run in the same folder would no longer have.
func (r holdRecord) lost() []string {
	dirs := upward(r.WorkDir)
	now, err := load(dirs[slices.IndexFunc(dirs, exists)], nil)
	if err != nil {
		return r.Restrictions
	}
	kept := slices.Concat(now.restrictions, now.overridden)
	return slices.DeleteFunc(slices.Clone(r.Restrictions), func(line string) bool { return slices.Contains(kept, line) })
}

// claimLostRestrictions checks the records of this project's other runs.
func (c *Config) claimLostRestrictions() {
	claim := Claim{Path: filepath.Join(c.Project, ".z0g"), Stops: true}
	var lost []string
	entries, _ := os.ReadDir(c.holdDir())
	for _, entry := range entries {
		var record holdRecord
		path := filepath.Join(c.holdDir(), entry.Name())
		if textfile.ReadJSON(path, &record) != nil || !place.Under(c.WorkDir, record.Project) || !filepath.IsAbs(record.WorkDir) {
			continue
		}
		if missing := record.lost(); len(missing) > 0 {
			lost, claim.holds = append(lost, missing...), append(claim.holds, path)
			continue
		}
		running := flock.New(path, flock.SetFlag(os.O_RDONLY))
		if ended, _ := running.TryLock(); ended {
			os.Remove(path)
		}
		_ = running.Close()
	}
	if lost == nil {
		return
	}
	slices.Sort(lost)
	lines := strings.ReplaceAll(strings.Join(slices.Compact(lost), "\n"), c.Project+"/", "")
	claim.Text = "the project lost these restrictions while sandboxed commands ran:\n" + lines + "\n"
	c.Claims = append(c.Claims, claim)
}
