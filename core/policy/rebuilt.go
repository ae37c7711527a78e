package policy

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// isRebuiltFolder reports whether a folder holds what a build or an install makes again, or scratch files.
// Most such names are also given to folders of source, so they count only if the folder's content is ignored.
func isRebuiltFolder(path string, ignored bool) bool {
	name := strings.ToLower(filepath.Base(path))
	if among(name, "node_modules __pycache__ .venv .cache .output dist build target out") {
		return true
	}
	name = strings.TrimLeft(name, "._")
	return ignored && (among(name, `bower_components vendor deps pods venv site-packages eggs tox nox pnpm-store dart_tool terraform bundle
		build builds bin obj debug release deriveddata gen generated artifacts typechain-types site storybook-static
		next nuxt svelte-kit astro angular turbo vite expo docusaurus gradle stack-work zig-out
		coverage htmlcov nyc_output test-results playwright-report hypothesis ipynb_checkpoints log logs tmp temp`) ||
		slices.ContainsFunc([]string{"cache", "caches", ".egg-info", ".dsym"}, func(end string) bool { return strings.HasSuffix(name, end) }) ||
		slices.ContainsFunc([]string{"build-", "cmake-build-", "dist-"}, func(start string) bool { return strings.HasPrefix(name, start) })) ||
		slices.ContainsFunc([]string{"CACHEDIR.TAG", "pyvenv.cfg", "CMakeCache.txt"}, func(mark string) bool {
			_, err := os.Lstat(path + "/" + mark)
			return err == nil
		})
}

// isRebuiltFile reports whether a file is a build's output, a log or the like.
func isRebuiltFile(path string, mode fs.FileMode) bool {
	name := strings.ToLower(filepath.Base(path))
	if among(filepath.Ext(name), `.o .a .d .so .dylib .dll .exe .lib .pdb .gch .class .jar .war .wasm .whl .pyc .pyo .beam .hi .elc .map .tsbuildinfo
		.out .test .prof .cov .coverage .lcov .gcda .gcno .profraw .aux .toc .bbl .blg .fls .fdb_latexmk
		.log .tmp .temp .pid .lock .swp .orig .rej .cache .eslintcache .ds_store`) ||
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
