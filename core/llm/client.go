package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-hclog"
)

// ErrNoKey means that the Router is the endpoint and the user has set no key.
var ErrNoKey = errors.New("no API key yet.\n" +
	"Create one at https://pc.0g.ai, then run: z0g login\n" +
	"Or use a local server: ZOG_BASE_URL=http://127.0.0.1:8080/v1 z0g --model NAME \"task\"")

// Options say which models to ask, and how.
type Options struct {
	Endpoint  Endpoint
	Providers map[string]Endpoint
	Model     string
	Fallbacks []string
	Privacy   Tier
	// OwnFallbacks and OwnPrivacy are true when the user set those, and not the defaults.
	OwnFallbacks, OwnPrivacy bool
	// PrivacyImposedBy names the project's file that requires Privacy, which no external server can give.
	PrivacyImposedBy string
	// Transport carries every request when Privacy names one.
	Transport http.RoundTripper

	Effort      string
	Temperature float64
	MaxTokens   int
	Retries     int
	IdleTimeout time.Duration
	CacheDir    string
	Log         hclog.Logger
}

// Client is safe for concurrent use, and its users share one rate limit.
type Client struct {
	Catalogue *Catalogue

	options Options
	http    *http.Client
	// pausedUntil is in Unix nanoseconds.
	pausedUntil atomic.Int64
	// blind holds the models that refused an image.
	blind sync.Map
}

// New makes a client. It does no I/O.
func New(options Options) *Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	// The connection should outlast the user's pauses, and there may be one for each subagent.
	transport.IdleConnTimeout, transport.MaxIdleConnsPerHost = 10*time.Minute, 64
	// A redirect could take the prompt to a server that the user never named.
	client := &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	options.Log = cmp.Or(options.Log, hclog.NewNullLogger())
	return &Client{options: options, http: client, Catalogue: newCatalogue(options.Endpoint, client, options.CacheDir)}
}

// Close drops the open connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// Warm opens the connection and renews the catalogue while the user is still typing.
func (c *Client) Warm(ctx context.Context) {
	if c.locate(c.options.Model).endpoint.Name == "" {
		_, _ = c.Catalogue.Fetch(ctx)
	}
}

// target is a model at an endpoint, and the tier to ask it at.
type target struct {
	// name is as the user wrote it, and id as the server knows it.
	name, id string
	endpoint Endpoint
	tier     Tier
}

func (c *Client) locate(name string) target {
	if prefix, id, ok := strings.Cut(name, "/"); ok {
		if provider, named := c.options.Providers[prefix]; named {
			return target{name: name, id: id, endpoint: provider, tier: Standard}
		}
	}
	return target{name: name, id: name, endpoint: c.options.Endpoint, tier: c.options.Privacy}
}

// resolve picks a model's tier from the cached catalogue: the user's own choice,
// or else the model's best. A model that nothing is known of is asked privately.
func (c *Client) resolve(name string) (target, error) {
	t := c.locate(name)
	if by := c.options.PrivacyImposedBy; by != "" && t.endpoint.IsExternal() {
		return t, fmt.Errorf("%s requires the %s tier, and the server of %s is not 0G's, so nothing was sent: pick a model of 0G's, or overrule the project with --privacy standard", by, c.options.Privacy, name)
	}
	if t.endpoint.Name != "" {
		if c.options.Transport != nil {
			return t, fmt.Errorf("--privacy %s works only with 0G's models, and %s is not one", c.options.Privacy, name)
		}
		return t, nil
	}
	if t.endpoint.Key == "" && t.endpoint.IsRouter() && !t.endpoint.Relay {
		return t, ErrNoKey
	}
	model, listed := c.Catalogue.find(t.id)
	if _, sealed := sealedModel(t.id); !listed || !t.tier.Builtin() || model.Verifiability == "" && (sealed || !t.endpoint.IsRouter()) {
		return t, nil
	}
	switch best := model.Tier(); {
	case best.rank() >= t.tier.rank():
	case !c.options.OwnPrivacy && name != DefaultModel:
		t.tier = best
	default:
		return t, fmt.Errorf("%s offers only the %s tier, and %s is required, so nothing was sent: pick another from z0g models, or pass --privacy %s", name, best, t.tier, best)
	}
	return t, nil
}

// DefaultModel is never asked below the set tier, whatever the catalogue says of it.
const DefaultModel = "0gm-1.0-35b-a3b"

// prepare is resolve, after fetching the catalogue if the model's tier depends on it.
func (c *Client) prepare(ctx context.Context, name string) (target, error) {
	t, err := c.resolve(name)
	if _, sealed := sealedModel(t.id); sealed || t.endpoint.Name != "" || errors.Is(err, ErrNoKey) {
		return t, err
	}
	c.Catalogue.freshen(ctx)
	return c.resolve(name)
}

func (c *Client) describe(t target) Model {
	model := Model{ID: t.id}
	if t.endpoint.Name == "" {
		model, _ = c.Catalogue.find(t.id)
	}
	model.Context = cmp.Or(t.endpoint.Window, model.Context)
	return model
}

// sees takes a model that nothing is known of to see, until it refuses an image.
func (c *Client) sees(t target) bool {
	_, blind := c.blind.Load(t.name)
	model := c.describe(t)
	return !blind && (model.Sees() || len(model.Architecture.Input) == 0)
}

// fallbacks lists the models that may stand in for first.
func (c *Client) fallbacks(first target) []string {
	names := slices.DeleteFunc(slices.Clone(c.options.Fallbacks), func(name string) bool { return name == first.name })
	if c.options.OwnFallbacks {
		return names
	}
	// The defaults are 0G's: a prompt meant for another server never goes to them.
	if first.endpoint.Name != "" {
		return nil
	}
	return slices.DeleteFunc(names, func(name string) bool {
		models, _ := c.Catalogue.Cached()
		model, listed := c.Catalogue.find(name)
		return len(models) > 0 && !listed || model.Verifiability != "" && model.Tier().rank() < first.tier.rank()
	})
}

// Expected returns the privacy label that the next request asks for and the
// model's window, as far as they are known without the network.
func (c *Client) Expected() (privacy string, window int) {
	t, _ := c.resolve(c.options.Model)
	if privacy = string(t.tier); t.tier.Builtin() && !t.endpoint.IsRouter() {
		privacy = t.endpoint.place()
	}
	return privacy, c.describe(t).Context
}

// CheckKey fails with [ErrNoKey] if the chosen model cannot be asked without one.
func (c *Client) CheckKey() error {
	if _, err := c.resolve(c.options.Model); errors.Is(err, ErrNoKey) {
		return err
	}
	return nil
}
