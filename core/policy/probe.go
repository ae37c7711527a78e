package policy

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/internal/gitrepo"
)

// probeTime bounds all the questions to git and find about one command line.
const probeTime = 5 * time.Second

// probe runs a command that only lists names, each ended by a NUL.
func (j *judge) probe(command func(context.Context) *exec.Cmd) ([]string, error) {
	if j.deadline.IsZero() {
		j.deadline = time.Now().Add(probeTime)
	}
	ctx, cancel := context.WithDeadline(context.Background(), j.deadline)
	defer cancel()
	cmd := command(ctx)
	cmd.WaitDelay = time.Second
	out, err := cmd.Output()
	var exit *exec.ExitError
	if ctx.Err() != nil {
		err = ctx.Err()
	} else if errors.As(err, &exit) && exit.ExitCode() == 1 {
		// That is how git grep says "no match", git diff "they differ", and find "no such folder".
		err = nil
	}
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 }), err
}

// askGit probes the repository that dir lies in, unless that could start a program.
func (j *judge) askGit(dir string, args ...string) ([]string, error) {
	if file := j.repos.runsPrograms(dir); file != "" {
		return nil, errors.New(file + " names a program")
	}
	return j.probe(func(ctx context.Context) *exec.Cmd { return gitrepo.Command(ctx, dir, args...) })
}

// worktreeOf returns the root of the worktree that dir lies in, or "".
func worktreeOf(dir string) string {
	for ; dir != "/"; dir = filepath.Dir(dir) {
		if own, _ := gitrepo.Dirs(dir); own != "" {
			return dir
		}
	}
	return ""
}
