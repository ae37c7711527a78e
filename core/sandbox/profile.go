package sandbox

import (
	"fmt"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/internal/place"
)

// seatbelt returns the arguments that make macOS's sandbox-exec hold a command to
// this reach. The last rule that matches wins. Paths go as parameters, so that
// none can be read as part of the profile.
func (r reach) seatbelt() []string {
	var args []string
	var profile strings.Builder
	rule := func(format string, paths []string) {
		for _, path := range paths {
			name := fmt.Sprintf("P%d", len(args)/2)
			args = append(args, "-D", name+"="+path)
			fmt.Fprintf(&profile, format+"\n", fmt.Sprintf("(subpath (param %q))", name))
		}
	}
	opened := func(paths []string) []string {
		return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !place.UnderAny(path, r.Hidden) || slices.Contains(r.Hidden, path) })
	}
	profile.WriteString(`(version 1)
(allow default)
(deny file-write* appleevent-send lsopen job-creation)
(deny process-info* (target others))
(allow process-info* (target same-sandbox))
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(deny network-outbound (remote unix-socket))
(allow network-outbound (literal "/private/var/run/mDNSResponder") (literal "/private/var/run/syslog"))
(allow file-write* (regex #"^/dev/(null|zero|tty|ptmx|ttys[0-9]+|fd/[0-9]+|stdout|stderr|dtracehelper)$"))
`)
	rule("(allow file-write* network-outbound %s)", slices.Concat(r.Writable, r.Temporary))
	rule("(deny file-read-data file-write* %s)", r.Hidden)
	rule("(allow file-read-data %s)", opened(r.Readable))
	rule("(allow file-write* %s)", opened(r.Writable))
	if r.NoNetwork || r.Reading {
		profile.WriteString("(deny network* (remote ip) (local ip))\n")
	}
	return append(args, "-p", profile.String())
}
