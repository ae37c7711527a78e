package workspace

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// WriteFile gives the file at a real path new content, making its folders if need
// be. A crash leaves the old content or the new. Mode, owner, extended attributes
// and hard links stay; where only writing in place can keep them, it does that.
func (w *Workspace) WriteFile(abs string, data []byte) error {
	if w.BeforeWrite != nil {
		if err := w.BeforeWrite(abs, data); err != nil {
			return err
		}
	}
	return inFolder("write", abs, true, func(dir int, name string) error {
		if err := unix.Faccessat(dir, name, unix.W_OK, 0); err != nil && !errors.Is(err, unix.ENOENT) {
			return err
		}
		return w.write(dir, name, data, 0)
	})
}

// Replace is WriteFile for restoring a file: it sets the permission bits unless
// they are zero, and takes the place of a read-only file or a link.
func (w *Workspace) Replace(abs string, data []byte, perm uint32) error {
	return inFolder("write", abs, true, func(dir int, name string) error {
		if _, err := unix.Readlinkat(dir, name, make([]byte, 1)); err == nil {
			return w.swap(dir, name, data, perm, nil)
		}
		return w.write(dir, name, data, perm)
	})
}

// Symlink makes a link at a real path, in place of any file there.
func (w *Workspace) Symlink(target, abs string) error {
	return inFolder("link", abs, true, func(dir int, name string) error {
		return w.renameInto(dir, name, func(temporary string) error { return unix.Symlinkat(target, dir, temporary) })
	})
}

// Remove deletes the file, link or empty folder at a real path.
func Remove(abs string) error {
	return inFolder("remove", abs, false, func(dir int, name string) error {
		err := unix.Unlinkat(dir, name, 0)
		if errors.Is(err, unix.EISDIR) || errors.Is(err, unix.EPERM) {
			return unix.Unlinkat(dir, name, unix.AT_REMOVEDIR)
		}
		return err
	})
}

// Mkdir makes a folder at a real path, and any above it.
func Mkdir(abs string, perm uint32) error {
	return inFolder("mkdir", abs, true, func(dir int, name string) error { return unix.Mkdirat(dir, name, perm) })
}

// inFolder holds a path's folder open, so that nobody can swap it for a link meanwhile.
func inFolder(op, abs string, create bool, do func(dir int, name string) error) error {
	parent := filepath.Dir(abs)
	dir, err := openReal(parent, openFolder)
	if create && errors.Is(err, unix.ENOENT) {
		if err := Mkdir(parent, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
		dir, err = openReal(parent, openFolder)
	}
	if err == nil {
		err = do(dir, filepath.Base(abs))
		unix.Close(dir)
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	if err != nil {
		return &fs.PathError{Op: op, Path: abs, Err: err}
	}
	return nil
}

// original is the open file that a write replaces.
type original struct {
	fd int
	unix.Stat_t
}

func (w *Workspace) write(dir int, name string, data []byte, perm uint32) error {
	fd, err := unix.Openat(dir, name, unix.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if errors.Is(err, unix.ENOENT) {
		return w.swap(dir, name, data, perm, nil)
	}
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	old := original{fd: fd}
	if err := unix.Fstat(fd, &old.Stat_t); err != nil {
		return err
	}
	stat := statOf(&old.Stat_t)
	if !stat.IsRegular() {
		return errors.New("not a regular file")
	}
	if perm == 0 {
		perm = stat.Perm()
	}
	if old.Nlink == 1 {
		// A file that is another's, in a closed folder or mounted by itself cannot be swapped.
		if err := w.swap(dir, name, data, perm, &old); !errors.Is(err, fs.ErrPermission) && !errors.Is(err, unix.EBUSY) {
			return err
		}
	}
	return overwrite(dir, name, data, stat, perm)
}

// swap writes a new file and puts it in the old one's place in one step.
func (w *Workspace) swap(dir int, name string, data []byte, perm uint32, old *original) error {
	initial := uint32(0o666)
	if perm != 0 {
		initial = 0o600
	}
	fd, err := openUnnamed(dir, initial)
	if err != nil {
		return w.renameInto(dir, name, func(temporary string) error {
			fd, err := unix.Openat(dir, temporary, unix.O_WRONLY|unix.O_CREAT|unix.O_EXCL|unix.O_CLOEXEC, initial)
			if err != nil {
				return err
			}
			file := os.NewFile(uintptr(fd), name)
			return errors.Join(fill(file, data, perm, old), file.Close())
		})
	}
	file := os.NewFile(uintptr(fd), name)
	defer file.Close()
	if err := fill(file, data, perm, old); err != nil {
		return err
	}
	if old == nil && giveName(fd, dir, name) == nil {
		return nil
	}
	return w.renameInto(dir, name, func(temporary string) error { return giveName(fd, dir, temporary) })
}

// renameInto has create make a file under a passing name, then renames it. Places
// out of the tree are tried first, but may be missing or on another file system.
func (w *Workspace) renameInto(dir int, name string, create func(temporary string) error) (err error) {
	temporary := ".z0g-" + rand.Text()
	tries := []string{filepath.Join(w.Project, ".git", temporary), temporary}
	if w.Staging != "" {
		tries = slices.Insert(tries, 0, filepath.Join(w.Staging, temporary))
	}
	for _, temporary := range tries {
		if err = create(temporary); err == nil {
			if err = unix.Renameat(dir, temporary, dir, name); err == nil {
				return nil
			}
		}
		_ = unix.Unlinkat(dir, temporary, 0)
	}
	return err
}

func fill(file *os.File, data []byte, perm uint32, old *original) error {
	if _, err := file.Write(data); err != nil {
		return err
	}
	fd := int(file.Fd())
	if old != nil {
		var now unix.Stat_t
		if err := unix.Fstat(fd, &now); err != nil {
			return err
		}
		if now.Uid != old.Uid || now.Gid != old.Gid {
			if err := unix.Fchown(fd, int(old.Uid), int(old.Gid)); err != nil {
				return err
			}
		}
		if err := copyAttributes(old.fd, fd); err != nil {
			return err
		}
	}
	if perm == 0 {
		return nil
	}
	return unix.Fchmod(fd, perm)
}

func copyAttributes(from, to int) error {
	if size, _ := unix.Flistxattr(from, nil); size <= 0 {
		return nil
	}
	const most = 64 << 10
	names, value := make([]byte, most), make([]byte, most)
	size, err := unix.Flistxattr(from, names)
	if err != nil {
		return err
	}
	for name := range strings.SplitSeq(strings.TrimSuffix(string(names[:size]), "\x00"), "\x00") {
		if size, err = unix.Fgetxattr(from, name, value); err == nil {
			err = unix.Fsetxattr(to, name, value[:size], 0)
		}
		if err != nil {
			return fs.ErrPermission
		}
	}
	return nil
}

// overwrite writes in place. What is beyond the old end goes first, so that a
// full disk is met before any old byte is lost.
func overwrite(dir int, name string, data []byte, old Stat, perm uint32) error {
	fd, err := unix.Openat(dir, name, unix.O_WRONLY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	file := os.NewFile(uintptr(fd), name)
	defer file.Close()
	shared := min(old.Size, int64(len(data)))
	if _, err := file.WriteAt(data[shared:], shared); err != nil {
		return errors.Join(err, file.Truncate(old.Size))
	}
	if _, err := file.WriteAt(data[:shared], 0); err != nil {
		return err
	}
	if err := file.Truncate(int64(len(data))); err != nil || perm == old.Perm() {
		return err
	}
	return unix.Fchmod(fd, perm)
}
