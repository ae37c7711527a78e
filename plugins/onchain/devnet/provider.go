package devnet

import (
	"context"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/rand"
	"encoding/hex"
	"math/big"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/z0g-dev/z0g/contracts"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
	"github.com/z0g-dev/z0g/plugins/onchain/quote"
)

// ProviderFault is a way for a provider, or the Router before it, to misbehave.
type ProviderFault int32

// The faults.
const (
	Honest ProviderFault = iota
	FlippedQuoteBit
	DebugEnclave
	LegacyLayout
	QuoteForAnotherSigner
	RevokedMachine
	RevokedTCB
	OutdatedMachine
	Unacknowledged
	SeparateModel
	AnotherSigner
	AnotherReplysSignature
	ExpiredSignature
	ReorderedFrames
	DroppedFrame
	DroppedEnd
	UnsealedFrame
)

// Provider is a 0G provider and a Router in front of an OpenAI-compatible server. It signs,
// seals and quotes as 0G's do, but is no enclave: its quotes lead to a test root.
type Provider struct {
	Address common.Address
	// RouterURL is the base URL for z0g, and URL the provider's own.
	RouterURL, URL string

	devnet          *Devnet
	hardware        *hardware
	rootFile        string
	upstream, model string
	signer          *ecdsa.PrivateKey
	sealing         atomic.Pointer[ecdh.PrivateKey]
	fault           atomic.Int32

	mu      sync.Mutex
	signed  map[string]string
	headers []http.Header
	bodies  []string
}

// AddProvider registers a provider of the model that the server at upstream runs.
func (d *Devnet) AddProvider(ctx context.Context, upstream, model string) (_ *Provider, err error) {
	p := &Provider{devnet: d, hardware: newHardware(), upstream: upstream, model: model, signer: must(crypto.GenerateKey()), signed: map[string]string{}}
	p.Address = keys.Address(&must(crypto.GenerateKey()).PublicKey)
	p.RotateKey()
	p.rootFile = filepath.Join(d.folder, "test-root-"+p.Address.Hex()[2:10]+".pem")
	if err := os.WriteFile(p.rootFile, chainOf(p.hardware.root), 0o600); err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /v1/quote", p.serveQuote)
	mux.HandleFunc("GET /v1/proxy/signature/{key}", p.serveSignature)
	p.serveCollateral(mux)
	p.URL, err = d.serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.mu.Lock()
		p.headers = append(p.headers, r.Header)
		p.mu.Unlock()
		mux.ServeHTTP(w, r)
	}))
	if err != nil {
		return nil, err
	}
	if p.RouterURL, err = d.serve(p.router()); err != nil {
		return nil, err
	}
	p.RouterURL += "/v1"
	return p, p.Set(ctx, Honest)
}

// Env returns the settings that send z0g's model calls here and accept the test root.
func (p *Provider) Env() []string {
	return []string{"ZOG_BASE_URL=" + p.RouterURL, "ZOG_MODEL=" + p.model, "ZOG_TDX_TEST_ROOT=" + p.rootFile, "ZOG_TDX_COLLATERAL=" + p.URL}
}

// Set changes how the provider behaves, and writes its record on the chain.
func (p *Provider) Set(ctx context.Context, fault ProviderFault) error {
	p.fault.Store(int32(fault))
	service := contracts.ServingService{
		Provider: p.Address, ServiceType: "chatbot", Url: p.URL, Model: p.model, Verifiability: "TeeML",
		InputPrice: new(big.Int), OutputPrice: new(big.Int), UpdatedAt: new(big.Int), AdditionalInfo: `{"TargetSeparated":false}`,
		TeeSignerAddress: keys.Address(&p.signer.PublicKey), TeeSignerAcknowledged: fault != Unacknowledged,
	}
	if fault == SeparateModel {
		service.AdditionalInfo = `{"TargetSeparated":true}`
	}
	_, err := p.devnet.Chain.send(ctx, &p.devnet.Serving, contracts.NewServing().PackSetService(service))
	return err
}

// RotateKey gives the enclave a new sealing key, as a restart would.
func (p *Provider) RotateKey() { p.sealing.Store(must(ecdh.X25519().GenerateKey(rand.Reader))) }

// Seen returns the headers of the requests to the provider's own URL, and the chat requests as the Router saw them.
func (p *Provider) Seen() (headers []http.Header, bodies []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.headers), slices.Clone(p.bodies)
}

func (p *Provider) is(fault ProviderFault) bool { return p.fault.Load() == int32(fault) }

func (p *Provider) serveQuote(w http.ResponseWriter, r *http.Request) {
	signer := keys.Address(&p.signer.PublicKey)
	if p.is(QuoteForAnotherSigner) {
		signer = p.Address
	}
	report := quote.ReportData(p.sealing.Load().PublicKey().Bytes(), signer)
	if p.is(LegacyLayout) || r.FormValue("legacy") != "false" {
		report = []byte(signer.Hex())
	}
	raw := p.hardware.quote(report, p.is(DebugEnclave))
	if p.is(FlippedQuoteBit) {
		raw[quote.ReportDataAt] ^= 1
	}
	writeJSON(w, http.StatusOK, map[string]string{"quote": hex.EncodeToString(raw)})
}

func (p *Provider) serveSignature(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	text, found := p.signed[r.PathValue("key")]
	p.mu.Unlock()
	signer := p.signer
	switch {
	case !found || p.is(ExpiredSignature):
		writeError(w, http.StatusNotFound, "chat_id_not_found", "no such chat")
		return
	case p.is(AnotherSigner):
		signer = must(crypto.GenerateKey())
	case p.is(AnotherReplysSignature):
		text = text[:len(text)-64] + hex.EncodeToString(crypto.Keccak256([]byte(text)))
	}
	writeJSON(w, http.StatusOK, map[string]any{
		"text": text, "signature": hexutil.Bytes(keys.Sign(signer, []byte(text))),
		"signing_address": keys.Address(&p.signer.PublicKey), "signing_algo": "ecdsa",
	})
}

func writeError(w http.ResponseWriter, status int, code, message string) {
	writeJSON(w, status, map[string]any{"error": map[string]string{"code": code, "message": message}})
}
