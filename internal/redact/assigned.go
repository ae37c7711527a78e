package redact

import (
	"iter"
	"net/url"
	"slices"
	"strings"
)

// Printed hides what a command's output or a file of keys shows to be a secret: the value in
// NAME=value, and the password in a URL. It is not for source files, whose "postgres" must stay.
func Printed(text string) string {
	text, _ = hide(text, urlPasswords(text))
	text, _ = hide(text, assignedSecrets(text, false))
	return text
}

type span struct{ start, end int }

func hide(text string, secrets iter.Seq[span]) (clean string, count int) {
	var out strings.Builder
	done := 0
	for secret := range secrets {
		out.WriteString(text[done:secret.start])
		out.WriteString(Marker)
		done, count = secret.end, count+1
	}
	if count == 0 {
		return text, 0
	}
	return out.String() + text[done:], count
}

// until returns the offset of the first of the stops from an offset on, or else the text's length.
func until(text string, from int, stops string) int {
	if at := strings.IndexAny(text[from:], stops); at >= 0 {
		return from + at
	}
	return len(text)
}

// ends are what no value without quotes runs past.
const ends = " \t\r\n\"'`"

func urlPasswords(text string) iter.Seq[span] {
	return func(yield func(span) bool) {
		for at := 0; ; {
			next := strings.Index(text[at:], "://")
			if next < 0 {
				return
			}
			at += next + len("://")
			authority := text[at:until(text, at, ends+"/")]
			if !strings.Contains(authority, "@") {
				continue
			}
			authority = withoutQuery(authority)
			start, end := strings.IndexByte(authority, ':')+1, strings.LastIndexByte(authority, '@')
			if start > 0 && start < end && !isTemplate(authority[start:end]) && !yield(span{at + start, at + end}) {
				return
			}
		}
	}
}

// withoutQuery cuts at a ? or #, unless that may stand in a password that nobody escaped.
func withoutQuery(authority string) string {
	head := authority[:until(authority, 0, "?#")]
	if !strings.Contains(head, ":") || head[0] == '[' {
		return head
	}
	firstAt, hasPort := strings.IndexByte(authority, '@'), isNumber(head[strings.LastIndexByte(head, ':')+1:])
	for query := len(head); query < len(authority); query = until(authority, query+1, "?#") {
		if field := authority[query+1 : until(authority, query+1, "?#@")]; strings.Contains(field, "=") && (firstAt < query || hasPort) {
			return authority[:query]
		}
	}
	return authority
}

func unescaped(password string) string {
	plain, _ := url.PathUnescape(password)
	return plain
}

// isTemplate spots what stands for a value: ${name}, {name}, <name>, %s, stars, or the marker.
func isTemplate(value string) bool {
	return value == Marker || strings.HasPrefix(value, "${") || strings.Trim(value, "*.") == "" ||
		strings.ContainsAny(value[:1], "$%#<{\\") && !isRandom(strings.Trim(value, "$%#<>{}\\"))
}

// assignment is a name that speaks of a secret, and the place of its value.
type assignment struct {
	span
	name, value string
	// tight is true of name=value, with no space or colon.
	tight, quoted, startsLine bool
}

// assignedSecrets finds the values that their names give away. With eager it also reads "name": "value".
func assignedSecrets(text string, eager bool) iter.Seq[span] {
	signs := "="
	if eager {
		signs = "=:"
	}
	return func(yield func(span) bool) {
		for at := until(text, 0, signs); at < len(text); at = until(text, at, signs) {
			a, found := assignmentAt(text, at)
			if found && a.isSecret(eager) && !yield(a.span) {
				return
			}
			at = max(at+1, a.end)
		}
	}
}

