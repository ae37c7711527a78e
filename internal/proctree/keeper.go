package proctree

import (
	"crypto/rand"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
)

// sweep kills every process whose environment holds $1. That finds those that left
// their process group, on systems with /proc.
const sweep = `for file in $(grep -lsF -- "$1" /proc/[0-9]*/environ); do
	file=${file#/proc/}; kill -s KILL "${file%/environ}"
done`

// watch waits for z0g's end of the pipe to close. The last line read lists the live groups.
const watch = `while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
` + sweep

// Keeper starts commands and outlives none of them. The zero value is ready to use.
type Keeper struct {
	mu       sync.Mutex
	watchdog io.WriteCloser
	variable string
	started  int
	groups   []int
}

// Tree is a started command and its descendants.
type Tree struct {
	group int
	mark  string
}

// Start has start run a command in a session of its own, so without a terminal.
func (k *Keeper) Start(cmd *exec.Cmd, start func(*exec.Cmd) error) (Tree, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if err := k.watch(); err != nil {
		return Tree{}, err
	}
	k.started++
	mark := fmt.Sprintf("%s=%d.", k.variable, k.started)
	cmd.Env = append(cmd.Environ(), mark)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := start(cmd); err != nil {
		return Tree{}, err
	}
	k.groups = append(k.groups, cmd.Process.Pid)
	k.tell()
	return Tree{cmd.Process.Pid, mark}, nil
}

// Warm starts the watchdog, which the first command would otherwise wait for.
func (k *Keeper) Warm() {
	k.mu.Lock()
	defer k.mu.Unlock()
	// Start meets the same error, and reports it.
	_ = k.watch()
}

func (k *Keeper) watch() error {
	if k.watchdog != nil {
		return nil
	}
	k.variable = "Z0G_JOB_" + rand.Text()[:12]
	cmd := helper(watch, k.variable+"=")
	input, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return fmt.Errorf("starting the process that cleans up after commands: %w", err)
	}
	go func() { _ = cmd.Wait() }()
	k.watchdog = input
	return nil
}

func helper(script, mark string) *exec.Cmd {
	cmd := exec.Command("/bin/sh", "-c", script, "z0g-watchdog", mark)
	cmd.Dir, cmd.Env = "/", []string{"PATH=/usr/bin:/bin:/run/current-system/sw/bin"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd
}

// Prune forgets the groups that have ended, whose numbers the system may give out again.
func (k *Keeper) Prune() {
	k.mu.Lock()
	defer k.mu.Unlock()
	before := len(k.groups)
	if k.groups = slices.DeleteFunc(k.groups, func(group int) bool { return syscall.Kill(-group, 0) != nil }); len(k.groups) < before {
		k.tell()
	}
}

func (k *Keeper) tell() {
	fmt.Fprintln(k.watchdog, strings.Trim(fmt.Sprint(k.groups), "[]"))
}

// Close kills all that is left.
func (k *Keeper) Close() {
	k.Prune()
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.watchdog == nil {
		return
	}
	for _, group := range k.groups {
		_ = syscall.Kill(-group, syscall.SIGKILL)
	}
	k.groups = nil
	k.tell()
	k.watchdog.Close()
	k.watchdog = nil
}

// Alive reports whether any process is left in the command's group.
func (t Tree) Alive() bool { return syscall.Kill(-t.group, 0) == nil }

// Interrupt asks the command's group to end, so that programs such as git can remove their locks.
func (t Tree) Interrupt() { _ = syscall.Kill(-t.group, syscall.SIGTERM) }

// Kill ends the command and all that it started.
func (t Tree) Kill() {
	_ = syscall.Kill(-t.group, syscall.SIGKILL)
	_ = helper(sweep, t.mark).Run()
}
