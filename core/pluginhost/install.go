package pluginhost

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/pluginapi"
)

// Staging holds the plugins of one source, fetched and built but not yet installed.
type Staging struct {
	Candidates []Candidate
	home, dir  string
	source     string
	names      []string
}

// Candidate is a plugin that could be installed.
type Candidate struct {
	pluginapi.Manifest
	SHA256 string
	path   string
	// support is the folder that a script needs around it.
	support string
}

// Stage fetches and builds the plugins in source: an executable, an archive, a
// folder, or the URL of an archive or a git repository. Names, if given, choose
// among them. The caller closes the result.
func Stage(ctx context.Context, home, source string, names []string, progress func(string)) (*Staging, error) {
	if err := os.MkdirAll(userDir(home), 0o700); err != nil {
		return nil, err
	}
	// Beside its destination, so that installing is a rename.
	dir, err := os.MkdirTemp(userDir(home), ".staging-")
	if err != nil {
		return nil, err
	}
	s := &Staging{home: home, dir: dir, source: source, names: names}
	if err := s.fill(ctx, progress); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close removes what was not installed.
func (s *Staging) Close() { _ = os.RemoveAll(s.dir) }

func (s *Staging) fill(ctx context.Context, progress func(string)) error {
	local, err := s.fetch(ctx, progress)
	if err != nil {
		return err
	}
	info, err := os.Stat(local)
	if err != nil {
		return err
	}
	if info.IsDir() {
		err = s.addFolder(ctx, local, progress)
	} else {
		err = s.addFile(local)
	}
	if err != nil {
		return err
	}
	for _, name := range s.names {
		if !slices.ContainsFunc(s.Candidates, func(c Candidate) bool { return c.Name == name }) {
			return fmt.Errorf("%s holds no plugin named %s", s.source, name)
		}
	}
	if len(s.Candidates) == 0 {
		return fmt.Errorf("%s holds no plugin: z0g looks for a Go main package, or executables named %sNAME", s.source, Prefix)
	}
	return nil
}

func (s *Staging) wants(name string) bool { return len(s.names) == 0 || slices.Contains(s.names, name) }

// addFolder prefers Go source to executables, which may be stale builds of it.
func (s *Staging) addFolder(ctx context.Context, dir string, progress func(string)) error {
	var executables, mains []string
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		base := entry.Name()
		name, named := strings.CutPrefix(base, Prefix)
		switch {
		case entry.IsDir() && path != dir && (base[0] == '.' || base == "node_modules" || base == "testdata" || base == "internal" || base == "vendor"):
			return filepath.SkipDir
		case entry.IsDir() && (path == dir || named && s.wants(name)) && holdsGoMain(path):
			mains = append(mains, path)
		case entry.Type().IsRegular() && named && validName(name) && s.wants(name):
			executables = append(executables, path)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if len(mains) > 1 && mains[0] == dir {
		mains = mains[1:]
	}
	for i, main := range mains {
		progress("Building " + filepath.Base(main))
		built := filepath.Join(s.dir, fmt.Sprint("built-", i))
		if err := run(ctx, main, "go", "build", "-buildvcs=false", "-trimpath", "-tags=grpcnotrace", "-o", built, "."); err != nil {
			return err
		}
		if err := s.add(built, ""); err != nil {
			return err
		}
	}
	if len(mains) > 0 {
		return nil
	}
	for _, path := range executables {
		add := s.addFile
		if isScript(path) {
			add = s.addScript
		}
		if err := add(path); err != nil {
			return err
		}
	}
	return nil
}

func holdsGoMain(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		if filepath.Ext(entry.Name()) != ".go" {
			return false
		}
		source, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		return bytes.Contains(source, []byte("func main()"))
	})
}

func isScript(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start := make([]byte, 2)
	_, _ = io.ReadFull(file, start)
	return string(start) == "#!"
}

func (s *Staging) addFile(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	staged := filepath.Join(s.dir, fmt.Sprint("file-", len(s.Candidates)))
	if err := save(staged, file); err != nil {
		return err
	}
	if err = s.add(staged, ""); err != nil && isScript(path) {
		return fmt.Errorf("%w; a script that needs the files around it is added by its folder", err)
	}
	return err
}

// addScript takes a script's folder along, for the modules that it loads.
func (s *Staging) addScript(path string) error {
	folder, support := filepath.Dir(path), filepath.Join(s.dir, fmt.Sprint("folder-", len(s.Candidates)))
	if strings.HasPrefix(support, folder+string(filepath.Separator)) {
		return fmt.Errorf("%s would be copied whole: give %s a folder of its own", folder, filepath.Base(path))
	}
	if err := os.CopyFS(support, os.DirFS(folder)); err != nil {
		return err
	}
	staged := filepath.Join(support, filepath.Base(path))
	if err := os.Chmod(staged, 0o700); err != nil {
		return err
	}
	return s.add(staged, support)
}

func (s *Staging) add(path, support string) error {
	manifest, err := describe(path)
	if err != nil {
		return fmt.Errorf("%s is not a plugin that works here: %w", s.source, err)
	}
	sum, err := checksum(path)
	if s.wants(manifest.Name) {
		s.Candidates = append(s.Candidates, Candidate{manifest, sum, path, support})
	}
	return err
}

func supportDir(home, name string) string { return filepath.Join(userDir(home), "files", name) }

// Install puts a candidate in place of any earlier version, and records its checksum.
func (s *Staging) Install(c Candidate) error {
	return updateEntry(s.home, c.Name, func(entry *Entry) error {
		*entry = Entry{Source: s.source, SHA256: c.SHA256}
		path, support := c.path, supportDir(s.home, c.Name)
		if err := os.RemoveAll(support); err != nil {
			return err
		}
		if c.support != "" {
			path = filepath.Join(s.dir, "link")
			err := errors.Join(
				os.MkdirAll(filepath.Dir(support), 0o700),
				os.Rename(c.support, support),
				os.Symlink(filepath.Join("files", c.Name, filepath.Base(c.path)), path),
			)
			if err != nil {
				return err
			}
		}
		return os.Rename(path, filepath.Join(userDir(s.home), Prefix+c.Name))
	})
}

func run(ctx context.Context, dir, program string, args ...string) error {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "PWD="+dir, "GIT_TERMINAL_PROMPT=0")
	output, err := cmd.CombinedOutput()
	if errors.Is(err, exec.ErrNotFound) {
		return fmt.Errorf("this source needs %s, which is not installed: install it, or add a built plugin", program)
	} else if err != nil {
		return fmt.Errorf("%s %s failed: %w\n%s", program, args[0], err, bytes.TrimSpace(output))
	}
	return nil
}
