package onchain

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/z0g-dev/z0g/internal/atomicfile"
	"github.com/z0g-dev/z0g/pluginapi"
)

// export writes a command's files, and replaces only those that an earlier export wrote.
// Host.WriteFile would make them changes of the chat, which a proof would then have to cover.
func export(ctx context.Context, host pluginapi.Host, files map[string][]byte, ours func(old []byte) bool) error {
	located := map[string][]byte{}
	for name, content := range files {
		file, err := host.Locate(ctx, name, pluginapi.Edits)
		if err != nil {
			return err
		}
		if info, err := os.Stat(file.Path); err == nil && !info.Mode().IsRegular() {
			return fmt.Errorf("%s is not a regular file: choose another name", name)
		}
		if old, err := os.ReadFile(file.Path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		} else if len(old) > 0 && !ours(old) {
			return fmt.Errorf("%s exists and is not from an earlier export, so nothing was written: choose another place", name)
		}
		located[file.Path] = content
	}
	for path, content := range located {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := atomicfile.Write(path, content, 0o666); err != nil {
			return err
		}
	}
	return nil
}
