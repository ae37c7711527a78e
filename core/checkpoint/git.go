package checkpoint

import (
	"bufio"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/z0g-dev/z0g/internal/gitrepo"
)

const (
	gitPrefix = "git:"
	// copiedWithoutGit is about the most that can be copied in the time that git takes to start
	// a few times. Beyond it, git's objects stand in for files until they change.
	copiedWithoutGit = 8 << 20
)

// gitObjects returns the object that git's index names for each file, by absolute path.
func (s *Store) gitObjects(ctx context.Context) map[string]string {
	if own, _ := gitrepo.Dirs(s.ws.Project); own == "" {
		return nil
	}
	// Without git's help every file is copied, which is only slower.
	out, _ := gitrepo.Command(ctx, s.ws.Project, "ls-files", "--stage", "-z").Output()
	objects := map[string]string{}
	for line := range strings.SplitSeq(string(out), "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(about); len(fields) == 3 {
			objects[s.ws.Project+"/"+name] = fields[1]
		}
	}
	return objects
}

// isObject reports whether a file's own bytes have a git object's name. That rules
// out every filter and line-ending rule without reading git's attributes.
func isObject(object, path string, size int64) bool {
	digest := sha1.New()
	if len(object) == 2*sha256.Size {
		digest = sha256.New()
	}
	fmt.Fprintf(digest, "blob %d\x00", size)
	return copyFile(digest, path) == nil && hex.EncodeToString(digest.Sum(nil)) == object
}

// copyFromGit stores the earlier versions for which git's objects stood in. One that
// git has lost keeps its ID, and is reported as lost.
func (s *Store) copyFromGit(ctx context.Context, found []difference) error {
	var wanted []*entry
	var names strings.Builder
	for _, d := range found {
		if d.before != nil && strings.HasPrefix(d.before.ID, gitPrefix) {
			wanted = append(wanted, d.before)
			names.WriteString(strings.TrimPrefix(d.before.ID, gitPrefix) + "\n")
		}
	}
	if wanted == nil {
		return nil
	}
	cmd := gitrepo.Command(ctx, s.ws.Project, "cat-file", "--batch=%(objectsize)")
	cmd.Stdin = strings.NewReader(names.String())
	out, err := cmd.StdoutPipe()
	if err = errors.Join(err, cmd.Start()); err != nil {
		return err
	}
	defer func() { out.Close(); _ = cmd.Wait() }()
	reader := bufio.NewReader(out)
	for _, e := range wanted {
		var size int64
		header, _ := reader.ReadString('\n')
		if _, err := fmt.Sscanf(header, "%d\n", &size); err != nil {
			continue
		}
		data := make([]byte, size+1)
		if _, err := io.ReadFull(reader, data); err != nil || size != e.Size {
			continue
		}
		sha, err := s.Put(data[:size])
		if err != nil {
			return err
		}
		e.ID = sha
	}
	return nil
}
