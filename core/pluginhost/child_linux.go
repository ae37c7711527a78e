package pluginhost

import "syscall"

// childAttributes detaches a plugin from the terminal. The signal reaches one
// that does not watch its standard input for z0g's end.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGTERM}
}
