package policy

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/z0g-dev/z0g/internal/place"
	"github.com/z0g-dev/z0g/pluginapi"
)

// call reads one simple command.
func (s *script) call(c *syntax.CallExpr, in dirs) (ok, failed dirs) {
	p := s.add(nil)
	var settings []string
	for _, assignment := range c.Assigns {
		if !s.isHarmless(assignment) {
			settings = append(settings, s.text(assignment))
			s.inside(assignment, in)
		}
	}
	args := s.words(p, c.Args, in)
	ok, failed = in, in
	if len(args) > 0 {
		if args[0].text == "cd" {
			ok, failed = s.changeDir(p, args[1:], in)
		} else if among(args[0].text, "pushd popd eval source . builtin command") && !slices.Contains(texts(args), "-v") {
			ok = in.or(dirs{unknownDir})
			failed = ok
		}
		s.program(p, args, in)
	}
	if settings != nil {
		// With PATH or the like set, the program's name no longer says what runs.
		p.aliases, p.forms, p.grant = append(p.aliases, p.forms...), nil, ""
		p.acts = "it sets " + settings[0]
	}
	p.forms = slices.Insert(p.forms, 0, s.text(c))
	return ok, failed
}

// program finds out what a program does with its arguments.
func (s *script) program(p *part, args []word, in dirs) {
	// Each wrapper goes over all the words again.
	if s.steps += len(args) / 50; s.exhausted() {
		return
	}
	name, line := args[0].text, strings.Join(texts(args), " ")
	base, rest := filepath.Base(name), args[1:]
	p.aliases = append(p.aliases, strings.Join(append([]string{base}, texts(rest)...), " "))
	if !args[0].known || strings.ContainsAny(name, " \t\n") {
		p.acts = "which program " + name + " means cannot be told beforehand"
		return
	}
	p.forms = append(p.forms, line)
	if inner := unwrap(name, rest); len(inner) > 0 && len(p.forms) <= maxNesting {
		s.program(p, inner, in)
		return
	}
	p.grant = grantFor(name, rest)
	if base == "git" {
		_, rest = gitOptions(rest)
		p.aliases = append(p.aliases, "git "+strings.Join(texts(rest), " "))
	}
	if isFinal(base, texts(rest)) {
		p.final = "it runs " + line
	}
	reads := name == base && s.onlyReads(p, name, args[1:], in)
	switch base {
	case "git":
		s.git(p, args[1:], in)
	case "find":
		s.lastFind = findCall{rest, in}
	}
	if reads {
		return
	}
	p.acts = "it runs " + name
	s.destroys(p, base, rest, in)
	s.hiddenArguments(p, base, rest, in)
	s.launched(p, base, rest, in)
}

// unwrap returns the command that a wrapper runs unchanged, in the same folder and environment.
func unwrap(name string, args []word) []word {
	if !among(name, "command env nice nohup timeout") {
		return nil
	}
	skip := 0
	switch typed := append(texts(args), "", ""); {
	case name == "timeout" && typed[0] != "" && strings.Trim(typed[0], "0123456789.smh") == "":
		skip = 1
	case name == "timeout":
		return nil
	case name == "nice" && typed[0] == "-n":
		skip = 2
	case name == "env":
		for skip < len(args) && strings.Contains(typed[skip], "=") && isTuning(strings.Split(typed[skip], "=")[0]) {
			skip++
		}
	}
	if skip >= len(args) || strings.HasPrefix(args[skip].text, "-") || strings.Contains(args[skip].text, "=") || slices.ContainsFunc(args[:skip], word.unknown) {
		return nil
	}
	return args[skip:]
}

// launched looks into what a program starts in its turn, for deny rules, secrets and
// what undo cannot reach. It can only make the verdict stricter.
func (s *script) launched(p *part, name string, args []word, in dirs) {
	var found []*part
	inner := *s
	inner.found, inner.nesting = &found, s.nesting+1
	switch typed := texts(args); {
	case inner.nesting > maxNesting:
	case name == "eval":
		inner.nested(strings.Join(typed, " "), in)
	case among(name, "bash sh zsh dash ksh"):
		if i := slices.IndexFunc(typed, func(arg string) bool { return hasFlag([]string{arg}, "-c") }); i >= 0 && i+1 < len(args) && args[i+1].known {
			inner.nested(typed[i+1], in)
		}
	case !s.guessing && among(name, "builtin command doas env exec find ionice nice nohup npx setsid stdbuf sudo time timeout watch xargs"):
		// Their options differ, so every word is tried as the start of the command.
		inner.guessing = true
		for i := range min(len(args), 40) {
			if args[i].known && !strings.HasPrefix(typed[i], "-") && (name != "find" || i > 0 && among(typed[i-1], "-exec -execdir -ok -okdir")) {
				inner.fed = name == "find" || name == "xargs" && parseArguments(args[:i], "-I -n -P -d -L -s -E").operands == nil
				inner.program(inner.add(nil), args[i:], in)
			}
		}
	}
	for _, other := range found {
		p.aliases = slices.Concat(p.aliases, other.forms, other.aliases)
		p.paths = slices.Concat(p.paths, other.paths, other.redirects)
		if other.final != "" {
			p.final = other.final
		}
	}
}

// hiddenArguments judges the secret and ruled files named to a program whose ways are not known.
func (s *script) hiddenArguments(p *part, name string, args []word, in dirs) {
	for _, arg := range args {
		file := strings.TrimPrefix(arg.text[strings.LastIndexByte(arg.text, '=')+1:], "@")
		for _, dir := range in {
			if !arg.known || file == "" || dir == unknownDir && !filepath.IsAbs(file) {
				continue
			}
			typed := place.Expand(file, dir, "")
			info, missing := os.Stat(typed)
			edits := among(name, "rm rmdir mv touch tee truncate mkdir chmod") || name == "sed" && hasFlag(texts(args), "-i --in-place") ||
				among(name, "cp ln") && arg == args[len(args)-1]
			if missing != nil && !edits {
				continue
			}
			path, err := place.Real(typed)
			if err != nil {
				continue
			}
			if missing == nil && s.hides(path) && (!info.IsDir() || !IsSecretName(path)) {
				s.touch(p, pluginapi.Reads, word{text: path, known: true}, in[:1])
			}
			if verdict, ruled := s.restricted("edit", path); edits && ruled && !strings.HasPrefix(file, "-") {
				p.paths = append(p.paths, verdict)
			}
			if among(name, "rm mv") && slices.ContainsFunc(s.gitDirs, func(gitDir string) bool { return place.Under(gitDir, path) }) && (name == "rm" || arg != args[len(args)-1]) {
				p.final = "it removes the repository"
			}
		}
	}
}
