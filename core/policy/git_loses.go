package policy

import (
	"slices"
	"strings"
)

// gitLoses finds the commits and files that a git command would leave no way back to.
func (s *script) gitLoses(p *part, g gitCall) {
	typed, operands, in := texts(g.args), parseArguments(g.args, "-e --exclude").operands, dirs{g.dir}
	switch {
	case g.subcommand == "branch" && (hasFlag(typed, "-D") || hasFlag(typed, "-d --delete") && hasFlag(typed, "-f --force")) && !hasFlag(typed, "-r --remotes"):
		if len(operands) == 0 || s.strands(g.dir, operands) {
			p.final = "it deletes a branch that may not be merged"
		}
	case g.subcommand == "branch" && (hasFlag(typed, "-M -C") || hasFlag(typed, "-m -c --move --copy") && hasFlag(typed, "-f --force")) && len(operands) > 0:
		if s.strands(g.dir, operands[len(operands)-1:], "HEAD") {
			p.final = "it replaces a branch that may not be merged"
		}
	case g.subcommand == "clean" && !hasFlag(typed, "-n --dry-run") && !slices.ContainsFunc(operands, word.unknown):
		untracked, _ := s.askGit(g.dir, append([]string{"ls-files", "--others", "--exclude-standard", "-z", "--"}, texts(operands)...)...)
		for _, name := range untracked {
			// The folders in that list are repositories, which take -f twice.
			if !strings.HasSuffix(name, "/") || g.count("-f --force") > 1 {
				s.removes(p, word{text: name, known: true}, in)
			}
		}
	case g.subcommand == "worktree" && len(operands) == 2 && operands[0].text == "remove":
		s.removes(p, operands[1], in)
	}
}

// strands reports whether branches may hold a commit that no other branch, tag, remote or kept revision does.
func (s *script) strands(dir string, branches []word, kept ...string) bool {
	if slices.ContainsFunc(branches, func(branch word) bool { return !branch.known || strings.HasPrefix(branch.text, "@{") }) {
		return true
	}
	var tips, excluded []string
	for _, name := range texts(branches) {
		tips, excluded = append(tips, "refs/heads/"+name), append(excluded, "--exclude="+name)
	}
	commits, err := s.askGit(dir, slices.Concat([]string{"rev-list", "-1", "--ignore-missing"}, tips, []string{"--not"}, excluded, []string{"--branches", "--tags", "--remotes"}, kept)...)
	return err != nil || len(commits) > 0
}

// gitIsFinal reports whether a git command does what undo cannot reach, whatever the repository holds.
func gitIsFinal(subcommand string, args []string) bool {
	first := append(slices.Clone(args), "")[0]
	switch subcommand {
	case "push":
		return hasFlag(args, "-f -d --force --force-with-lease --mirror --delete --prune") ||
			slices.ContainsFunc(args, func(ref string) bool { return strings.HasPrefix(ref, "+") || strings.HasPrefix(ref, ":") })
	case "clean":
		return hasFlag(args, "-x -X") && !hasFlag(args, "-n --dry-run")
	case "stash":
		return among(first, "clear drop")
	case "tag":
		return hasFlag(args, "-d -f --delete --force")
	case "reflog":
		return among(first, "expire delete drop") && !hasFlag(args, "-n --dry-run")
	case "gc":
		return slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--prune=") && arg != "--prune=never" })
	case "prune":
		return !hasFlag(args, "-n --dry-run")
	case "worktree", "submodule":
		return among(first, "remove deinit") && hasFlag(args, "-f --force")
	case "update-ref":
		return hasFlag(args, "-d --stdin")
	}
	return among(subcommand, "filter-branch filter-repo")
}
