package tool

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/z0g-dev/z0g/core/llm"
)

// Set is a fixed list of tools with distinct names.
type Set struct {
	// Tools are in the order given.
	Tools []Tool
	// Offered is what the model is told: all but the deferred ones.
	Offered llm.Tools
	// Problems name the tools that were left out, and why.
	Problems []string

	byName map[string]*entry
}

type entry struct {
	Tool
	// resolved gives nil for a schema that the validator cannot safely read; the tool then checks for itself.
	resolved func() *jsonschema.Resolved
}

// NewSet makes a set. Of two tools with one name, the first stays.
func NewSet(tools []Tool) *Set {
	set := &Set{byName: make(map[string]*entry, len(tools))}
	var definitions []llm.Definition
	for _, t := range tools {
		if set.byName[t.Name] != nil {
			set.Problems = append(set.Problems, fmt.Sprintf("two tools are named %s, and the later was left out", t.Name))
			continue
		}
		if t.Schema == nil {
			t.Schema = &jsonschema.Schema{Type: "object"}
		}
		if !t.Deferred {
			definitions = append(definitions, llm.Definition{Name: t.Name, Description: t.Description, Parameters: Portable(t.Schema)})
		}
		set.Tools = append(set.Tools, t)
		set.byName[t.Name] = &entry{t, sync.OnceValue(func() *jsonschema.Resolved { return validator(*t.Schema) })}
	}
	var err error
	if set.Offered, err = llm.EncodeTools(definitions); err != nil {
		set.Problems = append(set.Problems, "the tools cannot be described to the model: "+err.Error())
	}
	return set
}

func validator(schema jsonschema.Schema) *jsonschema.Resolved {
	text, err := schema.MarshalJSON()
	// The library overflows the stack on a reference that leads back to itself, does not know
	// OpenAPI's nullable, and divides floats, so that 19.99 is no multiple of 0.01.
	misjudged := []string{`"$ref"`, `"$dynamicRef"`, `"nullable":true`, `"multipleOf":0.`, `"multipleOf":1e-`}
	if err != nil || slices.ContainsFunc(misjudged, func(keyword string) bool { return bytes.Contains(text, []byte(keyword)) }) {
		return nil
	}
	// It refuses every draft but two by name, and most schemas fit any.
	schema.Schema = ""
	resolved, _ := schema.Resolve(nil)
	return resolved
}

func (s *Set) find(name string) (*entry, error) {
	// z0gcode's older name, which its chats and skills still use.
	if name == "read_0g_skill" {
		name = "read_skill"
	}
	if found := s.byName[name]; found != nil {
		return found, nil
	}
	var names []string
	for _, t := range s.Tools {
		if !t.Deferred {
			names = append(names, t.Name)
		}
	}
	return nil, fmt.Errorf("there is no tool %q here; use one of: %s", name, strings.Join(names, ", "))
}
