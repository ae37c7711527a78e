package sandbox

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	landlock "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"

	"github.com/z0g-dev/z0g/internal/place"
)

const (
	reading = landlock.AccessFSReadFile | landlock.AccessFSExecute
	devices = landlock.AccessFSMakeChar | landlock.AccessFSMakeBlock
	// Connecting to a socket counts as writing: Docker's or the session bus would be a way out.
	writing = (landlock.AccessFSResolveUnix<<1 - 1) &^ (devices | landlock.AccessFSIoctlDev)
	ofFiles = reading | landlock.AccessFSWriteFile | landlock.AccessFSTruncate | landlock.AccessFSResolveUnix
)

func unavailable(o Options) string {
	switch abi, err := landlock.LandlockGetABIVersion(); {
	case err != nil:
		return "this kernel has no Landlock, or it is turned off"
	case abi < 2:
		return "this kernel's Landlock cannot let builds move files: it takes Linux 5.19"
	}
	return ""
}

// handled returns the rights that this kernel can withhold.
func handled() (landlock.RulesetAttr, error) {
	abi, err := landlock.LandlockGetABIVersion()
	since := func(version int, rights uint64) uint64 {
		if abi < version {
			return 0
		}
		return rights
	}
	return landlock.RulesetAttr{
		HandledAccessFS: landlock.AccessFSRefer<<1 - 1 | since(3, landlock.AccessFSTruncate) | since(9, landlock.AccessFSResolveUnix),
		Scoped:          since(6, landlock.ScopeAbstractUnixSocket),
	}, err
}

// ruleset is a Landlock ruleset being filled.
type ruleset struct {
	reach
	fd      int
	handled uint64
	// split are the folders that were granted entry by entry, with their times of change.
	split map[string]unix.Timespec
	err   error
}

// confineThread restricts the calling thread, which must be locked, and all that it starts.
func (r reach) confineThread() (split map[string]unix.Timespec, err error) {
	rights, err := handled()
	if err != nil {
		return nil, err
	}
	fd, err := landlock.LandlockCreateRuleset(&rights, 0)
	if err != nil {
		return nil, err
	}
	defer unix.Close(fd)
	set := &ruleset{reach: r, fd: fd, handled: rights.HandledAccessFS, split: map[string]unix.Timespec{}}
	set.allow("/", landlock.AccessFSReadDir)
	set.grant("/", reading)
	for _, path := range r.Readable {
		if place.UnderAny(path, r.Hidden) {
			set.grant(path, reading)
		}
	}
	for _, path := range slices.Concat(r.Writable, r.Temporary, []string{r.Scratch, "/dev/shm"}) {
		set.grant(path, writing)
	}
	for _, device := range []string{"null", "zero", "full", "tty", "ptmx", "pts/ptmx"} {
		set.allow("/dev/"+device, landlock.AccessFSWriteFile)
	}
	set.allow("/dev/pts", landlock.AccessFSWriteFile)
	if err := errors.Join(set.err, unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), dropCapabilities()); err != nil {
		return nil, err
	}
	if r.NoNetwork || r.Reading {
		if err := closeNetwork(); err != nil && r.NoNetwork {
			return nil, err
		}
	}
	return set.split, landlock.LandlockRestrictSelf(fd, 0)
}

// grant allows a path but for what is hidden in it. Landlock can only allow, so a
// folder that holds something hidden is granted entry by entry.
func (s *ruleset) grant(path string, rights uint64) {
	if slices.Contains(s.Hidden, path) {
		return
	}
	if !s.holdsHidden(path) {
		s.allow(path, rights)
		return
	}
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil {
		return
	}
	s.split[path] = stat.Mtim
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		child := filepath.Join(path, entry.Name())
		// A home or project in a temporary folder is not scratch space, and neither is what is beside it.
		if rights == reading || !slices.Contains(s.Temporary, path) || !s.holdsHidden(child) {
			s.grant(child, rights)
		}
	}
}

func (r reach) holdsHidden(dir string) bool {
	return slices.ContainsFunc(r.Hidden, func(hidden string) bool { return hidden != dir && place.Under(hidden, dir) })
}

// allow adds one rule. It follows no link, which could lead into a hidden folder.
func (s *ruleset) allow(path string, rights uint64) {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	defer unix.Close(fd)
	var stat unix.Stat_t
	if unix.Fstat(fd, &stat) != nil || stat.Mode&unix.S_IFMT == unix.S_IFLNK {
		return
	}
	if stat.Mode&unix.S_IFMT != unix.S_IFDIR {
		rights &= ofFiles
	}
	err = landlock.LandlockAddPathBeneathRule(s.fd, &landlock.PathBeneathAttr{AllowedAccess: rights & s.handled, ParentFd: fd}, 0)
	// Some special file systems take no rules, and stay closed.
	if err != nil && !errors.Is(err, unix.EBADFD) {
		s.err = &os.PathError{Op: "allowing", Path: path, Err: err}
	}
}

// dropCapabilities takes from root's thread what would let a command read z0g's memory
// or reach round the rules. It keeps what root needs to work on other users' files.
// With no_new_privs, running a program cannot bring them back.
func dropCapabilities() error {
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var sets [2]unix.CapUserData
	if err := unix.Capget(&header, &sets[0]); err != nil {
		return err
	}
	kept := sets[0].Permitted & (1<<unix.CAP_CHOWN | 1<<unix.CAP_DAC_OVERRIDE | 1<<unix.CAP_FOWNER | 1<<unix.CAP_NET_BIND_SERVICE)
	sets = [2]unix.CapUserData{{Effective: kept & sets[0].Effective, Permitted: kept}}
	return unix.Capset(&header, &sets[0])
}

// exec replaces the process with a confined program.
func (r reach) exec(program string, args []string) error {
	runtime.LockOSThread()
	if _, err := r.confineThread(); err != nil {
		return err
	}
	return unix.Exec(program, args, r.environment(os.Environ()))
}

func (r reach) environment(env []string) []string {
	if r.Scratch == "" {
		return env
	}
	return append(slices.DeleteFunc(slices.Clone(env), func(pair string) bool { return strings.HasPrefix(pair, "TMPDIR=") }), "TMPDIR="+r.Scratch)
}
