package media

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/internal/bounded"
	"github.com/z0g-dev/z0g/internal/netaddr"
	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	// callLimit is the Router's own timeout.
	callLimit = 10 * time.Minute
	maxReply  = 200 << 20
)

// reply is the Router's answer, read whole.
type reply struct {
	header http.Header
	body   []byte
}

// refusal is an answer with an error status.
type refusal struct {
	status        int
	code, message string
}

func (r *refusal) Error() string {
	text := fmt.Sprintf("the Router answered %d: %.300s", r.status, cmp.Or(r.message, http.StatusText(r.status)))
	switch {
	case r.status == http.StatusUnauthorized:
		return text + ". Create a key at https://pc.0g.ai, then run z0g login"
	case r.status == http.StatusPaymentRequired:
		return text + ". Add funds at https://pc.0g.ai"
	case r.status == http.StatusRequestEntityTooLarge:
		return text + ". Split the file, or compress it"
	case r.code == "no_provider_for_trust_mode":
		return text + ". No enclave serves this model now: --privacy verified or standard accepts other providers"
	}
	return text
}

// exposure tells the user, before they agree, what the tier would show only afterwards.
func exposure(host pluginapi.Host) string {
	if !host.Info().Router {
		return ""
	}
	return "Media may not be sealed, and then 0G's Router can read it."
}

// trustMode asks for an enclave unless the user has settled for less.
func trustMode(host pluginapi.Host) string {
	if privacy := host.Info().Privacy; privacy == "verified" || privacy == "standard" {
		return privacy
	}
	return "private"
}

// send makes exactly one request. Its errors never hold the URL, since a sealed job's id is a key.
func send(ctx context.Context, host pluginapi.Host, method, path, contentType string, body []byte) (*reply, error) {
	request, err := http.NewRequestWithContext(ctx, method, strings.TrimRight(host.Info().BaseURL, "/")+path, bytes.NewReader(body))
	if err != nil {
		return nil, fmt.Errorf("%q is not the address of an endpoint", host.Info().BaseURL)
	}
	if key := host.Env("ZOG_API_KEY"); key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	} else if !netaddr.Loopback(host.Info().BaseURL) {
		return nil, errors.New("there is no API key for this endpoint: run z0g login with one from https://pc.0g.ai, or set ZOG_API_KEY in the same place as ZOG_BASE_URL")
	}
	if contentType != "" {
		request.Header.Set("Content-Type", contentType)
	}
	request.Header.Set("X-Title", "z0g")
	request.Header.Set("X-0G-Provider-Trust-Mode", trustMode(host))
	request.Header.Set("X-0G-Encrypted-Transit", "preferred")

	// A bare transport follows no redirect, which would send a paid request twice.
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, fmt.Errorf("reaching %s: %w", request.URL.Host, err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(bounded.Reader(response.Body, maxReply))
	if err != nil {
		return nil, fmt.Errorf("reading the reply: %w", err)
	}
	if response.StatusCode/100 != 2 {
		var failure struct {
			Error struct{ Code, Message string }
		}
		_ = json.Unmarshal(data, &failure)
		return nil, &refusal{response.StatusCode, failure.Error.Code, failure.Error.Message}
	}
	return &reply{response.Header, data}, nil
}

// pay sends a billed request.
func pay(ctx context.Context, host pluginapi.Host, path, contentType string, body []byte) (*reply, error) {
	answer, err := send(ctx, host, http.MethodPost, path, contentType, body)
	refused, answered := errors.AsType[*refusal](err)
	unreachable, _ := errors.AsType[*net.OpError](err)
	if err == nil || answered && refused.status < http.StatusInternalServerError || unreachable != nil && unreachable.Op == "dial" {
		return answer, err
	}
	return nil, fmt.Errorf("%w. It may have been billed, so it was not tried again", err)
}

// working bounds a paid call and shows that it is alive, until done is called.
func working(ctx context.Context, host pluginapi.Host, what string) (_ context.Context, done func()) {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	host.Progress(what)
	go func() {
		for began := time.Now(); sleep(ctx, 10*time.Second); {
			host.Progress(fmt.Sprintf("%s (%s)", what, time.Since(began).Round(time.Second)))
		}
	}()
	return ctx, cancel
}

func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
