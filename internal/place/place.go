// Package place says where a path really is, and knows the folders that the
// policy and the sandbox must agree on.
package place

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

const maxLinks = 40

// Under reports whether path is dir or lies in it. Both must be clean and absolute.
func Under(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && dir != "" && (rest == "" || rest[0] == '/' || dir == "/")
}

// UnderAny reports whether path is under one of dirs.
func UnderAny(path string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return Under(path, dir) })
}

// Real resolves the links in an absolute path as the kernel would, also where the
// file does not exist yet or a link dangles.
func Real(path string) (string, error) {
	resolved, rest := "/", path
	for links := 0; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		next := filepath.Join(resolved, name)
		if name == "" || name == "." || name == ".." {
			resolved = next
			continue
		}
		target, err := os.Readlink(next)
		if err != nil {
			resolved = next
			continue
		}
		if links++; links > maxLinks {
			return "", fmt.Errorf("%s: %w", path, syscall.ELOOP)
		}
		if filepath.IsAbs(target) {
			resolved = "/"
		}
		rest = target + "/" + rest
	}
	return resolved, nil
}

// AllReal resolves each absolute path and drops the rest.
func AllReal(paths ...string) []string {
	var all []string
	for _, path := range paths {
		if resolved, err := Real(path); err == nil && filepath.IsAbs(path) && !slices.Contains(all, resolved) {
			all = append(all, resolved)
		}
	}
	return all
}

// Expand makes a path absolute from dir, or from home after "~". It does not clean
// it, since ".." after a link leads to the parent of the link's target.
func Expand(path, dir, home string) string {
	switch {
	case home != "" && (path == "~" || strings.HasPrefix(path, "~/")):
		return home + path[1:]
	case filepath.IsAbs(path):
		return path
	}
	return dir + "/" + path
}

// Branch returns the child of dir that path lies in, or "" if it is not below dir.
func Branch(path, dir string) string {
	if path == dir || !Under(path, dir) {
		return ""
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(path[len(dir):], "/"), "/")
	return filepath.Join(dir, name)
}
