package pluginhost

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/status"

	"github.com/z0g-dev/z0g/internal/wire"
	"github.com/z0g-dev/z0g/pluginapi"
)

// hostSettings are the settings under plugins.NAME that z0g itself reads.
type hostSettings struct {
	CallTimeout    pluginapi.Duration `json:"call_timeout"`
	EnvPassthrough []string           `json:"env_passthrough"`
}

// invocation is one call of a plugin.
type invocation struct {
	method, name string
	input        any
	data         []byte
	services     Services
	// stream receives the frames that carry an HTTP response.
	stream func(*wire.Frame) error

	plugin   *Plugin
	process  *process
	patience time.Duration
	workDir  string
	env      map[string]string
	wire     wire.Plugin_InvokeClient
	sending  sync.Mutex
	serving  sync.WaitGroup
	owed     atomic.Int32
	heard    atomic.Int64
}

// invoke runs the invocation and decodes its result into result, which may be nil.
func (p *Plugin) invoke(ctx context.Context, in *invocation, result any) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	in.plugin = p
	first, err := in.open()
	if err != nil {
		return err
	}
	if in.process, err = p.running(ctx, in.workDir, in.env); err != nil {
		return err
	}
	last, err := in.exchange(ctx, first)
	if err == nil {
		if err = last.Decode(result); err != nil && last.Failure == nil {
			err = in.fault("gave a bad answer: %w", err)
		}
	}
	if ctx.Err() != nil && err != nil && !errors.Is(err, ctx.Err()) {
		return fmt.Errorf("%w: %w", ctx.Err(), err)
	}
	return err
}

func (in *invocation) open() (first *wire.Frame, err error) {
	p := in.plugin
	start := wire.Start[pluginapi.Info, any]{Name: in.name, Info: in.services.Info(), Input: in.input}
	start.Info.DataDir = filepath.Join(p.options.Home, "plugin-data", p.Name)
	start.Info.ProjectDataDir = filepath.Join(start.Info.ProjectDataDir, "plugin-data", p.Name)

	settings := hostSettings{CallTimeout: pluginapi.Duration(workPatience)}
	if slices.Contains([]string{wire.BeforeTool, wire.Doctor, wire.Ping, wire.CloseHarness}, in.method) {
		settings.CallTimeout = pluginapi.Duration(hookPatience)
	}
	if start.Config = in.services.Settings(p.Name); len(start.Config) > 0 {
		if err := wire.DecodeKnown(p.Name, start.Config, &settings); err != nil {
			return nil, err
		}
	}
	in.patience = time.Duration(settings.CallTimeout)
	start.Env = choose(in.services.Environment, slices.Concat(p.Secrets, p.Variables, settings.EnvPassthrough))

	if first = wire.NewFrame(in.method, start, in.data, nil); first.Failure != nil {
		return nil, in.fault("cannot be called: %w", first.Failure)
	}
	in.workDir, in.env = start.Info.WorkDir, start.Env
	return first, nil
}

// exchange sends the first frame, and serves the plugin until its result comes.
func (in *invocation) exchange(ctx context.Context, first *wire.Frame) (*wire.Frame, error) {
	defer in.serving.Wait()
	// The stream outlives ctx, so that a cancelled plugin can clean up and say so.
	streaming, hangUp := context.WithCancelCause(context.WithoutCancel(ctx))
	defer hangUp(nil)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var err error
	if in.wire, err = in.process.client.Invoke(streaming); err != nil {
		return nil, in.broken(err)
	}
	in.heard.Store(time.Now().UnixNano())
	in.sending.Lock() // until the first frame is out, so that no cancel overtakes it
	in.serving.Go(func() { in.supervise(ctx, streaming, hangUp) })
	_ = in.wire.Send(first) // Recv reports what went wrong
	in.sending.Unlock()
	for {
		frame, err := in.wire.Recv()
		switch {
		case err != nil && streaming.Err() != nil:
			return nil, context.Cause(streaming)
		case err != nil:
			return nil, in.broken(err)
		case frame.Method == wire.Result:
			hangUp(nil)
			return frame, nil
		}
		in.heard.Store(time.Now().UnixNano())
		if err := in.handle(ctx, frame); err != nil {
			return nil, in.fault("broke the protocol: %w", err)
		}
	}
}

func (in *invocation) send(frame *wire.Frame) {
	in.sending.Lock()
	defer in.sending.Unlock()
	_ = in.wire.Send(frame)
}

// broken explains a stream that ended without a result.
func (in *invocation) broken(err error) error {
	if process := in.process; !process.answers(context.Background()) {
		if process.exitsWithin(grace) {
			return in.fault("crashed (%s)%s", process.status(), quote(&process.output))
		}
		process.kill()
	}
	if errors.Is(err, io.EOF) {
		return in.fault("ended the call without a result")
	}
	return in.fault("failed: %s", status.Convert(err).Message())
}

func (in *invocation) fault(format string, args ...any) error {
	return fmt.Errorf("the %s plugin "+format, append([]any{in.plugin.Name}, args...)...)
}
