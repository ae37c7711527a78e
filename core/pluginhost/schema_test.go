package pluginhost

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
)

func TestSchemasReadAsTheLibraryReadsThem(t *testing.T) {
	for _, text := range []string{
		`{"type":"object","properties":{},"additionalProperties":true}`,
		`{"type":"object","required":["a"],"additionalProperties":false,"properties":{"a":{"type":["null","array"],"items":{"enum":[1,"b"]},"description":"é"}}}`,
		`{"type":"object","properties":{"a":{"type":"integer","minimum":1}}}`,
		`{"type":"object","properties":{"a":true},"additionalProperties":{"type":"string"}}`,
		`{"type":"object","properties":{"a":{"items":[{"$ref":"#"}]}}}`,
	} {
		var want jsonschema.Schema
		if err := json.Unmarshal([]byte(text), &want); err != nil {
			t.Fatal(err)
		}
		if got, err := parseSchema([]byte(text)); err != nil || !reflect.DeepEqual(*got, want) {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
}
