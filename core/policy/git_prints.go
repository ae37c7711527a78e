package policy

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/internal/gitrepo"
	"github.com/z0g-dev/z0g/internal/place"
	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	patchFlags   = "-p -u -U -c --cc --dd --patch --unified --patch-with-stat --patch-with-raw --binary --check --diff-merges --remerge-diff"
	summaryFlags = "-s --no-patch --quiet --stat --numstat --shortstat --compact-summary --summary --dirstat --name-only --name-status --raw"
	// layoutFlags would change the list of names that git is asked for, or clash with asking for it.
	layoutFlags = summaryFlags + " --check --format --pretty --oneline --graph --line-prefix --relative --color --ext-diff --textconv --show-signature"
)

var errUntold = errors.New("git cannot be asked")

// gitCall is a git command, and one folder that it may run in.
type gitCall struct {
	// root is that of the worktree or, with none, dir.
	dir, root  string
	subcommand string
	args       []word
}

func (g gitCall) given() parsed { return parseArguments(g.args, "-S -G -I -L -e") }

func (g gitCall) has(flags string) bool { return g.count(flags) > 0 }

func (g gitCall) count(flags string) int {
	return len(slices.DeleteFunc(g.given().flags, func(flag string) bool { return !among(flag, flags) }))
}

// gitPrints judges the files whose content a git command would print without naming them.
func (s *script) gitPrints(p *part, g gitCall) {
	s.gitNames(p, g)
	names, err := s.printed(p, g)
	if s.staging != nil && g.printsPatches() {
		names = append(names, s.stagedBefore(g)...)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if path := filepath.Join(g.root, name); s.hides(path) {
			verdict := s.read(path)
			verdict.Reason += " (git would print such a file: give it paths, or leave one out with ':!PATH')"
			if p.paths = append(p.paths, verdict); verdict.Decision == Deny {
				return
			}
		}
	}
	if err == nil {
		return
	}
	reason := "which files git would print cannot be told beforehand"
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		complaint, _, _ := strings.Cut(string(exit.Stderr), "\n")
		reason += " (" + complaint + ")"
	} else if p.acts == "" {
		p.acts = reason
	}
	if s.restrictsReading() {
		p.paths = append(p.paths, Verdict{Decision: Confirm, Reason: reason, Grants: []string{"bash:" + escapeCommand(p.forms[0])}})
	}
}

func (j *judge) restrictsReading() bool {
	return slices.ContainsFunc(slices.Concat(j.lists[Deny], j.lists[Confirm]), func(r *rule) bool { return r.kind == "read" })
}

// gitNames judges the files in REVISION:PATH, whose path starts at the worktree's root.
func (s *script) gitNames(p *part, g gitCall) {
	if !among(g.subcommand, "show cat-file diff grep") {
		return
	}
	for _, arg := range g.given().operands {
		if _, file, found := strings.CutLast(arg.text, ":"); found && !isExclusion(arg.text) {
			from := g.root
			if strings.HasPrefix(file, "./") || strings.HasPrefix(file, "../") {
				from = g.dir
			}
			if path := filepath.Join(from, file); s.hides(path) {
				p.paths = append(p.paths, s.read(path))
			}
		}
	}
}

func isExclusion(pathspec string) bool {
	return strings.HasPrefix(pathspec, ":!") || strings.HasPrefix(pathspec, ":^") || strings.HasPrefix(pathspec, ":(") && strings.Contains(pathspec, "exclude")
}

// printsPatches reports whether the command is one that lists files in place of their patches when told --name-status.
func (g gitCall) printsPatches() bool {
	first := append(texts(g.args), "")[0]
	switch {
	case among(g.subcommand, "diff show") || g.subcommand == "stash" && first == "show":
		return g.has(patchFlags) || !g.has(summaryFlags)
	case among(g.subcommand, "log whatchanged diff-tree diff-index diff-files") || g.subcommand == "stash" && first == "list" ||
		g.subcommand == "reflog" && (first == "show" || strings.HasPrefix(first, "-")):
		return g.has(patchFlags) && !g.has("-L")
	}
	return g.subcommand == "status" && g.has("-v --verbose")
}

// printed asks git which files a command would print. The names start at the worktree's root.
func (s *script) printed(p *part, g gitCall) ([]string, error) {
	typed := texts(g.args)
	switch {
	case among(g.subcommand, "format-patch range-diff archive fast-export difftool merge-tree request-pull"),
		g.subcommand == "cat-file" && g.has("--batch --batch-command"),
		among(g.subcommand, "show cat-file diff") && s.namesBlob(g):
		return nil, errUntold
	case among(g.subcommand, "add checkout reset restore") && g.has("-p --patch"),
		g.subcommand == "commit" && (g.has("-p --patch") || g.has("--dry-run") && g.has("-v --verbose")),
		g.subcommand == "stash" && g.has("-p --patch") && !g.printsPatches():
		return s.changed(g)
	case g.subcommand != "grep" && !g.printsPatches():
		return nil, nil
	// Asking must itself write and run nothing, so every word counts, also one that looks like a flag's value.
	case slices.ContainsFunc(g.args, word.unknown), slices.Contains(typed, "--submodule=diff"), g.subcommand == "grep" && hasFlag(typed, "-f"),
		hasFlag(typed, "-O --output --open-files-in-pager --help --remerge-diff --stdin --recurse-submodules"):
		// What differs now is the best guess.
		names, _ := s.changed(g, "--untracked-files=no")
		return names, errUntold
	case g.subcommand == "grep":
		return s.grepped(g)
	case g.subcommand == "diff" && s.comparesFolders(p, g):
		return nil, nil
	case g.subcommand == "status":
		if g.count("-v --verbose") > 1 {
			return s.changed(gitCall{dir: g.dir}, "--untracked-files=no")
		}
		g.subcommand, typed = "diff", []string{"--cached"}
	}
	command := []string{g.subcommand}
	if among(g.subcommand, "stash reflog") && among(typed[0], "show list") {
		command, typed = append(command, typed[0]), typed[1:]
	} else if g.subcommand == "reflog" {
		command = append(command, "show")
	}
	if g.subcommand == "show" {
		// Those were judged by name.
		rest := slices.DeleteFunc(slices.Clone(typed), func(arg string) bool {
			return strings.IndexByte(arg, ':') > 0 && arg[0] != '-' && !strings.Contains(arg, "{")
		})
		if len(rest) < len(typed) && !slices.ContainsFunc(rest, func(arg string) bool { return !strings.HasPrefix(arg, "-") }) {
			return nil, nil
		}
		typed = rest
	}
	if g.subcommand == "diff-tree" {
		command = append(command, "-r")
	}
	// The list also holds git's letters for "added" and so on, which do no harm when taken for names.
	return s.askGit(g.dir, slices.Concat(command, []string{"--name-status", "-z", "--format=", "--no-relative", "--no-color"}, without(typed, layoutFlags))...)
}

