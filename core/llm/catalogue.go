package llm

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/z0g-dev/z0g/internal/atomicfile"
	"github.com/z0g-dev/z0g/internal/bounded"
)

// Model is one entry of an endpoint's catalogue.
type Model struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Type    string `json:"type"`
	Context int    `json:"context_length"`
	// MaxOutput is in tokens.
	MaxOutput int `json:"max_completion_tokens"`
	// Prices are US dollars for one token or image, as decimal strings.
	Prices       map[string]any `json:"pricing_usd"`
	Parameters   []string       `json:"supported_parameters"`
	Formats      []string       `json:"supported_formats"`
	Architecture struct {
		Input []string `json:"input_modalities"`
	} `json:"architecture"`
	Verifiability string `json:"verifiability"`
	Attested      bool   `json:"tee_attested"`
	TEE           string `json:"tee_type"`
}

// Price returns one of the model's prices, and whether it has it. Some catalogues give -1 for none.
func (m Model) Price(of string) (float64, bool) {
	price, err := strconv.ParseFloat(fmt.Sprint(m.Prices[of]), 64)
	return price, err == nil && price >= 0 && price < 1e6
}

// Chats reports whether the model answers chat requests.
func (m Model) Chats() bool {
	return (m.Type == "" || m.Type == "chatbot") && (len(m.Formats) == 0 || slices.Contains(m.Formats, "openai"))
}

// Sees reports whether the model is known to take images.
func (m Model) Sees() bool { return slices.Contains(m.Architecture.Input, "image") }

// Tier returns the best privacy that the catalogue promises for the model.
func (m Model) Tier() Tier {
	_, sealed := sealedModel(m.ID)
	switch {
	case m.Verifiability == "TeeML" && sealed:
		return Private
	case m.Verifiability == "TeeML":
		return Enclave
	case m.Verifiability == "TeeTLS":
		return Verified
	}
	return Standard
}

// sealedModel knows the models that the gateway seals, which the catalogue does
// not say. It also lets the first request leave before the catalogue has come.
func sealedModel(id string) (Model, bool) {
	switch id {
	case "0gm-1.0-35b-a3b":
		return Model{ID: id, Context: 256_000, MaxOutput: 32_000, Verifiability: "TeeML"}, true
	case "glm-5.3":
		return Model{ID: id, Context: 1_000_000, Verifiability: "TeeML"}, true
	}
	return Model{ID: id}, false
}

const (
	catalogueAge     = 24 * time.Hour
	catalogueTimeout = 10 * time.Second
	catalogueLimit   = 16 << 20
)

// Catalogue is an endpoint's list of models, cached on disk.
type Catalogue struct {
	endpoint Endpoint
	http     *http.Client
	path     string

	load, refresh sync.Once
	mu            sync.Mutex
	models        []Model
	fetched       time.Time
}

func newCatalogue(endpoint Endpoint, client *http.Client, cacheDir string) *Catalogue {
	sum := sha256.Sum256([]byte(endpoint.BaseURL))
	return &Catalogue{endpoint: endpoint, http: client, path: filepath.Join(cacheDir, fmt.Sprintf("models-%x.json", sum[:8]))}
}

// Cached returns the models as last fetched, and when that was.
func (c *Catalogue) Cached() ([]Model, time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.load.Do(func() {
		if info, err := os.Stat(c.path); err == nil && c.fetched.IsZero() {
			data, _ := os.ReadFile(c.path)
			if models, err := parseCatalogue(data); err == nil {
				c.models, c.fetched = models, info.ModTime()
			}
		}
	})
	return c.models, c.fetched
}

// Fetch asks the endpoint, and renews the cache.
func (c *Catalogue) Fetch(ctx context.Context) ([]Model, error) {
	ctx, cancel := context.WithTimeout(ctx, catalogueTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.endpoint.BaseURL+"/models", nil)
	if err != nil {
		return nil, err
	}
	if c.endpoint.Key != "" {
		request.Header.Set("Authorization", "Bearer "+c.endpoint.Key)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, c.endpoint.explain(networkFailure(err))
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, c.endpoint.explain(httpFailure(response))
	}
	data, err := io.ReadAll(bounded.Reader(response.Body, catalogueLimit))
	if _, over := errors.AsType[bounded.Error](err); over {
		return nil, fmt.Errorf("%s/models: %w", c.endpoint.BaseURL, err)
	}
	if err != nil {
		return nil, c.endpoint.explain(networkFailure(err))
	}
	models, err := parseCatalogue(data)
	if err != nil {
		return nil, fmt.Errorf("%s/models is not a list of models: %w", c.endpoint.BaseURL, err)
	}
	c.mu.Lock()
	c.models, c.fetched = models, time.Now()
	c.mu.Unlock()
	// Without a cache, the next run only fetches again.
	if os.MkdirAll(filepath.Dir(c.path), 0o700) == nil {
		_ = atomicfile.Write(c.path, data, 0o600)
	}
	return models, nil
}

// freshen fetches a stale catalogue, once in a run. The cache, or nothing, serves if that fails.
func (c *Catalogue) freshen(ctx context.Context) {
	c.refresh.Do(func() {
		if _, fetched := c.Cached(); time.Since(fetched) > catalogueAge {
			_, _ = c.Fetch(ctx)
		}
	})
}

// find returns what is known of a model, and whether the catalogue lists it.
func (c *Catalogue) find(id string) (Model, bool) {
	models, _ := c.Cached()
	if at := slices.IndexFunc(models, func(m Model) bool { return m.ID == id }); at >= 0 {
		return models[at], true
	}
	model, _ := sealedModel(id)
	return model, false
}

func parseCatalogue(data []byte) ([]Model, error) {
	var list struct{ Data []json.RawMessage }
	if err := json.Unmarshal(data, &list); err != nil {
		return nil, err
	}
	if list.Data == nil {
		return nil, errors.New(`it has no "data"`)
	}
	var models []Model
	for _, entry := range list.Data {
		// All but the id is optional, so a field of another type is skipped.
		var model Model
		if _ = json.Unmarshal(entry, &model); model.ID != "" {
			model.Context, model.MaxOutput = tokenCount(model.Context), tokenCount(model.MaxOutput)
			models = append(models, model)
		}
	}
	return models, nil
}
