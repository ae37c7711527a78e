package pluginapi_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/z0g-dev/z0g/pluginapi"
)

type greetArgs struct {
	Name string `json:"name" jsonschema:"whom to greet"`
	Loud bool   `json:"loud,omitempty"`
}

func greet(_ context.Context, _ pluginapi.Host, args greetArgs) (string, error) {
	if args.Loud {
		args.Name = strings.ToUpper(args.Name)
	}
	return "Hello, " + args.Name, nil
}

// This is the whole of a plugin's main function.
func Example() {
	pluginapi.Serve(pluginapi.Plugin{
		Name:  "greeter",
		Tools: []pluginapi.Tool{pluginapi.NewTool("greet", "Greet someone.", pluginapi.Harmless, greet)},
	})
}

func ExampleNewTool() {
	tool := pluginapi.NewTool("greet", "Greet someone.", pluginapi.Harmless, greet)
	fmt.Println(string(tool.Schema))
	fmt.Println(tool.Run(context.Background(), nil, json.RawMessage(`{"name": "Ada", "loud": true}`)))
	// Output:
	// {"type":"object","properties":{"name":{"type":"string","description":"whom to greet"},"loud":{"type":"boolean"}},"required":["name"],"additionalProperties":false}
	// Hello, ADA <nil>
}

// A hook keeps the model away from generated files.
func ExampleHooks() {
	hooks := pluginapi.Hooks{
		Tools: []string{"write_file", "edit_file"},
		BeforeTool: func(_ context.Context, _ pluginapi.Host, call pluginapi.Call) (verdict pluginapi.Verdict, err error) {
			var args struct{ Path string }
			if err = json.Unmarshal(call.Args, &args); strings.HasSuffix(args.Path, ".pb.go") {
				verdict.Veto = "change the .proto file instead"
			}
			return verdict, err
		},
	}
	verdict, _ := hooks.BeforeTool(context.Background(), nil, pluginapi.Call{Args: json.RawMessage(`{"path": "api.pb.go"}`)})
	fmt.Println(verdict.Veto)
	// Output: change the .proto file instead
}

// The manifest of a plugin with a command, a skill, a harness and a transport.
func ExamplePlugin_Manifest() {
	plugin := pluginapi.Plugin{
		Name: "team", Secrets: []string{"TEAM_TOKEN"},
		Commands: []pluginapi.Command{{Name: "where", Run: func(_ context.Context, host pluginapi.Host, _ pluginapi.Invocation) error {
			host.Print(host.Info().Project)
			return nil
		}}},
		Skills: []pluginapi.Skill{{Name: "release", Description: "How we release.", Body: "Tag, then push."}},
		Harnesses: []pluginapi.Harness{{Name: "echo", Run: func(_ context.Context, host pluginapi.Host, task pluginapi.Task) error {
			host.Emit(pluginapi.Event{Kind: pluginapi.KindText, Text: task.Prompt})
			return nil
		}}},
		Transports: []pluginapi.Transport{{Name: "gateway", RoundTrip: func(_ context.Context, host pluginapi.Host, request *http.Request) (*http.Response, error) {
			request.Header.Set("Authorization", "Bearer "+host.Env("TEAM_TOKEN"))
			return http.DefaultTransport.RoundTrip(request)
		}}},
	}
	manifest, _ := json.Marshal(plugin.Manifest())
	fmt.Println(string(manifest))
	// Output: {"protocol":"1.0","name":"team","secrets":["TEAM_TOKEN"],"commands":[{"name":"where"}],"skills":[{"name":"release","description":"How we release.","body":"Tag, then push."}],"harnesses":[{"name":"echo"}],"transports":[{"name":"gateway"}]}
}
