package proctree

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	superviseArg = "supervise"
	// cleanUpTime is just over the two seconds that ZCode takes to clean up.
	cleanUpTime = 2100 * time.Millisecond
)

// Supervised returns a command that runs args under a supervisor, which is this program
// again. The whole tree ends when args does, when the lifeline is closed, or when this
// process dies. Once the command has started, the caller closes its one extra file.
func Supervised(args []string) (cmd *exec.Cmd, lifeline io.Closer, err error) {
	self, err := ownExecutable()
	if err != nil {
		return nil, nil, err
	}
	theirs, ours, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	cmd = exec.Command(self, append([]string{superviseArg}, args...)...)
	cmd.ExtraFiles, cmd.SysProcAttr = []*os.File{theirs}, &syscall.SysProcAttr{Setsid: true}
	return cmd, ours, nil
}

// SuperviseIfAsked comes first in the main function of a program that calls [Supervised].
func SuperviseIfAsked() {
	if len(os.Args) > 2 && os.Args[1] == superviseArg {
		os.Exit(supervise(os.Args[2:]))
	}
}

// supervise runs a command and returns its exit code, once nothing that it started is left.
func supervise(args []string) int {
	const lifeline = 3
	syscall.CloseOnExec(lifeline)
	adoptOrphans()
	end := make(chan os.Signal, 2)
	signal.Notify(end, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)

	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = os.Stdin, os.Stdout, os.Stderr, &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 127
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.NewFile(lifeline, "lifeline"))
		end <- syscall.SIGHUP
	}()
	var code atomic.Int32
	leaderGone, childless := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(childless)
		reap(cmd.Process.Pid, &code, leaderGone)
	}()

	select {
	case <-end:
	case <-leaderGone:
	}
	endTree(cmd.Process.Pid, childless)
	<-childless
	return int(code.Load())
}

// reap collects children, adopted ones too, until there are none.
func reap(leader int, code *atomic.Int32, leaderGone chan<- struct{}) {
	for {
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-1, &status, 0, nil)
		if err != nil && err != syscall.EINTR {
			return
		}
		if pid == leader {
			if code.Store(int32(status.ExitStatus())); status.Signaled() {
				code.Store(128 + int32(status.Signal()))
			}
			close(leaderGone)
		}
	}
}

// endTree sends each descendant SIGTERM, and later SIGKILL, until none is left.
func endTree(leader int, childless <-chan struct{}) {
	// A process stays in the tree when its parent dies and it goes to another.
	tree := map[int]bool{os.Getpid(): true}
	for began := time.Now(); time.Since(began) < 2*cleanUpTime; {
		alive, table := 0, processes()
		for grew := true; grew; {
			grew, alive = false, 0
			for _, p := range table {
				if p.pid == os.Getpid() || !tree[p.pid] && !tree[p.parent] && p.group != leader {
					continue
				}
				if alive++; time.Since(began) > cleanUpTime {
					_ = syscall.Kill(p.pid, syscall.SIGKILL)
				} else if !tree[p.pid] {
					_ = syscall.Kill(p.pid, syscall.SIGTERM)
				}
				grew, tree[p.pid] = grew || !tree[p.pid], true
			}
		}
		select {
		case <-childless:
			if alive == 0 {
				return
			}
			childless = closedAfter(5 * time.Millisecond)
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func closedAfter(d time.Duration) <-chan struct{} {
	closed := make(chan struct{})
	time.AfterFunc(d, func() { close(closed) })
	return closed
}

// process is a row of the system's process table.
type process struct{ pid, parent, group int }
