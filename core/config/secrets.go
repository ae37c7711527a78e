package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/internal/redact"
	"github.com/z0g-dev/z0g/internal/textfile"
)

// longSecret is the length from which a variable that equals one of z0g's keys is taken for a copy of it.
const longSecret = 20

// Secrets returns the secret values of every source, also of those that were overridden or held back.
func (c *Config) Secrets() []string { return c.secrets }

func (c *Config) noteSecret(name, value string) {
	c.secrets = append(c.secrets, secretsOf(name, value)...)
}

func secretsOf(name, value string) []string {
	if ours(name) && redact.SecretName(name) {
		return []string{value}
	}
	return redact.SecretsOf(name, value)
}

// secrets also takes the value as its file spells it, since that is how a command prints the file.
func (a assignment) secrets() []string {
	secrets := secretsOf(a.name, a.value)
	if _, written, _ := strings.Cut(a.text, "="); a.err != nil || !strings.Contains(written, a.value) {
		return append(secrets, secretsOf(a.name, strings.Trim(written, " \t\n\"'`"))...)
	}
	return secrets
}

// SecretsIn returns the secret values of a file in the form of a .env.
func (c *Config) SecretsIn(path string) (secrets []string) {
	// What cannot be read here is its own program's concern.
	text, _ := readAnyEncoding(path)
	for _, a := range assignments(text) {
		secrets = append(secrets, a.secrets()...)
	}
	return slices.DeleteFunc(secrets, c.isDisguise)
}

// readAnyEncoding keeps the bytes that are not UTF-8, as a command that prints the file does.
func readAnyEncoding(path string) (string, error) {
	data, err := textfile.Bytes(path)
	if err != nil {
		return "", err
	}
	if text, err := textfile.Decode(data); err == nil {
		return text, nil
	}
	return strings.NewReplacer("\x00", "", "\r\n", "\n", "\r", "\n").Replace(string(data)), nil
}

// isDisguise keeps a project from calling its own commands secret, which would blank them where the user is asked to trust them.
func (c *Config) isDisguise(secret string) bool {
	return slices.ContainsFunc(redact.Parts(secret), func(part string) bool {
		return strings.ContainsAny(part, " \t\n;|&$`<>") &&
			slices.ContainsFunc(c.Claims, func(claim Claim) bool { return !claim.Trusted && strings.Contains(claim.Text, part) })
	})
}

// noteOtherSecrets reads the usual files of keys that z0g takes no settings from. The engine finds the rest later.
func (c *Config) noteOtherSecrets() {
	paths := []string{filepath.Join(c.UserHome, ".npmrc")}
	for _, root := range c.Roots() {
		for name := range strings.FieldsSeq(".env.local .env.development .env.development.local .env.staging .env.production .env.production.local .envrc .npmrc") {
			paths = append(paths, filepath.Join(root, name))
		}
	}
	if c.Project != c.WorkDir {
		paths = append(paths, filepath.Join(c.Project, ".env"))
	}
	for _, path := range paths {
		c.secrets = append(c.secrets, c.SecretsIn(path)...)
	}
}

// CommandEnv returns the environment for the programs that z0g starts: its own, without its keys.
func (c *Config) CommandEnv() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return c.IsOwnKey(name)
	})
}

// IsOwnKey reports whether a variable holds a key of z0g's, under any name.
func (c *Config) IsOwnKey(name string) bool {
	for _, provider := range c.Providers {
		if name == provider.APIKeyEnv {
			return true
		}
	}
	value := c.variables[name]
	return ours(name) && redact.SecretName(name) || len(value) >= longSecret && (value == c.APIKey || value == c.variables["ZOG_WALLET_KEY"])
}

// Mask hides a secret, but for enough of a long one to tell it from another.
func Mask(secret string) string {
	if len(secret) < 32 {
		return "********"
	}
	return "********" + secret[len(secret)-4:]
}
