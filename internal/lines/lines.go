// Package lines filters a stream of messages that each take one line.
package lines

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

// Filter reads the lines of a source that it was told to keep, without the spaces round them.
type Filter struct {
	scanner *bufio.Scanner
	limit   int
	keep    func(line []byte) bool
	unread  []byte
}

// NewFilter makes a filter that fails at a line of limit bytes.
func NewFilter(source io.Reader, limit int, keep func(line []byte) bool) *Filter {
	scanner := bufio.NewScanner(source)
	scanner.Buffer(nil, limit)
	return &Filter{scanner: scanner, limit: limit, keep: keep}
}

func (f *Filter) Read(p []byte) (int, error) {
	for len(f.unread) == 0 {
		if !f.scanner.Scan() {
			if err := f.Err(); err != nil {
				return 0, err
			}
			return 0, io.EOF
		}
		if line := bytes.TrimSpace(f.scanner.Bytes()); f.keep(line) {
			f.unread = append(append(f.unread, line...), '\n')
		}
	}
	n := copy(p, f.unread)
	f.unread = f.unread[n:]
	return n, nil
}

// Err says why reading has ended, unless the source simply did.
func (f *Filter) Err() error {
	if errors.Is(f.scanner.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a message is over the limit of %d MB", f.limit>>20)
	}
	return f.scanner.Err()
}
