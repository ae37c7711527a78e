package redact

import "strings"

const (
	// longKey is the length from which a random value counts under a name that only hints at a secret.
	longKey = 16
	// longPhrase is the length from which even plain words are unlikely to stand in code.
	longPhrase = 20
)

// SecretsOf returns the parts of another program's variable that are to be hidden wherever they
// stand. A password such as "postgres" is not among them, since code is full of it: see [Printed].
func SecretsOf(name, value string) (secrets []string) {
	for password := range urlPasswords(value) {
		if text := value[password.start:password.end]; isDistinct(text) {
			secrets = append(secrets, text, unescaped(text))
		}
	}
	if len(value) >= shortest && (SecretName(name) && isDistinct(value) || len(value) >= longKey && hintsAtSecret(name) && isRandom(value)) && !isPublic(name, value) {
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
	return len(value) >= longPhrase || len(value) >= shortest && (numbered || isRandom(value))
}

// isRandom is false of words, identifiers, paths and numbers.
func isRandom(value string) bool {
	flips := 0
	for i := range len(value) {
		c := value[i]
		switch {
		case c < 0x80 && !isLetter(c) && !isDigit(c) && !strings.Contains("_-./: ", value[i:i+1]):
			return true
		case i == 0:
		case isDigit(value[i-1]) && isLetter(c):
			return true
		case isLower(value[i-1]) && isUpper(c), i > 1 && isUpper(value[i-2]) && isUpper(value[i-1]) && isLower(c):
			flips++
		}
	}
	return flips >= 3 && 5*flips > len(value)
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
	capitals := 0
	for i := range len(value) {
		if isUpper(value[i]) {
			capitals++
		}
	}
	return 5*capitals < len(value) || strings.ContainsAny(value, "._- ") || !isRandom(value)
}
