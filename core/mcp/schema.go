package mcp

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

func parseSchema(raw []byte) (schema *jsonschema.Schema, err error) {
	if json.Unmarshal(raw, &schema) != nil {
		var tree any
		_ = json.Unmarshal(raw, &tree)
		dropUnreadable(tree)
		raw, _ = json.Marshal(tree)
		schema = nil
		err = json.Unmarshal(raw, &schema)
	}
	if err != nil || schema == nil {
		return nil, fmt.Errorf("its schema cannot be read: %w", cmp.Or(err, errors.New("there is none")))
	}
	return schema, nil
}

// dropUnreadable removes each keyword for which the library would refuse a whole schema: draft 4's
// boolean exclusiveMinimum, PHP's [] for no properties, a maxLength past 2^31. The server checks them.
func dropUnreadable(schema any) {
	keywords, _ := schema.(map[string]any)
	for keyword, value := range keywords {
		members, isObject := value.(map[string]any)
		list, isList := value.([]any)
		switch {
		case isObject && slices.Contains([]string{"properties", "patternProperties", "$defs", "definitions"}, keyword):
			list = slices.Collect(maps.Values(members))
		case isObject && (keyword == "items" || keyword == "additionalProperties"):
			list = []any{value}
		case isList && slices.Contains([]string{"allOf", "anyOf", "oneOf"}, keyword):
		default:
			if alone, _ := json.Marshal(map[string]any{keyword: value}); json.Unmarshal(alone, new(jsonschema.Schema)) != nil {
				delete(keywords, keyword)
			}
			continue
		}
		for _, inner := range list {
			dropUnreadable(inner)
		}
	}
}
