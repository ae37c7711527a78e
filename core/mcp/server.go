package mcp

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/segmentio/encoding/json"

	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/internal/bounded"
)

const (
	// startLimit is generous, since npx may first download the server.
	startLimit = 2 * time.Minute
	// mostListed ends a list whose pages never do.
	mostListed = 10_000
)

// Listing is what a server offers. It is cached, so that a turn need not wait for the server to start.
type Listing struct {
	Tools     []ListedTool   `json:"tools"`
	Prompts   []ListedPrompt `json:"prompts"`
	Resources bool           `json:"resources"`
}

// ListedTool is a server's tool.
type ListedTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"schema"`
	ReadOnly    bool            `json:"read_only"`
}

// ListedPrompt is a server's prompt.
type ListedPrompt struct {
	Name        string               `json:"name"`
	Description string               `json:"description"`
	Arguments   []sdk.PromptArgument `json:"arguments"`
}

// Server is one configured server, and its connection once there is one.
type Server struct {
	Definition
	hub *Hub
	// progress holds a func(string) for each call under way, by its token.
	progress sync.Map

	mu      sync.Mutex
	listing *Listing
	attempt *attempt
}

// attempt is one connection, from its start to its end.
type attempt struct {
	// ready closes once session or err is set.
	ready   chan struct{}
	session *sdk.ClientSession
	err     error
	link    link
}

func (s *Server) cachePath() string {
	identity, _ := json.Marshal([]any{s.MCPServer, s.hub.options.WorkDir})
	return filepath.Join(s.hub.options.CacheDir, fmt.Sprintf("mcp-%.16x.json", sha256.Sum256(identity)))
}

// Listing returns what the server is known to offer, or nil.
func (s *Server) Listing() *Listing {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.listing == nil {
		var cached Listing
		if data, err := os.ReadFile(s.cachePath()); err == nil && json.Unmarshal(data, &cached) == nil {
			s.listing = &cached
		}
	}
	return s.listing
}

// start begins to connect, unless that is done or under way.
func (s *Server) start() *attempt {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.attempt != nil {
		return s.attempt
	}
	a := &attempt{ready: make(chan struct{}), link: link{stderr: bounded.Tail{Size: 600}}}
	s.attempt = a
	go func() {
		if a.err = s.connect(a); a.err != nil {
			a.link.end() // so that all its last words are in
			a.err = fmt.Errorf("the MCP server %s (%s) failed to start: %w%s", s.Name, s.Source, s.discreet(a.err), a.link.lastWords())
		}
		close(a.ready)
		if a.err == nil {
			_ = a.session.Wait()
		}
		s.drop(a)
	}()
	return a
}

// drop ends a connection, so that the next call starts the server again.
func (s *Server) drop(a *attempt) {
	a.link.end()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.attempt == a {
		s.attempt = nil
	}
}

// Connect waits until the server is up and its lists are fresh.
func (s *Server) Connect(ctx context.Context) error {
	_, err := s.await(ctx)
	return err
}

func (s *Server) await(ctx context.Context) (*attempt, error) {
	if s.Problem != "" {
		return nil, fmt.Errorf("the MCP server %s (%s): %s", s.Name, s.Source, s.Problem)
	}
	a := s.start()
	select {
	case <-a.ready:
		return a, a.err
	case <-ctx.Done():
		return nil, fmt.Errorf("the MCP server %s has not started yet: %w", s.Name, ctx.Err())
	}
}

func (s *Server) connect(a *attempt) error {
	transport, err := a.link.open(s)
	if err != nil {
		return err
	}
	relist := func(session *sdk.ClientSession) {
		// A handler must not wait for the connection that is calling it.
		go func() { _ = s.list(s.hub.ctx, session) }()
	}
	client := sdk.NewClient(&sdk.Implementation{Name: "z0g", Version: s.hub.options.Version}, &sdk.ClientOptions{
		Capabilities:             &sdk.ClientCapabilities{},
		ToolListChangedHandler:   func(_ context.Context, r *sdk.ToolListChangedRequest) { relist(r.Session) },
		PromptListChangedHandler: func(_ context.Context, r *sdk.PromptListChangedRequest) { relist(r.Session) },
		ProgressNotificationHandler: func(_ context.Context, r *sdk.ProgressNotificationClientRequest) {
			if show, ok := s.progress.Load(fmt.Sprint(r.Params.ProgressToken)); ok {
				show.(func(string))(progressLine(r.Params))
			}
		},
	})
	ctx, cancel := context.WithTimeout(s.hub.ctx, startLimit)
	defer cancel()
	if a.session, err = client.Connect(ctx, transport, nil); err != nil {
		return err
	}
	if err := s.list(ctx, a.session); err != nil {
		a.link.end()
		return errors.Join(err, a.session.Close())
	}
	return nil
}

func progressLine(p *sdk.ProgressNotificationParams) string {
	line := fmt.Sprintf("%g", p.Progress)
	if p.Total > 0 {
		line += fmt.Sprintf(" of %g", p.Total)
	}
	return cmp.Or(p.Message, line) + "\n"
}

func (s *Server) list(ctx context.Context, session *sdk.ClientSession) error {
	// The SDK follows empty pages without end.
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	can := cmp.Or(session.InitializeResult().Capabilities, &sdk.ServerCapabilities{})
	listing := &Listing{Resources: can.Resources != nil}
	if can.Tools != nil {
		tools, err := collect(session.Tools(ctx, nil))
		if err != nil {
			return fmt.Errorf("listing its tools: %w", err)
		}
		for _, t := range tools {
			schema, _ := json.Marshal(t.InputSchema)
			listing.Tools = append(listing.Tools, ListedTool{t.Name, t.Description, schema, t.Annotations != nil && t.Annotations.ReadOnlyHint})
		}
	}
	if can.Prompts != nil {
		// Its tools are worth having without them.
		prompts, _ := collect(session.Prompts(ctx, nil))
		for _, p := range prompts {
			listed := ListedPrompt{Name: p.Name, Description: p.Description}
			for _, argument := range present(p.Arguments) {
				listed.Arguments = append(listed.Arguments, *argument)
			}
			listing.Prompts = append(listing.Prompts, listed)
		}
	}
	if reflect.DeepEqual(s.Listing(), listing) {
		return nil
	}
	s.mu.Lock()
	s.listing = listing
	s.mu.Unlock()
	s.hub.options.Changed()
	if data, err := json.Marshal(listing); err == nil {
		// Without a cache, the next run only waits for the server again.
		_ = config.WritePrivate(s.cachePath(), data)
	}
	return nil
}

func collect[T any](pages iter.Seq2[*T, error]) (all []*T, err error) {
	for item, err := range pages {
		if err != nil {
			return present(all), err
		}
		if all = append(all, item); len(all) > mostListed {
			return nil, fmt.Errorf("the list has over %d entries", mostListed)
		}
	}
	return present(all), nil
}

// present drops the nulls that the SDK lets through in a server's lists.
func present[T any](list []*T) []*T {
	return slices.DeleteFunc(list, func(item *T) bool { return item == nil })
}
