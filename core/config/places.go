package config

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/internal/place"
)

// Places are the folders of one run, by real path.
type Places struct {
	UserHome string
	// State is z0g's own folder, and ProjectState its part for this project.
	State, ProjectState string
	// Project is the root of the git worktree that holds WorkDir, or else WorkDir.
	Project, WorkDir string
}

// FindPlaces works out the folders for a working folder. It creates none.
func FindPlaces(dir string) (Places, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return Places{}, fmt.Errorf("finding the working folder: %w", err)
	}
	if info, err := os.Stat(absolute); err != nil || !info.IsDir() {
		return Places{}, fmt.Errorf("%s is not a folder", absolute)
	}
	home, err := os.UserHomeDir()
	state := os.Getenv("ZOG_HOME")
	if err != nil && state == "" {
		return Places{}, fmt.Errorf("%w: set it, or set ZOG_HOME", err)
	}
	if state == "" {
		state = filepath.Join(home, ".z0gcode")
	}
	if state, err = filepath.Abs(state); err != nil {
		return Places{}, err
	}
	if home == "" {
		home = state
	}
	p := Places{UserHome: realPath(home), State: realPath(state), WorkDir: realPath(absolute)}
	p.Project = p.WorkDir
	for _, parent := range upward(p.WorkDir) {
		if exists(filepath.Join(parent, ".git")) {
			p.Project = parent
			break
		}
	}
	sum := sha256.Sum256([]byte(p.Project))
	p.ProjectState = filepath.Join(p.State, "projects", fmt.Sprintf("%.40s-%x", strings.Trim(filepath.Base(p.Project), "/."), sum[:8]))
	return p, nil
}

// UserSettings is the file that every saved setting goes to.
func (p Places) UserSettings() string { return filepath.Join(p.State, "settings.json") }

// UserEnv is the user's own .env.
func (p Places) UserEnv() string { return filepath.Join(p.State, ".env") }

// UserMCP defines the user's own MCP servers.
func (p Places) UserMCP() string { return filepath.Join(p.State, "mcp.json") }

// DebugLog is where --debug writes.
func (p Places) DebugLog() string { return filepath.Join(p.State, "debug.log") }

// Roots returns the working folder and then, if it differs, the project.
func (p Places) Roots() []string { return slices.Compact([]string{p.WorkDir, p.Project}) }

// ProjectFile finds a name in .z0g, in the working folder and then at the root. It gives "" for none.
func (p Places) ProjectFile(name string) string {
	for _, root := range p.Roots() {
		if path := filepath.Join(root, ".z0g", name); exists(path) {
			return path
		}
	}
	return ""
}

// Show shortens a path for a message.
func (p Places) Show(path string) string {
	if rest, ok := strings.CutPrefix(path, p.WorkDir+"/"); ok && p.WorkDir != p.UserHome {
		return rest
	}
	if rest, ok := strings.CutPrefix(path, p.UserHome+"/"); ok {
		return "~/" + rest
	}
	return path
}

func (p Places) nearestDotenv() string {
	for _, dir := range upward(p.WorkDir) {
		path := filepath.Join(dir, ".env")
		// A folder of this name is usually a Python environment.
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && path != p.UserEnv() {
			return path
		}
	}
	return ""
}

func upward(dir string) []string {
	dirs := []string{dir}
	for dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
		dirs = append(dirs, dir)
	}
	return dirs
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// realPath resolves the links in as much of a path as exists.
func realPath(path string) string {
	if resolved, err := place.Real(path); err == nil {
		return resolved
	}
	return path
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// Expand makes a path from a setting or flag absolute and real.
func (p Places) Expand(path string) string {
	return realPath(place.Expand(path, p.WorkDir, p.UserHome))
}
