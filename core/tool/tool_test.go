package tool

import (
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

func TestPortableSchemas(t *testing.T) {
	for given, want := range map[string]string{
		`{"type":"string","anyOf":[{"minLength":1}]}`:      `{"type":"string"}`,
		`{"anyOf":[{"type":"integer"},{"type":"null"}]}`:   `{"type":"integer"}`,
		`{"type":["null","array"],"items":{"enum":["a"]}}`: `{"items":{"enum":["a"],"type":"string"},"type":"array"}`,
		`{"$ref":"#/$defs/flag","description":"d"}`:        `{"description":"d","type":"boolean"}`,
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
		s.Calls = append(s.Calls, llm.Call{Call: pluginapi.Call{Name: name, Args: []byte(a)}})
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
