package checkpoint

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
)

// syncAll flushes files and their folder, many at once so that the system can commit them together.
func syncAll(dir string, names map[string]bool) error {
	var group errgroup.Group
	group.SetLimit(32)
	names["."] = true
	for name := range names {
		group.Go(func() error {
			file, err := os.Open(filepath.Join(dir, name))
			if errors.Is(err, fs.ErrNotExist) {
				return nil
			} else if err != nil {
				return err
			}
			return errors.Join(file.Sync(), file.Close())
		})
	}
	return group.Wait()
}
