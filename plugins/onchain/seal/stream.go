package seal

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/z0g-dev/z0g/internal/bounded"
)

const maxReply = 256 << 20

// Relay opens each frame of a reply's body as it comes, and writes it as a server-sent event.
func (r *Reader) Relay(body io.Reader, out io.Writer) error {
	lines := bufio.NewScanner(bounded.Reader(body, maxReply))
	lines.Buffer(nil, maxReply+1)
	for lines.Scan() {
		frame, isData := bytes.CutPrefix(lines.Bytes(), []byte("data:"))
		frame = bytes.TrimSpace(frame)
		if isData && string(frame) == "[DONE]" {
			break
		}
		// A reply that is not streamed is one line of JSON.
		if len(frame) == 0 || !isData && frame[0] != '{' {
			continue
		}
		r.Whole = !isData
		plain, err := r.Open(frame)
		if err != nil {
			var refusal struct{ Error struct{ Message string } }
			if errors.Is(err, ErrUnsealed) && json.Unmarshal(frame, &refusal) == nil && refusal.Error.Message != "" {
				return fmt.Errorf("the Router reports: %.300s", refusal.Error.Message)
			}
			return cmp.Or(lines.Err(), err) // a body that broke off ends in part of a frame
		}
		// Sealed JSON may hold line breaks as white space, which would split the frame.
		if _, err := fmt.Fprintf(out, "data: %s\n\n", bytes.ReplaceAll(bytes.ReplaceAll(plain, []byte("\n"), nil), []byte("\r"), nil)); err != nil {
			return err
		}
	}
	return lines.Err()
}
