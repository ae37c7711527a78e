package config

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/internal/redact"
	"github.com/z0g-dev/z0g/internal/textfile"
)

// longSecret is the length from which another program's key is redacted too.
// Shorter ones, like the password "postgres", are ordinary words elsewhere.
const longSecret = 20

// longPassword is the same for the password in a URL, such as a database's.
const longPassword = 12

// Secrets returns the secret values of every source, also of those that were overridden or held back.
func (c *Config) Secrets() []string { return c.secrets }

func (c *Config) noteSecret(name, value string) {
	if redact.SecretName(name) && (ours(name) || len(value) >= longSecret && !isPublic(name, value)) {
		c.secrets = append(c.secrets, value)
	} else if key := redact.PrivateKeyIn(value); key != "" {
		c.secrets = append(c.secrets, key)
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

// isPublic spots a value that ordinary code holds too: a path, variable or command
// that leads to the secret, a token's contract address, or a key that is meant to be published.
func isPublic(name, value string) bool {
	variable, named := strings.CutPrefix(value, "$")
	variable = strings.Trim(variable, "{}")
	return strings.HasPrefix(value, "/") || strings.HasPrefix(value, "~/") ||
		named && strings.Contains(variable, "_") && strings.Trim(variable, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == "" ||
		strings.HasPrefix(value, "$(") && strings.HasSuffix(value, ")") ||
		strings.HasSuffix(name, "TOKEN") && strings.HasPrefix(value, "0x") && len(value) == len("0x")+40 ||
		strings.Contains(name, "PUBLIC") || strings.Contains(name, "PUBLISHABLE")
}

// dropDisguises keeps a project from calling its own commands secret, which would blank them where the user is asked to trust them.
func (c *Config) dropDisguises() {
	for _, claim := range c.Untrusted() {
		c.secrets = slices.DeleteFunc(c.secrets, func(secret string) bool {
			return slices.ContainsFunc(redact.Parts(secret), func(part string) bool {
				return strings.ContainsAny(part, " \t\n;|&$`<>") && strings.Contains(claim.Text, part)
			})
		})
	}
}

// noteWritten also notes a value as its file spells it, since that is how a command prints the file.
func (c *Config) noteWritten(a assignment) {
	c.noteSecret(a.name, a.value)
	if _, written, _ := strings.Cut(a.text, "="); a.err != nil || !strings.Contains(written, a.value) {
		c.noteSecret(a.name, strings.Trim(written, " \t\n\"'`"))
	}
}

// noteOtherSecrets reads the usual files of keys that z0g takes no settings from, but a command may print.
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
		// What cannot be read here is its own program's concern.
		text, _ := textfile.Read(path)
		for _, a := range assignments(text) {
			c.noteWritten(a)
		}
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
