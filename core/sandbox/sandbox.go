// Package sandbox confines the commands that the user did not approve. They may
// write only to the project, temporary folders and build caches, and cannot read
// z0g's folder, its environment or the user's credentials.
package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/z0g-dev/z0g/internal/gitrepo"
	"github.com/z0g-dev/z0g/internal/place"
)

// Options say what a confined command may reach. Paths are absolute.
type Options struct {
	Off                         bool
	Project, UserHome, StateDir string
	// Writable and Readable add paths. One inside a hidden folder opens that much of it.
	Writable, Readable []string
	NoNetwork          bool
	// Nested, if set, lists the other worktrees that a command may write to, for the [Guard].
	// Buried searches for those that Nested does not know yet.
	Nested, Buried func() []string
	// BeforeUse, if set, comes before each confined command, and may stop it.
	BeforeUse func() error

	// reading is set for [Sandbox.StartReading].
	reading bool
}

// Sandbox starts confined commands. It is safe for concurrent use.
type Sandbox struct {
	options Options
	why     func() string

	mu              sync.Mutex
	closed          bool
	system, reading system
}

// New returns a sandbox, which does no work until it is used.
func New(options Options) *Sandbox {
	if options.BeforeUse == nil {
		options.BeforeUse = func() error { return nil }
	}
	return &Sandbox{options: options, why: sync.OnceValue(func() string {
		if options.Off {
			return "it is turned off"
		}
		return unavailable(options)
	})}
}

// Status reports whether commands are confined and, if not, why.
func (s *Sandbox) Status() (active bool, why string) {
	why = s.why()
	return why == "", why
}

// Start starts a command confined or, when the sandbox is not active, as it is.
func (s *Sandbox) Start(cmd *exec.Cmd) error { return s.start(cmd, &s.system, s.options) }

// StartReading is Start for a command that was judged only to read, and holds it to that:
// bash does not read every line as the judge's parser does.
func (s *Sandbox) StartReading(cmd *exec.Cmd) error {
	options := s.options
	if slices.ContainsFunc(cmd.Args, func(arg string) bool { return strings.Contains(arg, "git ") }) {
		roots := append([]string{options.Project}, options.Writable...)
		if options.Nested != nil {
			roots = append(roots, options.Nested()...)
		}
		if slices.ContainsFunc(roots, gitrepo.WritesOnRead) {
			return s.Start(cmd)
		}
	}
	options.reading = true
	return s.start(cmd, &s.reading, options)
}

func (s *Sandbox) start(cmd *exec.Cmd, system *system, options Options) error {
	if active, _ := s.Status(); !active {
		return cmd.Start()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return errors.New("the sandbox is closed")
	}
	if err := errors.Join(s.options.BeforeUse(), system.prepare(options)); err != nil {
		return fmt.Errorf("setting up the sandbox: %w; --no-sandbox runs without it", err)
	}
	return system.start(cmd)
}

// Close frees what the sandbox holds. Commands that are running stay confined.
func (s *Sandbox) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	s.system.close()
	s.reading.close()
}

// Prefix returns the words to put before a command line so that it runs confined,
// with further paths open to it. It returns none when the sandbox is not active.
func (s *Sandbox) Prefix(writable, readable []string) ([]string, error) {
	if active, _ := s.Status(); !active {
		return nil, nil
	}
	self, err := os.Executable()
	if err = errors.Join(err, s.options.BeforeUse()); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	options := s.options
	options.Writable, options.Readable = slices.Concat(options.Writable, writable), slices.Concat(options.Readable, readable)
	// The command's environment may differ from z0g's, so the paths are worked out here.
	reach, err := s.system.reachOf(options)
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(reach)
	return []string{self, "sandbox", string(encoded), "--"}, err
}

// Exec replaces this process with a confined command. args are the words after
// "sandbox" in a [Sandbox.Prefix], then the command line.
func Exec(args []string) error {
	var r reach
	if len(args) < 2 || json.Unmarshal([]byte(args[0]), &r) != nil {
		return errors.New("z0g sandbox is for plugins, which get its arguments from the host")
	}
	if args = args[1:]; args[0] == "--" && len(args) > 1 {
		args = args[1:]
	}
	program, err := exec.LookPath(args[0])
	if err != nil {
		return err
	}
	return r.exec(program, args)
}

// reach is what a confined command may touch, as real paths. All that is not hidden may be read.
type reach struct {
	Writable, Readable, Hidden, Temporary []string
	// Scratch, if set, is the command's TMPDIR.
	Scratch   string
	NoNetwork bool
	// Reading closes the network where the system can.
	Reading bool
}

func newReach(o Options) reach {
	r := reach{Hidden: append(place.Credentials(o.UserHome), place.AllReal(o.StateDir)...), Temporary: place.Temporary(), NoNetwork: o.NoNetwork}
	writable := append([]string{o.Project}, o.Writable...)
	readable := slices.Concat(writable, o.Readable)
	// A worktree's .git file could point anywhere, so the repository must point back at it.
	if own, common := gitrepo.Dirs(o.Project); own != common && filepath.Dir(filepath.Dir(own)) == common && gitrepo.Serves(own, o.Project) {
		writable = append(writable, own, common+"/objects", common+"/refs", common+"/logs", common+"/lfs")
	} else if own == common && gitrepo.Serves(own, o.Project) {
		writable = append(writable, own)
	}
	for _, cache := range place.Caches(o.UserHome) {
		// A rule needs its folder to exist, but nobody wants the cache of a program that they lack.
		if _, err := os.Stat(cache.Path); err == nil || installed(cache.Program) && os.MkdirAll(cache.Path, 0o777) == nil {
			writable = append(writable, cache.Path)
		}
	}
	home := place.AllReal(o.UserHome)
	r.Writable = slices.DeleteFunc(place.AllReal(writable...), func(dir string) bool { return dir == "/" || slices.Contains(home, dir) })
	r.Readable = place.AllReal(readable...)
	// What the user names is opened, but z0g's own folder never whole.
	named := slices.DeleteFunc(place.AllReal(slices.Concat(o.Writable, o.Readable)...), func(dir string) bool { return slices.Contains(place.AllReal(o.StateDir), dir) })
	r.Hidden = slices.DeleteFunc(r.Hidden, func(dir string) bool { return slices.Contains(named, dir) })
	if r.Reading = o.reading; r.Reading {
		r.Temporary = slices.DeleteFunc(r.Temporary, func(temporary string) bool {
			return slices.ContainsFunc(r.Writable, func(dir string) bool { return place.Under(dir, temporary) })
		})
		r.Writable = nil
	}
	return r
}

func installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}
