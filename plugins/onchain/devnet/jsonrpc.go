package devnet

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"sync"

	"github.com/segmentio/encoding/json"
)

// arguments are a call's positional parameters.
type arguments []json.RawMessage

func (p arguments) into(targets ...any) error {
	if len(p) < len(targets) {
		return fmt.Errorf("expected %d parameters", len(targets))
	}
	for i, target := range targets {
		if err := json.Unmarshal(p[i], target); err != nil {
			return err
		}
	}
	return nil
}

// jsonRPC serves one function's methods. go-ethereum's server would spend longer on
// each segment's base64 than a client does, which would hide the clients' speed.
func jsonRPC(call func(method string, p arguments) (any, error)) http.HandlerFunc {
	buffers := sync.Pool{New: func() any { return new(bytes.Buffer) }}
	return func(w http.ResponseWriter, r *http.Request) {
		buffer := buffers.Get().(*bytes.Buffer)
		defer buffers.Put(buffer)
		buffer.Reset()
		var request struct {
			ID     json.RawMessage `json:"id"`
			Method string          `json:"method"`
			Params arguments       `json:"params"`
		}
		_, err := buffer.ReadFrom(io.LimitReader(r.Body, 32<<20))
		if err == nil {
			_, err = json.Parse(buffer.Bytes(), &request, json.DontCopyRawMessage)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		reply := map[string]any{"jsonrpc": "2.0", "id": request.ID}
		if result, err := call(request.Method, request.Params); err != nil {
			reply["error"] = map[string]any{"code": -32000, "message": err.Error()}
		} else {
			reply["result"] = result
		}
		writeJSON(w, http.StatusOK, reply)
	}
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // the client has gone
}
