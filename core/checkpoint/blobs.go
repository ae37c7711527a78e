package checkpoint

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/z0g-dev/z0g/core/workspace"
)

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func isHash(text string) bool {
	return len(text) == 2*sha256.Size && strings.Trim(text, "0123456789abcdef") == ""
}

// Put stores bytes and returns their SHA-256 in hex.
func (s *Store) Put(data []byte) (sha string, err error) {
	sha = hash(data)
	if s.has(sha, int64(len(data))) {
		return sha, nil
	}
	return s.add(func(blob io.Writer) (string, error) {
		_, err := blob.Write(data)
		return sha, err
	})
}

// has checks the size too, since a power cut can leave a blob short.
func (s *Store) has(sha string, size int64) bool {
	if s.ready() != nil {
		return false
	}
	info, err := os.Lstat(s.path("blobs", sha))
	return err == nil && info.Size() == size
}

// add stores what fill writes, under the hash that it returns.
func (s *Store) add(fill func(blob io.Writer) (sha string, err error)) (string, error) {
	if err := s.ready(); err != nil {
		return "", err
	}
	file, err := os.CreateTemp(s.path("staging"), "blob")
	if err != nil {
		return "", s.unwritable(err)
	}
	sha, err := fill(file)
	if err = errors.Join(err, file.Close()); err == nil {
		err = unix.Rename(file.Name(), s.path("blobs", sha))
	}
	if err != nil {
		os.Remove(file.Name())
		return "", s.unwritable(err)
	}
	return sha, nil
}

// putFile is Put for a file's content. It returns "" for one that cannot be read, or is too large to restore.
func (s *Store) putFile(path string, stat workspace.Stat) (string, error) {
	// A larger file is read twice, so as not to hold it in memory.
	if stat.Size <= 1<<20 {
		data, err := content(path, stat, workspace.MaxEdited)
		if err != nil {
			return "", nil //nolint:nilerr
		}
		return s.Put(data)
	}
	if stat.Size > workspace.MaxEdited {
		return "", nil
	}
	sha, err := hashFile(path, io.Discard)
	if err != nil || s.has(sha, stat.Size) {
		return sha, nil //nolint:nilerr
	}
	return s.add(func(blob io.Writer) (string, error) { return hashFile(path, blob) })
}

// hashFile returns a regular file's SHA-256, and copies the bytes that it hashed.
func hashFile(path string, to io.Writer) (string, error) {
	digest := sha256.New()
	if err := copyFile(io.MultiWriter(digest, to), path); err != nil {
		return "", err
	}
	return hex.EncodeToString(digest.Sum(nil)), nil
}

var copyBuffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

// copyFile stops at the size that the file had when it was opened, however it grows.
func copyFile(to io.Writer, path string) error {
	file, stat, err := workspace.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	buffer := copyBuffers.Get().(*[64 << 10]byte)
	defer copyBuffers.Put(buffer)
	_, err = io.CopyBuffer(to, io.LimitReader(file, stat.Size), buffer[:])
	return err
}

// Get returns the bytes with a hash, having checked them.
func (s *Store) Get(sha string) ([]byte, error) {
	if !isHash(sha) {
		return nil, fmt.Errorf("no snapshot was taken: %w", fs.ErrNotExist)
	}
	data, err := os.ReadFile(s.path("blobs", sha))
	if err == nil && hash(data) != sha {
		return nil, fmt.Errorf("the snapshot %s is damaged", s.path("blobs", sha))
	}
	return data, err
}

func (s *Store) willSync(sha string) {
	s.unsyncedMu.Lock()
	defer s.unsyncedMu.Unlock()
	s.unsynced[sha] = true
}

// Sync puts the snapshots of the changes reported so far on the disk itself, where
// they survive a power cut. It is slow, so call it off a step's path.
func (s *Store) Sync() error {
	s.unsyncedMu.Lock()
	blobs := s.unsynced
	s.unsynced = map[string]bool{}
	s.unsyncedMu.Unlock()
	if len(blobs) == 0 {
		return nil
	}
	// Many at once, so that the system can commit them together with their folder.
	return inParallel(append(slices.Collect(maps.Keys(blobs)), "."), 32, func(name *string) error {
		file, err := os.Open(s.path("blobs", *name))
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err != nil {
			return err
		}
		return errors.Join(file.Sync(), file.Close())
	})
}
