package policy

import (
	"slices"
	"strings"
)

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
		if isName(typed[0]) && !among(typed[0], "run exec x dlx eval push config reset clean rebase submodule bisect tool branch tag stash reflog gc worktree update-ref") {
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
		return len(args) > 0 && gitIsFinal(args[0], args[1:])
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
