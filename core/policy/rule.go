package policy

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/z0g-dev/z0g/internal/glob"
)

// rule is one entry of permissions.deny, .ask or .allow.
type rule struct {
	text, kind, pattern string
}

// rules are shared by a policy and those made from it. The index is a Decision.
type rules struct {
	mu    sync.Mutex
	lists [3][]*rule
}

func (s *rules) add(decision Decision, text string) error {
	r, err := parseRule(text)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	patterns := []string{r.pattern}
	if decision != Allow {
		patterns = readings(r)
	}
	for _, pattern := range patterns {
		s.lists[decision] = append(s.lists[decision], &rule{text: r.text, kind: r.kind, pattern: pattern})
	}
	return nil
}

func (s *rules) current() [3][]*rule {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lists
}

// CheckRule says what is wrong with a rule, if anything.
func CheckRule(text string) error {
	_, err := parseRule(text)
	return err
}

func parseRule(text string) (*rule, error) {
	kind, pattern, _ := strings.Cut(text, ":")
	r := &rule{text: strings.TrimSpace(text), kind: strings.ToLower(strings.TrimSpace(kind)), pattern: strings.TrimSpace(pattern)}
	switch {
	case !slices.Contains([]string{"bash", "edit", "read", "web", "tool"}, r.kind) || r.pattern == "":
		return nil, fmt.Errorf("%q is not a rule: write bash:COMMAND, edit:PATH, read:PATH, web:HOST or tool:NAME, with * for any text", text)
	case r.kind == "bash":
		return r, nil
	case r.kind == "web":
		host := hostOf(r.pattern)
		if _, path, _ := strings.Cut(strings.TrimSuffix(strings.Replace(r.pattern, "://", "", 1), "/"), "/"); host == nil || path != "" {
			return nil, fmt.Errorf("%q is not a rule: web: takes a host without a path, such as web:example.com", text)
		}
		r.pattern = host.Host
	case r.pattern[0] == '!':
		return nil, fmt.Errorf(`%q is not a rule: ! makes no exception, so name what the rule should match, or write \! for a name that starts so`, text)
	default:
		if _, err := glob.Expand(r.pattern); err != nil {
			return nil, fmt.Errorf("%q is not a rule: %w", text, err)
		}
	}
	return r, nil
}

// FromZ0gcode returns the rule for an entry of z0gcode's allowedCommands, or "" if there is none.
func FromZ0gcode(grant string) (rule string) {
	switch program, ok := strings.CutPrefix(grant, "bash:"); {
	case grant == "@web":
		return "web:*"
	case grant == "@onchain":
		return "tool:{upload_0g_storage,deploy_0g_chain}"
	case ok && strings.TrimSpace(program) != "":
		return "bash:" + escapeCommand(strings.TrimSpace(program)) + " *"
	}
	return ""
}

// find returns the first rule of a list and kind that matches one of the subjects.
func (j *judge) find(decision Decision, kind string, subjects ...string) *rule {
	for _, r := range j.lists[decision] {
		if r.kind == kind && slices.ContainsFunc(subjects, func(subject string) bool { return subject != "" && j.matches(r, decision, subject) }) {
			return r
		}
	}
	return nil
}

func (j *judge) matches(r *rule, decision Decision, subject string) bool {
	switch r.kind {
	case "bash":
		bare, takesArguments := strings.CutSuffix(r.pattern, " *")
		return wildcard(r.pattern, subject) || takesArguments && wildcard(bare, subject)
	case "web":
		return wildcard(r.pattern, subject) || strings.HasSuffix(subject, "."+r.pattern)
	case "tool":
		return doublestar.MatchUnvalidated(r.pattern, subject) || decision != Allow && doublestar.MatchUnvalidated(fold(r.pattern), fold(subject))
	}
	return j.matchesPath(r, decision, subject)
}

// wildcard matches text to a pattern in which * is any text and \ takes the next * or \ literally.
func wildcard(pattern, text string) bool {
	pieces := splitAtStars(pattern)
	text, ok := strings.CutPrefix(text, pieces[0])
	if !ok || len(pieces) == 1 {
		return ok && text == ""
	}
	for _, piece := range pieces[1 : len(pieces)-1] {
		if _, text, ok = strings.Cut(text, piece); !ok {
			return false
		}
	}
	return strings.HasSuffix(text, pieces[len(pieces)-1])
}

func splitAtStars(pattern string) []string {
	var pieces []string
	var piece []byte
	for i := 0; i < len(pattern); i++ {
		switch rest := pattern[i:]; {
		case strings.HasPrefix(rest, `\*`) || strings.HasPrefix(rest, `\\`):
			i++
			piece = append(piece, pattern[i])
		case rest[0] == '*':
			pieces, piece = append(pieces, string(piece)), nil
		default:
			piece = append(piece, rest[0])
		}
	}
	return append(pieces, string(piece))
}

func escapeCommand(text string) string { return escape(text, `\*`) }

func escapeGlob(text string) string { return escape(text, `\*?[]{}!`) }

func escape(text, special string) string {
	if !strings.ContainsAny(text, special) {
		return text
	}
	var out []byte
	for _, b := range []byte(text) {
		if strings.IndexByte(special, b) >= 0 {
			out = append(out, '\\')
		}
		out = append(out, b)
	}
	return string(out)
}

// hostOf reads a URL or a bare host, in lower case and without a final dot.
func hostOf(target string) *url.URL {
	if !strings.Contains(target, "://") {
		target = "//" + target
	}
	parsed, err := url.Parse(target)
	if err != nil || parsed.Host == "" {
		return nil
	}
	return &url.URL{Host: strings.TrimSuffix(strings.Replace(strings.ToLower(parsed.Host), ".:", ":", 1), ".")}
}
