// Package pluginhost finds plugins, starts each at its first use, and presents
// what they offer as tools, hooks, commands, skills, harnesses and transports.
// A plugin's fault fails one call, under the plugin's name, and nothing else.
package pluginhost

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/go-hclog"

	"github.com/z0g-dev/z0g/pluginapi"
)

// Prefix starts the name of every plugin's executable.
const Prefix = "z0g-plugin-"

// Options says where plugins are and what they may be told.
type Options struct {
	// Home is z0g's own folder.
	Home string
	// ProjectDirs hold the project's plugins, and are given only once it is trusted.
	ProjectDirs []string
	// BundledDir is the folder of z0g's executable.
	BundledDir string
	// Environment returns the user's variables, those from .env files included.
	Environment func() map[string]string
	Logger      hclog.Logger
	// Retry describes anew the plugins that failed to describe themselves a moment ago.
	Retry bool
}

// Set is the plugins of one run of z0g. It is safe for concurrent use.
type Set struct {
	options Options
	// All holds every plugin that was found, the disabled and broken too, by name.
	All []*Plugin
	// Problems are for the user to see once.
	Problems []string
}

// Plugin is one executable, and its process once that is started.
type Plugin struct {
	pluginapi.Manifest
	Path string `json:"path"`
	// Origin is project, user or bundled.
	Origin string `json:"origin"`
	// Hides is the executable of the same name that this one takes the place of.
	Hides string `json:"hides,omitempty"`
	Entry
	// Problem says why the plugin cannot be used. The manifest is then the last good one, if any.
	Problem string `json:"problem,omitempty"`

	options *Options
	mu      sync.Mutex
	process *process
	closed  bool
}

// Load finds the plugins and their manifests. It starts none whose manifest is cached.
func Load(options Options) *Set {
	if options.Logger == nil {
		options.Logger = hclog.NewNullLogger()
	}
	s := &Set{options: options}
	found := map[string]*Plugin{}
	for _, dir := range options.ProjectDirs {
		s.scan(dir, "project", found)
	}
	s.scan(userDir(options.Home), "user", found)
	s.scan(options.BundledDir, "bundled", found)
	if len(found) == 0 {
		return s
	}

	registry, err := readRegistry(options.Home)
	for _, name := range slices.Sorted(maps.Keys(found)) {
		p := found[name]
		p.Disabled = registry.Plugins[name].Disabled
		if p.Origin == "user" {
			p.Entry = registry.Plugins[name]
		}
		s.All = append(s.All, p)
	}
	if err != nil {
		// Without the record, a disabled or altered plugin would run.
		s.All, s.Problems = nil, []string{fmt.Sprintf("no plugin was loaded: %v", err)}
		return s
	}
	loadManifests(s.All, options)
	for _, p := range s.All {
		if p.Problem != "" && !p.Disabled {
			s.Problems = append(s.Problems, p.unusable().Error())
		}
	}
	return s
}

func (s *Set) scan(dir, origin string, found map[string]*Plugin) {
	if dir == "" {
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		// A dot marks a backup, a checksum or an archive, not a plugin.
		name, ok := strings.CutPrefix(entry.Name(), Prefix)
		if !ok || entry.IsDir() || !validName(name) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		if first := found[name]; first == nil {
			found[name] = &Plugin{Name: name, Path: path, Origin: origin, options: &s.options}
		} else if first.Path != path {
			first.Hides = path
		}
	}
}

func userDir(home string) string { return filepath.Join(home, "plugins") }

func (p *Plugin) unusable() error {
	return fmt.Errorf("the %s plugin cannot be used: %s (`z0g plugins disable %[1]s` turns it off)", p.Name, p.Problem)
}

// Find returns the plugin of that name, or nil.
func (s *Set) Find(name string) *Plugin {
	for _, p := range s.All {
		if p.Name == name {
			return p
		}
	}
	return nil
}

// usable yields the plugins that are enabled and sound.
func (s *Set) usable(yield func(*Plugin) bool) {
	for _, p := range s.All {
		if !p.Disabled && p.Problem == "" && !yield(p) {
			return
		}
	}
}

// Secrets returns the variables that any plugin declares as secret. Their values
// are to be redacted, and their names kept from commands.
func (s *Set) Secrets() map[string]string {
	var declared []string
	for _, p := range s.All {
		declared = append(declared, p.Secrets...)
	}
	return choose(s.options.Environment, declared)
}

// choose returns the declared variables that are set.
func choose(environment func() map[string]string, declared []string) map[string]string {
	chosen := map[string]string{}
	if len(declared) == 0 {
		return chosen
	}
	for name, value := range environment() {
		if value != "" && pluginapi.Declares(declared, name) {
			chosen[name] = value
		}
	}
	return chosen
}

// Skills returns the plugins' skills. Of two with one name, the first counts.
func (s *Set) Skills() []pluginapi.Skill {
	var skills []pluginapi.Skill
	for p := range s.usable {
		skills = append(skills, p.Skills...)
	}
	return skills
}

// Close ends every plugin's process.
func (s *Set) Close() {
	var stopping sync.WaitGroup
	for _, p := range s.All {
		p.mu.Lock()
		p.closed = true
		if p.process != nil {
			stopping.Go(p.process.stop)
		}
		p.mu.Unlock()
	}
	stopping.Wait()
}
