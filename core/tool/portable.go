package tool

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// deepest ends the unfolding of a schema that refers to itself.
const deepest = 8

// Portable returns a tool's schema in the small dialect that every server takes:
// no references, and at each level either one type or anyOf. It only describes
// the arguments, which are still checked against the full schema.
func Portable(schema *jsonschema.Schema) map[string]any {
	schema = cmp.Or(schema, &jsonschema.Schema{})
	// References can multiply, so the nodes are counted as well as the levels.
	p := porter{root: schema, nodes: 2000}
	out := p.port(schema, 0)
	delete(out, "anyOf")
	if out["type"] = "object"; out["properties"] == nil {
		out["properties"] = p.properties(schema, 0)
	}
	return out
}

type porter struct {
	root  *jsonschema.Schema
	nodes int
}

func (p *porter) port(s *jsonschema.Schema, depth int) map[string]any {
	if s == nil {
		s = &jsonschema.Schema{}
	}
	if p.nodes--; depth > deepest || p.nodes < 0 {
		return map[string]any{"type": cmp.Or(s.Type, "object")}
	}
	var out map[string]any
	choices := slices.DeleteFunc(slices.Concat(s.AnyOf, s.OneOf), func(c *jsonschema.Schema) bool { return c == nil || c.Type == "null" })
	kind := typeOf(s)
	switch name := s.Ref[strings.LastIndexByte(s.Ref, '/')+1:]; {
	case s.Ref != "":
		out = p.port(cmp.Or(p.root.Defs[name], p.root.Definitions[name], &jsonschema.Schema{Type: "object"}), depth+1)
	case kind != "":
		out = p.typed(s, kind, depth)
	case len(s.AllOf) > 0:
		out = p.port(s.AllOf[0], depth+1)
	case len(choices) == 1:
		out = p.port(choices[0], depth+1)
	default:
		if len(choices) == 0 {
			for _, kind := range []string{"string", "number", "boolean", "object"} {
				choices = append(choices, &jsonschema.Schema{Type: kind})
			}
		}
		var ported []any
		for _, choice := range choices {
			ported = append(ported, p.port(choice, depth+1))
		}
		out = map[string]any{"anyOf": ported}
	}
	if s.Description != "" {
		out["description"] = s.Description
	}
	return out
}

func (p *porter) typed(s *jsonschema.Schema, kind string, depth int) map[string]any {
	out := map[string]any{"type": kind}
	switch {
	case kind == "array":
		out["items"] = p.port(s.Items, depth+1)
	case kind == "object" && (len(s.Properties) > 0 || len(s.AllOf)+len(s.AnyOf)+len(s.OneOf) > 0):
		out["properties"] = p.properties(s, depth)
	case s.Const != nil:
		out["enum"] = []any{*s.Const}
	case len(s.Enum) > 0:
		out["enum"] = s.Enum
	}
	if len(s.Required) > 0 {
		out["required"] = s.Required
	}
	if s.Default != nil {
		out["default"] = s.Default
	}
	return out
}

// properties gathers an object's own, and those of its alternatives.
func (p *porter) properties(s *jsonschema.Schema, depth int) map[string]any {
	properties := map[string]any{}
	for _, part := range slices.Concat(s.AllOf, s.AnyOf, s.OneOf, []*jsonschema.Schema{s}) {
		if part == nil {
			continue
		}
		for name, property := range part.Properties {
			properties[name] = p.port(property, depth+1)
		}
	}
	return properties
}

func typeOf(s *jsonschema.Schema) string {
	for _, kind := range append([]string{s.Type}, s.Types...) {
		if kind != "" && kind != "null" {
			return kind
		}
	}
	values := s.Enum
	if s.Const != nil {
		values = []any{*s.Const}
	}
	switch {
	case s.Properties != nil:
		return "object"
	case s.Items != nil:
		return "array"
	case len(values) > 0:
		if _, isNumber := values[0].(float64); isNumber {
			return "number"
		}
		return "string"
	}
	return ""
}
