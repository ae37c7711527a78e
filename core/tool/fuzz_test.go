package tool

import (
	"encoding/json"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
)

func FuzzAnySchemaAndArguments(f *testing.F) {
	f.Add(`{"properties":{"a":{"$ref":"#/$defs/a"},"b":{"type":"array","items":{"type":"integer"}}},"$defs":{"a":{"anyOf":[{"type":"string"},{"type":"null"}]}}}`, `{"a":null,"b":"[\"1\"]"}`)
	f.Add(`{"properties":{"a":{"$ref":"#/$defs/a"}},"$defs":{"a":{"$ref":"#/$defs/a"}}}`, `{"a":1}`)
	f.Add(`{"properties":{"a":{"type":"array","items":{"$ref":"#/properties/a"}}},"allOf":[{"$ref":"#"}]}`, `{"a":1}`)
	f.Add(`{}`, `{"a":11}}`)
	f.Fuzz(func(t *testing.T, schemaText, args string) {
		var schema jsonschema.Schema
		if json.Unmarshal([]byte(schemaText), &schema) != nil {
			return
		}
		set := NewSet([]Tool{{Name: "t", Schema: &schema}})
		entry, _ := set.find("t")
		if got, err := conform([]byte(args), entry.Schema, entry.resolved()); err == nil && !json.Valid(got) || !json.Valid(set.Offered) {
			t.Fatalf("%s, %s", got, set.Offered)
		}
	})
}
