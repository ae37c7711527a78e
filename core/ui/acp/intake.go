package acp

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"

	sdk "github.com/coder/acp-go-sdk"
)

// The SDK drops the connection, unannounced, at a message of longestMessage bytes. One of up to longestRefused gets an error instead.
const longestMessage, longestRefused = 10<<20 - 1, 128 << 20

// intake passes on the editor's messages, and itself answers those that are too long, such as a prompt with a huge image.
type intake struct {
	lines  *bufio.Scanner
	out    io.Writer
	unread []byte
}

func newIntake(in io.Reader, out io.Writer) *intake {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, longestRefused)
	return &intake{lines: lines, out: out}
}

func (i *intake) Read(p []byte) (int, error) {
	for len(i.unread) == 0 {
		if !i.lines.Scan() {
			return 0, cmp.Or(i.lines.Err(), io.EOF)
		}
		if line := i.lines.Bytes(); len(line) < longestMessage {
			i.unread = append(append(i.unread, line...), '\n')
		} else {
			i.refuse(line)
		}
	}
	n := copy(p, i.unread)
	i.unread = i.unread[n:]
	return n, nil
}

func (i *intake) refuse(line []byte) {
	var request struct {
		ID     json.RawMessage
		Method string
	}
	if json.Unmarshal(line, &request) == nil && request.ID != nil && request.Method != "" {
		problem := sdk.NewRequestError(sdk.NewInvalidParams(nil).Code, "the message is over the limit of 10 MB: send a smaller image, or name the file", nil)
		_ = json.NewEncoder(i.out).Encode(map[string]any{"jsonrpc": "2.0", "id": request.ID, "error": problem})
	}
}

// failure says why reading has ended, if not because the editor left.
func (i *intake) failure() error {
	if err := i.lines.Err(); err != nil {
		return fmt.Errorf("reading the editor's messages, of %d MB at most: %w", longestRefused>>20, err)
	}
	return nil
}
