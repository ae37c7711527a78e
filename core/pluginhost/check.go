package pluginhost

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"
	"golang.org/x/sync/errgroup"

	"github.com/z0g-dev/z0g/internal/wire"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Check is one step of the conformance run.
type Check struct {
	Plugin  string `json:"plugin"`
	Name    string `json:"name"`
	Problem string `json:"problem,omitempty"`
}

// Check runs the conformance steps on a staged plugin.
func (c Candidate) Check(ctx context.Context, dir string) []Check { return conform(ctx, c.path, dir) }

// Check runs the conformance steps on a fresh process of an installed plugin.
func (p *Plugin) Check(ctx context.Context, dir string) []Check {
	if _, err := p.verifyAndDescribe(); err != nil {
		return []Check{{p.Name, "describes itself", err.Error()}}
	}
	return conform(ctx, p.Path, dir)
}

// conform tests how a plugin speaks the protocol, in the scratch folder dir. It
// runs none of the plugin's tools or commands, which could change things or cost money.
func conform(ctx context.Context, path, dir string) []Check {
	p := &Plugin{Path: path, options: &Options{Home: dir, Logger: hclog.NewNullLogger()}}
	call := func(method, name string, data []byte) error {
		ctx, cancel := context.WithTimeout(ctx, startTimeout+grace)
		defer cancel()
		return p.invoke(ctx, &invocation{method: method, name: name, input: struct{}{}, data: data, services: scratch{dir: dir}}, nil)
	}
	refuses := func(method, name string) func() error {
		return func() error {
			err := call(method, name, nil)
			if _, refused := errors.AsType[*wire.Failure](err); refused {
				return nil
			} else if err == nil {
				return errors.New("it reported success: send a result with a failure")
			}
			return err
		}
	}
	steps := []struct {
		name string
		run  func() error
	}{
		{"describes itself", func() (err error) {
			p.Manifest, err = describe(path)
			return err
		}},
		{"starts and answers a ping", func() error { return call(wire.Ping, "", nil) }},
		{"explains each tool and command", func() error { return explained(p.Manifest) }},
		{"refuses an unknown method", refuses("no-such-method", "")},
		{"refuses an unknown tool", refuses(wire.Tool, "no such tool")},
		{"refuses an unknown command", refuses(wire.Command, "no such command")},
		{"takes a 5 MB message", func() error { return call(wire.Ping, "", make([]byte, 5<<20)) }},
		{"serves calls side by side", func() error {
			var calls errgroup.Group
			for range 16 {
				calls.Go(func() error { return call(wire.Ping, "", nil) })
			}
			return calls.Wait()
		}},
		{"survives an abandoned call", func() error {
			if p.process == nil {
				return errors.New("it is not running")
			}
			ctx, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
			defer cancel()
			if stream, err := p.process.client.Invoke(ctx); err == nil {
				_, _ = stream.Recv()
			}
			if p.process.exitsWithin(50*time.Millisecond) || !p.process.answers(context.Background()) {
				return fmt.Errorf("it stopped answering%s", quote(&p.process.output))
			}
			return nil
		}},
		{"exits when its standard input ends", func() error {
			if p.process == nil {
				return errors.New("it is not running")
			}
			_ = p.process.lifeline.Close()
			if !p.process.exitsWithin(grace) {
				p.process.kill()
				return fmt.Errorf("it was still running after %s, so it could outlive z0g", grace)
			}
			return nil
		}},
	}
	var checks []Check
	for i, step := range steps {
		err := step.run()
		if checks = append(checks, Check{Plugin: p.Name, Name: step.name}); err != nil {
			if checks[i].Problem = err.Error(); i < 2 {
				break // the rest would fail for the same reason
			}
		}
	}
	if p.process != nil {
		p.process.kill()
	}
	return checks
}

func explained(m pluginapi.Manifest) error {
	var bare []string
	for _, tool := range m.Tools {
		if tool.Description == "" {
			bare = append(bare, tool.Name)
		}
	}
	for _, command := range m.Commands {
		if command.Summary == "" {
			bare = append(bare, command.Name)
		}
	}
	if len(bare) > 0 {
		return fmt.Errorf("no description or summary for %s", strings.Join(bare, ", "))
	}
	return nil
}

// scratch is a host with no project, chat or user.
type scratch struct{ dir string }

func (s scratch) Info() pluginapi.Info {
	return pluginapi.Info{Project: s.dir, WorkDir: s.dir, ProjectDataDir: s.dir, Mode: "plan"}
}

func (scratch) Settings(string) json.RawMessage                    { return nil }
func (scratch) Environment() map[string]string                     { return nil }
func (scratch) Print(string)                                       {}
func (scratch) Progress(string)                                    {}
func (scratch) Emit(pluginapi.Event)                               {}
func (scratch) Resolve(path string) (string, error)                { return path, nil }
func (scratch) Approve(context.Context, pluginapi.Action) error    { return pluginapi.ErrDenied }
func (scratch) WriteFile(context.Context, string, []byte) error    { return pluginapi.ErrDenied }
func (scratch) Record(pluginapi.Record) error                      { return pluginapi.ErrDenied }
func (scratch) Records(string, string) ([]pluginapi.Record, error) { return nil, nil }
func (scratch) Sandbox(_, _ []string) ([]string, error)            { return nil, pluginapi.ErrDenied }

func (scratch) Ask(context.Context, pluginapi.Question) (pluginapi.Answer, error) {
	return pluginapi.Answer{}, pluginapi.ErrNoAnswer
}

func (scratch) Locate(context.Context, string, pluginapi.Effect) (pluginapi.File, error) {
	return pluginapi.File{}, pluginapi.ErrDenied
}

func (scratch) Chat(context.Context, string) (pluginapi.Chat, error) {
	return pluginapi.Chat{}, pluginapi.ErrDenied
}

func (scratch) ImportChat(context.Context, pluginapi.Chat) (string, error) {
	return "", pluginapi.ErrDenied
}
