package mcp

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/google/jsonschema-go/jsonschema"
)

func parseSchema(raw []byte) (schema *jsonschema.Schema, err error) {
	if json.Unmarshal(raw, &schema) != nil {
		var tree any
		_ = json.Unmarshal(raw, &tree)
		dropOldFlags(tree)
		raw, _ = json.Marshal(tree)
		schema = nil
		err = json.Unmarshal(raw, &schema)
	}
	if err != nil || schema == nil {
		return nil, fmt.Errorf("its schema cannot be read: %w", cmp.Or(err, errors.New("there is none")))
	}
	// The validator knows two drafts by name, and most schemas fit either.
	schema.Schema = ""
	return schema, nil
}

// dropOldFlags removes the keywords that were booleans in drafts 3 and 4, which OpenAPI still writes. The server checks them.
func dropOldFlags(node any) {
	switch node := node.(type) {
	case []any:
		for _, child := range node {
			dropOldFlags(child)
		}
	case map[string]any:
		for key, child := range node {
			if _, flag := child.(bool); flag && (key == "exclusiveMinimum" || key == "exclusiveMaximum" || key == "required") {
				delete(node, key)
			}
			dropOldFlags(child)
		}
	}
}
