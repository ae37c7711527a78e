package pluginhost

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/z0g-dev/z0g/internal/bounded"
)

// child is go-plugin's runner for a plugin. The stock one shares z0g's standard
// input, fails on a stray line of output, and outlives a host that is killed.
type child struct {
	path, dir string
	env       []string
	// abort kills the child if it ends during start-up, and started disarms that.
	abort   context.Context
	started func() bool

	cmd *exec.Cmd
	// lifeline is the child's standard input, whose end tells it that z0g is gone.
	lifeline       io.Closer
	stdout, stderr io.ReadCloser
	output         bounded.Tail
	exited         chan struct{}
	exit           error
}

func (c *child) Start(context.Context) (err error) {
	cmd := exec.Command(c.path)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = c.dir, c.env, childAttributes()
	cmd.WaitDelay = pipeDelay
	if c.lifeline, err = cmd.StdinPipe(); err != nil {
		return err
	}
	stdout, stdoutEnd := io.Pipe()
	stderr, stderrEnd := io.Pipe()
	handshake, handshakeEnd := io.Pipe()
	cmd.Stdout, cmd.Stderr, c.stdout, c.stderr = stdoutEnd, io.MultiWriter(&c.output, stderrEnd), handshake, stderr

	started := make(chan error)
	go func() {
		// Linux sends the parent's death signal when the thread that forked ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		if started <- err; err != nil {
			return
		}
		if c.exit = cmd.Wait(); !cmd.ProcessState.Success() {
			_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		}
		stdoutEnd.Close()
		stderrEnd.Close()
		close(c.exited)
	}()
	if err := <-started; err != nil {
		return err
	}
	c.cmd = cmd
	c.started = context.AfterFunc(c.abort, c.kill)
	go c.findHandshake(stdout, handshakeEnd)
	return nil
}

// findHandshake passes go-plugin the one line that it expects, and keeps the rest for error messages.
func (c *child) findHandshake(stdout io.Reader, handshake io.WriteCloser) {
	defer handshake.Close()
	lines := bufio.NewReader(stdout)
	for {
		line, err := lines.ReadSlice('\n')
		if start := bytes.Index(line, []byte("1|")); start >= 0 && bytes.Contains(line, []byte("|grpc")) {
			_, _ = handshake.Write(line[start:])
			_, _ = io.Copy(&c.output, lines)
			return
		}
		_, _ = c.output.Write(line)
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return
		}
	}
}

func (c *child) gone() bool {
	select {
	case <-c.exited:
		return true
	default:
		return false
	}
}

func (c *child) exitsWithin(limit time.Duration) bool {
	select {
	case <-c.exited:
		return true
	case <-time.After(limit):
		return false
	}
}

// kill ends the child and its process group.
func (c *child) kill() {
	if !c.gone() {
		_ = syscall.Kill(-c.cmd.Process.Pid, syscall.SIGKILL)
		c.exitsWithin(grace)
	}
}

// stop asks the child to exit, and kills it if it does not.
func (c *child) stop() {
	_ = c.lifeline.Close()
	if !c.exitsWithin(grace) {
		c.kill()
	}
}

func (c *child) whyNotStarted(err error) error {
	c.kill()
	switch text := fmt.Sprint(err); {
	case strings.HasPrefix(text, "incompatible"):
		err = errors.New("it speaks another version of the protocol: update the plugin or z0g")
	case strings.HasPrefix(text, "timeout"):
		err = fmt.Errorf("it sent no handshake within %s", startTimeout)
	case strings.HasPrefix(text, "Unrecognized") || strings.HasPrefix(text, "plugin exited"):
		err = fmt.Errorf("it ended (%s) before its handshake", c.status())
	}
	return fmt.Errorf("%w%s", err, quote(&c.output))
}

func (c *child) status() string {
	if !c.gone() {
		return "still running"
	}
	return c.cmd.ProcessState.String()
}

// The rest of runner.Runner.

func (c *child) Wait(context.Context) error      { <-c.exited; return c.exit }
func (c *child) Kill(context.Context) error      { c.kill(); return nil }
func (c *child) Diagnose(context.Context) string { return "" }
func (c *child) Stdout() io.ReadCloser           { return c.stdout }
func (c *child) Stderr() io.ReadCloser           { return c.stderr }
func (c *child) Name() string                    { return c.path }

func (c *child) ID() string {
	if c.cmd == nil {
		return ""
	}
	return strconv.Itoa(c.cmd.Process.Pid)
}

func (c *child) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}

// PluginToHost refuses TCP, where any local user could call the plugin.
func (c *child) PluginToHost(network, address string) (string, string, error) {
	if network != "unix" {
		return "", "", errors.New("it must listen on a Unix socket in $PLUGIN_UNIX_SOCKET_DIR")
	}
	return network, address, nil
}

// keptOutput reaches back past a stack trace, to the line that explains it.
const keptOutput = 64 << 10

// quote returns the line that best explains a failure, ready to end a message.
func quote(output *bounded.Tail) string {
	var last, cause string
	for line := range strings.Lines(output.String()) {
		if line = strings.TrimSpace(line); line == "" || strings.HasPrefix(line, `{"@`) {
			continue // a log entry
		}
		last = line
		// Go and Node end a crash with a stack, which says less than its first line.
		if first, _, _ := strings.Cut(line, ": "); first == "panic" || first == "fatal error" || strings.HasSuffix(first, "Error") {
			cause = line
		}
	}
	if cause == "" {
		cause = last
	}
	if cause == "" {
		return ""
	}
	return fmt.Sprintf("; it printed %.300q", cause)
}
