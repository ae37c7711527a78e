package proctree

import (
	"os"

	"golang.org/x/sys/unix"
)

// adoptOrphans cannot be had here, so a daemon that left both its parent and its group is missed.
func adoptOrphans() {}

func ownExecutable() (string, error) { return os.Executable() }

func processes() []process {
	var table []process
	rows, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	for _, row := range rows {
		table = append(table, process{int(row.Proc.P_pid), int(row.Eproc.Ppid), int(row.Eproc.Pgid)})
	}
	return table
}
