package acp

import (
	"encoding/json"
	"io"

	sdk "github.com/coder/acp-go-sdk"

	"github.com/z0g-dev/z0g/internal/lines"
)

// The SDK drops the connection, unannounced, at a message of longestMessage bytes. One of up to longestRefused gets an error instead.
const longestMessage, longestRefused = 10<<20 - 1, 128 << 20

// newIntake passes on the editor's messages, and itself answers those that are too long, such as a prompt with a huge image.
func newIntake(in io.Reader, out io.Writer) *lines.Filter {
	return lines.NewFilter(in, longestRefused, func(line []byte) bool {
		if len(line) < longestMessage {
			return true
		}
		var request struct {
			ID     json.RawMessage
			Method string
		}
		if json.Unmarshal(line, &request) == nil && request.ID != nil && request.Method != "" {
			problem := sdk.NewRequestError(sdk.NewInvalidParams(nil).Code, "the message is over the limit of 10 MB: send a smaller image, or name the file", nil)
			_ = json.NewEncoder(out).Encode(map[string]any{"jsonrpc": "2.0", "id": request.ID, "error": problem})
		}
		return false
	})
}
