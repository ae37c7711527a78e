package policy

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/z0g-dev/z0g/internal/gitrepo"
	"github.com/z0g-dev/z0g/internal/place"
	"github.com/z0g-dev/z0g/internal/textfile"
	"github.com/z0g-dev/z0g/pluginapi"
)

// gitOptions splits git's own options from the subcommand and its arguments.
func gitOptions(args []word) (options, rest []word) {
	i := 0
	for ; i < len(args) && strings.HasPrefix(args[i].text, "-"); i++ {
		if among(args[i].text, "-C -c --git-dir --work-tree --namespace --config-env") {
			i++
		}
	}
	return args[:min(i, len(args))], args[min(i, len(args)):]
}

// git judges what a git command would print or lose, in each folder that it may run in.
func (s *script) git(p *part, args []word, in dirs) {
	options, args := gitOptions(args)
	if len(args) == 0 {
		return
	}
	for _, dir := range in {
		for i := 1; i < len(options); i++ {
			if options[i-1].text == "-C" && (dir != unknownDir || filepath.IsAbs(options[i].text)) {
				if dir = place.Expand(options[i].text, dir, ""); !options[i].known {
					dir = unknownDir
				}
			}
		}
		switch resolved, err := place.Real(dir); {
		case err != nil || dir == unknownDir || !isFolder(resolved):
			// A folder that the line itself makes holds nothing yet.
		case s.hides(resolved):
			p.paths = append(p.paths, s.read(resolved))
		default:
			g := gitCall{dir: resolved, root: cmp.Or(worktreeOf(resolved), resolved), subcommand: args[0].text, args: args[1:]}
			s.gitPrints(p, g)
			s.gitLoses(p, g)
			if among(g.subcommand, "add stage commit stash") && !gitReads(g.subcommand, g.args) {
				s.staging = append(s.staging, g)
			}
		}
	}
}

func (s *script) gitOnlyReads(p *part, args []word, in dirs) bool {
	options, args := gitOptions(args)
	for i := 0; i < len(options); i++ {
		if options[i].text == "-C" && i+1 < len(options) {
			i++
			if in = s.touch(p, pluginapi.Reads, options[i], in); in == nil {
				return false
			}
		} else if !among(options[i].text, "--no-pager -P --no-optional-locks --version") {
			return false
		}
	}
	if len(args) == 0 || !gitReads(args[0].text, args[1:]) {
		return len(args) == 0
	}
	showsContent := !among(args[0].text, "status check-ignore ls-files ls-tree")
	for _, arg := range args[1:] {
		file := arg.text
		if strings.HasPrefix(file, "-") && !strings.HasPrefix(file, "-L") || isExclusion(file) {
			continue
		}
		// A revision is harmless when taken for a file; in HEAD:.env the file follows the colon.
		for _, file := range []string{file, file[strings.LastIndexByte(file, ':')+1:]} {
			if showsContent {
				s.touch(p, pluginapi.Reads, word{text: file, known: arg.known}, in)
			} else {
				s.look(p, word{text: file, known: arg.known}, in)
			}
		}
	}
	for _, dir := range s.touch(p, pluginapi.Reads, word{text: ".", known: true}, in) {
		if why := s.repos.runsPrograms(dir); why != "" {
			p.acts = "git would run a program named in " + s.show(why)
		}
	}
	return true
}

// gitReads reports whether a subcommand with these arguments changes and runs nothing.
func gitReads(subcommand string, args []word) bool {
	typed := texts(args)
	first := append(typed, "")[0]
	onlyFlags := func(allowed string) bool {
		return !slices.ContainsFunc(typed, func(arg string) bool {
			flag := strings.SplitAfter(arg, "=")[0]
			return !among(flag, allowed) && (strings.HasPrefix(arg, "-") || !slices.Contains(typed, "--list") && !slices.Contains(typed, "-l"))
		})
	}
	switch subcommand {
	case "branch", "tag":
		return onlyFlags("-a -r -v -vv -av -avv -l --all --remotes --list --show-current --sort= --format= --no-color --merged --no-merged --contains")
	case "remote":
		return onlyFlags("-v --verbose")
	case "config":
		return len(typed) > 0 && len(typed) <= 2 && among(typed[len(typed)-1], "user.name user.email") && (len(typed) == 1 || first == "--get")
	case "stash", "worktree", "reflog":
		if first != "list" && (first != "show" || subcommand == "worktree") && (first != "" || subcommand != "reflog") {
			return false
		}
	case "grep":
		if hasFlag(typed, "-f --untracked --no-exclude-standard --open-files-in-pager --recurse-submodules") {
			return false
		}
	case "blame":
		if hasFlag(typed, "-S --contents --ignore-revs-file") {
			return false
		}
	case "ls-files":
		if hasFlag(typed, "-X --exclude-from --exclude-per-directory") {
			return false
		}
	case "status", "diff", "log", "show", "shortlog", "describe", "rev-parse", "rev-list", "ls-tree", "merge-base", "show-ref", "check-ignore", "diff-tree", "version":
	default:
		return false
	}
	return !hasFlag(typed, "-O --output --ext-diff --no-index --show-signature --help --remerge-diff") &&
		!slices.ContainsFunc(typed, func(arg string) bool { return strings.Contains(arg, "%G") })
}

// repositories remembers git's reading of each config file's text, since asking costs a process.
type repositories struct{ settings sync.Map }

// runsPrograms names a file that would make a reading git command in dir run a program.
func (r *repositories) runsPrograms(dir string) string {
	for ; ; dir = filepath.Dir(dir) {
		if own, common := gitrepo.Dirs(dir); own != "" {
			for _, gitDir := range slices.Concat([]string{own, common}, gitrepo.Modules(own)) {
				if file := r.inspect(gitDir, dir); file != "" {
					return file
				}
			}
			return ""
		}
		// Git also takes a bare repository, which a clone can hold as plain files.
		if _, err := os.Lstat(filepath.Join(dir, "HEAD")); err == nil {
			return filepath.Join(dir, "config")
		}
		if dir == "/" {
			return ""
		}
	}
}

func (r *repositories) inspect(gitDir, worktree string) string {
	hooks := []string{filepath.Join(gitDir, "hooks")}
	for _, name := range []string{"config", "config.worktree"} {
		file := filepath.Join(gitDir, name)
		text, err := textfile.Bytes(file)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return file
		}
		settings, ok := r.settings.Load(string(text))
		if !ok {
			parsed, err := gitrepo.Settings(text)
			if err != nil {
				return file
			}
			settings, _ = r.settings.LoadOrStore(string(text), parsed)
		}
		for _, setting := range settings.([]gitrepo.Setting) {
			if setting.RunsOnRead() {
				return file
			}
			if setting.Name() == "core.hookspath" {
				hooks = append(hooks, place.Expand(setting.Value, worktree, os.Getenv("HOME")))
			}
		}
	}
	// Refreshing the index, as status and diff do, runs this hook.
	for _, dir := range hooks {
		if _, err := os.Lstat(dir + "/post-index-change"); err == nil {
			return dir + "/post-index-change"
		}
	}
	return ""
}
