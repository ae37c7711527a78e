package fastjson

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"
)

func FuzzAValueStaysOnItsLine(f *testing.F) {
	f.Add([]byte("{\r\n \"a\": [1,\n \"\\n\"]}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var want, got any
		if json.Unmarshal(data, &want) != nil {
			return
		}
		line, err := AppendLine(nil, json.RawMessage(data))
		if err != nil || bytes.IndexAny(line, "\r\n") != len(line)-1 || json.Unmarshal(line, &got) != nil || !reflect.DeepEqual(got, want) || !Valid(line) {
			t.Fatalf("%q became %q: %v", data, line, err)
		}
	})
}
