package tui

import (
	"os"
	"os/exec"
	"runtime/debug"
	"syscall"

	"golang.org/x/sys/unix"
)

// restore waits for the first line of a crash report, or for z0g's end. A shell that has taken the
// terminal back has turned opost on, and its modes are left alone. The sequences leave the pager,
// show the cursor, and turn wrapping on and key reporting off.
const restore = `read -r line; exec 3>&1
printf '\033[?1047l\033[?25h\033[?7h\033[=0;1u\033[>4m'
case $(stty -a <&3) in *-opost*)
	printf '\033[?2004l'; stty opost isig icanon iexten echo icrnl ixon <&3
esac
exec cat >/dev/null`

// guard starts a process that restores the terminal when z0g cannot: after kill -9, or a
// panic on a goroutine that nothing recovers. Without it, only that is lost.
func guard(terminal *os.File) (dismiss func()) {
	syscall.ForkLock.RLock()
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err == nil {
		unix.CloseOnExec(ends[0])
		unix.CloseOnExec(ends[1])
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return func() {}
	}
	// With so little room, the report holds a crashing z0g until the terminal is restored, so the shell never sees it raw.
	_ = unix.SetsockoptInt(ends[0], unix.SOL_SOCKET, unix.SO_SNDBUF, 1)
	ours, theirs := os.NewFile(uintptr(ends[0]), "crashes"), os.NewFile(uintptr(ends[1]), "guard")
	defer ours.Close()
	defer theirs.Close()
	cmd := exec.Command("/bin/sh", "-c", restore, "z0g-guard")
	cmd.Dir, cmd.Env = "/", []string{"PATH=/usr/bin:/bin:/run/current-system/sw/bin"}
	cmd.Stdin, cmd.Stdout, cmd.SysProcAttr = theirs, terminal, &syscall.SysProcAttr{Setsid: true}
	if debug.SetCrashOutput(ours, debug.CrashOptions{}) != nil || cmd.Start() != nil {
		return func() {}
	}
	return func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		_ = debug.SetCrashOutput(nil, debug.CrashOptions{})
	}
}
