package tool

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"sync"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/pluginapi"
)

func TestCoercion(t *testing.T) {
	type args struct {
		N    int      `json:"n,omitempty"`
		On   bool     `json:"on,omitempty"`
		Text string   `json:"text,omitempty"`
		List []string `json:"list,omitempty"`
	}
	entry, _ := NewSet([]Tool{New[args]("t", "", "", nil)}).find("t")
	for given, want := range map[string]string{
		`{"n":"10","on":"true"}`:   `{"n":10,"on":true}`,
		`{"n":3.0,"text":null}`:    `{"n":3}`,
		`{"text":"[1]"}`:           `{"text":"[1]"}`,
		`{"text":1.50}`:            `{"text":"1.50"}`,
		`{"list":"[\"a\"]"}`:       `{"list":["a"]}`,
		`{"list":"a"}`:             `{"list":["a"]}`,
		`{"n":"9007199254740993"}`: `{"n":9007199254740993}`,
		`{"n":"ten"}`:              "",
		`{"text":{"a":1}}`:         "",
	} {
		if got, err := conform([]byte(given), entry.Schema, entry.resolved()); string(got) != want || (err != nil) != (want == "") {
			t.Errorf("%s gave %s, %v", given, got, err)
		}
	}
}

// The schemas are written as pydantic, zod and OpenAPI converters write them.
func TestArgumentsThatFitAServersSchemaReachItUnchanged(t *testing.T) {
	for _, c := range []struct{ property, given, want string }{
		{`{"type":"object"}`, `{"p":{"deletedAt":null}}`, ""},
		{`{"type":"object","additionalProperties":{}}`, `{"p":{"a":{"b":null},"c":null}}`, ""},
		{`{"type":["string","null"]}`, `{"p":null}`, ""},
		{`{"anyOf":[{"type":"string"},{"type":"null"}]}`, `{"p":null}`, ""},
		{`{"type":"string","nullable":true}`, `{"p":null}`, ""},
		{`{"type":["number","array"]}`, `{"p":5}`, ""},
		{`{"type":["boolean","array"]}`, `{"p":true}`, ""},
		{`{"type":"number","multipleOf":0.01}`, `{"p":19.99}`, ""},
		{`{"type":"string"}`, `{"p":null}`, `{}`},
		{`{"enum":["a"]}`, `{"p":null}`, `{}`},
		{`{"additionalProperties":false}`, `{"p":{"a":null}}`, `{"p":{}}`},
		{`{"anyOf":[{"type":"integer"},{"type":"null"}]}`, `{"p":"7"}`, `{"p":7}`},
		{`{"$ref":"#/properties/n"}`, `{"p":"7"}`, `{"p":7}`},
		{`{"$ref":"#/properties/p"}`, `{"p":{"a":null}}`, ""},
	} {
		var schema jsonschema.Schema
		if err := json.Unmarshal([]byte(`{"$schema":"http://json-schema.org/draft-04/schema#","properties":{"n":{"type":"integer"},"p":`+c.property+`}}`), &schema); err != nil {
			t.Fatal(err)
		}
		entry, _ := NewSet([]Tool{{Name: "t", Schema: &schema}}).find("t")
		if got, err := conform([]byte(c.given), entry.Schema, entry.resolved()); string(got) != cmp.Or(c.want, c.given) {
			t.Errorf("%s for %s gave %s, %v", c.given, c.property, got, err)
		}
	}
}

