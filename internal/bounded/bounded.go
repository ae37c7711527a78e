// Package bounded takes in what other programs send, without letting them fill the memory.
package bounded

import (
	"fmt"
	"io"
	"sync"
)

// Reader fails once there is more than limit, where [io.LimitReader] would pass off the start as the whole.
func Reader(r io.Reader, limit int64) io.Reader {
	return &reader{io.LimitedReader{R: r, N: limit + 1}, limit}
}

type reader struct {
	io.LimitedReader
	limit int64
}

func (r *reader) Read(data []byte) (int, error) {
	n, err := r.LimitedReader.Read(data)
	if r.N == 0 {
		return max(0, n-1), Error(r.limit)
	}
	return n, err
}

// Error says that something is larger than this many bytes.
type Error int64

func (e Error) Error() string { return fmt.Sprintf("it is over the limit of %d MB", e>>20) }

// Values counts JSON's values by the commas between them. Size alone does not bound
// what decoding takes, since each "{}," may become a struct of hundreds of bytes.
func Values(json []byte) (count int) {
	for i, quoted := 0, false; i < len(json); i++ {
		switch c := json[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case c == ',' && !quoted:
			count++
		}
	}
	return count
}

// Tail keeps the last Size bytes of a program's output. It is safe for concurrent use.
type Tail struct {
	Size int
	mu   sync.Mutex
	data []byte
}

func (t *Tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, data...)
	t.data = t.data[max(0, len(t.data)-t.Size):]
	return len(data), nil
}

func (t *Tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.data)
}
