package mcp

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/z0g-dev/z0g/internal/bounded"
	"github.com/z0g-dev/z0g/internal/lines"
	"github.com/z0g-dev/z0g/internal/proctree"
	"github.com/z0g-dev/z0g/internal/safetext"
)

// A server gets exitGrace to leave once its input has closed, and then termGrace after SIGTERM.
const exitGrace, termGrace = 200 * time.Millisecond, 2 * time.Second

const longestMessage = sdk.DefaultMaxLineLength

// link is the way to a server: its process, if it has one.
type link struct {
	mu     sync.Mutex
	stop   func()
	stderr bounded.Tail
}

func (l *link) open(s *Server) (sdk.Transport, error) {
	if s.URL != "" {
		client := &http.Client{Transport: withHeaders(s.Headers), CheckRedirect: func(next *http.Request, via []*http.Request) error {
			if next.URL.Host != via[0].URL.Host || next.URL.Scheme != via[0].URL.Scheme || len(via) > 5 {
				return errors.New("it redirects to another address, which would get its headers: configure that one")
			}
			return nil
		}}
		return &sdk.StreamableClientTransport{Endpoint: s.URL, HTTPClient: client}, nil
	}
	cmd := exec.Command(s.Command, s.Args...)
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.WaitDelay = s.hub.options.WorkDir, slices.Clone(s.hub.options.Env), &l.stderr, exitGrace
	for name, value := range s.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, printed := io.Pipe()
	cmd.Stdout = printed
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := s.hub.ctx.Err(); err != nil {
		return nil, err
	}
	tree, err := s.hub.keeper.Start(cmd, (*exec.Cmd).Start)
	if err != nil {
		return nil, err
	}
	exited := make(chan struct{})
	l.stop = sync.OnceFunc(func() { dismiss(stdin, tree, exited) })
	go func() {
		_ = cmd.Wait()
		printed.Close()
		close(exited)
	}()
	return &sdk.IOTransport{Reader: onlyMessages(stdout), Writer: stdin}, nil
}

func (l *link) lastWords() string {
	if said := strings.TrimSpace(l.stderr.String()); said != "" {
		return ". It said: " + safetext.Line(said)
	}
	return ""
}

// end asks the process to leave, and then kills all that it started.
func (l *link) end() {
	l.mu.Lock()
	stop := l.stop
	l.mu.Unlock()
	if stop != nil {
		stop()
	}
}

func dismiss(stdin io.Closer, tree proctree.Tree, exited <-chan struct{}) {
	stdin.Close()
	select {
	case <-exited:
	case <-time.After(exitGrace):
		tree.Interrupt()
		select {
		case <-exited:
		case <-time.After(termGrace):
		}
	}
	tree.Kill()
}

// onlyMessages drops the banners and logs, JSON ones too, that servers print among their messages.
func onlyMessages(source io.ReadCloser) io.ReadCloser {
	return struct {
		io.Reader
		io.Closer
	}{lines.NewFilter(source, longestMessage, func(line []byte) bool {
		var envelope struct{ JSONRPC string }
		return json.Unmarshal(line, &envelope) == nil && envelope.JSONRPC != ""
	}), source}
}

type withHeaders map[string]string

func (h withHeaders) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	for name, value := range h {
		request.Header.Set(name, value)
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err == nil && response.StatusCode == http.StatusNotFound && request.Header.Get("Mcp-Session-Id") != "" {
		// The session is gone. Given an error in the body too, the SDK would blame the one call and keep the session.
		response.Body.Close()
		response.Body = http.NoBody
	} else if err == nil && !strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") {
		// The SDK bounds only the events of a stream.
		response.Body = struct {
			io.Reader
			io.Closer
		}{bounded.Reader(response.Body, longestMessage), response.Body}
	}
	return response, err
}
