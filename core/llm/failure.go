package llm

import (
	"cmp"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// ErrTooLarge means that the request does not fit the model's window or the server's size limit.
var ErrTooLarge = errors.New("the request is too large for the model")

// A remedy is what the retry loop does about a failure.
type remedy int

const (
	giveUp     remedy = iota
	waitOut           // the same model, after a pause
	retryModel        // the same model again, and then the next
	nextModel         // the next model, or the same after a pause if there is none
	otherModel        // the next model; this one will never do
)

// failure is one request that went wrong.
type failure struct {
	remedy    remedy
	status    int
	code      string
	message   string
	requestID string
	wait      time.Duration
	cause     error
}

func (f *failure) Unwrap() error { return f.cause }

func (f *failure) Error() string {
	text := f.message
	if f.status != 0 {
		text = strings.TrimSpace(fmt.Sprintf("%d %s", f.status, f.code)) + ": " + text
	}
	if f.requestID != "" {
		text += " (request " + f.requestID + ")"
	}
	return text
}

func (f *failure) mentions(words ...string) bool {
	text := strings.ToLower(f.code + " " + f.message)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

func networkFailure(err error) *failure {
	if known, ok := errors.AsType[*failure](err); ok {
		return known
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	f := &failure{remedy: retryModel, message: err.Error(), cause: err}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		f.remedy = giveUp
	}
	return f
}

func (f *failure) unreachable() bool {
	dial, ok := errors.AsType[*net.OpError](f.cause)
	return ok && (dial.Op == "dial" || dial.Op == "proxyconnect")
}

func httpFailure(response *http.Response) *failure {
	body, _ := io.ReadAll(io.LimitReader(response.Body, 64<<10))
	f := parseFailure(body)
	if f == nil {
		f = &failure{message: fmt.Sprintf("%.200s", strings.Join(strings.Fields(string(body)), " "))}
	}
	f.status = response.StatusCode
	f.message = cmp.Or(f.message, http.StatusText(f.status))
	f.requestID = cmp.Or(f.requestID, response.Header.Get("X-Request-ID"))
	after := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(after, 64); err == nil {
		f.wait = max(time.Duration(min(seconds, 1e6)*float64(time.Second)), time.Millisecond)
	} else if when, err := http.ParseTime(after); err == nil {
		f.wait = max(min(time.Until(when), 1e6*time.Second), time.Millisecond)
	}
	return f.classify()
}

// parseFailure reads an error body or frame. It returns nil for any other JSON.
func parseFailure(data []byte) *failure {
	var body struct {
		Error     any    `json:"error"`
		RequestID string `json:"request_id"`
	}
	_ = json.Unmarshal(data, &body)
	f := &failure{requestID: fmt.Sprintf("%.200s", body.RequestID)}
	switch detail := body.Error.(type) {
	case string:
		if f.message = fmt.Sprintf("%.1000s", detail); detail == "" {
			return nil
		}
	case map[string]any:
		f.message = fmt.Sprintf("%.1000s", fmt.Sprint(cmp.Or[any](detail["message"], detail["type"], "unknown error")))
		f.code, _ = detail["code"].(string)
		if status, ok := detail["code"].(float64); ok && status >= 400 && status < 600 {
			f.status = int(status)
		}
	default:
		return nil
	}
	return f
}

// classify picks the remedy, by status first. An error inside a stream has none, but may have a code.
func (f *failure) classify() *failure {
	status := f.status
	if status == 0 {
		status = map[string]int{"invalid_api_key": 401, "api_key_revoked": 401, "insufficient_balance": 402, "rate_limit_exceeded": 429}[f.code]
	}
	switch {
	case status == 429 || status == 503 && f.wait > 0:
		f.remedy = waitOut
	case status == 413 || slices.Contains([]int{0, 400, 422, 500}, status) && f.mentions("context", "too long", "too many tokens", "too large", "input length", "token limit") && !f.mentions("deadline", "canceled"):
		f.cause = ErrTooLarge
	case status == 503:
		f.remedy = nextModel
	case status == 0 || status == 408 || status > 501:
		f.remedy = retryModel
	case f.mentions("model_not_capable", "no_provider_within", "auto_no_eligible_model", "model_not_found"):
		f.remedy = otherModel
	}
	f.status = status
	return f
}

const weakerPrivacy = "try later, or accept less privacy with --privacy enclave (the Router may read), verified or standard"

// explain adds the cure to a failure that ends the request.
func (e Endpoint) explain(f *failure) error {
	who := e.host()
	if e.IsRouter() {
		who = "the Router"
	}
	newKey := "create one at https://pc.0g.ai, then run z0g login"
	if e.Name != "" {
		newKey = "set providers." + e.Name + ".apiKeyEnv in your settings"
	} else if e.IsExternal() {
		newKey = "set ZOG_API_KEY to its key, in the same place as ZOG_BASE_URL"
	}
	switch {
	case f.status == 401 && e.Key == "":
		return fmt.Errorf("%s wants an API key (%w): %s", who, f, newKey)
	case f.status == 401:
		return fmt.Errorf("%s refused the key from %s (%w): %s", who, e.KeySource, f, newKey)
	case f.status == 402 && e.Name == "" && !e.IsExternal():
		return fmt.Errorf("the account's balance is too low (%w): top it up at https://pc.0g.ai", f)
	case f.status == 403:
		return fmt.Errorf("%s denied access (%w): check the key's scope; on 0G, only sk- keys may run a model", who, f)
	case f.mentions("trust_mode", "encrypted_transit"):
		return fmt.Errorf("no provider can serve this privately (%w): %s", f, weakerPrivacy)
	case f.status == 404 && !strings.HasSuffix(e.BaseURL, "/v1") && !f.mentions("model"):
		return fmt.Errorf("%s answered %w: check the endpoint (%s), which usually ends in /v1", who, f, e.BaseURL)
	case f.status == 404 || f.status == 400 && f.mentions("model"):
		return fmt.Errorf("%s answered %w: check the endpoint (%s) and the model (z0g models lists them)", who, f, e.BaseURL)
	case f.status == 429:
		return fmt.Errorf("%s is limiting requests (%w): wait, then go on with z0g --continue", who, f)
	case f.unreachable():
		return fmt.Errorf("cannot reach %s (%w): check the network and the address", e.BaseURL, f)
	case f.status == 0:
		return fmt.Errorf("the request to %s failed: %w", who, f)
	}
	return fmt.Errorf("%s answered %w", who, f)
}
