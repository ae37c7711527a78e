package workspace

import (
	"io/fs"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"
)

// Stat is what tells one version of a file from another without reading it.
// Times are in nanoseconds; no program can set Ctime back.
type Stat struct {
	Size, Mtime, Ctime int64
	Inode              uint64
	Mode               uint32
}

func statOf(raw *unix.Stat_t) Stat {
	return Stat{Size: raw.Size, Mtime: raw.Mtim.Nano(), Ctime: raw.Ctim.Nano(), Inode: raw.Ino, Mode: rawMode(raw)}
}

// Lstat describes a real path. It fails if any folder on the way is a link.
func Lstat(abs string) (Stat, error) {
	var raw unix.Stat_t
	dir, err := openReal(filepath.Dir(abs), openFolder)
	if err == nil {
		err = unix.Fstatat(dir, filepath.Base(abs), &raw, unix.AT_SYMLINK_NOFOLLOW)
		unix.Close(dir)
	}
	if err != nil {
		return Stat{}, &fs.PathError{Op: "stat", Path: abs, Err: err}
	}
	return statOf(&raw), nil
}

// IsDir reports whether the file is a folder.
func (s Stat) IsDir() bool { return s.Mode&unix.S_IFMT == unix.S_IFDIR }

// IsLink reports whether the file is a symbolic link.
func (s Stat) IsLink() bool { return s.Mode&unix.S_IFMT == unix.S_IFLNK }

// IsRegular reports whether the file is an ordinary one.
func (s Stat) IsRegular() bool { return s.Mode&unix.S_IFMT == unix.S_IFREG }

// Perm returns the permission bits.
func (s Stat) Perm() uint32 { return s.Mode & 0o7777 }

// Settled reports whether any change after the given time must alter the Stat.
// File times move in ticks, so a second change in the same tick would not.
func (s Stat) Settled(at time.Time) bool {
	tick := 20 * time.Millisecond
	if s.Ctime%int64(time.Millisecond) == 0 {
		tick = 2 * time.Second
	}
	return s.Ctime < at.Add(-tick).UnixNano()
}