// without leaves out flags, with any values attached to them.
func without(args []string, flags string) []string {
	return slices.DeleteFunc(slices.Clone(args), func(arg string) bool {
		flag, _, _ := strings.Cut(arg, "=")
		return among(flag, flags)
	})
}

// namesBlob reports whether a file is asked for by its hash, which says nothing of its name.
func (s *script) namesBlob(g gitCall) bool {
	hashes := slices.DeleteFunc(texts(g.given().operands), func(arg string) bool { return len(arg) < 4 || strings.Trim(arg, "0123456789abcdefABCDEF") != "" })
	if len(hashes) == 0 || g.subcommand == "cat-file" && g.has("-t -s -e") {
		return false
	}
	types, _ := s.probe(func(ctx context.Context) *exec.Cmd {
		cmd := gitrepo.Command(ctx, g.dir, "cat-file", "--batch-check=%(objecttype)")
		cmd.Stdin = strings.NewReader(strings.Join(hashes, "\n"))
		return cmd
	})
	return strings.Contains(strings.Join(types, ""), "blob")
}

// changed lists the files that differ from the last commit, within the paths after "--".
func (s *script) changed(g gitCall, flags ...string) ([]string, error) {
	command := append([]string{"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"}, flags...)
	if dashes := slices.Index(texts(g.args), "--"); dashes >= 0 && !slices.ContainsFunc(g.args[dashes:], word.unknown) {
		command = append(command, texts(g.args[dashes:])...)
	}
	names, err := s.askGit(g.dir, command...)
	for i, line := range names {
		names[i] = line[min(len("XY "), len(line)):]
	}
	return names, err
}

// stagedBefore lists the files within a command's paths that earlier parts of the line may stage or commit.
func (s *script) stagedBefore(g gitCall) []string {
	staged := map[string]bool{}
	for _, earlier := range s.staging {
		var names []string
		switch given := parseArguments(earlier.args, "-m -F -C -c --message --file --author"); {
		case earlier.root != g.root:
		case among(earlier.subcommand, "add stage"):
			names, _ = s.changed(gitCall{dir: earlier.dir, args: append([]word{{text: "--", known: true}}, given.operands...)})
		case earlier.subcommand == "commit" && given.operands == nil && !hasFlag(given.flags, "-a --all"):
			names, _ = s.askGit(g.root, "diff", "--cached", "--name-only", "-z")
		case hasFlag(given.flags, "-u --include-untracked"):
			names, _ = s.changed(gitCall{dir: g.root})
		default:
			names, _ = s.changed(gitCall{dir: g.root}, "--untracked-files=no")
		}
		for _, name := range names {
			staged[name] = true
		}
	}
	names, _ := s.changed(g)
	return slices.DeleteFunc(names, func(name string) bool { return !staged[name] })
}

// grepped lists the files in which git grep would find something.
func (s *script) grepped(g gitCall) ([]string, error) {
	list := func(flag string) ([]string, error) {
		names, err := s.askGit(g.dir, append([]string{"grep", flag, "-z", "--full-name", "--no-color"}, without(texts(g.args), "-q -L --files-without-match --quiet --color --textconv")...)...)
		for _, name := range names {
			if _, inRevision, ok := strings.Cut(name, ":"); ok {
				names = append(names, inRevision)
			}
		}
		return names, err
	}
	names, err := list("-l")
	if err != nil || !s.restrictsReading() {
		return names, err
	}
	// A rule holds whether or not its files match, or the refusal would tell what is in them.
	others, err := list("-L")
	return append(names, slices.DeleteFunc(others, func(name string) bool {
		_, ruled := s.restricted("read", filepath.Join(g.root, name))
		return !ruled
	})...), err
}

// comparesFolders judges git diff as diff -r, if that is what it would act as.
func (s *script) comparesFolders(p *part, g gitCall) bool {
	files, in := g.given().operands, dirs{g.dir}
	if !g.has("--no-index") && worktreeOf(g.dir) != "" && (len(files) != 2 || !slices.ContainsFunc(files, func(file word) bool {
		return !place.Under(filepath.Clean(place.Expand(file.text, g.dir, "")), g.root)
	})) {
		return false
	}
	for _, file := range files {
		for _, path := range s.touch(p, pluginapi.Reads, file, in) {
			if s.read(path).Decision == Allow {
				s.walk(p, "git", path, parsed{})
			}
		}
	}
	return true
}
