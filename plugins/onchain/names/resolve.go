package names

import (
	"context"
	"crypto/ecdsa"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/contracts"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
)

// Recipient is someone to seal to.
type Recipient struct {
	// Name is empty for a bare public key.
	Name    string
	Address common.Address
	Key     *ecdsa.PublicKey
}

func (r Recipient) String() string {
	if r.Name == "" {
		return r.Address.Hex()
	}
	return fmt.Sprintf("%s (%s)", r.Name, r.Address)
}

// Resolver looks recipients up, and pins each key that it is told.
type Resolver struct {
	Network network.Network
	// PinFile holds the keys seen so far.
	PinFile string
	// Accept replaces a pinned key that has changed.
	Accept bool
}

// Resolve takes a public key, an address or a name in the registry, or name@domain.
func (r Resolver) Resolve(ctx context.Context, text string) (who Recipient, err error) {
	text = strings.TrimSpace(text)
	var pin string
	switch {
	case strings.LastIndex(text, "@") > 0:
		who, err = r.fromDomain(ctx, strings.ToLower(text))
		pin = who.Name
	case len(text) >= 64:
		if who.Key, err = keys.Parse(text); err == nil {
			who.Address = keys.Address(who.Key)
		}
		return who, err
	case common.IsHexAddress(text):
		who, err = r.fromRegistry(ctx, text, true)
		pin = fmt.Sprintf("%s on chain %d", who.Address, r.Network.ChainID)
	default:
		who, err = r.fromRegistry(ctx, text, false)
		pin = fmt.Sprintf("%s on chain %d", who.Name, r.Network.ChainID)
	}
	if err != nil {
		return who, err
	}
	return who, r.pin(ctx, pin, text, who)
}

func (r Resolver) fromRegistry(ctx context.Context, text string, isAddress bool) (who Recipient, err error) {
	var call []byte
	if isAddress {
		who.Address, err = network.ParseAddress(text)
		call = contracts.NewZ0gNames().PackByAddress(who.Address)
	} else {
		who.Name, err = Normal(text)
		call = contracts.NewZ0gNames().PackByName(who.Name)
	}
	if err != nil {
		return who, err
	}
	const cure = "ask them for the public key that `z0g wallet` shows"
	if r.Network.Names == (common.Address{}) {
		return who, fmt.Errorf("cannot look up %s, since %w; or %s", text, ErrNoRegistry, cure)
	}
	chain, err := r.Network.Dial(ctx)
	if err != nil {
		return who, err
	}
	entry, err := read(ctx, chain, call)
	if err != nil {
		return who, err
	}
	if entry.Generation == 0 {
		return who, fmt.Errorf("%s is not in the name registry: %s, or to run `z0g names register NAME`", text, cure)
	}
	// Pins go by name and address, so an answer about someone else would get round them.
	if isAddress && entry.Owner != who.Address || !isAddress && entry.Name != who.Name {
		return who, fmt.Errorf("the name registry was asked for %s and answered with someone else: check ZOG_NAMES_CONTRACT and ZOG_EVM_RPC", text)
	}
	who.Name, who.Address = entry.Name, entry.Owner
	who.Key, err = keys.FromBytes(entry.Key)
	return who, err
}
