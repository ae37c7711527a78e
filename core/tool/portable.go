package tool

import (
	"cmp"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

// deepest is how many objects may be described one inside another.
const deepest = 8

// Portable returns a tool's schema in the small dialect that every server takes:
// no references, and at each level either one type or anyOf. It only describes
// the arguments, which are still checked against the full schema.
func Portable(schema *jsonschema.Schema) map[string]any {
	schema = cmp.Or(schema, &jsonschema.Schema{})
	// References can multiply, so the nodes are counted as well as the levels.
	p := porter{root: schema, nodes: 2000}
	top, _ := unwrap(schema, schema)
	out := p.typed(top, "object", 0)
	if out["properties"] == nil {
		out["properties"] = map[string]any{}
	}
	if schema.Description != "" {
		out["description"] = schema.Description
	}
	return out
}

type porter struct {
	root  *jsonschema.Schema
	nodes int
	// open are the objects being described. None is described again inside itself.
	open []*jsonschema.Schema
}

func (p *porter) port(s *jsonschema.Schema, hops int) map[string]any {
	s = cmp.Or(s, &jsonschema.Schema{})
	if p.nodes--; hops > mostHops || p.nodes < 0 {
		return map[string]any{"type": cmp.Or(s.Type, "object")}
	}
	var choices []any
	next, kinds := standsFor(s, p.root), kindsOf(s)
	if next == nil && len(kinds) == 0 && len(s.AllOf) > 0 {
		if first, _ := unwrap(s.AllOf[0], p.root); slices.Contains(kindsOf(first), "object") {
			kinds = []string{"object"}
		} else {
			next = first
		}
	}
	switch {
	case next != nil:
		choices = append(choices, p.port(next, hops+1))
	case len(kinds) > 0:
		for _, kind := range kinds {
			choices = append(choices, p.typed(s, kind, hops))
		}
	case len(choicesOf(s)) > 0:
		for _, choice := range choicesOf(s) {
			choices = append(choices, p.port(choice, hops+1))
		}
	default:
		for _, kind := range []string{"string", "number", "boolean", "object"} {
			choices = append(choices, map[string]any{"type": kind})
		}
	}
	out := choices[0].(map[string]any)
	if len(choices) > 1 {
		out = map[string]any{"anyOf": choices}
	}
	if s.Description != "" {
		out["description"] = s.Description
	}
	return out
}

func (p *porter) typed(s *jsonschema.Schema, kind string, hops int) map[string]any {
	out := map[string]any{"type": kind}
	values := slices.DeleteFunc(slices.Clone(valuesOf(s)), func(value any) bool {
		return kindOf(value) != kind && (kind != "integer" || kindOf(value) != "number")
	})
	switch {
	case kind == "array":
		out["items"] = p.port(s.Items, hops+1)
	case kind == "object" && len(p.open) < deepest && !slices.Contains(p.open, s):
		p.open = append(p.open, s)
		p.describeObject(out, s, hops)
		p.open = p.open[:len(p.open)-1]
	case len(values) > 0:
		out["enum"] = values
	}
	if s.Default != nil {
		out["default"] = s.Default
	}
	return out
}

// describeObject gathers an object's own properties, and those of its parts and alternatives.
func (p *porter) describeObject(out map[string]any, s *jsonschema.Schema, hops int) {
	properties := map[string]any{}
	var required []string
	for i, part := range slices.Concat(s.AllOf, s.AnyOf, s.OneOf, []*jsonschema.Schema{s}) {
		if part != s {
			part, _ = unwrap(part, p.root)
		}
		for name, property := range part.Properties {
			properties[name] = p.port(property, hops+1)
		}
		for _, name := range part.Required {
			if (i < len(s.AllOf) || part == s) && !slices.Contains(required, name) {
				required = append(required, name)
			}
		}
	}
	if len(properties) > 0 {
		out["properties"] = properties
	}
	if len(required) > 0 {
		out["required"] = required
	}
}
