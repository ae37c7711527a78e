package onchain

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/z0g-dev/z0g/internal/atomicfile"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
	"github.com/z0g-dev/z0g/plugins/onchain/storage"
)

func downloadCommand() pluginapi.Command {
	return command("download ROOT FILE", "Fetch a file from 0G Storage and check it against its root", download,
		pluginapi.Flag{Name: "force", Usage: "replace FILE if it exists"})
}

func download(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
	root, err := storage.ParseRoot(in.Args[0])
	if err != nil {
		return err
	}
	target, err := host.Locate(ctx, in.Args[1], pluginapi.Edits)
	if err != nil {
		return err
	}
	if info, err := os.Lstat(target.Path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file: name a file to write", in.Args[1])
	} else if err == nil && !in.Has("force") {
		return fmt.Errorf("%s exists: choose another name, or pass --force to replace it", in.Args[1])
	}
	n, err := network.FromEnv(host.Env)
	if err != nil {
		return err
	}
	client, err := openStorage(host, n)
	if err != nil {
		return err
	}
	stored, err := client.Locate(ctx, root)
	if err != nil {
		return err
	}
	size, err := save(ctx, stored, target.Path)
	if err != nil {
		return fmt.Errorf("%s was not written: %w", in.Args[1], err)
	}
	return pluginapi.Report(host, fields{"root": root, "path": target.Path, "size": size},
		fmt.Sprintf("Saved %s (%s), checked against its root.", in.Args[1], storage.FormatSize(size)))
}

// save gives the file its name only once it is whole.
func save(ctx context.Context, stored *storage.Stored, path string) (int64, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return 0, err
	}
	file, err := atomicfile.Begin(path, atomicfile.KeepMode(path, 0o666))
	if err != nil {
		return 0, err
	}
	defer file.Cleanup() //nolint:errcheck // it does nothing after success, and a failure has its own error
	size, err := stored.Download(ctx, file, storage.MaxSize)
	if err != nil {
		return 0, err
	}
	if err := file.Truncate(size); err != nil {
		return 0, err
	}
	return size, file.CloseAtomicallyReplace()
}
