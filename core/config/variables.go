package config

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"

	"github.com/z0g-dev/z0g/internal/textfile"
)

const keyVariable = "ZOG_API_KEY"

func ours(name string) bool { return strings.HasPrefix(name, "ZOG_") || name == "OG_API_KEY" }

// readDotenv reads a .env. A project's file belongs to its own
// programs, so there only z0g's names are taken, or held to any syntax.
func (c *Config) readDotenv(path string, project bool) (layer, error) {
	text, err := textfile.Read(path)
	if os.IsNotExist(err) {
		return layer{}, err
	} else if err != nil {
		c.secrets = append(c.secrets, c.SecretsIn(path)...)
		if text, rawErr := readAnyEncoding(path); project && rawErr == nil && !holdsOurs(text) {
			return layer{}, nil
		}
		return layer{}, err
	}
	variables := map[string]string{}
	for line, a := range assignments(text) {
		c.secrets = append(c.secrets, a.secrets()...)
		switch {
		case project && !ours(a.name):
			c.warnOfZero(path, a.name)
		case a.err != nil:
			return layer{}, fmt.Errorf("%s:%d: %w", path, line, a.err)
		case a.value != "":
			variables[a.name] = a.value
		}
	}
	return c.variableLayer(path, variables)
}

func holdsOurs(dotenv string) bool {
	for _, a := range assignments(dotenv) {
		if ours(a.name) {
			return true
		}
	}
	return false
}

// variableLayer sorts variables into settings and the rest. Blank means unset.
func (c *Config) variableLayer(source string, variables map[string]string) (layer, error) {
	l := layer{source: source, settings: map[string]any{}, variables: map[string]string{}}
	for name, value := range variables {
		if value = strings.TrimSpace(value); value == "" {
			continue
		}
		c.noteSecret(name, value)
		if !ours(name) {
			c.warnOfZero(source, name)
			l.variables[name] = value
			continue
		}
		setting, known := Find(name)
		if !known {
			l.variables[name] = value
			continue
		}
		parsed, err := setting.Parse(value)
		if err != nil {
			return l, fmt.Errorf("%s (%s): %w", name, source, err)
		}
		l.settings[setting.Key] = parsed
	}
	if alias := l.variables["OG_API_KEY"]; alias != "" && l.variables[keyVariable] == "" {
		l.variables[keyVariable] = alias
	}
	delete(l.variables, "OG_API_KEY")
	if err := CheckKey(l.variables[keyVariable]); err != nil {
		return l, fmt.Errorf("%s (%s): %w", keyVariable, source, err)
	}
	return l, nil
}

// warnOfZero names a variable that is spelt like the program, with a zero.
func (c *Config) warnOfZero(source, name string) {
	if rest, ok := strings.CutPrefix(name, "Z0G_"); ok {
		if _, known := Find("ZOG_" + rest); known || rest == "API_KEY" || rest == "WALLET_KEY" {
			c.Warnings = append(c.Warnings, fmt.Sprintf("skipped %s (%s): write ZOG_%s, with the letter O", name, c.Show(source), rest))
		}
	}
}

// CheckKey refuses a key that could not travel in a header.
func CheckKey(key string) error {
	if strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' || r == '"' || r == '\'' }) {
		return errors.New("the key holds a space, a quote or a character outside ASCII: copy it again")
	}
	return nil
}

// SaveVariable sets one variable in the user's .env, or with "" removes it, and keeps every other line.
func (p Places) SaveVariable(name, value string) error {
	text, err := textfile.Read(p.UserEnv())
	if err != nil && !os.IsNotExist(err) {
		return err
	}
	if strings.ContainsAny(value, "'\r\n") {
		return fmt.Errorf("the value of %s cannot hold a quote or a line break", name)
	}
	var kept strings.Builder
	for _, a := range assignments(text) {
		if a.name != name {
			kept.WriteString(strings.TrimSuffix(a.text, "\n") + "\n")
		}
	}
	if strings.ContainsAny(value, " #\"\\") {
		value = "'" + value + "'"
	}
	if value != "" {
		kept.WriteString(name + "=" + value + "\n")
	}
	return WritePrivate(p.UserEnv(), []byte(kept.String()))
}

// SaveKey stores the API key in the user's .env, and returns a copy that uses it.
func (c *Config) SaveKey(key string) (*Config, error) {
	if key == "" {
		return nil, errors.New("the key is empty, so nothing was saved")
	}
	if err := CheckKey(key); err != nil {
		return nil, err
	}
	next := *c
	next.APIKey, next.sources, next.variables = key, maps.Clone(c.sources), maps.Clone(c.variables)
	next.sources[keyVariable], next.variables[keyVariable] = c.UserEnv(), key
	return &next, c.SaveVariable(keyVariable, key)
}

// KeySource says where the API key was set, for a message.
func (c *Config) KeySource() string {
	if source := c.sources[keyVariable]; source != FromEnvironment {
		return c.Show(source)
	}
	return keyVariable + " in the environment"
}
