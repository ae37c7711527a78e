package gitrepo

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// IsURL reports whether a source that the user gave names a repository to clone.
func IsURL(source string) bool {
	return strings.Contains(source, "://") || strings.HasPrefix(source, "git@") || strings.HasSuffix(source, ".git")
}

// Download puts a repository's files in a new folder. The URL may end in # and a branch or tag.
func Download(ctx context.Context, url, folder string) error {
	args := []string{"clone", "--quiet", "--depth=1"}
	url, ref, pinned := strings.Cut(url, "#")
	if pinned {
		args = append(args, "--branch="+ref)
	}
	cmd := exec.CommandContext(ctx, "git", append(args, "--", url, folder)...)
	cmd.Env, cmd.WaitDelay = append(os.Environ(), "GIT_TERMINAL_PROMPT=0"), time.Second
	// The error leaves out the URL, which may hold a token.
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("git clone failed: %w\n%s", cmp.Or(ctx.Err(), err), bytes.TrimSpace(out))
	}
	return os.RemoveAll(filepath.Join(folder, ".git"))
}
