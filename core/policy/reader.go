package policy

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/z0g-dev/z0g/internal/place"
	"github.com/z0g-dev/z0g/pluginapi"
)

// maxWalk is the most files that are checked for secrets before a recursive read.
const maxWalk = 50_000

// reader describes a program that only reads, unless it is given certain flags.
type reader struct {
	// valued flags take a value, and refused ones write, run something or read files named elsewhere.
	valued, refused string
	// only, if set, lists all the flags that may be given.
	only string
	// namesOnly is true when it shows no file's content, and noFiles when its operands are not files.
	namesOnly, noFiles bool
}

func readerOf(name string) (reader, bool) {
	switch name {
	case "cd", "echo", "true", "false", ":", "pwd", "whoami", "id", "uname", "nproc", "seq", "sleep", "tr", "basename", "dirname", "which", "type", "exit":
		return reader{noFiles: true}, true
	case "printf", "test", "[":
		return reader{noFiles: true, refused: "-v -R"}, true
	case "cat", "tac", "rev", "nl", "cmp", "comm", "od", "fold", "head", "tail", "column":
		return reader{}, true
	case "wc", "md5sum", "sha1sum", "sha256sum", "sha512sum", "shasum", "cksum":
		return reader{refused: "--files0-from --check"}, true
	case "cut", "paste":
		return reader{valued: "-d --delimiter"}, true
	case "uniq":
		return reader{valued: "-f -s -w"}, true
	case "sort":
		return reader{valued: "-t -k", refused: "-o -T --output --temporary-directory --compress-program --files0-from --random-source"}, true
	case "diff":
		return reader{valued: "-U -C -x -I", refused: "-X -l --exclude-from --from-file --to-file --paginate"}, true
	case "jq":
		return reader{refused: "-f -L --from-file --library-path --run-tests"}, true
	case "sed":
		return reader{valued: "-e --expression", only: "-e -n -E -r -s -z --expression --quiet --regexp-extended"}, true
	case "grep", "egrep", "fgrep":
		return reader{
			valued:  "-e -m -A -B -C --regexp --max-count --after-context --before-context --include --exclude --exclude-dir --label --binary-files --group-separator",
			refused: "-f -d -D -S --file --exclude-from --directories --devices",
		}, true
	case "rg":
		return reader{
			valued: `-e -g -t -T -m -A -B -C -M -r -d -j -E --regexp --glob --iglob --type --type-not --type-add --max-count --after-context --before-context
				--context --max-columns --replace --max-depth --max-filesize --threads --encoding --color --colors --sort --sortr --engine`,
			refused: "-f -z --file --pre --pre-glob --search-zip --ignore-file --hostname-bin",
		}, true
	case "ls":
		return reader{namesOnly: true, refused: "-L --dereference"}, true
	case "stat", "realpath", "readlink", "df":
		return reader{namesOnly: true}, true
	case "du":
		return reader{namesOnly: true, refused: "-L -X --dereference --files0-from --exclude-from"}, true
	case "tree":
		return reader{namesOnly: true, valued: "-L -I -P", refused: "-o -R -l -H --fromfile --fromtabfile --gitfile --infofile --hintro --houtro"}, true
	case "file":
		return reader{refused: "-C -f -m -M -z -Z --compile --files-from --magic-file --uncompress"}, true
	}
	return reader{}, false
}

// parsed is an argument list taken apart as getopt would.
type parsed struct {
	flags    []string
	values   map[string][]string
	operands []word
}

func parseArguments(args []word, valued string) parsed {
	p := parsed{values: map[string][]string{}}
	for i := 0; i < len(args); i++ {
		arg := args[i].text
		if arg == "--" {
			p.operands = append(p.operands, args[i+1:]...)
			break
		}
		if len(arg) < 2 || arg[0] != '-' {
			p.operands = append(p.operands, args[i])
			continue
		}
		flag, value, attached := strings.Cut(arg, "=")
		if arg[1] != '-' {
			flag, value, attached = "-"+arg[1:2], arg[2:], len(arg) > 2
			for ; attached && !among(flag, valued); flag, value, attached = "-"+value[:1], value[1:], len(value) > 1 {
				p.flags = append(p.flags, flag)
			}
		}
		if p.flags = append(p.flags, flag); !attached && among(flag, valued) && i+1 < len(args) {
			i++
			// A glob may give other names in another locale, so each counts as a file too.
			if value = args[i].text; args[i].globbed {
				p.operands = append(p.operands, args[i])
			}
		}
		p.values[flag] = append(p.values[flag], value)
	}
	return p
}

