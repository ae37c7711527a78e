package config

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"strings"

	"github.com/joho/godotenv"

	"github.com/z0g-dev/z0g/internal/redact"
	"github.com/z0g-dev/z0g/internal/textfile"
)

const keyVariable = "ZOG_API_KEY"

// longSecret is the length from which another program's key is redacted too.
// Shorter ones, like the password "postgres", are ordinary words elsewhere.
const longSecret = 20

// longPassword is the same for the password in a URL, such as a database's.
const longPassword = 12

func ours(name string) bool { return strings.HasPrefix(name, "ZOG_") || name == "OG_API_KEY" }

// readDotenv reads a .env line by line. A project's file belongs to its own
// programs, so there only z0g's names are taken, or held to any syntax.
func (c *Config) readDotenv(path string, project bool) (layer, error) {
	text, err := textfile.Read(path)
	if err != nil {
		if raw, rawErr := textfile.Bytes(path); project && rawErr == nil && !bytes.Contains(raw, []byte("OG_")) {
			c.Warnings = append(c.Warnings, "skipped "+err.Error())
			return layer{}, nil
		}
		return layer{}, err
	}
	variables := map[string]string{}
	for i, line := range strings.Split(text, "\n") {
		name, value, err := parseLine(line)
		switch {
		case project && !ours(name):
			c.warnOfZero(path, name)
			c.noteSecret(name, value)
		case err != nil:
			return layer{}, fmt.Errorf("%s:%d: %w", path, i+1, err)
		case value != "":
			c.noteSecret(name, value)
			variables[name] = value
		}
	}
	return c.variableLayer(path, variables)
}

// parseLine reads NAME=value. Its error never quotes the line, which may hold a key.
func parseLine(line string) (name, value string, err error) {
	line = strings.TrimSpace(strings.NewReplacer("\u00a0", " ", "\u200b", "", "\ufeff", "", "\x1a", "").Replace(line))
	if line == "" || line[0] == '#' {
		return "", "", nil
	}
	name, value, assigns := strings.Cut(line, "=")
	words := strings.Fields(name)
	if len(words) == 2 && words[0] == "export" {
		words = words[1:]
	}
	if len(words) > 0 {
		name = strings.TrimSuffix(words[0], ":")
	}
	value = strings.TrimSpace(value)
	switch {
	case !assigns || len(words) != 1:
		return name, "", errors.New("write the line as NAME=value")
	case value == "" || value[0] == '#':
		return name, "", nil
	case strings.ContainsAny(string([]rune(value)[:1]), "“”‘’„«"):
		return name, "", fmt.Errorf("the value of %s is in curly quotes: use straight ones, or none", name)
	case value[0] != '\'':
		// A value means what it says: nothing is expanded into a key.
		value = strings.ReplaceAll(value, "$", `\$`)
	}
	parsed, err := godotenv.Unmarshal("V=" + value)
	if err != nil {
		return name, "", fmt.Errorf("the quotes round the value of %s do not match", name)
	}
	return name, strings.TrimSpace(parsed["V"]), nil
}

func (c *Config) noteSecret(name, value string) {
	isPath := strings.HasPrefix(value, "/") || strings.HasPrefix(value, "~/")
	if redact.SecretName(name) && (ours(name) || len(value) >= longSecret && !isPath && !strings.Contains(name, "PUBLIC")) {
		c.secrets = append(c.secrets, value)
	}
	if !strings.Contains(value, "@") {
		return
	}
	if address, err := url.Parse(value); err == nil {
		if password, _ := address.User.Password(); len(password) >= longPassword {
			c.secrets = append(c.secrets, password)
		}
	}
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
	for line := range strings.Lines(text) {
		if other, _, _ := parseLine(line); other != name {
			kept.WriteString(strings.TrimSuffix(line, "\n") + "\n")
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
