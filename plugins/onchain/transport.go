package onchain

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/segmentio/encoding/json"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
	"github.com/z0g-dev/z0g/plugins/onchain/seal"
)

const (
	// directRouterURL is the Router behind 0G's gateway, which refuses sealed requests.
	directRouterURL = "https://router-api-cloud.0g.ai/v1"
	verifiedLife    = 10 * time.Minute
)

// sealedCall is one model request on its way to an enclave.
type sealedCall struct {
	plugin  *plugin
	host    pluginapi.Host
	source  evidence.Source
	checker *evidence.Checker
	router  string
	model   string
	header  http.Header
}

// sealedRoundTrip sends the prompt only sealed, and only to an enclave that it has verified.
func (p *plugin) sealedRoundTrip(ctx context.Context, host pluginapi.Host, request *http.Request) (*http.Response, error) {
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return nil, err
	}
	c, err := p.newSealedCall(host, request, body)
	if err != nil {
		return nil, fmt.Errorf("nothing was sent: %w", err)
	}
	for fresh := false; ; fresh = true {
		v, refusal, err := c.enclave(ctx, fresh)
		if refusal != nil || err != nil {
			return refusal, err
		}
		record := v.Enclave.Record
		sealed, reader, err := seal.Request(body, seal.Target{Key: v.Quote.Key, Signer: record.Signer.Hex(), Model: record.Model})
		if err != nil {
			return nil, err
		}
		response, err := c.post(ctx, "/chat/completions", sealed, record.Provider.Hex())
		switch {
		case err != nil:
			return nil, err
		case response.StatusCode == http.StatusOK:
			return c.opened(ctx, response, reader, v.Enclave), nil
		case response.StatusCode != http.StatusConflict || fresh:
			p.verified.Delete(c.router + c.model)
			return response, nil
		}
		response.Body.Close() // the enclave has a new key
	}
}

func (p *plugin) newSealedCall(host pluginapi.Host, request *http.Request, body []byte) (c *sealedCall, err error) {
	c = &sealedCall{plugin: p, host: host, header: request.Header, router: host.Info().BaseURL}
	if request.URL.String() != c.router+"/chat/completions" {
		return nil, fmt.Errorf("--privacy e2e works only with the 0G Router, not %s", request.URL.Host)
	}
	if c.router == gatewayURL {
		c.router = directRouterURL
	}
	if c.router, err = network.ParseURL("ZOG_E2E_URL", cmp.Or(host.Env("ZOG_E2E_URL"), c.router)); err != nil {
		return nil, err
	}
	var asked struct {
		Model string `json:"model"`
	}
	if err := json.Unmarshal(body, &asked); err != nil {
		return nil, err
	}
	c.model = asked.Model
	if c.source, err = sourceOf(host); err != nil {
		return nil, err
	}
	c.checker, err = checkerOf(host)
	return c, err
}

// enclave returns a verified enclave for the model, or else the Router's own refusal.
func (c *sealedCall) enclave(ctx context.Context, fresh bool) (v evidence.Verdict, refusal *http.Response, err error) {
	last, known := c.plugin.verified.Load(c.router + c.model)
	if v, _ = last.(evidence.Verdict); known && !fresh && time.Since(v.Enclave.Time) < verifiedLife {
		return v, nil, c.checker.Pins.Check(v.Quote)
	}
	question, _ := json.Marshal(fields{"model": c.model, "service_type": "chatbot"})
	response, err := c.post(ctx, "/routing/preview", question, "")
	if err != nil || response.StatusCode != http.StatusOK {
		return v, response, err
	}
	defer response.Body.Close()
	var preview struct {
		Providers []struct {
			Address common.Address `json:"address"`
		} `json:"providers"`
	}
	if err := json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&preview); err != nil || len(preview.Providers) == 0 {
		return v, nil, fmt.Errorf("nothing was sent: the Router offers no private provider of %s", c.model)
	}
	var faults []error
	for _, provider := range preview.Providers[:min(4, len(preview.Providers))] {
		if v, err = c.verify(ctx, provider.Address); err == nil {
			if _, again := c.plugin.verified.Swap(c.router+c.model, v); !again {
				c.announce(v)
			}
			return v, nil, nil
		}
		faults = append(faults, fmt.Errorf("provider %s: %w", provider.Address, err))
	}
	return v, nil, fmt.Errorf("nothing was sent, since no enclave could be verified: %w", errors.Join(faults...))
}

func (c *sealedCall) verify(ctx context.Context, provider common.Address) (evidence.Verdict, error) {
	enclave, err := c.plugin.collector.Enclave(ctx, c.source, provider)
	if err != nil {
		return evidence.Verdict{}, err
	}
	// The Router's list is unsigned, so the chain says which model a provider runs.
	if !strings.EqualFold(enclave.Record.Model, c.model) {
		return evidence.Verdict{}, fmt.Errorf("the chain says that it runs %q, not %q", enclave.Record.Model, c.model)
	}
	v := c.checker.Enclave(enclave)
	return v, v.Sealable()
}

func (c *sealedCall) announce(v evidence.Verdict) {
	text := fmt.Sprintf("Sealing to the verified enclave of %s. 0G calls this path unsupported.", v.Enclave.Record.Provider)
	if v.Platform != nil {
		text += " " + v.Platform.Error() + "."
	}
	if !v.Quote.FromIntel() {
		text += " Its quote leads to a TEST root, not Intel's."
	}
	note(c.host, pluginapi.LevelNote, "%s", text)
}

// post is the only request that carries the API key, and it goes only to the Router.
func (c *sealedCall) post(ctx context.Context, path string, body []byte, provider string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.router+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = c.header.Clone()
	request.Header.Del("X-0G-Encrypted-Transit") // that asks the gateway to seal
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Authorization", "Bearer "+c.host.Env("ZOG_API_KEY"))
	request.Header.Set("X-0G-Provider-Trust-Mode", "private")
	if provider != "" {
		request.Header.Set("X-0G-Provider-Address", provider)
		request.Header.Set("X-0G-Provider-Allow-Fallbacks", "false")
	}
	return http.DefaultTransport.RoundTrip(request) // which follows no redirect
}
