package workspace

import "golang.org/x/sys/unix"

const openFolder = unix.O_RDONLY | unix.O_DIRECTORY

func rawMode(raw *unix.Stat_t) uint32 { return uint32(raw.Mode) }

// openReal opens a path in which nothing may be a link.
func openReal(path string, flags int) (int, error) {
	return unix.Open(path, flags|unix.O_CLOEXEC|unix.O_NOFOLLOW_ANY, 0)
}

func openUnnamed(int, uint32) (int, error) { return -1, unix.ENOTSUP }

func giveName(int, int, string) error { return unix.ENOTSUP }
