package fastjson

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestNestingIsLimitedAsInTheStandardLibrary(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	for _, text := range []string{nested(deepest), nested(deepest + 1), strings.Repeat("[", 16<<20), `"\"` + nested(2*deepest) + `"`, "[" + strings.Repeat("{},", 2*deepest) + "{}]"} {
		data := []byte(text)
		if want := json.Valid(data); Valid(data) != want || (Unmarshal(data, new(json.RawMessage)) == nil) != want {
			t.Errorf("%.20s of %d bytes: want %v", text, len(text), want)
		}
	}
}

func TestAnIndentedValueStaysOnItsLine(t *testing.T) {
	got, err := AppendLine([]byte("1\n"), struct{ A json.RawMessage }{json.RawMessage("{\r\n\"b\": \"\\n\"\n}")})
	if string(got) != "1\n"+`{"A":{"b": "\n"}}`+"\n" || err != nil {
		t.Errorf("%q, %v", got, err)
	}
}
