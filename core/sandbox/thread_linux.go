package sandbox

import (
	"errors"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/z0g-dev/z0g/internal/place"
)

// PinMain is for main to call first. It closes z0g's memory and environment to the
// user's other processes, which the commands that it starts are.
func PinMain() {
	// The sandbox asks again, and fails if it is refused.
	_ = unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0)
}

// system keeps one confined thread and starts commands from it, which costs far
// less than confining each. The rest of the process stays free.
type system struct {
	reach   reach
	scratch string
	work    chan func()
	split   map[string]unix.Timespec
	built   time.Time
}

func (s *system) reachOf(o Options) (reach, error) {
	r := newReach(o)
	if os.Geteuid() == 0 {
		// Root could read every hidden file from the disk itself.
		devices, _ := os.ReadDir("/dev")
		for _, device := range devices {
			if device.Type() == os.ModeDevice {
				r.Hidden = append(r.Hidden, "/dev/"+device.Name())
			}
		}
	}
	// No new file can be made right inside a folder that is granted entry by entry.
	if !slices.ContainsFunc(place.AllReal(os.TempDir()), func(dir string) bool { return r.holdsHidden(dir) || !slices.Contains(r.Temporary, dir) }) {
		return r, nil
	}
	if s.scratch == "" {
		dir, err := os.MkdirTemp("", "z0g-tmp-")
		if err != nil {
			return r, err
		}
		s.scratch = dir
	}
	var err error
	r.Scratch, err = place.Real(s.scratch)
	return r, err
}

func (s *system) prepare(o Options) error {
	if s.work != nil && !s.outdated() {
		return nil
	}
	r, err := s.reachOf(o)
	if err = errors.Join(err, unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0)); err != nil {
		return err
	}
	work, ready := make(chan func()), make(chan error)
	var split map[string]unix.Timespec
	onSpareThread(func() {
		var err error
		split, err = r.confineThread()
		ready <- err
		for job := range work {
			job()
		}
	})
	if err := <-ready; err != nil {
		close(work)
		return err
	}
	s.retire()
	s.reach, s.work, s.split, s.built = r, work, split, time.Now()
	return nil
}

// onSpareThread runs f on a thread that ends with it. That is never the main thread,
// which stands for the whole process in /proc and cannot end.
func onSpareThread(f func()) {
	locked := make(chan struct{})
	go func() {
		runtime.LockOSThread()
		if unix.Gettid() == unix.Getpid() {
			onSpareThread(f)
			runtime.UnlockOSThread()
			close(locked)
			return
		}
		close(locked)
		f()
	}()
	<-locked
}

// outdated reports whether a folder that was granted entry by entry may have new ones.
// A temporary folder always has, so it is looked at once a second.
func (s *system) outdated() bool {
	for path, modified := range s.split {
		var stat unix.Stat_t
		if unix.Stat(path, &stat) == nil && stat.Mtim != modified && (time.Since(s.built) > time.Second || !slices.Contains(s.reach.Temporary, path)) {
			return true
		}
	}
	return false
}

func (s *system) start(cmd *exec.Cmd) error {
	if s.reach.Scratch != "" {
		cmd.Env = s.reach.environment(cmd.Environ())
	}
	started := make(chan error, 1)
	s.work <- func() { started <- cmd.Start() }
	return <-started
}

func (s *system) retire() {
	if s.work != nil {
		close(s.work)
		s.work = nil
	}
}

func (s *system) close() {
	s.retire()
	if s.scratch != "" {
		os.RemoveAll(s.scratch)
	}
}
