package builtin

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/z0g-dev/z0g/internal/proctree"
)

// process is a started command.
type process struct {
	tree     proctree.Tree
	confined bool
	started  time.Time
	output   commandOutput
	// exited is closed once bash has exited and all that it printed is in output.
	exited chan struct{}
	code   int
	// silent is closed once no process holds the output open.
	silent chan struct{}
	gone   atomic.Bool
}

// feed returns a pipe from which data can be read, by a reader that need not read it.
func feed(data []byte) (*os.File, error) {
	reader, writer, err := os.Pipe()
	if err == nil {
		go func() {
			defer writer.Close()
			_, _ = io.Copy(writer, bytes.NewReader(data))
		}()
	}
	return reader, err
}

var readBuffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

// collect reads for as long as anything writes, so that what the command left running
// never blocks. A passed deadline means that bash has exited: drained is closed once
// what the pipe held by then has been read.
func (p *process) collect(reader *os.File, drained chan struct{}) {
	buffer := readBuffers.Get().(*[64 << 10]byte)
	defer readBuffers.Put(buffer)
	markDrained := sync.OnceFunc(func() { close(drained) })
	defer markDrained()
	defer close(p.silent)
	defer reader.Close()
	for {
		n, err := reader.Read(buffer[:])
		p.output.add(buffer[:n])
		if errors.Is(err, os.ErrDeadlineExceeded) {
			_ = reader.SetReadDeadline(time.Time{})
			if p.drain(reader, buffer[:]) {
				return
			}
			markDrained()
		} else if err != nil {
			return
		}
	}
}

// drain reads without waiting, and no more than a pipe can hold.
func (p *process) drain(reader *os.File, buffer []byte) (closed bool) {
	raw, err := reader.SyscallConn()
	if err != nil {
		return true
	}
	_ = raw.Control(func(fd uintptr) {
		for range 1 << 20 / len(buffer) {
			n, _ := syscall.Read(int(fd), buffer)
			if closed = n == 0; n <= 0 {
				return
			}
			p.output.add(buffer[:n])
		}
	})
	return closed
}

// wait reports whether bash exited in time.
func (p *process) wait(ctx context.Context, timeout time.Duration) bool {
	timer := time.NewTimer(timeout)
	defer timer.Stop()
	select {
	case <-p.exited:
	case <-timer.C:
	case <-ctx.Done():
	}
	return isClosed(p.exited)
}

func (p *process) stop() {
	if p.lingers() {
		p.tree.Interrupt()
		p.wait(context.Background(), stopGrace)
	}
	p.tree.Kill()
	<-p.exited
}

// lingers reports whether anything of the command is left. A no is final, since the
// system may give its group's number to another.
func (p *process) lingers() bool {
	if !p.gone.Load() && isClosed(p.silent) && !p.tree.Alive() {
		p.gone.Store(true)
	}
	return !p.gone.Load()
}

func isClosed(channel chan struct{}) bool {
	select {
	case <-channel:
		return true
	default:
		return false
	}
}