// onlyReads reports whether a command is known to do nothing but read, and judges what it reads.
func (s *script) onlyReads(p *part, name string, args []word, in dirs) bool {
	typed := texts(args)
	line := strings.Join(typed, " ")
	switch {
	case slices.ContainsFunc(args, func(arg word) bool { return arg.globbed && strings.HasPrefix(arg.text, "-") }):
		return false
	case name == "git":
		return s.gitOnlyReads(p, args, in)
	case name == "find":
		return s.findOnlyReads(p, args, in)
	case name == "command":
		return len(args) > 0 && among(typed[0], "-v -V")
	case name == "set":
		return !slices.ContainsFunc(typed, func(arg string) bool { return arg != "pipefail" && (len(arg) < 2 || strings.Trim(arg, "-+euxo") != "") }) && len(args) > 0
	case name == "date":
		return !slices.ContainsFunc(typed, func(arg string) bool { return !strings.HasPrefix(arg, "+") && !among(arg, "-u -I -R -Iseconds") })
	case line == "--version" && among(name, "node python python3 make gcc clang bash"):
		return true
	}
	r, ok := readerOf(name)
	given := parseArguments(args, r.valued)
	if !ok || hasFlag(given.flags, r.refused) || r.noFiles && hasFlag(typed, r.refused) || strings.HasSuffix(name, "sum") && hasFlag(given.flags, "-c") {
		return false
	}
	if r.only != "" && slices.ContainsFunc(given.flags, func(flag string) bool { return !among(flag, r.only) }) ||
		name == "jq" && reachingJq().MatchString(line) {
		return false
	}
	files := given.operands
	if among(name, "grep egrep fgrep rg sed jq") {
		programs := slices.Concat(given.values["-e"], given.values["--regexp"], given.values["--expression"])
		if name == "jq" || !hasFlag(given.flags, "-e --regexp --expression") && !slices.Contains(given.flags, "--files") {
			if programs = texts(files[:min(1, len(files))]); len(files) > 0 && !files[0].globbed {
				files = files[1:]
			}
		}
		if name == "sed" && slices.ContainsFunc(programs, func(text string) bool { return !printingSed().MatchString(text) }) {
			return false
		}
	}
	if r.noFiles || name == "uniq" && len(files) > 1 {
		return r.noFiles
	}
	recursive := name == "rg" || name == "diff" || strings.HasSuffix(name, "grep") && hasFlag(given.flags, "-r -R --recursive --dereference-recursive")
	// An unknown flag's value may have been taken for a file, and then the folder is read.
	if (recursive && name != "diff" || r.namesOnly) && (len(files) == 0 || slices.ContainsFunc(files, func(file word) bool { return !exists(file, in) })) {
		files = append(files, word{text: ".", known: true})
	}
	for _, file := range files {
		if r.namesOnly {
			s.look(p, file, in)
			continue
		}
		for _, path := range s.touch(p, pluginapi.Reads, file, in) {
			if recursive && s.read(path).Decision == Allow {
				s.walk(p, name, path, given)
			}
		}
	}
	return true
}

func exists(file word, in dirs) bool {
	return !slices.ContainsFunc(in, func(dir string) bool {
		_, err := os.Lstat(place.Expand(file.text, dir, ""))
		return err != nil
	})
}

// look judges a file of which only the name and size are shown, which a secret's name allows.
func (s *script) look(p *part, file word, in dirs) {
	first := len(p.paths)
	for i, path := range s.touch(p, pluginapi.Reads, file, in) {
		if _, ruled := s.restricted("read", path); !ruled && IsSecretName(path) {
			p.paths[first+i] = s.read(filepath.Dir(path))
		}
	}
}

