//go:build !linux

package pluginhost

import "syscall"

// childAttributes detaches a plugin from the terminal.
func childAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
