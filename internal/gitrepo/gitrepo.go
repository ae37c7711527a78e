// Package gitrepo finds a repository's own folders, and runs git so that the
// repository cannot make it run anything else.
package gitrepo

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/internal/place"
	"github.com/z0g-dev/z0g/internal/textfile"
)

// Dirs returns the git folder of the worktree at root, and the one that it shares
// with other worktrees. Both are empty when root has no .git.
func Dirs(root string) (own, common string) {
	own = filepath.Join(root, ".git")
	info, err := os.Stat(own)
	if err != nil {
		return "", ""
	}
	if !info.IsDir() {
		own = follow(own, "gitdir:", own)
	}
	return own, follow(filepath.Join(own, "commondir"), "", own)
}

// Serves reports whether a git folder outside a worktree names that worktree as its
// own, as those of linked worktrees and submodules do.
func Serves(gitDir, root string) bool {
	if gitDir == "" || place.Under(gitDir, root) {
		return false
	}
	if follow(filepath.Join(gitDir, "gitdir"), "", "") == filepath.Join(root, ".git") {
		return true
	}
	config, _ := textfile.Read(filepath.Join(gitDir, "config"))
	_, value, found := strings.Cut(config, "worktree = ")
	value, _, _ = strings.Cut(value, "\n")
	return found && filepath.Clean(place.Expand(value, gitDir, "")) == root
}

// follow reads a file that holds the path of a folder.
func follow(file, prefix, otherwise string) string {
	text, err := textfile.Read(file)
	if err != nil {
		return otherwise
	}
	path, err := place.Real(place.Expand(strings.TrimSpace(strings.TrimPrefix(text, prefix)), filepath.Dir(file), ""))
	if err != nil {
		return otherwise
	}
	return path
}

// Modules returns the git folders of the submodules kept in a git folder.
func Modules(gitDir string) []string {
	return modulesIn(filepath.Join(gitDir, "modules"))
}

func modulesIn(dir string) []string {
	var found []string
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if _, err := os.Lstat(filepath.Join(path, "HEAD")); err == nil && entry.IsDir() {
			found = append(append(found, path), Modules(path)...)
		} else if entry.IsDir() {
			found = append(found, modulesIn(path)...)
		}
	}
	return found
}

// WritesOnRead reports whether even git status or git blame may store files for the worktree
// at root or its submodules, as they do with Git LFS and in a partial clone.
func WritesOnRead(root string) bool {
	own, common := Dirs(root)
	if own == "" {
		return false
	}
	attributes, _ := textfile.Bytes(filepath.Join(root, ".gitattributes"))
	return bytes.Contains(attributes, []byte("filter=lfs")) || slices.ContainsFunc(append(Modules(own), common), func(gitDir string) bool {
		config, _ := textfile.Bytes(filepath.Join(gitDir, "config"))
		_, err := os.Stat(filepath.Join(gitDir, "lfs"))
		return err == nil || bytes.Contains(config, []byte("[lfs")) || bytes.Contains(config, []byte("promisor"))
	})
}

// Command returns a git command to run in dir, with hooks, fsmonitor and fetching off.
func Command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false", "-c", "protocol.allow=never"}, args...)...)
	cmd.Dir = dir
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(pair string) bool {
		return strings.HasPrefix(pair, "ZOG_") || strings.HasPrefix(pair, "GIT_") && !strings.HasPrefix(pair, "GIT_CONFIG_GLOBAL=")
	}), "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_NO_REPLACE_OBJECTS=1")
	return cmd
}

// Setting is one line of git's configuration.
type Setting struct{ Key, Value string }

// Settings has git parse the text of one config file, without its includes.
func Settings(config []byte) ([]Setting, error) {
	cmd := Command(context.Background(), "/", "config", "--file", "-", "--no-includes", "--list", "-z")
	cmd.Stdin = bytes.NewReader(config)
	out, err := cmd.Output()
	var settings []Setting
	for item := range strings.SplitSeq(string(out), "\x00") {
		if key, value, _ := strings.Cut(item, "\n"); key != "" {
			settings = append(settings, Setting{key, value})
		}
	}
	return settings, err
}

// Name is the key in lower case, without its subsection: "diff.textconv".
func (s Setting) Name() string {
	key := strings.ToLower(s.Key)
	section, _, _ := strings.Cut(key, ".")
	return section + filepath.Ext(key)
}

// RunsOnRead reports whether the setting can make git start a program for a command
// that only reads, such as status, diff or log, when no pager is used.
func (s Setting) RunsOnRead() bool {
	switch s.Name() {
	case "core.fsmonitor":
		return !slices.Contains([]string{"", "true", "false", "0", "1"}, s.Value)
	case "filter.clean", "filter.smudge", "filter.process":
		return !slices.Contains([]string{"git-lfs clean -- %f", "git-lfs smudge -- %f", "git-lfs filter-process"}, s.Value)
	case "diff.external", "diff.command", "diff.textconv", "merge.driver", "gpg.program", "hook.command",
		"include.path", "includeif.path", "core.alternaterefscommand", "remote.uploadpack", "core.gitproxy":
		return true
	case "remote.url", "remote.pushurl", "submodule.url":
		return strings.Contains(s.Value, "::")
	}
	return false
}

// Runs reports whether the setting can make any git command start a program.
func (s Setting) Runs() bool {
	name := s.Name()
	section, last, _ := strings.Cut(name, ".")
	switch name {
	case "core.hookspath", "core.pager", "core.editor", "core.askpass", "sequence.editor", "interactive.difffilter",
		"remote.receivepack", "remote.vcs", "init.templatedir", "uploadpack.packobjectshook", "protocol.allow",
		"difftool.path", "mergetool.path", "browser.path", "man.path", "imap.tunnel", "instaweb.httpd",
		"sendemail.smtpserver", "gc.recentobjectshook", "lfs.path":
		return true
	case "submodule.update":
		return strings.HasPrefix(s.Value, "!")
	}
	// An alias needs no "!" to run something: it may pass -c or --exec.
	return s.RunsOnRead() || section == "alias" || section == "pager" || last == "helper" ||
		strings.HasSuffix(last, "cmd") || strings.HasSuffix(last, "command")
}
