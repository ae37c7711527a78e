package plain

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// Keyboard reads lines from the user's terminal. It reads only while it is
// asked to, so that a full-screen front end can take the terminal afterwards.
type Keyboard struct{ file *os.File }

// NewKeyboard reads from a terminal.
func NewKeyboard(file *os.File) *Keyboard { return &Keyboard{file} }

// longestLine is what Linux's terminal driver keeps of a line. It drops the rest unannounced.
const longestLine = 4096

var errCut = errors.New("the terminal cut a line at 4 KB, so nothing was sent: save the text in a file, and name that with @")

// Line waits for a line, or for the end of ctx.
func (k *Keyboard) Line(ctx context.Context) (string, error) {
	var line strings.Builder
	buffer := make([]byte, longestLine)
	for !strings.HasSuffix(line.String(), "\n") {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		if !k.ready(100) {
			continue
		}
		n, err := k.file.Read(buffer)
		if line.Write(buffer[:n]); err != nil && (line.Len() == 0 || !errors.Is(err, io.EOF)) {
			return "", io.EOF
		}
		if n == longestLine && buffer[n-1] == '\n' {
			return "", errCut
		}
	}
	return strings.TrimRight(line.String(), "\r\n"), nil
}

// ready uses select, since macOS cannot poll a terminal.
func (k *Keyboard) ready(milliseconds int64) bool {
	var set unix.FdSet
	fd := int(k.file.Fd())
	set.Set(fd)
	timeout := unix.NsecToTimeval(milliseconds * 1e6)
	n, err := unix.Select(fd+1, &set, nil, nil, &timeout)
	return n > 0 || err != nil && !errors.Is(err, unix.EINTR)
}

// discard drops what has been typed so far.
func (k *Keyboard) discard() {
	if settings, err := unix.IoctlGetTermios(int(k.file.Fd()), getTermios); err == nil {
		_ = unix.IoctlSetTermios(int(k.file.Fd()), setTermiosFlushing, settings)
	}
}

// hide turns the echo off, until the result is called.
func (k *Keyboard) hide() (restore func()) {
	fd := int(k.file.Fd())
	settings, err := unix.IoctlGetTermios(fd, getTermios)
	if err != nil {
		return func() {}
	}
	silent := *settings
	silent.Lflag &^= unix.ECHO
	_ = unix.IoctlSetTermios(fd, setTermios, &silent)
	return func() { _ = unix.IoctlSetTermios(fd, setTermios, settings) }
}