func TestPortableSchemas(t *testing.T) {
	for given, want := range map[string]string{
		`{"type":"string","anyOf":[{"minLength":1}]}`:      `{"type":"string"}`,
		`{"anyOf":[{"type":"integer"},{"type":"null"}]}`:   `{"type":"integer"}`,
		`{"type":["null","array"],"items":{"enum":["a"]}}`: `{"items":{"enum":["a"],"type":"string"},"type":"array"}`,
		`{"$ref":"#/$defs/flag","description":"d"}`:        `{"description":"d","type":"boolean"}`,
		`{"const":true}`:      `{"enum":[true],"type":"boolean"}`,
		`{"enum":[null,"a"]}`: `{"enum":["a"],"type":"string"}`,
		`{"type":["string","array"],"items":{"type":"string"}}`:                                                         `{"anyOf":[{"type":"string"},{"items":{"type":"string"},"type":"array"}]}`,
		`{"properties":{"from":{"type":"string"},"to":{"$ref":"#/properties/p/properties/from"}}}`:                      `{"properties":{"from":{"type":"string"},"to":{"type":"string"}},"type":"object"}`,
		`{"properties":{"more":{"items":{"$ref":"#/properties/p"}}}}`:                                                   `{"properties":{"more":{"items":{"type":"object"},"type":"array"}},"type":"object"}`,
		`{"allOf":[{"properties":{"a":{"type":"string"}}},{"properties":{"b":{"type":"string"}},"required":["b"]}]}`:    `{"properties":{"a":{"type":"string"},"b":{"type":"string"}},"required":["b"],"type":"object"}`,
		strings.Repeat(`{"anyOf":[{"type":"null"},{"items":`, 5) + `{"$ref":"#/$defs/flag"}` + strings.Repeat(`}]}`, 5): strings.Repeat(`{"items":`, 5) + `{"type":"boolean"}` + strings.Repeat(`,"type":"array"}`, 5),
		`true`: `{"anyOf":[{"type":"string"},{"type":"number"},{"type":"boolean"},{"type":"object"}]}`,
	} {
		var schema jsonschema.Schema
		if err := json.Unmarshal([]byte(`{"$defs":{"flag":{"type":"boolean"}},"properties":{"p":`+given+`}}`), &schema); err != nil {
			t.Fatal(err)
		}
		if got, _ := json.Marshal(Portable(&schema)); string(got) != `{"properties":{"p":`+want+`},"type":"object"}` {
			t.Errorf("%s gave %s", given, got)
		}
	}
}

func pipelineOf(t *testing.T, tools []Tool, hooks ...Hook) *Pipeline {
	rules, err := policy.New(policy.Options{Mode: policy.Auto, Project: "/project", WorkDir: "/project", UserHome: "/home/user", StateDir: "/home/user/.z0gcode", Deny: []string{"bash:rm *"}})
	if err != nil {
		t.Fatal(err)
	}
	set := NewSet(tools)
	return &Pipeline{Tools: func() *Set { return set }, Policy: rules, Hooks: func() []Hook { return hooks }, Emit: func(pluginapi.Event) {}, Redact: func(text string) string { return text }}
}

func step(name string, args ...string) (s Step) {
	for _, a := range args {
		s.Calls = append(s.Calls, llm.Call{Name: name, Args: []byte(a)})
	}
	return s
}

func TestArgumentsThatAHookChangedAreValidatedAndJudgedAgain(t *testing.T) {
	type args struct {
		Command string `json:"command"`
	}
	run := New("run", "", pluginapi.Runs, func(_ context.Context, _ *Call, a args) (Job, error) {
		return Job{Actions: []pluginapi.Action{{Effect: pluginapi.Runs, Target: a.Command}}, Run: func(context.Context) (Output, error) { return Output{Text: "ran " + a.Command}, nil }}, nil
	})
	for changed, want := range map[string]string{`{"command":"pwd"}`: "ran pwd", `{"command":"rm x"}`: "denied", `{}`: "is missing"} {
		hook := Hook{Before: func(context.Context, *Call) (pluginapi.Verdict, error) {
			return pluginapi.Verdict{Call: &pluginapi.Call{Args: []byte(changed)}}, nil
		}}
		if got := pipelineOf(t, []Tool{run}, hook).Run(t.Context(), step("run", `{"command":"ls"}`))[0]; !strings.Contains(got.Text, want) {
			t.Errorf("%s gave %+v", changed, got)
		}
	}
}

func TestReadsOfOneStepRunAtOnceAndAPanicFailsOnlyItsCall(t *testing.T) {
	var all sync.WaitGroup
	all.Add(3)
	read := New("read", "", pluginapi.Reads, func(_ context.Context, _ *Call, a struct{ Text string }) (Job, error) {
		return Job{Run: func(context.Context) (Output, error) {
			all.Done()
			all.Wait()
			return Output{Text: a.Text[:1]}, nil
		}}, nil
	})
	got := pipelineOf(t, []Tool{read}).Run(t.Context(), step("read", `{"Text":"a"}`, `{"Text":""}`, `{"Text":"c"}`))
	if got[0].Text != "a" || !strings.Contains(got[1].Text, "crashed") || got[2].Text != "c" {
		t.Fatalf("%+v", got)
	}
}
