package mcp

import (
	"errors"
	"io"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/z0g-dev/z0g/internal/proctree"
	"github.com/z0g-dev/z0g/internal/safetext"
)

// exitGrace is how long a server may take to leave once its input has closed.
const exitGrace = 200 * time.Millisecond

// link is the way to a server: its process, if it has one.
type link struct {
	mu     sync.Mutex
	stdin  io.Closer
	tree   proctree.Tree
	exited chan struct{}
	stderr []byte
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
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.WaitDelay = s.hub.options.WorkDir, slices.Clone(s.hub.options.Env), l, exitGrace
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
	if l.tree, err = s.hub.keeper.Start(cmd, (*exec.Cmd).Start); err != nil {
		return nil, err
	}
	l.stdin, l.exited = stdin, make(chan struct{})
	go func() {
		_ = cmd.Wait()
		printed.Close()
		close(l.exited)
	}()
	return &sdk.IOTransport{Reader: onlyJSON(stdout), Writer: stdin}, nil
}

// Write keeps the end of the server's error output.
func (l *link) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stderr = append(l.stderr, p...)
	l.stderr = l.stderr[max(0, len(l.stderr)-600):]
	return len(p), nil
}

func (l *link) lastWords() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	if said := strings.TrimSpace(string(l.stderr)); said != "" {
		return ". It said: " + safetext.Line(said)
	}
	return ""
}

// end asks the process to leave, and then kills all that it started.
func (l *link) end() {
	l.mu.Lock()
	stdin, tree, exited := l.stdin, l.tree, l.exited
	l.stdin = nil
	l.mu.Unlock()
	if stdin == nil {
		return
	}
	stdin.Close()
	select {
	case <-exited:
	case <-time.After(exitGrace):
	}
	tree.Kill()
}

// onlyJSON drops the banners and logs that servers print among their messages.
func onlyJSON(source io.ReadCloser) io.ReadCloser {
	return &jsonLines{ReadCloser: source, atStart: true}
}

type jsonLines struct {
	io.ReadCloser
	atStart, dropping bool
}

func (j *jsonLines) Read(p []byte) (int, error) {
	for {
		n, err := j.ReadCloser.Read(p)
		kept := 0
		for _, c := range p[:n] {
			if j.atStart {
				j.dropping = c != '{'
			}
			if j.atStart = c == '\n'; !j.dropping {
				p[kept] = c
				kept++
			}
		}
		if kept > 0 || err != nil {
			return kept, err
		}
	}
}

type withHeaders map[string]string

func (h withHeaders) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	for name, value := range h {
		request.Header.Set(name, value)
	}
	return http.DefaultTransport.RoundTrip(request)
}
