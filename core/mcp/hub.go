package mcp

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/z0g-dev/z0g/internal/proctree"
)

// firstWait is how long a turn waits for a server whose tools are not cached yet.
const firstWait = 8 * time.Second

// Options are the surroundings of the servers.
type Options struct {
	WorkDir, CacheDir, Version string
	// Env is the environment of a server's process, already without z0g's keys.
	Env []string
	// Warn names a server that is slow or dead, and Changed is called when the tools have changed.
	Warn    func(string)
	Changed func()
}

// Hub is the servers of one run. It is safe for concurrent use.
type Hub struct {
	Servers []*Server

	options Options
	ctx     context.Context
	cancel  context.CancelFunc
	keeper  proctree.Keeper
	awaited sync.Once
	tokens  atomic.Int64

	mu sync.Mutex
	// loaded names the deferred tools that the model has looked up, the latest last.
	loaded []string
}

// NewHub starts nothing yet. Of two servers with one name, the first counts.
func NewHub(definitions []Definition, options Options) *Hub {
	h := &Hub{options: options}
	h.ctx, h.cancel = context.WithCancel(context.Background())
	for _, definition := range definitions {
		if !slices.ContainsFunc(h.Servers, func(s *Server) bool { return s.Name == definition.Name }) {
			h.Servers = append(h.Servers, &Server{Definition: definition, hub: h})
		}
	}
	return h
}

// Start starts every server in the background.
func (h *Hub) Start() {
	for _, s := range h.Servers {
		if s.Problem == "" {
			go func() {
				if err := s.Connect(h.ctx); err != nil && h.ctx.Err() == nil {
					h.options.Warn(err.Error())
				}
			}()
		}
	}
}

// Await waits a bounded time, once in a run, for the servers whose tools are not known yet.
func (h *Hub) Await(ctx context.Context) {
	h.awaited.Do(func() {
		bounded, cancel := context.WithTimeout(ctx, firstWait)
		defer cancel()
		var group sync.WaitGroup
		for _, s := range h.Servers {
			if s.Problem != "" {
				h.options.Warn(fmt.Sprintf("skipped the MCP server %s (%s): %s", s.Name, s.Source, s.Problem))
			} else if s.Listing() == nil {
				group.Go(func() {
					switch err := s.Connect(bounded); {
					case err == nil || ctx.Err() != nil:
					case bounded.Err() == nil:
						h.options.Warn(err.Error())
					default:
						h.options.Warn(fmt.Sprintf("the MCP server %s has not answered in %v: its tools join once it does", s.Name, firstWait))
					}
				})
			}
		}
		group.Wait()
	})
}

// Close ends every connection and process.
func (h *Hub) Close() {
	h.cancel()
	var group sync.WaitGroup
	for _, s := range h.Servers {
		s.mu.Lock()
		a := s.attempt
		s.mu.Unlock()
		if a != nil {
			group.Go(a.close)
		}
	}
	group.Wait()
	h.keeper.Close()
}

// close lets a server that is up leave by itself. One that is still starting has nothing to save, and the keeper kills it.
func (a *attempt) close() {
	select {
	case <-a.ready:
	default:
		return
	}
	a.link.end()
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		if a.err == nil {
			_ = a.session.Close()
		}
	}()
	select {
	case <-closed:
	case <-time.After(2 * exitGrace):
	}
}
