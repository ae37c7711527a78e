package policy

import (
	"time"

	"golang.org/x/sys/unix"
)

// born returns when a file was made, or the zero time where the file system does not say.
func born(path string) time.Time {
	var stat unix.Stat_t
	if unix.Lstat(path, &stat) != nil {
		return time.Time{}
	}
	return time.Unix(stat.Btim.Unix())
}
