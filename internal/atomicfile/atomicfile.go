// Package atomicfile replaces a file in one step, from a passing one in the same folder.
// Left to itself, renameio would write that in the temporary folder, where sandboxed
// commands can change it, and where it gets none of the folder's privacy, group or ACL.
package atomicfile

import (
	"io/fs"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// Write keeps the mode of a file that exists, and gives a new one perm, less the umask.
func Write(path string, data []byte, perm fs.FileMode) error {
	return renameio.WriteFile(path, data, perm, renameio.WithTempDir(filepath.Dir(path)))
}

// Begin returns the passing file, for a caller that fills it or chooses its mode.
func Begin(path string, options ...renameio.Option) (*renameio.PendingFile, error) {
	return renameio.NewPendingFile(path, append(options, renameio.WithTempDir(filepath.Dir(path)))...)
}
