package onchain

import (
	"context"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/internal/textfile"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
)

const (
	gatewayURL       = "https://router-api.0g.ai/v1"
	testnetRouterURL = "https://router-api-testnet.integratenetwork.work/v1"
	// retryPause keeps the many changes of one reply from each asking a failing provider.
	retryPause   = 10 * time.Second
	catchUpLimit = 15 * time.Second
)

var errNoSource = errors.New("the model endpoint is not 0G's: set ZOG_NETWORK or ZOG_EVM_RPC to say which chain lists its providers")

// sourceOf says where evidence comes from. 0G's Routers settle the network; any other endpoint needs the user's word.
func sourceOf(host pluginapi.Host) (source evidence.Source, err error) {
	if source.Network, err = network.FromEnv(host.Env); err != nil {
		return source, err
	}
	mainnet, testnet := network.Public()[0], network.Public()[1]
	if public, known := map[string]network.Network{gatewayURL: mainnet, testnetRouterURL: testnet}[host.Info().BaseURL]; known && public.Name != source.Network.Name {
		source.Network = public
	} else if !known && host.Env("ZOG_NETWORK") == "" && host.Env("ZOG_EVM_RPC") == "" {
		return source, errNoSource
	}
	source.Collateral = strings.TrimRight(host.Env("ZOG_TDX_COLLATERAL"), "/")
	source.TestRoot, err = testRoot(host)
	return source, err
}

func testRoot(host pluginapi.Host) (*x509.Certificate, error) {
	path := host.Env("ZOG_TDX_TEST_ROOT")
	if path == "" {
		return nil, nil
	}
	text, err := textfile.Read(typedPath(host, path))
	if err != nil {
		return nil, fmt.Errorf("ZOG_TDX_TEST_ROOT: %w; unset it when the devnet has stopped", err)
	}
	block, _ := pem.Decode([]byte(text))
	if block == nil {
		return nil, fmt.Errorf("ZOG_TDX_TEST_ROOT: %s holds no PEM certificate", path)
	}
	return x509.ParseCertificate(block.Bytes)
}

// watched is what this process knows of each chat's evidence.
type watched struct {
	mu    sync.Mutex
	chats map[string]*gathering
}

type gathering struct {
	stored evidence.Set
	// wanted are the replies that changed files and lack evidence, oldest first.
	wanted []*wanted
}

type wanted struct {
	origin      pluginapi.Origin
	made, tried time.Time
}

// watch gathers the evidence for a change, and tries again for earlier ones that still lack some.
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
		chat, err := host.Chat(ctx, "")
		if err != nil {
			return err
		}
		if g, err = newGathering(chat); err != nil {
			return err
		}
		p.watched.chats[host.Info().ChatID] = g
	}
	g.want(event)
	return p.gather(ctx, host, source, g)
}

func from0G(origin pluginapi.Origin) bool {
	return origin.ResponseKey != "" && common.IsHexAddress(origin.Provider)
}

func newGathering(chat pluginapi.Chat) (g *gathering, err error) {
	g = &gathering{}
	if g.stored, err = evidence.FromEvents(chat.Events); err != nil {
		return nil, err
	}
	for _, event := range chat.Events {
		g.want(event)
	}
	return g, nil
}

func (g *gathering) want(event pluginapi.Event) {
	if event.Change == nil || !from0G(event.Change.Origin) || time.Since(event.Time) > evidence.Lifetime {
		return
	}
	key := event.Change.Origin.ResponseKey
	if !g.stored.Complete(key) && !slices.ContainsFunc(g.wanted, func(w *wanted) bool { return w.origin.ResponseKey == key }) {
		g.wanted = append(g.wanted, &wanted{origin: event.Change.Origin, made: event.Time})
	}
}

// gather starts with the newest reply, which a one-shot run is waiting for.
func (p *plugin) gather(ctx context.Context, host pluginapi.Host, source evidence.Source, g *gathering) error {
	g.wanted = slices.DeleteFunc(g.wanted, func(w *wanted) bool {
		return g.stored.Complete(w.origin.ResponseKey) || time.Since(w.made) > evidence.Lifetime
	})
	fetching, cancel := context.WithTimeout(ctx, catchUpLimit)
	defer cancel()
	for _, w := range slices.Backward(g.wanted) {
		if time.Since(w.tried) < retryPause || fetching.Err() != nil {
			continue
		}
		key := w.origin.ResponseKey
		err := p.collector.Collect(fetching, source, w.origin, g.stored.Replies[key].Signature, func(reply evidence.Reply, enclave *evidence.Enclave) error {
			if added, changed := g.stored.Add(key, reply, enclave); changed {
				return host.Record(ctx, evidence.RecordName, added)
			}
			return nil
		})
		if w.tried = time.Now(); err != nil {
			return err
		}
	}
	return nil
}

// chatWithEvidence returns the open chat, after a last try for the evidence that it lacks.
func (p *plugin) chatWithEvidence(ctx context.Context, host pluginapi.Host) (chat pluginapi.Chat, set evidence.Set, err error) {
	p.watched.mu.Lock()
	defer p.watched.mu.Unlock()
	if chat, err = host.Chat(ctx, ""); err != nil {
		return chat, set, err
	}
	g, err := newGathering(chat)
	if err != nil {
		return chat, set, err
	}
	if source, err := sourceOf(host); err == nil && len(g.wanted) > 0 {
		delete(p.watched.chats, host.Info().ChatID)
		if err := p.gather(ctx, host, source, g); err != nil {
			note(host, pluginapi.LevelWarning, "evidence could not be stored with the chat: %v", err)
		}
		if chat, err = host.Chat(ctx, ""); err != nil {
			return chat, set, err
		}
	}
	return chat, g.stored, nil
}
