package tool

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// conform coerces arguments by the schema, and checks them against it.
func conform(args json.RawMessage, schema *jsonschema.Schema, resolved *jsonschema.Resolved) (json.RawMessage, error) {
	value, ok := decode(args)
	object, isObject := value.(map[string]any)
	if !ok || !isObject {
		return nil, fmt.Errorf("the arguments must be a JSON object")
	}
	for _, name := range schema.Required {
		if _, given := object[name]; !given {
			return nil, fmt.Errorf("the argument %q is missing, so nothing ran", name)
		}
	}
	c := coercion{root: schema}
	value = c.coerce(object, schema)
	if c.changed {
		var err error
		if args, err = json.Marshal(value); err != nil {
			return nil, err
		}
	}
	if resolved != nil {
		if err := resolved.Validate(withFloats(value)); err != nil {
			return nil, fmt.Errorf("the arguments do not fit the tool's schema, so nothing ran: %.400s", err.Error())
		}
	}
	return args, nil
}

// decode keeps numbers as their digits, so that a large one loses none.
func decode(data []byte) (any, bool) {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	// A decoder alone would stop at the value's end, whatever follows.
	ok := json.Valid(data) && decoder.Decode(&value) == nil
	return value, ok
}

type coercion struct {
	root    *jsonschema.Schema
	changed bool
	depth   int
}

func (c *coercion) coerce(value any, schema *jsonschema.Schema) any {
	// A list of itself would be wrapped for ever.
	if schema == nil || c.depth > mostHops {
		return value
	}
	c.depth++
	defer func() { c.depth-- }()
	schema, _ = unwrap(schema, c.root)
	allows := func(kind string) bool { return schema.Type == kind || slices.Contains(schema.Types, kind) }
	switch v := value.(type) {
	case string:
		if allows("string") || schema.Type == "" && schema.Types == nil {
			return v
		}
		if truth, err := strconv.ParseBool(v); err == nil && allows("boolean") {
			c.changed = true
			return truth
		}
		parsed, ok := decode([]byte(v))
		if _, stillText := parsed.(string); ok && !stillText && parsed != nil {
			c.changed = true
			return c.coerce(parsed, schema)
		}
	case json.Number:
		if whole, ok := strings.CutSuffix(string(v), ".0"); ok && allows("integer") {
			c.changed = true
			return json.Number(whole)
		}
		if allows("string") && !allows("number") && !allows("integer") {
			c.changed = true
			return string(v)
		}
	case []any:
		for i := range v {
			v[i] = c.coerce(v[i], schema.Items)
		}
		return v
	case map[string]any:
		for name, field := range v {
			described := schema.Properties[name]
			if described == nil && schema.PatternProperties == nil {
				described = schema.AdditionalProperties
			}
			if field != nil {
				v[name] = c.coerce(field, described)
			} else if _, nullable := unwrap(described, c.root); !nullable && !slices.Contains(schema.Required, name) {
				// Models write null for what they mean to leave out. Where the tool takes one, it has a meaning.
				c.changed = true
				delete(v, name)
			}
		}
	}
	if kind := kindOf(value); allows("array") && value != nil && !allows(kind) && (kind != "number" || !allows("integer")) {
		c.changed = true
		return []any{c.coerce(value, schema.Items)}
	}
	return value
}

// withFloats converts numbers in place, since the validator takes a json.Number for a string.
func withFloats(value any) any {
	switch v := value.(type) {
	case json.Number:
		number, _ := v.Float64()
		return number
	case []any:
		for i := range v {
			v[i] = withFloats(v[i])
		}
	case map[string]any:
		for name := range v {
			v[name] = withFloats(v[name])
		}
	}
	return value
}

// checkNames refuses an argument that the tool would ignore: without its "cwd" or
// "append", a call does something else than was meant. A remark changes nothing.
func checkNames(args json.RawMessage, schema *jsonschema.Schema) error {
	var given map[string]json.RawMessage
	_ = json.Unmarshal(args, &given)
	for name, value := range given {
		if schema.Properties[name] == nil && string(value) != "null" && !slices.Contains([]string{"description", "explanation", "reason", "justification"}, name) {
			return fmt.Errorf("there is no argument %.40q, so nothing ran. This tool takes: %s", name, strings.Join(slices.Sorted(maps.Keys(schema.Properties)), ", "))
		}
	}
	return nil
}
