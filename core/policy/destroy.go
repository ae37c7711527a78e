package policy

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/z0g-dev/z0g/internal/place"
)

// destroys finds the files that a program's arguments show it to remove or overwrite.
func (s *script) destroys(p *part, name string, args []word, in dirs) {
	typed := texts(args)
	var removed, overwritten []word
	inPlace := false
	switch {
	case among(name, "rm unlink rimraf"):
		removed, inPlace = parseArguments(args, "").operands, true
	case among(name, "mv cp install rsync") || name == "ln" && hasFlag(typed, "-f --force"):
		s.copies(p, name, parseArguments(args, "-t -S --target-directory --suffix --exclude --include"), in)
	case name == "find" && slices.Contains(typed, "-delete"):
		s.removesFound(p, findCall{args, in})
	case among(name, "truncate shred"):
		overwritten, inPlace = parseArguments(args, "-s -r -n --size --reference").operands, true
	case name == "tee" && !hasFlag(typed, "-a --append"):
		overwritten = parseArguments(args, "").operands
	case among(name, "sed perl"):
		if given := parseArguments(args, "-e -f -M -I --expression --file"); hasFlag(given.flags, "-i --in-place") {
			overwritten, inPlace = given.operands, true
		}
	case among(name, "dd sort curl wget"):
		flags := map[string]string{"sort": "-o --output", "curl": "-o --output", "wget": "-O --output-document"}[name]
		values := parseArguments(args, flags).values
		var files []string
		for flag := range strings.FieldsSeq(flags) {
			files = append(files, values[flag]...)
		}
		for _, arg := range typed {
			if file, ok := strings.CutPrefix(arg, "of="); ok {
				files = append(files, file)
			}
		}
		for _, file := range files {
			overwritten = append(overwritten, word{text: file, known: !slices.ContainsFunc(args, word.unknown)})
		}
	}
	// As in "find … | xargs rm" and "rm $(find …)".
	if inPlace && s.lastFind.args != nil && (s.fed || slices.ContainsFunc(args, func(arg word) bool { return !arg.known && strings.Contains(arg.text, "find ") })) {
		s.removesFound(p, s.lastFind)
	}
	for _, file := range overwritten {
		s.overwrites(p, file, in)
	}
	recursive := name == "rimraf" || hasFlag(typed, "-r -R --recursive")
	for _, file := range removed {
		for _, path := range meant(file, in) {
			if recursive || !isFolder(path) {
				s.loses(p, realParent(path), nil)
			}
		}
	}
}

func (s *script) removes(p *part, file word, in dirs) {
	for _, path := range meant(file, in) {
		s.loses(p, realParent(path), nil)
	}
}

func (s *script) overwrites(p *part, file word, in dirs) {
	for _, path := range place.AllReal(meant(file, in)...) {
		if !isFolder(path) {
			s.loses(p, path, nil)
		}
	}
}

// copies judges what lies where files are copied or moved to. Undo cannot move a file back either.
func (s *script) copies(p *part, name string, given parsed, in dirs) {
	sources, target := given.operands, word{}
	if folders := slices.Concat(given.values["-t"], given.values["--target-directory"]); folders != nil && name != "rsync" {
		target = word{text: folders[0], known: true}
	} else if len(sources) > 1 {
		sources, target = sources[:len(sources)-1], sources[len(sources)-1]
	}
	for _, source := range sources {
		if name == "mv" {
			s.removes(p, source, in)
		}
	}
	if target.text == "" || hasFlag(given.flags, "-n --no-clobber --dry-run --ignore-existing") && name != "ln" {
		return
	}
	for _, to := range place.AllReal(meant(target, in)...) {
		if !isFolder(to) {
			s.loses(p, to, nil)
			continue
		}
		for _, source := range sources {
			for _, from := range meant(source, in) {
				onto := filepath.Join(to, filepath.Base(from))
				if hasFlag(given.flags, "-T --no-target-directory") || name == "rsync" && strings.HasSuffix(from, "/") {
					onto = to
				}
				s.loses(p, onto, func(path string) bool {
					_, missing := os.Lstat(from + path[len(onto):])
					return missing != nil && !hasFlag(given.flags, "--delete")
				})
			}
		}
	}
}

// findCall is a find command, and the folders that it may run in.
type findCall struct {
	args []word
	in   dirs
}

// removesFound has find list what it would act on. Where that is not safe, all in its folders counts.
func (s *script) removesFound(p *part, f findCall) {
	var listing []word
	for rest := f.args; len(rest) > 0; rest = rest[1:] {
		arg := rest[0]
		if end := slices.IndexFunc(rest, func(w word) bool { return among(w.text, "; +") }); among(arg.text, "-exec -execdir") && end > 0 {
			rest = rest[end:]
			arg.text = "-print0"
		} else if among(arg.text, "-delete -print") {
			arg.text = "-print0"
		}
		listing = append(listing, arg)
	}
	if !slices.Contains(texts(listing), "-print0") {
		listing = append(listing, word{text: "-print0", known: true})
	}
	roots, safe := findRoots(listing)
	for _, dir := range f.in {
		files := roots
		if safe && dir != unknownDir && !slices.ContainsFunc(listing, word.unknown) {
			if names, err := s.probe(func(ctx context.Context) *exec.Cmd {
				cmd := exec.CommandContext(ctx, "find", texts(listing)...)
				cmd.Dir = dir
				return cmd
			}); err == nil {
				files = nil
				for _, name := range names {
					files = append(files, word{text: name, known: true})
				}
			}
		}
		for _, file := range files {
			s.removes(p, file, dirs{dir})
		}
	}
}

var variable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\\$\\{[^}]*\\}|\\$\\([^)]*\\)|\\$\\w+|`[^`]*`") })

// meant returns the absolute paths that a word may stand for. One that is not known
// beforehand is read as a glob, in which a variable is any text, unless nothing else is left.
func meant(file word, in dirs) (paths []string) {
	text := file.text
	if !file.known {
		text = strings.NewReplacer(`"`, "", "'", "", "$PWD", ".", "${PWD}", ".", "$(pwd)", ".").Replace(text)
		if variable().MatchString(text) {
			if text = variable().ReplaceAllString(text, "*"); strings.HasPrefix(strings.TrimPrefix(text, "./"), "*") {
				return nil
			}
		}
	}
	for _, dir := range in {
		switch {
		case text == "" || dir == unknownDir && !filepath.IsAbs(text):
		case file.known:
			paths = append(paths, place.Expand(text, dir, ""))
		case strings.Count(text, "{") <= 4:
			// Bash takes ** for *.
			matches, _ := doublestar.FilepathGlob(place.Expand(strings.ReplaceAll(text, "**", "*"), escapeGlob(dir), ""))
			paths = append(paths, matches...)
		}
	}
	return paths
}

// realParent resolves all links but the last, which is what removing a path acts on.
func realParent(path string) string {
	dir, name := filepath.Split(path)
	resolved, _ := place.Real(dir)
	return filepath.Join(resolved, name)
}

func isFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode().Type() == fs.ModeDir
}
