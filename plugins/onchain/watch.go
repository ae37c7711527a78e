package onchain

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
)

// fetchLimit bounds one try for a reply's evidence, and a command's last try for all of it.
const fetchLimit = 15 * time.Second

// watched is what this process knows of each chat's evidence.
type watched struct {
	mu    sync.Mutex
	chats map[string]*gathering
}

type gathering struct {
	stored evidence.Set
	// tried keeps the many changes of one reply from each asking a failing provider.
	tried map[string]bool
}

// wanted is a reply that changed files and lacks evidence.
type wanted struct {
	origin pluginapi.Origin
	made   time.Time
}

// watch gathers the evidence for a change.
func (p *plugin) watch(ctx context.Context, host pluginapi.Host, event pluginapi.Event) error {
	if event.Change == nil || !from0G(event.Change.Origin) {
		return nil
	}
	source, err := sourceOf(host)
	if errors.Is(err, errNoSource) {
		return nil
	}
	if err != nil {
		return err
	}
	p.watched.mu.Lock()
	defer p.watched.mu.Unlock()
	g := p.watched.chats[host.Info().ChatID]
	if g == nil {
		if _, g, err = p.startGathering(ctx, host); err != nil {
			return err
		}
	}
	w, ok := g.wants(event)
	if !ok {
		return nil
	}
	fetching, cancel := context.WithTimeout(ctx, fetchLimit)
	defer cancel()
	err = p.gather(ctx, fetching, host, source, g, w)
	if key := w.origin.ResponseKey; !g.stored.Complete(key) {
		if ctx.Err() != nil {
			note(host, pluginapi.LevelWarning, "The evidence for this chat's changes is not all in yet: run `z0g attest` within 20 minutes to fetch the rest.")
		}
		go p.keepTrying(source, w, g.stored.Replies[key].Signature, latePath(host, key))
	}
	return err
}

func from0G(origin pluginapi.Origin) bool {
	return origin.ResponseKey != "" && common.IsHexAddress(origin.Provider)
}

func (p *plugin) startGathering(ctx context.Context, host pluginapi.Host) (chat pluginapi.Chat, g *gathering, err error) {
	if chat, err = host.Chat(ctx, ""); err != nil {
		return chat, nil, err
	}
	g = &gathering{tried: map[string]bool{}}
	if g.stored, err = evidence.FromEvents(chat.Events); err != nil {
		return chat, nil, err
	}
	p.watched.chats[host.Info().ChatID] = g
	return chat, g, nil
}

func (g *gathering) wants(event pluginapi.Event) (wanted, bool) {
	if event.Change == nil || !from0G(event.Change.Origin) || time.Since(event.Time) > evidence.Lifetime {
		return wanted{}, false
	}
	key := event.Change.Origin.ResponseKey
	return wanted{origin: event.Change.Origin, made: event.Time}, !g.tried[key] && !g.stored.Complete(key)
}

// gather stores under ctx, so that what came in time is kept when fetching runs out.
func (p *plugin) gather(ctx, fetching context.Context, host pluginapi.Host, source evidence.Source, g *gathering, w wanted) error {
	key := w.origin.ResponseKey
	g.tried[key] = true
	return p.collector.Collect(fetching, source, w.origin, g.stored.Replies[key].Signature, func(reply evidence.Reply, enclave *evidence.Enclave) error {
		return g.store(ctx, host, key, reply, enclave)
	})
}

func (g *gathering) store(ctx context.Context, host pluginapi.Host, key string, reply evidence.Reply, enclave *evidence.Enclave) error {
	if added, changed := g.stored.Add(key, reply, enclave); changed {
		return host.Record(ctx, evidence.RecordName, added)
	}
	return nil
}

// chatWithEvidence returns the open chat and its evidence, after a last try for what is missing.
func (p *plugin) chatWithEvidence(ctx context.Context, host pluginapi.Host) (pluginapi.Chat, evidence.Set, error) {
	p.watched.mu.Lock()
	defer p.watched.mu.Unlock()
	chat, g, err := p.startGathering(ctx, host)
	if err != nil {
		return chat, evidence.Set{}, err
	}
	err = g.takeLate(ctx, host, chat)
	if source, unknown := sourceOf(host); unknown == nil {
		fetching, cancel := context.WithTimeout(ctx, fetchLimit)
		defer cancel()
		for _, event := range chat.Events {
			if w, ok := g.wants(event); ok && err == nil && fetching.Err() == nil {
				err = p.gather(ctx, fetching, host, source, g, w)
			}
		}
	}
	if err != nil {
		note(host, pluginapi.LevelWarning, "evidence could not be stored with the chat: %v", err)
	}
	return chat, g.stored.For(chat.Events), nil
}
