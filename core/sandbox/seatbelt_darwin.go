package sandbox

import (
	"os"
	"os/exec"
	"slices"

	"golang.org/x/sys/unix"
)

const sandboxExec = "/usr/bin/sandbox-exec"

// PinMain is for main to call first. It has work to do only on Linux.
func PinMain() {}

func unavailable(Options) string {
	// It is missing from some systems, and refuses to run inside another sandbox.
	if err := exec.Command(sandboxExec, "-p", "(version 1)(allow default)", "/usr/bin/true").Run(); err != nil {
		return "sandbox-exec does not run here: " + err.Error()
	}
	return ""
}

// system puts sandbox-exec before each command.
type system struct{ words []string }

func (s *system) reachOf(o Options) (reach, error) { return newReach(o), nil }

func (s *system) prepare(o Options) error {
	if s.words == nil {
		s.words = newReach(o).seatbelt()
	}
	return nil
}

func (s *system) start(cmd *exec.Cmd) error {
	cmd.Args = slices.Concat([]string{sandboxExec}, s.words, []string{cmd.Path}, cmd.Args[1:])
	cmd.Path = sandboxExec
	return cmd.Start()
}

func (s *system) close() {}

func (r reach) exec(program string, args []string) error {
	return unix.Exec(sandboxExec, slices.Concat([]string{sandboxExec}, r.seatbelt(), []string{program}, args[1:]), os.Environ())
}
