// Package ignore says which paths a project's ignore files name, as git does.
package ignore

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/git-pkgs/gitignore"

	"github.com/z0g-dev/z0g/internal/gitrepo"
	"github.com/z0g-dev/z0g/internal/textfile"
)

// withoutGit stands in for the ignore file that a folder without git seldom has.
const withoutGit = "node_modules/\n__pycache__/\n.venv/\n"

// Rules are the ignore patterns of one folder, chained to those above it. They
// never change, so the same pointer means the same answers.
type Rules struct {
	parent  *Rules
	dir     string
	text    string
	matcher *gitignore.Matcher
	// top is the folder from which the matcher's paths start, and rest the rules that it does not hold.
	top  string
	rest *Rules
}

// Extend adds a folder's patterns, reusing its earlier rules if they are still right.
func (r *Rules) Extend(dir, text string, earlier *Rules) *Rules {
	if text == "" {
		return r
	}
	if earlier != nil && earlier.parent == r && earlier.dir == dir && earlier.text == text {
		return earlier
	}
	next := &Rules{parent: r, dir: dir, text: text, matcher: gitignore.New(""), top: dir, rest: r}
	held := []*Rules{next}
	// A matcher also judges a path's folders, so one from above would not know that "!build/" here lets one back in.
	if strings.Contains("\n"+text, "\n!") {
		for ; next.rest != nil; next.rest = next.rest.parent {
			held, next.top = append(held, next.rest), next.rest.dir
		}
	}
	for _, each := range slices.Backward(held) {
		next.matcher.AddPatterns([]byte(each.text), strings.TrimPrefix(each.dir[len(next.top):], "/"))
	}
	return next
}

// Match reports whether the rules name a real path below their folder.
func (r *Rules) Match(path string, isDir bool) bool {
	for ; r != nil; r = r.rest {
		rel := strings.TrimPrefix(path[len(r.top):], "/")
		if isDir {
			rel += "/"
		}
		if match := r.matcher.MatchDetail(rel); match.Matched {
			return match.Ignored
		}
	}
	return false
}

// Patterns returns a folder's own ignore patterns, the weakest first.
func Patterns(dir string, isRoot bool, has func(name string) bool) string {
	var text string
	var files []string
	if has(".git") {
		_, common := gitrepo.Dirs(dir)
		files = []string{userIgnoreFile(), filepath.Join(common, "info", "exclude")}
	} else if isRoot {
		text = withoutGit
	}
	for _, name := range []string{".gitignore", ".ignore"} {
		if has(name) {
			files = append(files, filepath.Join(dir, name))
		}
	}
	for _, file := range files {
		text += readIgnoreFile(file)
	}
	return text
}

// readIgnoreFile takes any bytes as git does, so a Latin-1 comment spoils nothing.
func readIgnoreFile(path string) string {
	data, err := textfile.Bytes(path)
	if err != nil {
		return ""
	}
	if text, err := textfile.Decode(data); err == nil {
		return text + "\n"
	}
	return strings.TrimPrefix(string(data), "\ufeff") + "\n"
}

var userIgnoreFile = sync.OnceValue(func() string {
	home, _ := os.UserHomeDir()
	config := os.Getenv("XDG_CONFIG_HOME")
	if config == "" {
		config = filepath.Join(home, ".config")
	}
	// Starting git costs more than a step, so it is asked only if the answer may differ.
	settings := strings.ToLower(readIgnoreFile(filepath.Join(home, ".gitconfig")) + readIgnoreFile(filepath.Join(config, "git", "config")))
	if strings.Contains(settings, "excludesfile") || strings.Contains(settings, "[include") {
		if out, err := gitrepo.Command(context.Background(), "/", "config", "--global", "--includes", "--path", "core.excludesFile").Output(); err == nil {
			return strings.TrimSpace(string(out))
		}
	}
	return filepath.Join(config, "git", "ignore")
})
