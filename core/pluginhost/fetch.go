package pluginhost

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/internal/bounded"
	"github.com/z0g-dev/z0g/internal/gitrepo"
	"github.com/z0g-dev/z0g/internal/netaddr"
)

const (
	maxArchive   = 2 << 30
	fetchTimeout = 10 * time.Minute
)

// fetch returns the source as a local file or folder, with any archive unpacked.
func (s *Staging) fetch(ctx context.Context, progress func(string)) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	folder := filepath.Join(s.dir, "source")
	address, err := url.Parse(s.source)
	if err != nil {
		address = &url.URL{}
	}
	if err := private(address); err != nil {
		return "", err
	}
	if address.User != nil && address.Scheme != "ssh" {
		// The source is stored and shown, and its password must not be.
		defer func() { s.source = strings.Replace(s.source, address.User.String()+"@", "", 1) }()
	}

	switch {
	case strings.HasPrefix(address.Scheme, "http") && isArchive(address.Path):
		progress("Downloading " + address.Redacted())
		archive := filepath.Join(s.dir, "download"+filepath.Ext(address.Path))
		if err := download(ctx, s.source, archive); err != nil {
			return "", fmt.Errorf("downloading %s: %w", address.Redacted(), err)
		}
		return folder, unpack(archive, folder)
	case gitrepo.IsURL(s.source):
		progress("Cloning the repository")
		return folder, gitrepo.Download(ctx, s.source, folder)
	}

	local, err := filepath.Abs(s.source)
	if err == nil {
		local, err = filepath.EvalSymlinks(local)
	}
	if errors.Is(err, os.ErrNotExist) {
		return "", fmt.Errorf("there is no file or folder %s: give an executable, an archive, a git URL or a source folder, such as plugins/web in a clone of z0g", s.source)
	} else if err != nil {
		return "", err
	}
	if info, err := os.Stat(local); err == nil && !info.IsDir() && (!info.Mode().IsRegular() || info.Size() > maxArchive) {
		return "", fmt.Errorf("%s is not a folder, or a regular file of at most %d GB", s.source, maxArchive>>30)
	}
	if s.source = local; isArchive(local) {
		return folder, unpack(local, folder)
	}
	return local, nil
}

// private refuses an address whose content anyone on the way could replace.
func private(address *url.URL) error {
	if (address.Scheme == "http" || address.Scheme == "git") && !netaddr.Loopback(address.String()) {
		return fmt.Errorf("%s is not encrypted, so the program could be swapped on the way: use https", address.Redacted())
	}
	return nil
}

func download(ctx context.Context, address, path string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	client := http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if len(via) >= 10 {
			return errors.New("too many redirects")
		}
		return private(next.URL)
	}}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	return save(path, response.Body)
}

// save writes a program or an archive.
func save(path string, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o700)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, bounded.Reader(content, maxArchive))
	return errors.Join(err, file.Close())
}
