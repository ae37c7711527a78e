// Package config merges defaults, settings files, .env files, the environment and
// flags, and holds back what a project may not set without the user's trust.
package config

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/knadh/koanf/providers/confmap"
	"github.com/knadh/koanf/v2"

	"github.com/z0g-dev/z0g/internal/redact"
)

// Values are the merged settings. [Settings] describes each.
type Values struct {
	BaseURL, Model, Privacy, Effort, Mode, Harness                   string
	RouterProxy, Escalate, Subagents, Onchain, Debug                 bool
	Temperature, MaxCost, IdleTimeout, CommandTimeout, VerifyTimeout float64
	MaxTokens, ContextWindow, MaxSteps, Retries                      int
	EscalateAfter, GoalRounds, MaxParallel                           int

	Fallbacks, AllowedCommands, AddDirs, DisabledSkills []string

	Permissions struct{ Deny, Ask, Allow []string }
	Sandbox     struct {
		Enabled, Network   bool
		Writable, Readable []string
	}
	Providers map[string]Provider
	// Plugins holds each plugin's own section.
	Plugins map[string]any
}

// Provider is a named OpenAI-compatible server.
type Provider struct {
	BaseURL string
	// APIKey is the key itself, and APIKeyEnv the variable that holds it.
	APIKey, APIKeyEnv string
	ContextWindow     int
}

// Config is all that one run knows about its surroundings.
type Config struct {
	Values
	Places
	APIKey string
	// Claims are the project's requests for trust, granted or not.
	Claims []Claim
	// Warnings name what was skipped, and why.
	Warnings []string
	// Broken names the settings and .env files that could not be read. The others
	// still count, but see [Config.CheckSafe].
	Broken error

	merged    *koanf.Koanf
	sources   map[string]string
	variables map[string]string
	secrets   []string
	trust     trustFile
	// restrictions are what the project's files impose, a line each: see [Hold]. overridden
	// are those that the user's own sources make moot.
	restrictions, overridden []string
	// tightened has the key and the source of each value that needed no trust for being stricter.
	tightened [][2]string
}

// Sources that are not files.
const (
	FromDefault     = "default"
	FromEnvironment = "environment"
	FromFlag        = "flag"
)

// A layer is one source's settings, by key, and its other variables, by name.
type layer struct {
	source    string
	settings  map[string]any
	variables map[string]string
	// project marks a file that came with the project.
	project bool
}

// Load reads the configuration for a working folder. Flags are parsed values by key.
func Load(dir string, flags map[string]any) (*Config, error) {
	c, err := load(dir, flags)
	if err == nil {
		c.claimLostRestrictions()
	}
	return c, err
}

func load(dir string, flags map[string]any) (*Config, error) {
	places, err := FindPlaces(dir)
	if err != nil {
		return nil, err
	}
	c := &Config{Places: places, merged: koanf.New("."), sources: map[string]string{}, variables: map[string]string{}}
	if c.trust, err = readTrust(c.ProjectState); err != nil {
		c.trust, c.Broken = trustFile{}, fmt.Errorf("%w. z0g trust --revoke starts it afresh", err)
	}
	layers, err := c.readLayers()
	if err != nil {
		return nil, err
	}
	layers = append(layers, layer{source: FromFlag, settings: flags})
	for i := range layers {
		if layers[i].project {
			c.screen(layers, i)
		}
	}
	c.claimFiles()
	c.secrets = slices.DeleteFunc(c.secrets, c.isDisguise)
	c.noteOtherSecrets()
	for _, layer := range layers {
		if err := c.merge(layer); err != nil {
			return nil, err
		}
	}
	c.APIKey = c.variables[keyVariable]
	// Like any other fault of a settings file, this stops only model requests.
	c.Broken = errors.Join(c.Broken, c.decode())
	return c, nil
}

