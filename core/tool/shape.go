package tool

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// mostHops ends a walk along references that lead in a circle.
const mostHops = 64

// kindsOf returns the types, other than null, that a schema states or implies.
func kindsOf(s *jsonschema.Schema) []string {
	kinds := slices.DeleteFunc(append([]string{s.Type}, s.Types...), func(kind string) bool { return kind == "" || kind == "null" })
	switch {
	case len(kinds) > 0:
		return kinds
	case s.Properties != nil:
		return []string{"object"}
	case s.Items != nil:
		return []string{"array"}
	}
	for _, value := range valuesOf(s) {
		if kind := kindOf(value); kind != "null" && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

func valuesOf(s *jsonschema.Schema) []any {
	if s.Const != nil {
		return []any{*s.Const}
	}
	return s.Enum
}

func kindOf(value any) string {
	switch value.(type) {
	case nil:
		return "null"
	case bool:
		return "boolean"
	case string:
		return "string"
	case []any:
		return "array"
	case map[string]any:
		return "object"
	}
	return "number"
}

// choicesOf returns a schema's alternatives, other than null.
func choicesOf(s *jsonschema.Schema) []*jsonschema.Schema {
	return slices.DeleteFunc(slices.Concat(s.AnyOf, s.OneOf), func(c *jsonschema.Schema) bool { return c == nil || c.Type == "null" })
}

// standsFor returns the schema that s only refers to or wraps, or nil.
func standsFor(s, root *jsonschema.Schema) *jsonschema.Schema {
	switch choices := choicesOf(s); {
	case s.Ref != "":
		return cmp.Or(referred(s.Ref, root), &jsonschema.Schema{Type: "object"})
	case len(kindsOf(s)) > 0:
	case len(s.AllOf) == 1:
		return s.AllOf[0]
	case len(choices) == 1:
		return choices[0]
	}
	return nil
}

// unwrap follows standsFor to its end, and reports whether any schema on the way takes null.
func unwrap(s, root *jsonschema.Schema) (_ *jsonschema.Schema, nullable bool) {
	s = cmp.Or(s, &jsonschema.Schema{})
	for range mostHops {
		nullable = nullable || namesNull(s) || slices.ContainsFunc(slices.Concat(s.AnyOf, s.OneOf), namesNull)
		next := standsFor(s, root)
		if next == nil {
			break
		}
		s = next
	}
	return s, nullable || len(kindsOf(s))+len(s.AllOf)+len(choicesOf(s)) == 0 && s.Not == nil
}

func namesNull(s *jsonschema.Schema) bool {
	return s != nil && (s.Type == "null" || slices.Contains(s.Types, "null") || slices.Contains(valuesOf(s), nil) || s.Extra["nullable"] == true)
}

// referred follows a JSON Pointer, which the library does only to validate. Zod's lead
// to wherever a type was first used, such as #/properties/from/items.
func referred(ref string, s *jsonschema.Schema) *jsonschema.Schema {
	pointer, local := strings.CutPrefix(ref, "#")
	if !local {
		return nil
	}
	steps := strings.Split(pointer, "/")[1:]
	next := func() (step string) {
		if len(steps) > 0 {
			step, steps = steps[0], steps[1:]
		}
		if unescaped, err := url.PathUnescape(step); err == nil {
			step = unescaped
		}
		return strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
	}
	at := func(list []*jsonschema.Schema) *jsonschema.Schema {
		if i, err := strconv.Atoi(next()); err == nil && i >= 0 && i < len(list) {
			return list[i]
		}
		return nil
	}
	for s != nil && len(steps) > 0 {
		switch next() {
		case "$defs":
			s = s.Defs[next()]
		case "definitions":
			s = s.Definitions[next()]
		case "properties":
			s = s.Properties[next()]
		case "items":
			s = s.Items
		case "additionalProperties":
			s = s.AdditionalProperties
		case "allOf":
			s = at(s.AllOf)
		case "anyOf":
			s = at(s.AnyOf)
		case "oneOf":
			s = at(s.OneOf)
		default:
			return nil
		}
	}
	return s
}
