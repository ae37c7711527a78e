package workspace

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unsafe"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\ufeff"

// Encoding returns the encoding that a file's first bytes announce. Without a byte
// order mark it is one that leaves every byte alone.
func Encoding(head []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(head, []byte{0xff, 0xfe}):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(head, []byte{0xfe, 0xff}):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return encoding.Nop
}

// IsBinary reports whether a file's first bytes are not those of a text.
func IsBinary(head []byte) bool {
	return bytes.IndexByte(head[:min(len(head), 8<<10)], 0) >= 0 && Encoding(head) == encoding.Nop
}

// Text is a file's content without its byte order mark, and the way back to its bytes.
type Text struct {
	Body     string
	mark     string
	encoding encoding.Encoding
}

// Decode reads a file's bytes as text. Bytes that are not UTF-8 stay as they are.
// The text may share their memory, so they must not change afterwards.
func Decode(data []byte) (Text, error) {
	text := Text{encoding: Encoding(data)}
	if text.encoding == encoding.Nop {
		var marked bool
		if text.Body, marked = strings.CutPrefix(unsafe.String(unsafe.SliceData(data), len(data)), byteOrderMark); marked {
			text.mark = byteOrderMark
		}
		return text, nil
	}
	text.Body, _ = text.encoding.NewDecoder().String(string(data))
	if !bytes.Equal(text.Encode(text.Body), data) {
		return Text{}, errors.New("the file starts like UTF-16 but is not valid UTF-16: save it as UTF-8")
	}
	return text, nil
}

// Encode returns the bytes of the same kind of file with another body. They must not be changed.
func (t Text) Encode(body string) []byte {
	if t.encoding == encoding.Nop {
		if body = t.mark + body; body == "" {
			return []byte{}
		}
		return unsafe.Slice(unsafe.StringData(body), len(body))
	}
	// The encoder replaces what it cannot encode, and so never fails.
	data, _ := t.encoding.NewEncoder().Bytes([]byte(body))
	return data
}

// Rewrite is Encode for a whole new body, which takes the old one's line endings
// if they were all alike and it brings none of its own.
func (t Text) Rewrite(body string) []byte {
	if lines := strings.Count(t.Body, "\n"); lines > 0 && lines == strings.Count(t.Body, "\r\n") && !strings.Contains(body, "\r") {
		body = strings.ReplaceAll(body, "\n", "\r\n")
	} else if lines == 0 && strings.Contains(t.Body, "\r") && !strings.Contains(body, "\r") {
		body = strings.ReplaceAll(body, "\n", "\r")
	}
	return t.Encode(strings.TrimPrefix(body, t.mark))
}

// EndsLinesInCR reports whether a file's first bytes end their lines with a carriage return alone.
func EndsLinesInCR(head []byte) bool {
	return bytes.IndexByte(head, '\n') < 0 && bytes.IndexByte(head, '\r') >= 0
}

// CRAsLF reads such a file with newlines in their place.
type CRAsLF struct{ io.Reader }

func (r CRAsLF) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	for i, b := range p[:n] {
		if b == '\r' {
			p[i] = '\n'
		}
	}
	return n, err
}
