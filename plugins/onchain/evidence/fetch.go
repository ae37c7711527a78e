package evidence

import (
	"context"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/contracts"
	"github.com/z0g-dev/z0g/internal/netaddr"
	"github.com/z0g-dev/z0g/plugins/onchain/guarded"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
	"github.com/z0g-dev/z0g/plugins/onchain/quote"
)

// Lifetime is how long a provider keeps a signature.
const Lifetime = 20 * time.Minute

// ErrExpired marks a signature that the provider does not have. That is no sign of tampering.
var ErrExpired = errors.New("the provider does not have the signature, which expires 20 minutes after the reply")

// Source fetches evidence from the chain, from providers and from Intel. It never has the API key.
type Source struct {
	Network  network.Network
	TestRoot *x509.Certificate
	// Collateral is a mirror of Intel's service, "off", or empty for Intel's own.
	Collateral string
}

// Record reads a provider's record from the chain.
func (s Source) Record(ctx context.Context, provider common.Address) (*Enclave, error) {
	if s.Network.Serving == (common.Address{}) {
		return nil, fmt.Errorf("the %s has no known list of providers: set ZOG_SERVING_CONTRACT", s.Network)
	}
	chain, err := s.Network.Dial(ctx)
	if err != nil {
		return nil, err
	}
	block, err := chain.Client.BlockNumber(ctx)
	if err != nil {
		return nil, err
	}
	serving := contracts.NewServing()
	service, err := network.Read(ctx, chain, chain.Serving, serving.PackGetService(provider), serving.UnpackGetService)
	if errors.Is(err, network.ErrRefused) {
		return nil, fmt.Errorf("provider %s has no record on the %s", provider, chain)
	}
	if err != nil {
		return nil, err
	}
	var info struct {
		TargetSeparated  *bool
		TargetTeeAddress string
	}
	// A record that does not say where its model runs counts as separated.
	_ = json.Unmarshal([]byte(service.AdditionalInfo), &info)
	return &Enclave{Time: time.Now().UTC(), ChainID: chain.ChainID, Contract: chain.Serving, Block: block, Record: Record{
		Provider: provider, URL: strings.TrimRight(service.Url, "/"), Model: service.Model, Verifiability: service.Verifiability,
		Signer: service.TeeSignerAddress, Acknowledged: service.TeeSignerAcknowledged,
		Separated: info.TargetSeparated == nil || *info.TargetSeparated, TargetSigner: common.HexToAddress(info.TargetTeeAddress),
	}}, nil
}

// Attested returns a copy of the enclave with its quote and collateral, as far as they can be had.
func (s Source) Attested(ctx context.Context, e Enclave) *Enclave {
	body, err := s.get(ctx, e.Record.URL+"/v1/quote?legacy=false")
	if err == nil {
		e.Quote, err = quote.Decode(string(body))
	}
	if err != nil {
		e.Missing = "the quote could not be fetched: " + err.Error()
	} else if q, err := quote.Parse(e.Quote); err == nil && q.Verify(s.TestRoot, e.Time) == nil {
		e.Collateral, _ = s.FetchCollateral(ctx, q) // the verdict says when there is none
	}
	return &e
}

// FetchCollateral gets the collateral for a verified quote.
func (s Source) FetchCollateral(ctx context.Context, q *quote.Quote) (quote.Collateral, error) {
	if s.Collateral == "off" || s.Collateral == "" && !q.FromIntel() {
		return nil, errors.New("ZOG_TDX_COLLATERAL names no source")
	}
	// It takes four requests, one after the other.
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	return q.FetchCollateral(ctx, s.Collateral)
}

// Signature fetches the provider's signature for a reply, which it writes just after the reply ends.
func (s Source) Signature(ctx context.Context, record Record, responseKey string) (*Signature, error) {
	if !regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`).MatchString(responseKey) {
		return nil, errors.New("the reply came without a usable id for its signature")
	}
	address := record.URL + "/v1/proxy/signature/" + responseKey + "?model=" + url.QueryEscape(record.Model)
	body, err := s.get(ctx, address)
	for pause := 200 * time.Millisecond; err != nil && !errors.Is(err, guarded.ErrRefused) && pause <= 400*time.Millisecond; pause *= 2 {
		select {
		case <-ctx.Done():
		case <-time.After(pause):
			body, err = s.get(ctx, address)
		}
	}
	if errors.Is(err, guarded.StatusError(http.StatusNotFound)) || errors.Is(err, guarded.StatusError(http.StatusBadRequest)) {
		return nil, ErrExpired
	}
	var signature Signature
	if err == nil {
		err = json.Unmarshal(body, &signature)
	}
	if err != nil {
		return nil, fmt.Errorf("the signature could not be fetched: %w", err)
	}
	return &signature, nil
}

func (s Source) get(ctx context.Context, address string) ([]byte, error) {
	body, _, err := guarded.Get(ctx, address, netaddr.Loopback(s.Network.RPC))
	return body, err
}
