// Package atomicfile replaces a file in one step, from a passing one in the same folder.
// Left to itself, renameio would write that in the temporary folder, where sandboxed
// commands can change it, and where it gets none of the folder's privacy, group or ACL.
// It would also add up to 20 bytes to the file's name, which may have no room for them.
package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// File is a passing file. Its Cleanup removes it, unless it has taken its place.
type File struct {
	*renameio.PendingFile
	path string
}

// Write keeps the mode of a file that exists, and gives a new one perm, less the umask.
func Write(path string, data []byte, perm fs.FileMode) error {
	return WriteAs(path, data, KeepMode(path, perm))
}

// WriteAs is Write for a caller that chooses the mode.
func WriteAs(path string, data []byte, mode renameio.Option) error {
	file, err := Begin(path, mode)
	if err != nil {
		return err
	}
	defer func() { _ = file.Cleanup() }()
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}

// KeepMode chooses the mode as Write does.
func KeepMode(path string, perm fs.FileMode) renameio.Option {
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
		return renameio.WithStaticPermissions(info.Mode())
	}
	return renameio.WithPermissions(perm)
}

// Begin returns the passing file, for a caller that fills it.
func Begin(path string, mode renameio.Option) (*File, error) {
	pending, err := renameio.NewPendingFile("z0g-", mode, renameio.WithTempDir(filepath.Dir(path)))
	return &File{pending, path}, err
}

// CloseAtomicallyReplace gives the file its name, once it is on the disk.
func (f *File) CloseAtomicallyReplace() error {
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), f.path)
}
