package pluginhost

import (
	"context"
	"sync"
	"time"

	"github.com/z0g-dev/z0g/internal/wire"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Watchers passes one chat's events to the plugins that watch them.
type Watchers struct {
	queues   []*queue
	services Services
	ctx      context.Context
	cancel   func()
}

// queue holds the events that one plugin has yet to see. It has no limit, so a slow plugin never slows the turn.
type queue struct {
	plugin *Plugin
	mu     sync.Mutex
	events []pluginapi.Event
	// idle is closed when the queue has drained, and nil while nothing is being delivered.
	idle   chan struct{}
	warned bool
}

// Watchers returns the watchers for one chat.
func (s *Set) Watchers(services Services) *Watchers {
	w := &Watchers{services: services}
	w.ctx, w.cancel = context.WithCancel(context.Background())
	for p := range s.usable {
		if p.has(wire.Watch) {
			w.queues = append(w.queues, &queue{plugin: p})
		}
	}
	return w
}

// Send queues an event and returns at once.
func (w *Watchers) Send(event pluginapi.Event) {
	for _, q := range w.queues {
		if !q.plugin.Watches(event) {
			continue
		}
		q.mu.Lock()
		if q.events = append(q.events, event); q.idle == nil {
			q.idle = make(chan struct{})
			go w.deliver(q)
		}
		q.mu.Unlock()
	}
}

func (w *Watchers) deliver(q *queue) {
	for {
		q.mu.Lock()
		events := q.events
		if q.events = nil; len(events) == 0 {
			close(q.idle)
			q.idle = nil
			q.mu.Unlock()
			return
		}
		q.mu.Unlock()
		for _, event := range events {
			err := q.plugin.invoke(w.ctx, &invocation{method: wire.Watch, input: event, services: w.services}, nil)
			if err != nil && w.ctx.Err() == nil && !q.warned {
				q.warned = true
				w.services.Emit(pluginapi.Notice(pluginapi.LevelWarning, "the "+q.plugin.Name+" plugin missed an event: "+err.Error()))
			}
		}
	}
}

// Drain waits, for at most limit, until the plugins have seen every event.
func (w *Watchers) Drain(limit time.Duration) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	for _, q := range w.queues {
		q.mu.Lock()
		idle := q.idle
		q.mu.Unlock()
		if idle != nil {
			select {
			case <-idle:
			case <-ctx.Done():
			}
		}
	}
}

// Close gives the plugins a bounded time to catch up, and then cancels them.
func (w *Watchers) Close(limit time.Duration) {
	w.Drain(limit)
	w.cancel()
	w.Drain(grace)
}
