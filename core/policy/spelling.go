package policy

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/z0g-dev/z0g/internal/glob"
)

// readings returns all that a deny or ask rule may have been meant as, since one
// that silently matches nothing is worse than one that matches too much.
func readings(r *rule) []string {
	all := []string{r.pattern}
	also := func(read func(string) []string) {
		for _, pattern := range all {
			all = append(all, read(pattern)...)
		}
		all = slices.Compact(slices.Sorted(slices.Values(all)))
	}
	also(unquoted)
	switch r.kind {
	case "bash":
		also(commandReadings)
		return all
	case "web":
		return append(all, strings.TrimPrefix(r.pattern, "."))
	case "tool":
		also(func(pattern string) []string { return listed(r.kind, pattern) })
		also(toolReadings)
	default:
		also(func(pattern string) []string { return listed(r.kind, pattern) })
		also(withSlashes)
		also(anchorReadings)
	}
	return slices.DeleteFunc(all, func(pattern string) bool {
		_, err := glob.Expand(pattern)
		return err != nil || pattern == ""
	})
}

func unquoted(pattern string) []string {
	if last := len(pattern) - 1; last > 1 && slices.Contains([]string{`""`, "''", "``", "()"}, pattern[:1]+pattern[last:]) {
		return []string{pattern[1:last]}
	}
	return nil
}

// listed reads "a, b" and "a, read:b" as two rules.
func listed(kind, pattern string) (items []string) {
	if strings.Contains(pattern, "{") {
		return nil
	}
	for item := range strings.SplitSeq(pattern, ",") {
		items = append(items, strings.TrimPrefix(strings.TrimSpace(item), kind+":"))
	}
	return items
}

// commandReadings covers extra spaces, a program's capital or folder, "git push:*" and a missing final star.
func commandReadings(pattern string) (all []string) {
	program, args, _ := strings.Cut(strings.Join(strings.Fields(strings.TrimSuffix(pattern, ":*")), " "), " ")
	programs := []string{program, strings.ToLower(program)}
	if program != "" && !strings.Contains(program, "*") {
		programs = append(programs, path.Base(program))
	}
	for _, program := range programs {
		all = append(all, strings.TrimSuffix(strings.TrimSpace(program+" "+args), " *")+" *")
	}
	return all
}

// toolReadings covers other agents' names for an MCP server and its tools.
func toolReadings(pattern string) []string {
	if rest, ok := strings.CutPrefix(pattern, "mcp_"); ok {
		rest = strings.TrimPrefix(rest, "_")
		return []string{"mcp_" + rest, "mcp_" + rest + "__*"}
	}
	return nil
}

// withSlashes reads a path as Windows writes it.
func withSlashes(pattern string) []string {
	if strings.HasPrefix(pattern, `\*`) || strings.Contains(pattern, "/") {
		return nil
	}
	return []string{strings.NewReplacer(`\[`, `\[`, `\]`, `\]`, `\{`, `\{`, `\}`, `\}`, `\?`, `\?`, `\ `, `\ `, `\`, "/").Replace(pattern)}
}

func anchorReadings(pattern string) []string {
	first, _, _ := strings.Cut(pattern, "/")
	switch {
	case among(first, "$HOME ${HOME}"):
		return []string{"~" + pattern[len(first):]}
	case among(first, "$PWD ${PWD}"):
		return []string{"." + pattern[len(first):]}
	}
	return nil
}

// fold drops what some file systems ignore in a name: case, and how accents are encoded.
func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }
