package builtin

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
	"unicode/utf8"
)

const (
	headBytes = 8 << 10
	tailBytes = 24 << 10
	// A screen gets at most liveBytes of output in each liveWindow.
	liveBytes  = 64 << 10
	liveWindow = 100 * time.Millisecond
)

// commandOutput keeps the start and the end of what a command prints, however much that is.
type commandOutput struct {
	mu         sync.Mutex
	head, tail []byte
	total      int64

	tee  io.Writer
	live func(string)
	// held is the start of a line that is not shown yet, since a secret is recognised only whole.
	held     []byte
	window   time.Time
	shown    int
	skipping bool
}

func (o *commandOutput) add(data []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.show(data)
	if o.tee != nil {
		_, _ = o.tee.Write(data)
	}
	o.total += int64(len(data))
	room := min(len(data), headBytes-len(o.head))
	o.head, data = append(o.head, data[:room]...), data[room:]
	if len(data) >= tailBytes {
		o.tail, data = o.tail[:0], data[len(data)-tailBytes:]
	} else if len(o.tail) > 2*tailBytes {
		o.tail = o.tail[:copy(o.tail, o.tail[len(o.tail)-tailBytes:])]
	}
	o.tail = append(o.tail, data...)
}

func (o *commandOutput) show(data []byte) {
	if o.live == nil {
		return
	}
	if now := time.Now(); now.Sub(o.window) > liveWindow {
		o.window, o.shown = now, 0
	}
	if o.shown > liveBytes {
		o.held, o.skipping = o.held[:0], true
		return
	}
	if o.skipping {
		_, data, _ = bytes.Cut(data, []byte{'\n'})
		o.held, o.skipping = append(o.held, "…\n"...), false
	}
	o.held = append(o.held, data...)
	end := bytes.LastIndexAny(o.held, "\r\n") + 1
	if len(o.held)-end > headBytes {
		end = len(o.held)
	}
	if end > 0 {
		o.live(strings.ToValidUTF8(string(o.held[:end]), string(utf8.RuneError)))
		o.shown += end
		o.held = o.held[:copy(o.held, o.held[end:])]
	}
}

// take returns what has been printed since it was last called, and ends the live view.
func (o *commandOutput) take() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.live != nil && len(o.held) > 0 {
		o.live(strings.ToValidUTF8(string(o.held), string(utf8.RuneError)))
	}
	head, tail, total := o.head, o.tail[max(0, len(o.tail)-tailBytes):], o.total
	o.head, o.tail, o.total, o.tee, o.live, o.held = nil, nil, 0, nil, nil, nil
	if int64(len(head)+len(tail)) == total {
		return string(head) + string(tail)
	}
	if end := bytes.LastIndexByte(head, '\n'); end >= len(head)/2 {
		head = head[:end]
	}
	if start := bytes.IndexByte(tail, '\n'); start < len(tail)/2 {
		tail = tail[start+1:]
	}
	return fmt.Sprintf("%s\n[%d bytes cut here: to see them, send the output to a file and read or search that]\n%s", head, total-int64(len(head)+len(tail)), tail)
}
