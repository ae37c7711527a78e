// Package evidence gathers and checks what shows which enclave made a reply.
package evidence

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/quote"
	"github.com/z0g-dev/z0g/plugins/onchain/seal"
)

// Evidence is kept with a chat as records of this owner and name.
const (
	Owner      = "onchain"
	RecordName = "evidence"
	version    = 1
)

// Set is evidence for any number of replies. A record holds one, and a later record overrules an earlier.
type Set struct {
	Version int `json:"version"`
	// Replies are by response key, and Enclaves by ID.
	Replies  map[string]Reply    `json:"replies,omitempty"`
	Enclaves map[string]*Enclave `json:"enclaves,omitempty"`
}

// Reply is the evidence for one reply.
type Reply struct {
	Enclave   string     `json:"enclave,omitempty"`
	Signature *Signature `json:"signature,omitempty"`
	// Exchange is there when z0g sealed the request itself.
	Exchange *seal.Exchange `json:"exchange,omitempty"`
	// Missing says what could not be fetched, and why.
	Missing string `json:"missing,omitempty"`
}

// Signature is a provider's EIP-191 signature over Text.
type Signature struct {
	Text      string        `json:"text"`
	Signature hexutil.Bytes `json:"signature"`
}

// Enclave is a provider's record on the chain and its quote, as they were at Time.
type Enclave struct {
	Time       time.Time        `json:"time"`
	ChainID    uint64           `json:"chain_id"`
	Contract   common.Address   `json:"contract"`
	Block      uint64           `json:"block"`
	Record     Record           `json:"record"`
	Quote      []byte           `json:"quote,omitempty"`
	Collateral quote.Collateral `json:"collateral,omitempty"`
	// Missing says why there is no quote.
	Missing string `json:"missing,omitempty"`
}

// Record is what 0G's InferenceServing contract says of a provider.
type Record struct {
	Provider      common.Address `json:"provider"`
	URL           string         `json:"url"`
	Model         string         `json:"model"`
	Verifiability string         `json:"verifiability"`
	Signer        common.Address `json:"signer"`
	Acknowledged  bool           `json:"acknowledged"`
	// Separated means that the model runs outside the quoted enclave, and TargetSigner may sign for it.
	Separated    bool           `json:"separated,omitempty"`
	TargetSigner common.Address `json:"target_signer,omitzero"`
}

// ReplySigner is the key that must sign replies.
func (r Record) ReplySigner() common.Address {
	if r.Separated && r.TargetSigner != (common.Address{}) {
		return r.TargetSigner
	}
	return r.Signer
}

// ID is equal for enclaves that differ only in when they were read on one day, so that a chat stores few.
func (e *Enclave) ID() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %d %s %v %x %d %s", e.Time.Format(time.DateOnly), e.ChainID, e.Contract, e.Record, e.Quote, len(e.Collateral), e.Missing))
	return fmt.Sprintf("%x", sum[:12])
}

// NewSet returns an empty set.
func NewSet() Set {
	return Set{Version: version, Replies: map[string]Reply{}, Enclaves: map[string]*Enclave{}}
}

// IsRecord reports whether an event holds evidence.
func IsRecord(event pluginapi.Event) bool {
	return event.Record != nil && event.Record.Owner == Owner && event.Record.Name == RecordName
}

// FromEvents gathers the evidence in a chat.
func FromEvents(events []pluginapi.Event) (Set, error) {
	set := NewSet()
	for _, event := range events {
		if !IsRecord(event) {
			continue
		}
		// Decoding into the same maps merges the records.
		if err := json.Unmarshal(event.Record.Data, &set); err != nil || set.Replies == nil || set.Enclaves == nil {
			return NewSet(), fmt.Errorf("the chat's evidence is damaged at turn %d", event.Turn)
		}
		if set.Version > version {
			return NewSet(), fmt.Errorf("the chat's evidence has format %d: update z0g to read it", set.Version)
		}
	}
	return set, nil
}

// For returns the evidence for the changes among the events, and no other.
func (s Set) For(events []pluginapi.Event) Set {
	part := NewSet()
	for _, event := range events {
		if event.Change == nil {
			continue
		}
		if reply, found := s.Replies[event.Change.Origin.ResponseKey]; found {
			part.Replies[event.Change.Origin.ResponseKey] = reply
			if enclave := s.Enclaves[reply.Enclave]; enclave != nil {
				part.Enclaves[reply.Enclave] = enclave
			}
		}
	}
	return part
}

// Complete reports whether nothing is left to fetch for a reply.
func (s Set) Complete(responseKey string) bool {
	reply := s.Replies[responseKey]
	enclave := s.Enclaves[reply.Enclave]
	return reply.Signature != nil && enclave != nil && enclave.Quote != nil
}

// Add takes in a reply's evidence, and returns the part that the set did not have. enclave may be nil.
func (s Set) Add(responseKey string, reply Reply, enclave *Enclave) (added Set, changed bool) {
	added = NewSet()
	before := s.Replies[responseKey]
	if enclave == nil && before.Signature != nil {
		return added, false
	}
	if enclave != nil {
		if reply.Enclave = enclave.ID(); s.Enclaves[reply.Enclave] == nil {
			s.Enclaves[reply.Enclave], added.Enclaves[reply.Enclave] = enclave, enclave
		}
	}
	s.Replies[responseKey], added.Replies[responseKey] = reply, reply
	return added, reply != before
}
