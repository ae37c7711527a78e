package pluginapi

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/go-hclog"

	"github.com/z0g-dev/z0g/internal/wire"
)

var errEnded = errors.New("the invocation is over, so z0g no longer answers")

// remoteHost is the Host at the far end of one invocation's stream.
type remoteHost struct {
	name   string
	stream wire.Plugin_InvokeServer
	logger hclog.Logger
	start  wire.Start[Info, json.RawMessage]

	sending  sync.Mutex
	finished bool

	lastID  atomic.Uint32
	waiting sync.Map // request id to chan *wire.Frame
	ended   chan struct{}
}

func (h *remoteHost) receive(cancel func()) {
	defer close(h.ended)
	defer cancel()
	for {
		frame, err := h.stream.Recv()
		if err != nil {
			return
		}
		if frame.Method == wire.Cancel {
			cancel()
		} else if reply, ok := h.waiting.LoadAndDelete(frame.Id); ok {
			reply.(chan *wire.Frame) <- frame
		}
	}
}

func (h *remoteHost) send(frame *wire.Frame) error {
	h.sending.Lock()
	defer h.sending.Unlock()
	if h.finished {
		return errEnded
	}
	h.finished = frame.Method == wire.Result
	return h.stream.Send(frame)
}

func (h *remoteHost) notify(method string, value any) {
	if err := h.send(wire.NewFrame(method, value, nil, nil)); err != nil {
		h.logger.Debug("dropped", "method", method, "error", err)
	}
}

// request calls a host service, decodes its reply into result and returns the reply's bytes.
func (h *remoteHost) request(ctx context.Context, method string, params any, data []byte, result any) ([]byte, error) {
	frame := wire.NewFrame(method, params, data, nil)
	if frame.Failure != nil {
		return nil, frame.Failure
	}
	frame.Id = h.lastID.Add(1)
	replies := make(chan *wire.Frame, 1)
	h.waiting.Store(frame.Id, replies)
	defer h.waiting.Delete(frame.Id)
	if err := h.send(frame); err != nil {
		return nil, err
	}
	select {
	case reply := <-replies:
		return reply.Data, reply.Decode(result)
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-h.ended:
		return nil, errEnded
	}
}

func fetch[R any](ctx context.Context, h *remoteHost, method string, params any) (result R, err error) {
	_, err = h.request(ctx, method, params, nil, &result)
	return result, err
}

func (h *remoteHost) Info() Info             { return h.start.Info }
func (h *remoteHost) Env(name string) string { return h.start.Env[name] }
func (h *remoteHost) Logger() hclog.Logger   { return h.logger }
func (h *remoteHost) Print(text string)      { h.notify(wire.Print, text) }
func (h *remoteHost) Progress(text string)   { h.notify(wire.Progress, text) }
func (h *remoteHost) Emit(event Event)       { h.notify(wire.Emit, event) }

func (h *remoteHost) Config(target any) error {
	return wire.DecodeConfig(h.name, h.start.Config, target)
}

func (h *remoteHost) Ask(ctx context.Context, question Question) (Answer, error) {
	return fetch[Answer](ctx, h, wire.Ask, question)
}

func (h *remoteHost) Approve(ctx context.Context, action Action) error {
	_, err := h.request(ctx, wire.Approve, action, nil, nil)
	return err
}

func (h *remoteHost) ReadFile(ctx context.Context, path string) ([]byte, error) {
	return h.request(ctx, wire.ReadFile, wire.Params{Path: path}, nil, nil)
}

func (h *remoteHost) WriteFile(ctx context.Context, path string, data []byte) error {
	_, err := h.request(ctx, wire.WriteFile, wire.Params{Path: path}, data, nil)
	return err
}

func (h *remoteHost) Locate(ctx context.Context, path string, effect Effect) (File, error) {
	return fetch[File](ctx, h, wire.Locate, wire.Params{Path: path, Effect: string(effect)})
}

func (h *remoteHost) Chat(ctx context.Context, id string) (Chat, error) {
	return fetch[Chat](ctx, h, wire.Chat, wire.Params{ID: id})
}

func (h *remoteHost) ImportChat(ctx context.Context, chat Chat) (string, error) {
	return fetch[string](ctx, h, wire.ImportChat, chat)
}

func (h *remoteHost) Record(ctx context.Context, name string, data any) error {
	encoded, err := json.Marshal(data)
	if err != nil {
		return err
	}
	_, err = h.request(ctx, wire.Record, wire.Params{Name: name, Data: encoded}, nil, nil)
	return err
}

func (h *remoteHost) Records(ctx context.Context, name string) ([]Record, error) {
	return fetch[[]Record](ctx, h, wire.Records, wire.Params{Name: name})
}

func (h *remoteHost) Sandbox(ctx context.Context, writable, readable []string) ([]string, error) {
	return fetch[[]string](ctx, h, wire.Sandbox, wire.Params{Writable: writable, Readable: readable})
}
