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
	return holdsWord(name, lower, secretWords[:innerWords]...) && !endsIn(lower, "_id", "name", "address", "path", "file", "dir")
}

// isWeak is true of a name such as CACHE_KEY or MAX_TOKEN, which ordinary values have too.
func isWeak(name string) bool {
	lower := lowerASCII(name)
	if endsIn(lower, "bypass", "compass") {
		return true
	}
	// The word before a closing KEY or TOKEN ends there, as in ACCESSKEY.
	lower = strings.TrimSuffix(strings.TrimSuffix(lower, "key"), "token")
	return !holdsWord(name[:len(lower)], lower,
		"password", "pass", "passwd", "pwd", "_pw", "secret", "webhook", "phrase", "mnemonic", "pepper", "credentials", "auth", "admin",
		"api", "apikey", "secretkey", "private", "privatekey", "access", "jwt", "signing", "encryption", "master", "license")
}

// namesALabel is true of the keys that name a record or a slot, and unlock nothing.
func namesALabel(name string) bool {
	return holdsWord(name, lowerASCII(name),
		"cache", "storage", "partition", "routing", "primary", "foreign", "sort", "index", "query", "object", "translation", "i18n")
}

// holdsWord looks only at where a word ends, since PGPASSWORD and RAPIDAPI_KEY do not mark its start.
func holdsWord(name, lower string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		at := strings.LastIndex(lower, word)
		end := at + len(word)
		return at >= 0 && (end == len(name) || !isLetter(name[end]) || isLower(name[end-1]) && !isLower(name[end]))
	})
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