// printingSed matches scripts that only select, print and substitute.
var printingSed = sync.OnceValue(func() *regexp.Regexp {
	const text = `(?:[^/\\\n\[]|\\[^\n]|\[\^?[^/\\\n\[\]^]+\])*`
	const address = `(?:\d+|\$|/` + text + `/)`
	const command = ` *(?:` + address + `(?:,(?:` + address + `|\+\d+))?)? *!?(?:[pdq=]|s/` + text + `/` + text + `/[gpiI\d]*) *`
	return regexp.MustCompile(`^` + command + `(?:;` + command + `)*;?$`)
})

// reachingJq matches filters that may read the environment or other files.
var reachingJq = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[^.\w])(?:env|ENV|import|include)\b`)
})

// walk looks for what a recursive read of a folder would reveal.
func (s *script) walk(p *part, program, root string, given parsed) {
	follows := program == "diff" || hasFlag(given.flags, "-R --dereference-recursive") || program == "rg" && hasFlag(given.flags, "-L --follow")
	// An ignore file, which the model may edit, can bring hidden files back. Only in auto mode is that no new way to them.
	skipsDots := program == "rg" && s.mode == Auto && !hasFlag(given.flags, "-u -. -g -t --hidden --unrestricted --glob --iglob --type")
	wanted, unwanted := given.values["--include"], given.values["--exclude"]
	if program == "rg" {
		wanted, unwanted = given.values["-g"], nil
		if hasFlag(given.flags, "--glob --iglob") || slices.ContainsFunc(wanted, func(glob string) bool { return strings.ContainsAny(glob, "!{/") }) {
			wanted = nil
		}
	}
	// With both, grep's choice depends on their order.
	if wanted != nil && unwanted != nil || slices.ContainsFunc(slices.Concat(wanted, unwanted), func(glob string) bool { return strings.Contains(glob, "[") }) {
		wanted, unwanted = nil, nil
	}
	anyMatches := func(patterns []string, name string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool { return matchesName(pattern, name) })
	}
	seen := 0
	// A folder that cannot be read here cannot be read by the command either.
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
		if path == root {
			return nil
		}
		name := entry.Name()
		if seen++; seen > maxWalk {
			p.acts = "it reads too many files to check them for secrets"
			return fs.SkipAll
		}
		hidden := skipsDots && name[0] == '.'
		switch {
		case entry.IsDir() && (hidden || among(name, ".git node_modules") || anyMatches(given.values["--exclude-dir"], name)):
			return fs.SkipDir
		case entry.Type()&fs.ModeSymlink != 0 && follows:
			p.acts = "it follows the link " + s.show(path)
		case !entry.Type().IsRegular() || hidden || wanted != nil && !anyMatches(wanted, name) || anyMatches(unwanted, name):
		case s.hides(path):
			p.paths = append(p.paths, s.read(path))
			if verdict := &p.paths[len(p.paths)-1]; verdict.Decision == Deny || len(p.paths) > 20 {
				return fs.SkipAll
			}
		}
		return nil
	})
}

func (s *script) findOnlyReads(p *part, args []word, in dirs) bool {
	roots, reads := findRoots(args)
	for _, root := range roots {
		if reads {
			s.look(p, root, in)
		}
	}
	return reads
}

// findRoots returns the folders that find starts from, and whether all that follows only selects and prints.
func findRoots(args []word) (roots []word, reads bool) {
	first := slices.IndexFunc(args, func(arg word) bool { return strings.HasPrefix(arg.text, "-") || among(arg.text, "( !") })
	if first < 0 {
		first = len(args)
	}
	if roots = args[:first]; first == 0 {
		roots = []word{{text: ".", known: true}}
	}
	for i := first; i < len(args); i++ {
		switch arg := args[i].text; {
		case among(arg, "-name -iname -path -ipath -wholename -regex -iregex -regextype -type -maxdepth -mindepth -size -mtime -mmin -newer -perm -user -printf"):
			i++
		case !among(arg, "( ) ! -not -o -or -a -and -print -print0 -prune -empty -depth -ls -quit -executable -readable -xdev"):
			return roots, false
		}
	}
	return roots, true
}
