package pluginapi

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/internal/wire"
)

// dispatch runs the function that an invocation's first frame names.
func (p Plugin) dispatch(ctx context.Context, host *remoteHost, first *wire.Frame) (any, error) {
	name, input := host.start.Name, host.start.Input
	tool := find(p.Tools, func(t Tool) bool { return t.Name == name })
	harness := find(p.Harnesses, func(h Harness) bool { return h.Name == name })
	transport := find(p.Transports, func(t Transport) bool { return t.Name == name })
	command := p.Command(strings.Fields(name)...)

	switch method := first.Method; {
	case method == wire.Ping:
		return nil, nil
	case method == wire.Tool && tool.Run != nil:
		return tool.Run(ctx, host, input)
	case method == wire.Preview && tool.Preview != nil:
		return tool.Preview(ctx, host, input)
	case method == wire.Command && command.Run != nil:
		return typed(resultless(command.Run))(ctx, host, input)
	case method == wire.Watch && p.Hooks.Watch != nil:
		return typed(resultless(p.Hooks.Watch))(ctx, host, input)
	case method == wire.BeforeTool && p.Hooks.BeforeTool != nil:
		return typed(p.Hooks.BeforeTool)(ctx, host, input)
	case method == wire.AfterTool && p.Hooks.AfterTool != nil:
		return typed(func(ctx context.Context, host Host, done wire.Finished[Call, Result]) (string, error) {
			return p.Hooks.AfterTool(ctx, host, done.Call, done.Result)
		})(ctx, host, input)
	case method == wire.Doctor && p.Hooks.Doctor != nil:
		return p.Hooks.Doctor(ctx, host)
	case method == wire.Attest && p.Hooks.Attest != nil:
		return p.Hooks.Attest(ctx, host)
	case method == wire.Harness && harness.Run != nil:
		return typed(resultless(harness.Run))(ctx, host, input)
	case method == wire.CloseHarness && harness.Close != nil:
		return nil, harness.Close(ctx, host)
	case method == wire.CloseHarness:
		return nil, nil
	case method == wire.Transport && transport.RoundTrip != nil:
		return typed(resultless(func(ctx context.Context, _ Host, head wire.Head) error {
			return carry(ctx, host, transport, head, first.Data)
		}))(ctx, host, input)
	}
	return nil, fmt.Errorf("the %s plugin has no %s %q", p.Name, first.Method, name)
}

// Command returns the command that the words name, such as "proof", "verify", or the zero value.
func (p Plugin) Command(words ...string) Command {
	command := Command{Subcommands: p.Commands}
	for _, word := range words {
		command = find(command.Subcommands, func(c Command) bool { return c.Name == word })
	}
	return command
}

func find[T any](items []T, match func(T) bool) (item T) {
	if i := slices.IndexFunc(items, match); i >= 0 {
		return items[i]
	}
	return item
}

func resultless[A any](f func(context.Context, Host, A) error) func(context.Context, Host, A) (any, error) {
	return func(ctx context.Context, host Host, input A) (any, error) { return nil, f(ctx, host, input) }
}

// carry makes one model request through the transport and streams the reply back.
func carry(ctx context.Context, host *remoteHost, transport Transport, head wire.Head, body []byte) error {
	request, err := http.NewRequestWithContext(ctx, head.Method, head.URL, bytes.NewReader(body))
	if err != nil {
		return err
	}
	if head.Header != nil {
		request.Header = head.Header
	}
	response, err := transport.RoundTrip(ctx, host, request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	defer context.AfterFunc(ctx, func() { _ = response.Body.Close() })()
	host.notify(wire.Response, wire.Head{Status: response.StatusCode, Header: response.Header})
	_, err = io.Copy(bodyWriter{host}, response.Body)
	return err
}

type bodyWriter struct{ host *remoteHost }

func (w bodyWriter) Write(data []byte) (int, error) {
	return len(data), w.host.send(&wire.Frame{Method: wire.Body, Data: bytes.Clone(data)})
}
