package pluginhost

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
	"google.golang.org/grpc"

	"github.com/z0g-dev/z0g/internal/bounded"
	"github.com/z0g-dev/z0g/internal/wire"
	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	startTimeout = 15 * time.Second
	// grace is how long a plugin gets to end a cancelled call, or to exit.
	grace = 3 * time.Second
	// pipeDelay is how long output is read after an exit, since descendants may hold the pipes open.
	pipeDelay = time.Second
)

// process is a running plugin.
type process struct {
	*child
	client wire.PluginClient
}

// running returns the plugin's process, which it starts at first use and after a crash.
func (p *Plugin) running(ctx context.Context, workDir string, env map[string]string) (*process, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.closed:
		return nil, errors.New("z0g is shutting down")
	case p.Problem != "":
		return nil, p.unusable()
	case p.process != nil && !p.process.gone():
		return p.process, nil
	}
	started, err := p.start(ctx, workDir, env)
	if ctx.Err() != nil && err != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, fmt.Errorf("the %s plugin did not start: %w", p.Name, err)
	}
	p.process = started
	return started, nil
}

func (p *Plugin) start(ctx context.Context, workDir string, env map[string]string) (*process, error) {
	c := &child{path: p.Path, dir: workDir, abort: ctx, output: bounded.Tail{Size: keptOutput}, exited: make(chan struct{})}
	// Secrets stay out of the environment, which is open to children and to other programs.
	env = maps.Clone(env)
	maps.DeleteFunc(env, func(name, _ string) bool { return pluginapi.Declares(p.Secrets, name) })
	logged := p.options.Logger.Named("plugin." + p.Name).StandardWriter(&hclog.StandardLoggerOptions{})
	printed := io.MultiWriter(&c.output, logged)
	// With any other level go-plugin parses the plugin's stderr, and panics on a line such as {"@timestamp":1}.
	logger := hclog.New(&hclog.LoggerOptions{Level: hclog.Off})
	var socketDir string
	// The connection outlives its name, so no end of z0g can leave a socket behind.
	defer func() { _ = os.RemoveAll(socketDir) }()
	client := plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  wire.Handshake(),
		Plugins:          wire.Plugins(nil),
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		SkipHostEnv:      true,
		StartTimeout:     startTimeout,
		Logger:           logger,
		Stderr:           wholeLines{logged},
		SyncStdout:       printed,
		SyncStderr:       printed,
		UnixSocketConfig: &plugin.UnixSocketConfig{TempDir: socketRoot()},
		GRPCDialOptions:  []grpc.DialOption{grpc.WithIdleTimeout(0), grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(wire.MaxFrame))},
		RunnerFunc: func(_ hclog.Logger, cmd *exec.Cmd, dir string) (runner.Runner, error) {
			socketDir, c.env = dir, append(environ(env), cmd.Env...)
			return c, nil
		},
	})
	service, err := connect(client)
	if c.cmd == nil {
		return nil, err
	}
	go func() {
		<-c.exited
		client.Kill() // frees the connection; it would block on a live plugin that hangs
	}()
	if !c.started() || err != nil {
		return nil, c.whyNotStarted(err)
	}
	return &process{c, service}, nil
}

// wholeLines leaves out the line breaks that go-plugin writes apart, each of which would be a log entry.
type wholeLines struct{ io.Writer }

func (w wholeLines) Write(line []byte) (int, error) {
	if string(line) == "\n" {
		return 1, nil
	}
	return w.Writer.Write(line)
}

func connect(client *plugin.Client) (wire.PluginClient, error) {
	protocol, err := client.Client()
	if err != nil {
		return nil, err
	}
	service, err := protocol.Dispense(wire.Service)
	if err != nil {
		return nil, err
	}
	return service.(wire.PluginClient), nil
}

// socketRoot avoids a temporary folder so deep that a socket's name would pass the limit of 104 bytes.
func socketRoot() string {
	if dir := os.TempDir(); len(dir) < 60 {
		return dir
	}
	return "/tmp"
}

// environ returns what any program needs to run and reach the network, and the extra variables.
func environ(extra map[string]string) []string {
	base := []string{
		"PATH", "HOME", "USER", "TMPDIR", "TZ", "LANG", "LC_*", "SSL_CERT_FILE", "SSL_CERT_DIR",
		"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy",
	}
	env := []string{}
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); pluginapi.Declares(base, name) {
			env = append(env, pair)
		}
	}
	for name, value := range extra {
		env = append(env, name+"="+value)
	}
	return env
}
