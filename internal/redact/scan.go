package redact

import (
	"regexp"
	"strings"
	"sync"
)

// A shape's first group is kept, and the rest of its match is the secret.
type shape struct {
	kind string
	// hints spare the slow pattern on text that cannot match.
	hints   []string
	pattern *regexp.Regexp
}

var shapes = sync.OnceValue(func() []shape {
	const assigned = `\\?["']?[ \t]*[:=][ \t]*\\?["']?`
	return []shape{
		{"private key", []string{"private key"}, regexp.MustCompile(`()-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?s:.*?)(?:-----END [A-Z ]*-----|$)`)},
		{"API key", []string{"sk-", "mk-", "_live_", "akia", "aiza", "xox", "ghp_", "gho_", "ghs_", "github_pat_", "glpat-", "npm_"},
			regexp.MustCompile(`()\b(?:[sm]k-[\w-]{20,}|[sr]k_live_\w{16,}|AKIA[0-9A-Z]{16}|AIza[\w-]{35}|xox[abpr]-[\w-]{10,}|gh[pos]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|npm_[A-Za-z0-9]{36})`)},
		{"web token", []string{"eyj"}, regexp.MustCompile(`()\beyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]{10,}`)},
		{"bearer token", []string{"bearer "}, regexp.MustCompile(`(?i)(bearer )[\w.~+/=-]{20,}`)},
		{"password in a URL", []string{"@"}, regexp.MustCompile(`(://[^\s:/@"]+:)[^\s@/"\[]{3,}\b(?P<tail>@)`)},
		{"wallet key", []string{"priv", "wallet", "secret", "signer"}, regexp.MustCompile(`(?i)((?:priv|wallet|secret|signer)[^\n]{0,40}?)\b(?:0x)?[0-9a-f]{64}\b`)},
		{"recovery phrase", []string{"mnemonic", "phrase"}, regexp.MustCompile(`(?i)((?:mnemonic|phrase)` + assigned + `)(?:[a-z]{3,8} ){11,23}[a-z]{3,8}`)},
		{"secret variable", []string{"key", "secret", "token", "password"}, regexp.MustCompile(`((?:_KEY|SECRET|TOKEN|PASSWORD)=\\?["']?)[^\s"'\\$\[]{8,}`)},
		{"secret setting", []string{"key", "secret", "token", "password"}, regexp.MustCompile(`(?i)((?:api_?key|secret|token|password)\\?["']?[ \t]*[:=][ \t]*\\?["'])[^\s"'\\$\[]{12,}`)},
	}
})

// Scan replaces what looks like a secret, and returns the kind of each find. It
// errs towards hiding, so it suits text that is about to be published.
func Scan(text string) (string, []string) {
	var kinds []string
	lower := strings.ToLower(text)
	for _, shape := range shapes() {
		for _, hint := range shape.hints {
			if !strings.Contains(lower, hint) {
				continue
			}
			for range shape.pattern.FindAllStringIndex(text, -1) {
				kinds = append(kinds, shape.kind)
			}
			text = shape.pattern.ReplaceAllString(text, "${1}"+Marker+"${tail}")
			break
		}
	}
	return text, kinds
}
