package llm

import (
	"net/http"
	"net/url"
	"slices"

	"github.com/z0g-dev/z0g/internal/netaddr"
)

// Tier is how private a request is.
type Tier string

// The tiers that can be asked for, from the weakest.
const (
	Standard Tier = "standard" // any provider
	Verified Tier = "verified" // the model's vendor may read
	Enclave  Tier = "enclave"  // the Router may read
	Private  Tier = "private"  // sealed from the gateway to the model's enclave
)

// Labels of replies that reached no tier.
const (
	Unconfirmed = "unconfirmed"
	Local       = "local"
	External    = "external"
)

// rank orders the tiers. It is -1 for a transport's name.
func (t Tier) rank() int { return slices.Index([]Tier{Standard, Verified, Enclave, Private}, t) }

// Builtin reports whether the tier needs no plugin.
func (t Tier) Builtin() bool { return t.rank() >= 0 }

func (t Tier) setHeaders(header http.Header) {
	trust, transit := string(t), "preferred"
	switch t {
	case Enclave:
		trust = "private"
	case Standard, Verified:
	default:
		trust, transit = "private", "required"
	}
	header.Set("X-0G-Provider-Trust-Mode", trust)
	header.Set("X-0G-Encrypted-Transit", transit)
}

// transitMark reads the gateway's word on a reply, in either spelling. Plaintext wins.
func transitMark(header http.Header) (sealed, plaintext bool) {
	for _, value := range slices.Concat(header.Values("X-0G-E2EE"), header.Values("X-0G-Encrypted-Transit-Status")) {
		if value == "sealed" || value == "encrypted" {
			sealed = true
		} else {
			plaintext = true
		}
	}
	return sealed && !plaintext, plaintext
}

// Endpoint is a server and its key.
type Endpoint struct {
	// Name is that of a named provider, and empty for the main endpoint.
	Name    string
	BaseURL string
	Key     string
	// KeySource says where the key was set, for messages.
	KeySource string
	// Relay is the user's word that the server passes requests on to the Router.
	Relay bool
	// Window overrides the catalogue's context length.
	Window int
}

func (e Endpoint) host() string {
	parsed, err := url.Parse(e.BaseURL)
	if err != nil {
		return e.BaseURL
	}
	return parsed.Hostname()
}

// IsRouter reports whether the endpoint is 0G's. Any server can send a privacy
// mark, so only this one's are believed.
func (e Endpoint) IsRouter() bool {
	host := e.host()
	return e.Relay || e.BaseURL == "https://"+host+"/v1" && (host == "router-api.0g.ai" || host == "router-api-testnet.integratenetwork.work")
}

// IsExternal reports whether the endpoint is neither 0G's nor on this machine.
func (e Endpoint) IsExternal() bool { return !e.IsRouter() && e.place() == External }

// place labels an endpoint that is not the Router.
func (e Endpoint) place() string {
	if netaddr.Loopback(e.BaseURL) {
		return Local
	}
	return External
}

// reached labels a reply to a request at the given tier.
func (e Endpoint) reached(asked Tier, header http.Header, traced bool) string {
	sealed, plaintext := transitMark(header)
	switch {
	case !asked.Builtin():
		return string(asked)
	case !e.IsRouter() && (sealed || plaintext || traced):
		return Unconfirmed
	case !e.IsRouter():
		return e.place()
	case asked == Private && !sealed:
		return Unconfirmed
	}
	return string(asked)
}
