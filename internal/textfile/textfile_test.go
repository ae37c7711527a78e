package textfile

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestOnlyANameThatOneObjectRepeatsIsRefused(t *testing.T) {
	for text, repeated := range map[string]bool{
		`{"a": {"a": 1}, "b": [{"a": ":"}, {"a": "\"a\":}"}], "//": 1, "//": 2}`: false,
		`{"a": {"b": 1}, "c": "\\", "a": 2}`:                                     true,
		`[{"b": 1, "b": 1}]`:                                                     true,
	} {
		var value any
		if err := ParseJSON("f", text, &value); (err != nil) != repeated {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func FuzzTypedJSON(f *testing.F) {
	f.Add([]byte("\ufeff{\"a\": [{\"b\\\"\": \"}\"}],\r\n\"a\": 1}"))
	f.Add([]byte("\xff\xfe{\x00}\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := Decode(data)
		if !utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00") {
			t.Fatalf("decoded to %q", text)
		}
		var value any
		if err != nil || ParseJSON("f", text, &value) != nil {
			return
		}
		if again, _ := json.Marshal(value); ParseJSON("f", string(again), &value) != nil {
			t.Fatalf("refused %s", again)
		}
	})
}
