package pluginapi

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"

	"github.com/z0g-dev/z0g/internal/wire"
)

// orphanGrace is how long running invocations get to clean up once z0g is gone.
const orphanGrace = 2800 * time.Millisecond

// Serve is the whole of a plugin's main function. Run with `describe`, it prints
// the manifest. Started by z0g, it serves until z0g ends.
func Serve(p Plugin) {
	if len(os.Args) == 2 && os.Args[1] == "describe" {
		if err := json.NewEncoder(os.Stdout).Encode(p.Manifest()); err != nil {
			fmt.Fprintln(os.Stderr, "describing the plugin:", err)
			os.Exit(1)
		}
		return
	}
	handshake := wire.Handshake()
	if os.Getenv(handshake.MagicCookieKey) != handshake.MagicCookieValue {
		fmt.Fprintf(os.Stderr, "This is z0g's %s plugin, which z0g runs by itself. To install it: z0g plugins add %s\n", p.Name, os.Args[0])
		os.Exit(2)
	}

	life, end := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGHUP)
	defer end()
	// A log line written after z0g's death must not cut the clean-up short.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go func() {
		// z0g holds the other end, so this returns however z0g ends.
		_, _ = io.Copy(io.Discard, os.Stdin)
		end()
	}()

	logger := func(level hclog.Level) hclog.Logger {
		return hclog.New(&hclog.LoggerOptions{Level: level, Output: os.Stderr, JSONFormat: true})
	}
	s := &server{plugin: p, life: life, logger: logger(hclog.Debug)}
	config := &plugin.ServeConfig{
		HandshakeConfig: handshake,
		Plugins:         wire.Plugins(s),
		Logger:          logger(hclog.Error),
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options, grpc.MaxRecvMsgSize(wire.MaxFrame))...)
		},
	}
	go func() {
		plugin.Serve(config)
		end()
	}()

	<-life.Done()
	time.AfterFunc(orphanGrace, func() { os.Exit(1) })
	s.running.Lock()
	_ = os.Remove(socketIn(os.Getenv(plugin.EnvUnixSocketDir)))
	_ = os.Remove(os.Getenv(plugin.EnvUnixSocketDir))
}

// socketIn finds the socket, which is still there only if z0g died before it connected.
func socketIn(dir string) string {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Type() == os.ModeSocket {
			return dir + "/" + entry.Name()
		}
	}
	return ""
}

type server struct {
	wire.UnimplementedPluginServer
	plugin Plugin
	life   context.Context
	logger hclog.Logger
	// running is read-locked by each invocation.
	running sync.RWMutex
}

func (s *server) Invoke(stream wire.Plugin_InvokeServer) error {
	s.running.RLock()
	defer s.running.RUnlock()
	first, err := stream.Recv()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(s.life)
	defer cancel()
	host := &remoteHost{name: s.plugin.Name, stream: stream, logger: s.logger, ended: make(chan struct{})}
	go host.receive(cancel)
	value, err := s.run(ctx, host, first)
	return host.send(wire.NewFrame(wire.Result, value, nil, err))
}

func (s *server) run(ctx context.Context, host *remoteHost, first *wire.Frame) (value any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.logger.Error("panic", "cause", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("the %s plugin panicked: %v", s.plugin.Name, cause)
		}
	}()
	if err := first.Decode(&host.start); err != nil {
		return nil, err
	}
	return s.plugin.dispatch(ctx, host, first)
}
