package workspace

import (
	"errors"
	"strconv"

	"golang.org/x/sys/unix"
)

const openFolder = unix.O_PATH | unix.O_DIRECTORY

func rawMode(raw *unix.Stat_t) uint32 { return raw.Mode }

// openReal opens a path in which nothing may be a link.
func openReal(path string, flags int) (int, error) {
	flags |= unix.O_CLOEXEC | unix.O_NOFOLLOW
	fd, err := unix.Openat2(unix.AT_FDCWD, path, &unix.OpenHow{Flags: uint64(flags), Resolve: unix.RESOLVE_NO_SYMLINKS})
	if errors.Is(err, unix.ENOSYS) || errors.Is(err, unix.EPERM) {
		return openChecked(path, flags)
	}
	return fd, err
}

// openChecked serves kernels before 5.6, and containers that filter openat2.
func openChecked(path string, flags int) (int, error) {
	fd, err := unix.Open(path, flags, 0)
	if err != nil {
		return -1, err
	}
	opened := make([]byte, len(path)+1)
	if n, err := unix.Readlink(procPath(fd), opened); err == nil && string(opened[:n]) != path {
		unix.Close(fd)
		return -1, unix.ELOOP
	}
	return fd, nil
}

// openUnnamed makes a file in a folder that vanishes unless it is given a name.
func openUnnamed(dir int, perm uint32) (int, error) {
	return unix.Openat(dir, ".", unix.O_TMPFILE|unix.O_WRONLY|unix.O_CLOEXEC, perm)
}

func giveName(fd, dir int, name string) error {
	return unix.Linkat(unix.AT_FDCWD, procPath(fd), dir, name, unix.AT_SYMLINK_FOLLOW)
}

func procPath(fd int) string { return "/proc/self/fd/" + strconv.Itoa(fd) }
