package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A shape's first group is the secret. Its pattern is tried only where one of its
// starts stands, in any case, since a regexp is far slower at finding those.
type shape struct {
	kind   string
	starts []string
	// wordStart keeps it from starting in the middle of a word.
	wordStart bool
	pattern   *regexp.Regexp
}

var shapes = sync.OnceValue(func() []shape {
	const assigned = `\\?["']?[ \t]*[:=][ \t]*\\?["']`
	of := func(kind, starts string, wordStart bool, pattern string) shape {
		return shape{kind, strings.Fields(starts), wordStart, regexp.MustCompile(`^(?:` + pattern + `)`)}
	}
	return []shape{
		of("private key", "-----begin", false, `(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?s:.*?)(?:-----END [A-Z ]*-----|$))`),
		of("API key", "sk- mk- sk_live_ rk_live_ akia aiza xox ghp_ gho_ ghs_ github_pat_ glpat- npm_", true,
			`([sm]k-[\w-]{20,}|[sr]k_live_\w{16,}|AKIA[0-9A-Z]{16}|AIza[\w-]{35}|xox[abpr]-[\w-]{10,}|gh[pos]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|npm_[A-Za-z0-9]{36})`),
		// The bound keeps a long run of near misses from costing its length squared.
		of("web token", "eyj", true, `(eyJ[\w-]{10,1000}\.[\w-]{10,}\.[\w-]{10,})`),
		of("bearer token", "bearer", false, `(?i)bearer ([\w.~+/=-]{20,})`),
		of("wallet key", "priv wallet secret signer", false, `(?i)(?:priv|wallet|secret|signer)[^\n]{0,40}?\b((?:0x)?[0-9a-f]{64})\b`),
		of("recovery phrase", "mnemonic phrase", false, `(?i)(?:mnemonic|phrase)`+assigned+`?((?:[a-z]{3,8} ){11,23}[a-z]{3,8})`),
	}
})

// Scan replaces what looks like a secret, and returns the kind of each find. It
// errs towards hiding, so it suits text that is about to be published.
func Scan(text string) (string, []string) {
	var kinds []string
	lower := lowerASCII(text)
	for _, shape := range shapes() {
		var out strings.Builder
		done, matched := 0, 0
		for _, at := range shape.candidates(lower) {
			if at < matched {
				continue
			}
			if match := shape.pattern.FindStringSubmatchIndex(text[at:]); match != nil {
				out.WriteString(text[done : at+match[2]])
				out.WriteString(Marker)
				done, matched, kinds = at+match[3], at+match[1], append(kinds, shape.kind)
			}
		}
		if done > 0 {
			text = out.String() + text[done:]
			lower = lowerASCII(text)
		}
	}
	text, passwords := hide(text, urlPasswords(text))
	text, values := hide(text, assignedSecrets(text, true))
	return text, slices.Concat(kinds, slices.Repeat([]string{"password in a URL"}, passwords), slices.Repeat([]string{"secret variable"}, values))
}

func (s shape) candidates(lower string) []int {
	var found []int
	for _, start := range s.starts {
		for at := 0; ; at++ {
			next := strings.Index(lower[at:], start)
			if next < 0 {
				break
			}
			if at += next; !s.wordStart || startsWord(lower[:at]) {
				found = append(found, at)
			}
		}
	}
	slices.Sort(found)
	return found
}

// startsWord also counts the escaped line break or tab of a JSON string as a gap.
func startsWord(before string) bool {
	return before == "" || strings.HasSuffix(before, `\n`) || strings.HasSuffix(before, `\t`) ||
		strings.IndexByte("abcdefghijklmnopqrstuvwxyz0123456789_", before[len(before)-1]) < 0
}

// lowerASCII keeps every offset, which strings.ToLower does not.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, b := range lower {
		if 'A' <= b && b <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}
