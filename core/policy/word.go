package policy

import (
	"os"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/z0g-dev/z0g/internal/place"
)

// word is an argument as the program would get it or, when that is not known, as it was typed.
type word struct {
	text  string
	known bool
	// globbed is true for a name that a glob gave, whose place among the others depends on the locale.
	globbed bool
}

func (w word) unknown() bool { return !w.known }

func texts(words []word) []string {
	all := make([]string, len(words))
	for i, w := range words {
		all[i] = w.text
	}
	return all
}

// expansion is a word being built, as text and as a glob with its quoted parts escaped.
type expansion struct {
	text, glob     strings.Builder
	isGlob, unsure bool
}

func (e *expansion) literal(text string) {
	e.text.WriteString(text)
	e.glob.WriteString(escape(text, `\*?[`))
}

// words expands words as bash would. One that depends on running something leaves
// the part unsure, and what it runs becomes a part of its own.
func (s *script) words(p *part, typed []*syntax.Word, in dirs) []word {
	var all []word
	for _, w := range typed {
		var e expansion
		parts := w.Parts
		if first, ok := parts[0].(*syntax.Lit); ok && strings.HasPrefix(first.Value, "~") {
			e.literal(s.values["HOME"])
			e.unsure = s.values["HOME"] == "" || !strings.HasPrefix(first.Value, "~/") && (first.Value != "~" || len(parts) > 1)
			parts = append([]syntax.WordPart{&syntax.Lit{Value: first.Value[1:]}}, parts[1:]...)
		}
		s.expandParts(p, &e, parts, false, in)
		var names []word
		if hasBraces(*w) {
			e.unsure = true
		} else if e.isGlob && !e.unsure {
			names, e.unsure = globbed(e.glob.String(), in)
		}
		switch {
		case e.unsure:
			p.acts = "what " + s.text(w) + " stands for cannot be told beforehand"
			all = append(all, word{text: s.text(w)})
		case names != nil:
			all = append(all, names...)
		default:
			all = append(all, word{text: e.text.String(), known: true})
		}
	}
	return all
}

// hasBraces reports whether a word may expand to several, as {a,b} does.
func hasBraces(w syntax.Word) bool {
	opened := 0
	for _, part := range w.Parts {
		if literal, ok := part.(*syntax.Lit); ok {
			opened += strings.Count(literal.Value, "{")
		}
	}
	// SplitBraces takes their number squared.
	const most = 64
	return opened > most || syntax.SplitBraces(&w) && slices.ContainsFunc(w.Parts, func(part syntax.WordPart) bool {
		_, ok := part.(*syntax.BraceExp)
		return ok
	})
}

func (s *script) expandParts(p *part, e *expansion, parts []syntax.WordPart, quoted bool, in dirs) {
	for _, piece := range parts {
		sure := true
		switch piece := piece.(type) {
		case *syntax.Lit:
			e.unescape(piece.Value, quoted)
		case *syntax.SglQuoted:
			sure = !piece.Dollar || !strings.Contains(piece.Value, `\`)
			e.literal(piece.Value)
		case *syntax.DblQuoted:
			s.expandParts(p, e, piece.Parts, true, in)
		case *syntax.ParamExp:
			var value string
			if value, sure = s.value(piece); !quoted && (value == "" || strings.ContainsAny(value, " \t\n*?[\\")) {
				sure = false
			}
			e.literal(value)
			s.inside(piece, in)
		default:
			sure = false
			s.inside(piece, in)
		}
		if !sure {
			e.unsure, p.acts = true, "what "+s.text(piece)+" stands for cannot be told beforehand"
		}
	}
}

func (e *expansion) unescape(text string, quoted bool) {
	for i := 0; i < len(text); i++ {
		switch b := text[i]; {
		case b == '\\' && i+1 < len(text) && (!quoted || strings.IndexByte("$`\"\\\n", text[i+1]) >= 0):
			if i++; text[i] != '\n' {
				e.literal(text[i : i+1])
			}
		case !quoted && (b == '*' || b == '?'):
			e.isGlob = true
			e.text.WriteByte(b)
			e.glob.WriteByte(b)
		default:
			// What a range matches depends on the locale, and a ~ after = or : may be a home folder.
			e.unsure = e.unsure || !quoted && (b == '[' && text != "[" && text != "[]" || b == '~' && i > 0 && strings.IndexByte("=:", text[i-1]) >= 0 ||
				b == '[' && e.text.Len() > 0)
			e.literal(text[i : i+1])
		}
	}
}

