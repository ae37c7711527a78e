package redact

import (
	"slices"
	"strings"
)

// secretWords end a secret's name. The first innerWords of them also count inside one, as in SECRET_KEY_BASE.
var secretWords = []string{
	"key", "secret", "token", "password", "pass", "webhook",
	"passwd", "pwd", "_pw", "phrase", "mnemonic", "salt", "pepper", "credentials", "auth", "_pat",
}

const innerWords = 6

// SecretName reports whether a variable or setting of this name usually holds a secret.
func SecretName(name string) bool { return endsIn(strings.ToLower(name), secretWords...) }

// hintsAtSecret is true of a name that may hold a secret, or only something about one.
func hintsAtSecret(name string) bool {
	lower := lowerASCII(name)
	for _, word := range secretWords[:innerWords] {
		at := strings.LastIndex(lower, word)
		if end := at + len(word); at >= 0 && (end == len(name) || !isLetter(name[end]) || isLower(name[end-1]) && !isLower(name[end])) {
			return !endsIn(lower, "_id", "name", "address", "path", "file", "dir")
		}
	}
	return false
}

func endsIn(text string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(text, ending) })
}

func holdsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool { return isLower(c) || isUpper(c) }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
