package pluginhost

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	maxArchive   = 2 << 30
	fetchTimeout = 10 * time.Minute
)

var errArchiveSize = errors.New("it is over the limit of 2 GB")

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
	case strings.Contains(s.source, "://") || strings.HasPrefix(s.source, "git@"):
		progress("Cloning the repository")
		repository, ref, pinned := strings.Cut(s.source, "#")
		args := []string{"clone", "--quiet", "--depth=1"}
		if pinned {
			args = append(args, "--branch="+ref)
		}
		if err := run(ctx, s.dir, "git", append(args, "--", repository, folder)...); err != nil {
			return "", err
		}
		return folder, os.RemoveAll(filepath.Join(folder, ".git"))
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
	if s.source = local; isArchive(local) {
		return folder, unpack(local, folder)
	}
	return local, nil
}

// private refuses an address whose content anyone on the way could replace.
func private(address *url.URL) error {
	host := address.Hostname()
	if (address.Scheme == "http" || address.Scheme == "git") && host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return fmt.Errorf("%s is not encrypted, so the program could be swapped on the way: use https", address.Redacted())
	}
	return nil
}

func isArchive(path string) bool {
	return strings.HasSuffix(path, ".tar.gz") || strings.HasSuffix(path, ".tgz") || strings.HasSuffix(path, ".zip")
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
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	size, err := io.Copy(file, io.LimitReader(response.Body, maxArchive+1))
	if size > maxArchive {
		err = errArchiveSize
	}
	return errors.Join(err, file.Close())
}

func unpack(archive, folder string) error {
	extract := untar
	if filepath.Ext(archive) == ".zip" {
		extract = unzip
	}
	if err := extract(archive, folder); err != nil {
		return fmt.Errorf("unpacking %s: %w", filepath.Base(archive), err)
	}
	return nil
}

func unzip(archive, folder string) error {
	reader, err := zip.OpenReader(archive)
	if err != nil {
		return err
	}
	defer reader.Close()
	var size uint64
	for _, file := range reader.File {
		if size += min(file.UncompressedSize64, maxArchive+1); size > maxArchive {
			return errArchiveSize
		}
	}
	return os.CopyFS(folder, reader)
}

func untar(archive, folder string) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	plain, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	if err := os.Mkdir(folder, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	var size int64
	for entries := tar.NewReader(plain); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if size += min(header.Size, maxArchive+1); size > maxArchive {
			return errArchiveSize
		}
		if err := extractEntry(root, header, entries); err != nil {
			return err
		}
	}
}

func extractEntry(root *os.Root, header *tar.Header, content io.Reader) error {
	if err := root.MkdirAll(filepath.Dir(header.Name), 0o700); err != nil {
		return err
	}
	switch header.Typeflag {
	case tar.TypeSymlink:
		return root.Symlink(header.Linkname, header.Name)
	case tar.TypeLink:
		return root.Link(header.Linkname, header.Name)
	case tar.TypeReg:
		file, err := root.OpenFile(header.Name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, header.FileInfo().Mode().Perm()|0o600)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, content)
		return errors.Join(err, file.Close())
	}
	return nil
}
