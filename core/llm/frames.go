package llm

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// maxReply bounds the bytes of one reply's stream, far above any model's output limit.
const maxReply = 256 << 20

// maxFrame bounds the bytes that may come without a whole frame among them.
const maxFrame = 16 << 20

// frames turns a reply's body into one "data:" line for each frame. go-openai's
// reader takes a cut stream for a finished one and an error frame for a chunk, so
// all that it cannot tell apart is settled here.
type frames struct {
	source *bufio.Reader
	io.Closer
	// whole is set when the body is one JSON document and not an event stream.
	whole bool
	// done is set once [DONE] has come.
	done bool
	// count is the number of frames so far.
	count int

	line, data, out []byte
	ready, unread   []byte
}

func (f *frames) Read(p []byte) (int, error) {
	for len(f.ready) == 0 {
		frame, err := f.next()
		if err != nil {
			return 0, err
		}
		if string(frame) == "[DONE]" {
			f.done = true
			return 0, io.EOF
		}
		if bytes.Contains(frame, []byte(`"error"`)) {
			if failed := parseFailure(frame); failed != nil {
				return 0, failed.classify()
			}
		}
		if len(frame) > 0 {
			f.count++
			f.out = append(f.out[:0], "data:"...)
			if rest, ok := bytes.CutPrefix(frame, []byte(`{"error":`)); ok {
				// It is null or empty, but go-openai goes by these first bytes alone.
				f.out, frame = append(f.out, `{"":`...), rest
			}
			f.out = append(append(f.out, frame...), '\n')
			f.ready = f.out
		}
	}
	n := copy(p, f.ready)
	f.ready = f.ready[n:]
	return n, nil
}

// next returns the data of the next event, with its lines joined.
func (f *frames) next() ([]byte, error) {
	if f.whole {
		return f.document()
	}
	f.data = f.data[:0]
	for {
		line, err := f.readLine()
		ended := errors.Is(err, io.EOF)
		if err != nil && !ended {
			return nil, err
		}
		value, isData := bytes.CutPrefix(line, []byte("data:"))
		value = bytes.TrimSpace(value)
		switch {
		case isData && len(f.data) > 0 && json.Valid(f.data):
			// Some servers put no blank line between frames.
			f.unread = line
			return f.data, nil
		case isData:
			f.data = append(f.data, value...)
		case f.count == 0 && len(f.data) == 0 && bytes.HasPrefix(line, []byte("{")):
			f.whole, f.data = true, append(f.data, line...)
			return f.document()
		}
		if len(f.data) > 0 && (len(line) == 0 || ended || string(f.data) == "[DONE]") {
			return f.data, nil //nolint:nilerr // The end of the body comes again at the next read.
		}
		if ended {
			return nil, io.EOF
		}
	}
}

func (f *frames) readLine() ([]byte, error) {
	if line := f.unread; line != nil {
		f.unread = nil
		return line, nil
	}
	f.line = f.line[:0]
	for {
		part, err := f.source.ReadSlice('\n')
		f.line = append(f.line, part...)
		if !errors.Is(err, bufio.ErrBufferFull) {
			return bytes.TrimSpace(bytes.TrimPrefix(f.line, []byte("\ufeff"))), err
		}
	}
}

// document reads the rest of a reply from a server that does not stream.
func (f *frames) document() ([]byte, error) {
	if f.count > 0 {
		return []byte("[DONE]"), nil
	}
	rest, err := io.ReadAll(f.source)
	if err != nil {
		return nil, err
	}
	var compact bytes.Buffer
	if err := json.Compact(&compact, append(f.data, rest...)); err != nil {
		return nil, fmt.Errorf("the reply is neither an event stream nor JSON: %w", err)
	}
	return compact.Bytes(), nil
}
