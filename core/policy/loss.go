package policy

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/internal/place"
)

// LargestRestored is the size of the largest file that undo restores after a command.
const LargestRestored = 32 << 20

// mostLosses bounds the files that one question names.
const mostLosses = 20

// loses asks before a real path is destroyed, if it is or holds a file that nothing
// could bring back. If given, spared tells which files below it stay.
func (s *script) loses(p *part, path string, spared func(string) bool) {
	if s.mode == Plan || s.mode == Unrestricted {
		return
	}
	for _, root := range s.granted {
		if place.Under(path, root) {
			s.losesIn(p, root, path, spared)
		} else if place.Under(root, path) {
			s.losesIn(p, root, root, spared)
		}
	}
}

func (s *script) losesIn(p *part, root, target string, spared func(string) bool) {
	if s.ignores[root] == nil {
		s.ignores[root] = &workspace.Ignores{Root: root}
	}
	// unseen is the topmost ignored folder, or .git, above the path in hand. Undo sees nothing in it.
	unseen := ""
	enter := func(path string, isDir bool) {
		if place.Under(path, unseen) {
			return
		}
		if unseen = ""; path != root && (isDir && filepath.Base(path) == ".git" || s.ignores[root].Match(path, isDir)) {
			unseen = path
		}
	}
	for dir := place.Branch(target, root); dir != target && dir != ""; dir = place.Branch(target, dir) {
		if isRebuiltFolder(dir) {
			return
		}
		enter(dir, true)
	}
	// What cannot be listed here, the command cannot remove either.
	_ = filepath.WalkDir(target, func(path string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil || len(p.lost) >= mostLosses:
			return fs.SkipAll
		case entry.IsDir() && (path != root && isRebuiltFolder(path) || slices.Contains(p.lost, path)):
			return fs.SkipDir
		}
		enter(path, entry.IsDir())
		lost := cmp.Or(unseen, path)
		if slices.Contains(p.lost, lost) && path != lost {
			return fs.SkipDir
		}
		info, err := entry.Info()
		if err != nil || !info.Mode().IsRegular() || info.Size() == 0 || slices.Contains(p.lost, lost) {
			return nil //nolint:nilerr
		}
		why := ", an ignored file"
		if unseen == "" || unseen == path && IsSecretName(path) {
			if why = ", a file over 32 MB"; info.Size() <= LargestRestored {
				return nil
			}
		} else if filepath.Base(unseen) == ".git" {
			why = ", part of a repository"
		}
		if isRebuiltFile(path, info.Mode()) || born(path).After(s.started) || spared != nil && spared(path) || s.mayDestroy(path) {
			return nil
		}
		p.lost = append(p.lost, lost)
		grant := "edit:" + escapeGlob(s.show(lost))
		if s.isProtected(path) || s.isSecret(path) {
			// A rule for the path would open more than this.
			grant = "bash:" + escapeCommand(cmp.Or(append(slices.Clone(p.forms), s.source)...))
		}
		p.paths = append(p.paths, Verdict{Decision: Confirm, Reason: "it removes or overwrites " + s.show(path) + why + ", which undo cannot restore", Grants: []string{grant}})
		return nil
	})
}

// mayDestroy reports whether an allow rule names a file, which one such as edit:** does not.
func (j *judge) mayDestroy(path string) bool {
	return slices.ContainsFunc(j.lists[Allow], func(r *rule) bool {
		return r.kind == "edit" && strings.Trim(r.pattern, "*/.") != "" && j.matchesPath(r, Allow, path)
	})
}

// isRebuiltFolder reports whether a folder holds what a build or an install makes again, or scratch files.
func isRebuiltFolder(path string) bool {
	name := strings.TrimLeft(strings.ToLower(filepath.Base(path)), "._")
	if among(name, `node_modules bower_components vendor deps pods venv site-packages eggs tox nox pnpm-store dart_tool terraform bundle
		dist build builds target out bin obj debug release deriveddata gen generated artifacts typechain-types site storybook-static
		next nuxt output svelte-kit astro angular turbo vite expo docusaurus gradle stack-work dist-newstyle zig-out
		coverage htmlcov nyc_output test-results playwright-report hypothesis ipynb_checkpoints log logs tmp temp`) {
		return true
	}
	return slices.ContainsFunc([]string{"cache", "caches", "pycache__", ".egg-info", ".dsym"}, func(end string) bool { return strings.HasSuffix(name, end) }) ||
		slices.ContainsFunc([]string{"build-", "cmake-build-", "dist-"}, func(start string) bool { return strings.HasPrefix(name, start) }) ||
		slices.ContainsFunc([]string{"CACHEDIR.TAG", "pyvenv.cfg", "CMakeCache.txt"}, func(mark string) bool {
			_, err := os.Lstat(path + "/" + mark)
			return err == nil
		})
}

// isRebuiltFile reports whether a file is a build's output, a log or the like.
func isRebuiltFile(path string, mode fs.FileMode) bool {
	name := strings.ToLower(filepath.Base(path))
	if among(filepath.Ext(name), `.o .a .d .so .dylib .dll .exe .lib .pdb .gch .class .jar .war .wasm .whl .tgz .pyc .pyo .beam .hi .elc .map .tsbuildinfo
		.out .test .prof .cov .coverage .lcov .gcda .gcno .profraw .aux .toc .bbl .blg .fls .fdb_latexmk
		.log .tmp .temp .pid .lock .swp .bak .orig .rej .cache .eslintcache .ds_store`) ||
		among(name, "package-lock.json pnpm-lock.yaml thumbs.db junit.xml lcov.info") ||
		slices.ContainsFunc([]string{"coverage.", ".log.", ".min.", ".pb.", "_pb2", ".gen.", ".generated.", ".d.ts"}, func(mark string) bool { return strings.Contains(name, mark) }) {
		return true
	}
	if mode&0o111 == 0 {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	// A compiled program: ELF or Mach-O.
	magic, _ := io.ReadAll(io.LimitReader(file, 4))
	return string(magic) == "\x7fELF" || string(magic) == "\xcf\xfa\xed\xfe"
}
