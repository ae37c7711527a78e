package pluginhost

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/z0g-dev/z0g/internal/wire"
)

// Transport returns the named model transport, or nil.
func (s *Set) Transport(name string, services Services) http.RoundTripper {
	for p := range s.usable {
		for _, offer := range p.Transports {
			if offer.Name == name {
				return transport{p, name, services}
			}
		}
	}
	return nil
}

type transport struct {
	plugin   *Plugin
	name     string
	services Services
}

// RoundTrip sends the request without its credentials. The body ends cleanly
// only if the plugin's call does.
func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	head := wire.Head{Method: request.Method, URL: request.URL.String(), Header: request.Header.Clone()}
	head.Header.Del("Authorization")
	in := &invocation{method: wire.Transport, name: t.name, input: head, services: t.services}
	if request.Body != nil {
		defer request.Body.Close()
		var err error
		if in.data, err = io.ReadAll(request.Body); err != nil {
			return nil, err
		}
	}

	ctx, cancel := context.WithCancel(request.Context())
	body, bodyEnd := io.Pipe()
	context.AfterFunc(ctx, func() { bodyEnd.CloseWithError(ctx.Err()) })
	heads, failed := make(chan wire.Head, 1), make(chan error, 1)
	answered := false
	in.stream = func(frame *wire.Frame) error {
		if answered != (frame.Method == wire.Body) {
			return errors.New("a response has one head, which comes before its body")
		}
		if answered {
			_, _ = bodyEnd.Write(frame.Data) // fails only once the reader has left
			return nil
		}
		var head wire.Head
		if err := frame.Decode(&head); err != nil {
			return err
		}
		answered = true
		heads <- head
		return nil
	}
	go func() {
		defer cancel()
		err := t.plugin.invoke(ctx, in, nil)
		if !answered {
			if err == nil {
				err = in.fault("sent no response")
			}
			failed <- err
		}
		bodyEnd.CloseWithError(err)
	}()

	select {
	case err := <-failed:
		return nil, err
	case head := <-heads:
		return &http.Response{
			StatusCode: head.Status, Status: fmt.Sprint(head.Status, " ", http.StatusText(head.Status)),
			Header: canonical(head.Header), Body: responseBody{body, cancel}, ContentLength: -1, Request: request,
		}, nil
	}
}

func canonical(header http.Header) http.Header {
	result := http.Header{}
	for name, values := range header {
		result[http.CanonicalHeaderKey(name)] = values
	}
	return result
}

type responseBody struct {
	io.Reader
	cancel func()
}

func (b responseBody) Close() error {
	b.cancel()
	return nil
}
