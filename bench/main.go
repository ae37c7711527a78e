//go:build linux

// Command bench times z0g beside its peers, as whole processes doing the same
// scripted work, and then alone on large inputs through each of its interfaces.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

const isolated = "Z0G_BENCH_ISOLATED"

// lab is where a benchmark finds its programs and keeps its files.
type lab struct {
	// source is the checkout, and cache holds the installed peers.
	source, cache, scratch string
	runs                   int
	only                   string
}

func main() {
	var l lab
	flag.IntVar(&l.runs, "runs", 5, "runs of each measurement")
	flag.StringVar(&l.only, "only", "", "run only the agents whose name holds this; with -wide, one of inputs, tools, commands, screen and scale, then perhaps a slash and part of a case's name")
	z0gcode := flag.String("z0gcode", "", "path of an installed z0gcode's entry script, to time it too")
	wide := flag.Bool("wide", false, "time z0g alone, on large inputs and through each interface")
	flag.Parse()
	if err := l.run(*wide, *z0gcode); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (l *lab) run(wide bool, z0gcode string) error {
	root, err := os.Getwd()
	if err != nil {
		return err
	}
	l.source, l.cache = root, filepath.Join(root, ".cache", "bench")
	if os.Getenv(isolated) == "" {
		if wide {
			// This fetches their modules while there is still a network.
			err = sh(root, "go list -deps "+helpers+" >/dev/null")
		} else {
			err = l.installPeers()
		}
		if err != nil {
			return err
		}
		return isolate()
	}
	if err := raiseLoopback(); err != nil {
		return err
	}
	// Not in the temporary folder, which sandboxes treat specially, nor under a repository.
	userCache, err := os.UserCacheDir()
	if err == nil {
		l.scratch, err = os.MkdirTemp(userCache, "z0g-bench-")
	}
	if err != nil {
		return err
	}
	defer os.RemoveAll(l.scratch)
	// As an install does. A file that the linker has just written shows more resident pages.
	if err := sh(l.scratch, `mkdir lean && cp "$0/bin/z0g" lean/ && cp -r "$0/bin" full`, l.source); err != nil {
		return err
	}
	if wide {
		return l.goWide()
	}
	return l.compare(l.agents(z0gcode))
}

// isolate runs this program again in a network that has only loopback, since several peers call home.
func isolate() error {
	cmd := exec.Command("/proc/self/exe", os.Args[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), isolated+"=1"), os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	if os.Geteuid() != 0 {
		cmd.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
		cmd.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	}
	return cmd.Run()
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

// sh runs a line of set-up, with args as $0 and on.
func sh(dir, line string, args ...string) error {
	cmd := exec.Command("bash", append([]string{"-ec", line}, args...)...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%.80s: %w\n%s", line, err, strings.TrimSpace(string(out)))
	}
	return nil
}

const commitAll = `git init -q . && git add -A && git -c user.name=bench -c user.email=bench@example.com -c gc.auto=0 commit -qm start`