func assignmentAt(text string, sign int) (a assignment, found bool) {
	before := strings.TrimRight(text[:sign], " \t\\\"'")
	first := len(before)
	for first > 0 && (isLetter(before[first-1]) || isDigit(before[first-1]) || before[first-1] == '_' || before[first-1] == '-') {
		first--
	}
	if first > 0 && first < len(before) && before[first-1] == '\\' {
		first++
	}
	if a.name = before[first:]; !SecretName(a.name) && !hintsAtSecret(a.name) {
		return a, false
	}
	a.startsLine = first == 0 || before[first-1] == '\n'
	rest := strings.TrimLeft(text[sign+1:], " \t")
	a.start = len(text) - len(rest)
	a.tight = text[sign] == '=' && len(before) == sign && a.start == sign+1
	switch opened := strings.TrimPrefix(rest, `\`); {
	case opened != "" && strings.ContainsAny(opened[:1], `"'`):
		a.start, a.quoted = len(text)-len(opened)+1, true
		a.value = strings.TrimSuffix(text[a.start:until(text, a.start, opened[:1]+"\r\n")], `\`)
	case !a.isVariable():
		a.value = text[a.start:until(text, a.start, ends+`\;&,)`)]
	case endsIn(a.name, "PHRASE", "MNEMONIC"):
		a.value = text[a.start:until(text, a.start, "\r\n\"\\")]
	default:
		a.value = strings.TrimRight(text[a.start:wordEnd(text, a.start)], `;\`)
	}
	a.end = a.start + len(a.value)
	return a, a.value != ""
}

// wordEnd also stops at the escaped line break of a JSON string.
func wordEnd(text string, at int) int {
	for {
		if at = until(text, at, ends+`\`); !strings.HasPrefix(text[at:], `\`) || strings.HasPrefix(text[at:], `\n`) {
			return at
		}
		at++
	}
}

func (a assignment) isVariable() bool { return a.tight && a.name == strings.ToUpper(a.name) }

// isSecret takes a variable at its name, unless that is weak. Any other assignment may be code, so its value must look the part.
func (a assignment) isSecret(eager bool) bool {
	lower := strings.ToLower(a.name)
	switch {
	case isTemplate(a.value) || a.isCode() || isOrdinary(a.name, a.value) || isPlaceholder(a.value) && !strings.Contains(lower, "pass"):
		return false
	case a.isVariable() && SecretName(a.name):
		empty := []string{"true", "false", "yes", "no", "on", "off", "none", "null", "value", "val", "enabled", "disabled", "basic", "bearer"}
		return !slices.Contains(empty, strings.ToLower(a.value)) && (len(a.value) > 3 || !isNumber(a.value))
	case a.isVariable():
		return len(a.value) >= shortest && !isNumber(a.value)
	case strings.Contains(a.value, " "), endsIn(lower, "_pat"), strings.Contains(lower, "key") && !holdsAny(lower, "api", "secret", "private", "access"):
		// In code, most keys are those of maps, and _pat is a pattern.
		return false
	case !SecretName(a.name):
		return len(a.value) >= longKey && isRandom(a.value)
	case eager && a.quoted && len(a.value) >= 12:
		return true
	}
	return isRandom(a.value) && (len(a.value) >= shortest && (a.tight || a.quoted) || len(a.value) >= 12 && (eager || a.startsLine))
}

// isCode spots an expression, or what follows a string that ends in NAME=.
func (a assignment) isCode() bool {
	if a.quoted {
		return strings.ContainsAny(a.value[:1], " ,);") || a.value[0] == '+' && (strings.HasSuffix(a.value, "+") || strings.ContainsAny(a.value, " ,);"))
	}
	if !a.isVariable() {
		return strings.ContainsAny(a.value, "([{<=") && !strings.HasSuffix(a.value, "=") || strings.ContainsAny(a.value[:1], "=*&!") || strings.Contains(a.value, "->")
	}
	const brackets = "([{,)]"
	return a.value[0] == '=' || strings.ContainsAny(a.value[len(a.value)-1:], brackets) && !isRandom(a.value[:until(a.value, 0, brackets)])
}
