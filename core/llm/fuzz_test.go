package llm

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"reflect"
	"strings"
	"testing"
)

func FuzzErrorReply(f *testing.F) {
	f.Add(429, "NaN", `{"error":{"code":402,"message":["a"]},"request_id":"r"}`)
	f.Add(503, "Mon, 02 Jan 9999 15:04:05 GMT", "<html>")
	f.Fuzz(func(t *testing.T, status int, after, body string) {
		failed := httpFailure(&http.Response{StatusCode: status, Header: http.Header{"Retry-After": {after}}, Body: io.NopCloser(strings.NewReader(body))})
		// Pauses are added up, so none may come near an overflow.
		if text := (Endpoint{}).explain(failed).Error(); failed.wait < 0 || failed.wait > 1<<60 || len(text) > 8<<10 {
			t.Fatalf("a wait of %v, and %d bytes", failed.wait, len(text))
		}
	})
}

func FuzzRepairAltersNoValidArguments(f *testing.F) {
	f.Add([]byte(`{"a": "True, }", "b": [1e5, null]}`))
	f.Add([]byte("```json\n{a: 'it\\'s', b: None,}\n```"))
	f.Fuzz(func(t *testing.T, raw []byte) {
		repaired, err := repairArguments(raw)
		if err == nil && (!json.Valid(repaired) || !bytes.HasPrefix(repaired, []byte("{"))) {
			t.Fatalf("gave %q", repaired)
		}
		var want, got map[string]any
		if json.Unmarshal(raw, &want) == nil && want != nil && (json.Unmarshal(repaired, &got) != nil || !reflect.DeepEqual(got, want)) {
			t.Fatalf("gave %q, %v", repaired, err)
		}
	})
}
