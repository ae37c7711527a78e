package pluginhost

import (
	"github.com/google/jsonschema-go/jsonschema"
	"github.com/segmentio/encoding/json"
)

// parseSchema reads a tool's schema. Every tool's is read before the first request,
// and the library's own decoder takes several times as long as all the rest of
// loading, so a schema of only the common keywords is read without it.
func parseSchema(raw []byte) (*jsonschema.Schema, error) {
	if len(raw) == 0 {
		raw = []byte(`{"type":"object"}`)
	}
	var common commonSchema
	if _, err := json.Parse(raw, &common, json.DisallowUnknownFields|json.DontMatchCaseInsensitiveStructFields); err == nil {
		return common.full(), nil
	}
	schema := new(jsonschema.Schema)
	return schema, schema.UnmarshalJSON(raw)
}

type commonSchema struct {
	Type                 any                      `json:"type"`
	Description          string                   `json:"description"`
	Properties           map[string]*commonSchema `json:"properties"`
	Required             []string                 `json:"required"`
	Items                *commonSchema            `json:"items"`
	Enum                 []any                    `json:"enum"`
	AdditionalProperties *bool                    `json:"additionalProperties"`
}

func (c *commonSchema) full() *jsonschema.Schema {
	if c == nil {
		return nil
	}
	schema := &jsonschema.Schema{Description: c.Description, Required: c.Required, Items: c.Items.full(), Enum: c.Enum}
	schema.Type, _ = c.Type.(string)
	types, _ := c.Type.([]any)
	for _, each := range types {
		name, _ := each.(string)
		schema.Types = append(schema.Types, name)
	}
	if c.Properties != nil {
		schema.Properties = make(map[string]*jsonschema.Schema, len(c.Properties))
	}
	for name, property := range c.Properties {
		schema.Properties[name] = property.full()
	}
	if allowed := c.AdditionalProperties; allowed != nil {
		if schema.AdditionalProperties = new(jsonschema.Schema); !*allowed {
			schema.AdditionalProperties.Not = new(jsonschema.Schema)
		}
	}
	return schema
}
