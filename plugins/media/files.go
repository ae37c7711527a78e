package media

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/internal/place"
	"github.com/z0g-dev/z0g/pluginapi"
)

// destination is a file that was cleared for writing before anything was paid.
type destination struct {
	path string
	// replace is true when the user agreed to overwrite it.
	replace bool
}

func exists(host pluginapi.Host, path string) bool {
	_, err := os.Lstat(place.Expand(path, host.Info().WorkDir, os.Getenv("HOME")))
	return err == nil
}

// numbered puts a number before the extension: image-2.png.
func numbered(path string, n int) string {
	extension := filepath.Ext(path)
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), n, extension)
}

// unused returns path, or the first numbered form of it that is free.
func unused(host pluginapi.Host, path string) string {
	free := path
	for n := 2; exists(host, free); n++ {
		free = numbered(path, n)
	}
	return free
}

// reserve checks that path may be written. Only the user may choose to overwrite.
func reserve(ctx context.Context, host pluginapi.Host, path string) (destination, error) {
	file, err := host.Locate(ctx, path, pluginapi.Edits)
	if err != nil {
		return destination{}, err
	}
	info, _ := os.Stat(file.Path)
	switch {
	case info == nil:
		return destination{path: path}, nil
	case info.IsDir():
		return destination{}, fmt.Errorf("%s is a folder: give a file's name", path)
	case host.Info().ByModel:
		return destination{}, fmt.Errorf("%s already exists: choose another path", path)
	}
	answer, err := host.Ask(ctx, pluginapi.Question{Text: "Overwrite " + path + "?", Confirm: true})
	if err != nil || !answer.Yes {
		return destination{}, fmt.Errorf("%s already exists: choose another name, or pass --yes to overwrite it", path)
	}
	return destination{path, true}, nil
}

// save writes a result that has been paid for, and returns where it went. If
// that fails, the result is kept in the plugin's own folder.
func (d destination) save(ctx context.Context, host pluginapi.Host, data []byte) (string, error) {
	if !d.replace {
		d.path = unused(host, d.path)
	}
	err := host.WriteFile(ctx, d.path, data)
	if err == nil {
		return d.path, nil
	}
	folder := host.Info().DataDir
	kept := unused(host, filepath.Join(folder, time.Now().Format("20060102-150405-")+filepath.Base(d.path)))
	if failure := errors.Join(os.MkdirAll(folder, 0o700), os.WriteFile(kept, data, 0o600)); failure != nil {
		return "", errors.Join(err, failure)
	}
	return "", fmt.Errorf("writing %s: %w. The result is kept at %s", d.path, err, kept)
}
