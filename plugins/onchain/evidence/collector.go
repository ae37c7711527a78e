package evidence

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	enclaveLife = 10 * time.Minute
	keptReplies = 64
)

// Collector gathers evidence, and remembers what need not be fetched twice. The zero value is ready.
type Collector struct {
	mu       sync.Mutex
	enclaves map[common.Address]*Enclave
	sealed   []sealedReply
}

type sealedReply struct {
	key     string
	reply   Reply
	enclave *Enclave
}

// Keep holds a sealed reply's evidence until it is known whether the reply changed files.
func (c *Collector) Keep(responseKey string, reply Reply, enclave *Enclave) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sealed = append(c.sealed[max(0, len(c.sealed)-keptReplies):], sealedReply{responseKey, reply, enclave})
}

// Enclave fetches a provider's record and quote.
func (c *Collector) Enclave(ctx context.Context, source Source, provider common.Address) (*Enclave, error) {
	record, err := source.Record(ctx, provider)
	if err != nil {
		return nil, err
	}
	return c.attest(ctx, source, record), nil
}

func (c *Collector) known(source Source, provider common.Address) *Enclave {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.enclaves[provider]; e != nil && e.Quote != nil && e.ChainID == source.Network.ChainID && time.Since(e.Time) < enclaveLife {
		return e
	}
	return nil
}

func (c *Collector) attest(ctx context.Context, source Source, record *Enclave) *Enclave {
	enclave := source.Attested(ctx, *record)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.enclaves == nil {
		c.enclaves = map[common.Address]*Enclave{}
	}
	c.enclaves[record.Record.Provider] = enclave
	return enclave
}

// Collect gathers what it can for a reply, keeping any signature that was had before.
// The signature goes to save first, since it expires and a run may end at any moment.
func (c *Collector) Collect(ctx context.Context, source Source, origin pluginapi.Origin, had *Signature, save func(Reply, *Enclave) error) error {
	if kept, ok := c.kept(origin.ResponseKey); ok {
		return save(kept.reply, kept.enclave)
	}
	provider, reply := common.HexToAddress(origin.Provider), Reply{Signature: had}
	fetch := func(record Record) (err error) {
		if reply.Signature == nil {
			reply.Signature, err = source.Signature(ctx, record, origin.ResponseKey)
		}
		return err
	}
	// Signers and addresses rotate, so anything amiss with a remembered record means reading it again.
	if known := c.known(source, provider); known != nil && fetch(known.Record) == nil && known.Record.CheckSignature(reply.Signature) == nil {
		return save(reply, known)
	}
	record, err := source.Record(ctx, provider)
	if err == nil {
		err = fetch(record.Record)
	}
	if err != nil {
		reply.Missing = err.Error()
		return save(reply, nil)
	}
	if rotated := had != nil && record.Record.CheckSignature(had) != nil; rotated {
		return nil // the record that was stored with the signature stands
	}
	if err := save(reply, record); err != nil {
		return err
	}
	return save(reply, c.attest(ctx, source, record))
}

func (c *Collector) kept(responseKey string) (sealedReply, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := slices.IndexFunc(c.sealed, func(s sealedReply) bool { return s.key == responseKey }); i >= 0 {
		return c.sealed[i], true
	}
	return sealedReply{}, false
}