// value returns a variable's value, if it is certain and used plainly.
func (s *script) value(parameter *syntax.ParamExp) (string, bool) {
	if parameter.Param == nil {
		return "", false
	}
	name := parameter.Param.Value
	if typed := s.text(parameter); typed != "$"+name && typed != "${"+name+"}" {
		return "", false
	}
	if name == "?" {
		return "0", true
	}
	value, ok := s.values[name]
	return value, ok
}

// globbed returns the names that a pattern matches now.
func globbed(pattern string, in dirs) (names []word, unsure bool) {
	for _, dir := range in {
		if dir == unknownDir && !path.IsAbs(pattern) {
			return nil, true
		}
		matches := []string{""}
		for element := range strings.SplitAfterSeq(pattern, "/") {
			if matches = globStep(matches, element, dir); len(matches) > maxSteps {
				return nil, true
			}
		}
		for _, match := range matches {
			if _, err := os.Lstat(place.Expand(match, dir, "")); err == nil {
				names = append(names, word{text: match, known: true, globbed: true})
			}
		}
	}
	return names, len(in) > 1
}

func globStep(prefixes []string, element, dir string) (matches []string) {
	pattern := strings.TrimSuffix(element, "/")
	for _, prefix := range prefixes {
		if !strings.ContainsAny(pattern, `*?\`) {
			matches = append(matches, prefix+element)
			continue
		}
		entries, _ := os.ReadDir(place.Expand(prefix, dir, ""))
		// Before version 5.2, bash lets .* match the parent folder.
		names := []string{".."}
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		for _, name := range names {
			if matchesName(pattern, name) && (name[0] != '.' || pattern[0] == '.') {
				matches = append(matches, prefix+name+element[len(pattern):])
			}
		}
	}
	return matches
}

func matchesName(pattern, name string) bool {
	matched, _ := path.Match(pattern, name)
	return matched
}

// isScratch reports whether a variable is one that only a script's own author would read.
func isScratch(name string) bool {
	return name == strings.ToLower(name) && !strings.Contains(name, "proxy") && !strings.HasPrefix(name, "npm_") && name != "_"
}

// isHarmless reports whether an assignment cannot change what a program runs or reads.
func (s *script) isHarmless(a *syntax.Assign) bool {
	if a.Name == nil || a.Index != nil || a.Array != nil || !isScratch(a.Name.Value) && !isTuning(a.Name.Value) {
		return false
	}
	if a.Value == nil {
		return true
	}
	for node := range syntax.Preorder(a.Value) {
		switch node := node.(type) {
		case *syntax.Word, *syntax.Lit, *syntax.SglQuoted, *syntax.DblQuoted:
		case *syntax.ParamExp:
			if _, known := s.value(node); !known {
				return false
			}
		default:
			return false
		}
	}
	return true
}

func isTuning(name string) bool {
	return among(name, "LANG LC_ALL LC_COLLATE LC_CTYPE TZ NO_COLOR FORCE_COLOR COLUMNS CI CGO_ENABLED GOOS GOARCH NODE_ENV RUST_BACKTRACE RUST_LOG PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE")
}

// among reports whether name is one of the words of list.
func among(name, list string) bool {
	for item := range strings.FieldsSeq(list) {
		if item == name {
			return true
		}
	}
	return false
}
