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
	if s.exhausted() {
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
	if name == base && s.onlyReads(p, name, args[1:], in) {
		return
	}
	p.acts = "it runs " + name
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
				inner.program(inner.add(nil), args[i:], in)
			}
		}
	}
	for _, other := range found {
		p.aliases = slices.Concat(p.aliases, other.forms, other.aliases)
		p.paths = append(p.paths, other.paths...)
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

// grantFor returns the pattern that "always" offers: the program, with its subcommand
// if it has them. There is none for a program whose arguments decide what harm it does.
func grantFor(name string, args []word) string {
	typed := append(texts(args), "", "")
	isName := func(arg string) bool {
		return arg != "" && arg[0] != '-' && strings.Trim(arg, "abcdefghijklmnopqrstuvwxyz0123456789-_:") == ""
	}
	switch {
	case among(name, "npm pnpm yarn bun uv poetry") && typed[0] == "run" && isName(typed[1]) && !among(typed[1], "python python3 node bash sh"),
		among(name, "python python3") && typed[0] == "-m" && among(typed[1], "pytest unittest mypy ruff"):
		return name + " " + typed[0] + " " + typed[1] + " *"
	case among(name, "go cargo npm pnpm yarn bun git make just gradle ./gradlew mvn dotnet forge swift zig deno npx ruff"):
		if isName(typed[0]) && !among(typed[0], "run exec x dlx eval push config reset clean rebase submodule bisect tool") {
			return name + " " + typed[0] + " *"
		}
	case among(name, "touch mkdir pytest tsc eslint prettier jest vitest gofmt goimports golangci-lint rustfmt black mypy rspec phpunit shellcheck"):
		return name + " *"
	}
	return ""
}

// isFinal reports whether a command does what undo cannot reach.
func isFinal(name string, args []string) bool {
	operands := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return strings.HasPrefix(arg, "-") })
	has := func(verbs string) bool {
		return slices.ContainsFunc(operands[:min(len(operands), 3)], func(arg string) bool { return among(arg, verbs) })
	}
	switch name {
	case "sudo", "doas", "su", "pkexec", "shutdown", "reboot":
		return true
	case "git":
		return len(args) > 0 && (args[0] == "push" && (hasFlag(args, "-f -d --force --force-with-lease --mirror --delete --prune") ||
			slices.ContainsFunc(operands, func(ref string) bool { return strings.HasPrefix(ref, "+") || strings.HasPrefix(ref, ":") })) ||
			args[0] == "clean" && hasFlag(args, "-x -X") && !hasFlag(args, "-n --dry-run") ||
			args[0] == "stash" && len(args) > 1 && args[1] == "clear")
	case "npm", "pnpm", "yarn", "bun", "cargo", "poetry", "uv", "flit", "hatch", "deno", "jsr", "lerna", "vsce", "gradle", "gradlew":
		return has("publish unpublish yank") && !slices.Contains(args, "--dry-run")
	case "twine":
		return has("upload")
	case "python", "python3":
		return has("twine") && has("upload")
	case "gem", "docker", "podman", "helm", "nuget", "dotnet":
		return has("push") || slices.Contains(args, "--push")
	case "mvn", "mvnw":
		return has("deploy")
	case "gh":
		return has("release repo") && has("create delete upload")
	case "terraform", "tofu", "pulumi":
		return has("apply destroy up")
	case "cast":
		return has("send publish")
	case "forge":
		return slices.Contains(args, "--broadcast")
	}
	return false
}

// hasFlag reports whether one of flags is given: a short one also in a cluster, and a
// long one also abbreviated or with a value.
func hasFlag(args []string, flags string) bool {
	for flag := range strings.FieldsSeq(flags) {
		if slices.ContainsFunc(args, func(arg string) bool {
			name, _, _ := strings.Cut(arg, "=")
			if strings.HasPrefix(arg, "--") {
				return len(name) > 2 && strings.HasPrefix(flag, name)
			}
			return len(flag) == 2 && strings.HasPrefix(arg, "-") && strings.Contains(arg, flag[1:])
		}) {
			return true
		}
	}
	return false
}
