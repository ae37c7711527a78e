package redact

import (
	"slices"
	"strings"
	"unicode"
)

const (
	// longKey is the length from which a random value counts under a name that only hints at a secret.
	longKey = 16
	// longPhrase is the length from which even plain words are unlikely to stand in code.
	longPhrase = 20
	// separators stand between the words of an identifier or path.
	separators = "_-./: "
)

// SecretsOf returns the parts of another program's variable that are to be hidden wherever they
// stand. A password such as "postgres" is not among them, since code is full of it: see [Printed].
func SecretsOf(name, value string) (secrets []string) {
	for password := range urlPasswords(value) {
		if text := value[password.start:password.end]; isDistinct(text) {
			secrets = append(secrets, text, unescaped(text))
		}
	}
	if len(value) >= shortest && (SecretName(name) && isDistinct(value) || len(value) >= longKey && hintsAtSecret(name) && isRandom(value)) && !isOrdinary(name, value) {
		return append(secrets, value)
	}
	if _, rest, found := strings.Cut(value, "PRIVATE KEY-----"); found {
		body, _, _ := strings.Cut(rest, "-----END")
		secrets = append(secrets, strings.TrimSpace(body))
	}
	return secrets
}

// isDistinct reports whether a secret could not be taken for anything else.
func isDistinct(value string) bool {
	stock := []string{"pass", "secret", "test", "admin", "postgres", "mysql", "redis", "root", "user", "dev", "local", "example", "change", "dummy"}
	numbered := strings.ContainsAny(value, "0123456789") && !isNumber(value) && !holdsAny(strings.ToLower(value), stock...)
	return (len(value) >= longPhrase || len(value) >= shortest && (numbered || isRandom(value))) && !isPlaceholder(value)
}

// isPlaceholder spots the words that a .env.example has in place of a value.
func isPlaceholder(value string) bool {
	words := "-" + strings.ReplaceAll(strings.ToLower(value), "_", "-") + "-"
	return (holdsAny(words, "-change-me-", "-change-this-", "-replace-me-", "-replace-with-", "-in-production-") ||
		holdsAny(words, "-your-", "-here-", "-example-") && holdsAny(words, "-key-", "-secret-", "-token-", "-password-")) && !isKeyLike(value)
}

// isOrdinary is true of a value that is no secret, though its name speaks of one.
func isOrdinary(name, value string) bool {
	return isPublic(name, value) || isWeak(name) && !isKeyLike(value) && !mayBeChosen(name, value)
}

// mayBeChosen is true of a variable's value that a person may have made up as a secret: a long one, or one with a digit and a sign.
func mayBeChosen(name, value string) bool {
	if name != strings.ToUpper(name) || !SecretName(name) || namesALabel(name) || len(value) < shortest || strings.ContainsAny(value[:1], "<[") {
		return false
	}
	return len(value) >= longKey && !isNumber(value) || countOf(value, isDigit) > 0 && strings.ContainsAny(value, "!@#$%^&*+=?~")
}

// isKeyLike asks more than isRandom: it is also false of "oauth2token", "sha256sum" and "<|end|>".
func isKeyLike(value string) bool {
	const manyOddities = 6
	if len(value) >= longPhrase && isRandom(value) && flips(value)+countOf(value, isDigit) >= manyOddities {
		return true
	}
	words := strings.FieldsFunc(value, func(c rune) bool { return strings.ContainsRune(separators, c) })
	return len(value) >= shortest && flipsCase(value) || slices.ContainsFunc(words, func(word string) bool {
		digits := strings.TrimFunc(word, func(c rune) bool { return !unicode.IsDigit(c) })
		return len(word) >= shortest && len(digits) > 1 && (len(word) >= longKey || !isNumber(digits) || digits != word && strings.HasSuffix(word, digits))
	})
}

// isRandom is false of words, identifiers, paths and numbers.
func isRandom(value string) bool {
	for i := range len(value) {
		if c := value[i]; c < 0x80 && !isLetter(c) && !isDigit(c) && !strings.Contains(separators, value[i:i+1]) || i > 0 && isDigit(value[i-1]) && isLetter(c) {
			return true
		}
	}
	return flipsCase(value)
}

// flipsCase is true where capitals come more often than in camelCase.
func flipsCase(value string) bool {
	count := flips(value)
	return count >= 3 && 5*count > len(value)
}

func flips(value string) (count int) {
	for i := 1; i < len(value); i++ {
		if c := value[i]; isLower(value[i-1]) && isUpper(c) || i > 1 && isUpper(value[i-2]) && isUpper(value[i-1]) && isLower(c) {
			count++
		}
	}
	return count
}

func countOf(value string, is func(byte) bool) (count int) {
	for i := range len(value) {
		if is(value[i]) {
			count++
		}
	}
	return count
}

func isNumber(value string) bool { return strings.Trim(value, "0123456789.") == "" }

// isPublic spots a value that ordinary code holds too: a path, address, variable or command
// that leads to the secret, a token's contract address, or a key that is meant to be published.
func isPublic(name, value string) bool {
	name = strings.ToLower(name)
	variable, named := strings.CutPrefix(value, "$")
	variable = strings.Trim(variable, "{}")
	return isPath(value) || strings.HasPrefix(value, "$(") ||
		named && (!isRandom(variable) || strings.Contains(variable, "_") && strings.Trim(variable, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == "") ||
		strings.HasPrefix(value, "http") && strings.Contains(value, "://") && !SecretName(name) && !strings.Contains(name, "webhook") ||
		strings.Contains(name, "token") && strings.HasPrefix(value, "0x") && len(value) == len("0x")+40 ||
		holdsAny(name, "public", "publishable")
}

func isPath(value string) bool {
	if !strings.HasPrefix(value, "/") {
		return strings.HasPrefix(strings.TrimLeft(value, "~."), "/") || endsIn(value, ".json", ".pem", ".key")
	}
	// One key in 64 that is written in base64 starts with a slash.
	return 5*countOf(value, isUpper) < len(value) || strings.ContainsAny(value, "._- ") || !isRandom(value)
}