func (c *Config) readLayers() ([]layer, error) {
	defaults := layer{source: FromDefault, settings: map[string]any{}}
	for _, setting := range Settings() {
		defaults.settings[setting.Key] = setting.Default
	}
	layers := []layer{defaults}
	for _, file := range []struct {
		path    string
		project bool
		read    func(string, bool) (layer, error)
	}{
		{c.UserSettings(), false, c.readSettings},
		{c.rootSettings(), true, c.readSettings},
		{filepath.Join(c.WorkDir, ".z0g", "settings.json"), true, c.readSettings},
		{c.UserEnv(), false, c.readDotenv},
		{c.nearestDotenv(), true, c.readDotenv},
	} {
		if file.path == "" {
			continue
		}
		read, err := file.read(file.path, file.project)
		if err != nil && !os.IsNotExist(err) && !errors.Is(err, syscall.ENOTDIR) {
			read, c.Broken = layer{}, errors.Join(c.Broken, err)
		}
		read.source, read.project = file.path, file.project
		layers = append(layers, read)
	}
	environment := map[string]string{}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		environment[name] = value
	}
	fromEnvironment, err := c.variableLayer(FromEnvironment, environment)
	return append(layers, fromEnvironment), err
}

// rootSettings hold in every folder of the project, so that a folder's own file drops no rule.
func (c *Config) rootSettings() string {
	if c.Project == c.WorkDir {
		return ""
	}
	return filepath.Join(c.Project, ".z0g", "settings.json")
}

func (c *Config) merge(l layer) error {
	for key, value := range l.settings {
		if list, ok := value.([]string); ok && len(c.merged.Strings(key)) > 0 {
			if setting, _ := Find(key); setting.Adds {
				l.settings[key] = slices.Concat(c.merged.Strings(key), list)
				c.sources[key] += ", " + l.source
				continue
			}
		}
		c.sources[key] = l.source
	}
	for name, value := range l.variables {
		c.variables[name], c.sources[name] = value, l.source
	}
	if len(l.settings) == 0 {
		return nil
	}
	return c.merged.Load(confmap.Provider(nest(l.settings), ""), nil)
}

func (c *Config) decode() error {
	c.Values = Values{}
	if err := c.merged.Unmarshal("", &c.Values); err != nil {
		return fmt.Errorf("the providers or plugins in your settings are malformed: %w", err)
	}
	var broken error
	for name, provider := range c.Providers {
		var err error
		if provider.BaseURL, err = parseBaseURL(provider.BaseURL); err != nil {
			broken = errors.Join(broken, fmt.Errorf("providers.%s.baseUrl in your settings: %w, under a name without dots", name, err))
		}
		if provider.APIKeyEnv != "" {
			provider.APIKey = c.Env(provider.APIKeyEnv)
		}
		c.secrets = append(c.secrets, provider.APIKey)
		c.Providers[name] = provider
	}
	return broken
}

// Source says where a setting or variable got its value.
func (c *Config) Source(name string) string { return c.sources[name] }

// Chosen reports whether the user, and not the default, gave a setting its value.
func (c *Config) Chosen(key string) bool { return c.sources[key] != FromDefault }

// With returns a copy with one setting changed, as a flag would change it.
func (c *Config) With(key string, value any) (*Config, error) {
	next := *c
	next.merged, next.sources, next.secrets = c.merged.Copy(), maps.Clone(c.sources), slices.Clone(c.secrets)
	if err := next.merge(layer{source: FromFlag, settings: map[string]any{key: value}}); err != nil {
		return nil, err
	}
	if err := next.decode(); err != nil && c.Broken == nil {
		return nil, err
	}
	return &next, nil
}

// Env returns a variable from the environment, the user's .env or a trusted project's.
func (c *Config) Env(name string) string { return c.variables[name] }

// Variables returns all that Env answers to. The caller must not change it.
func (c *Config) Variables() map[string]string { return c.variables }

// Entry is one line of `z0g config`.
type Entry struct {
	Key    string `json:"key"`
	Value  any    `json:"value"`
	Source string `json:"source"`
}

// Entries lists every setting and every variable of z0g's, with secrets masked.
func (c *Config) Entries() []Entry {
	var entries []Entry
	add := func(key string, value any) {
		if redact.SecretName(key) {
			value = Mask(fmt.Sprint(value))
		}
		entries = append(entries, Entry{key, value, c.sources[key]})
	}
	for _, key := range c.merged.Keys() {
		add(key, c.merged.Get(key))
	}
	for _, name := range sortedKeys(c.variables) {
		if ours(name) {
			add(name, c.variables[name])
		}
	}
	return entries
}
