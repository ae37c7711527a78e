package pluginapi

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"
)

// Tool is a function that the model may call.
type Tool struct {
	Name        string
	Description string
	Effect      Effect
	// Schema is the JSON Schema of the arguments. The host validates them first.
	Schema json.RawMessage
	// Preview, if set, says what a call would do, so that the user approves the
	// real target and cost. It must change nothing.
	Preview func(ctx context.Context, host Host, args json.RawMessage) ([]Action, error)
	// Run's text goes to the model, and so does its error.
	Run func(ctx context.Context, host Host, args json.RawMessage) (string, error)
}

// NewTool makes a tool of a function whose arguments are a struct. Fields without
// omitempty are required, and a jsonschema tag describes a field. It panics if
// the struct has no JSON form.
func NewTool[A any](name, description string, effect Effect, run func(context.Context, Host, A) (string, error)) Tool {
	// The library would describe these in forms that encoding/json does not read them from.
	schema, err := jsonschema.For[A](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[json.RawMessage](): {},
		reflect.TypeFor[[]byte]():          {Type: "string", ContentEncoding: "base64"},
		reflect.TypeFor[big.Int]():         {Type: "integer"},
	}})
	if err != nil {
		panic(fmt.Sprintf("tool %s: %v", name, err))
	}
	encoded, err := json.Marshal(schema)
	if err != nil {
		panic(fmt.Sprintf("tool %s: %v", name, err))
	}
	return Tool{Name: name, Description: description, Effect: effect, Schema: encoded, Run: typed(run)}
}

// WithPreview returns the tool with a typed [Tool.Preview].
func WithPreview[A any](tool Tool, preview func(context.Context, Host, A) ([]Action, error)) Tool {
	tool.Preview = typed(preview)
	return tool
}

func typed[A, R any](f func(context.Context, Host, A) (R, error)) func(context.Context, Host, json.RawMessage) (R, error) {
	return func(ctx context.Context, host Host, raw json.RawMessage) (R, error) {
		var args A
		if err := json.Unmarshal(raw, &args); err != nil {
			var none R
			return none, fmt.Errorf("reading the arguments: %w", err)
		}
		return f(ctx, host, args)
	}
}
