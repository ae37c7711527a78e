// Package names turns what a user calls a recipient into a public key.
package names

import (
	"context"
	"crypto/ecdsa"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/z0g-dev/z0g/contracts"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
)

// ErrNoRegistry means that no registry is set. 0G's networks have no official one.
var ErrNoRegistry = errors.New("no name registry is set: put your team's address in ZOG_NAMES_CONTRACT, or start one with `z0g names deploy`")

// Normal returns a name as the registry holds it.
func Normal(text string) (string, error) {
	name := strings.ToLower(strings.TrimPrefix(strings.TrimSpace(text), "@"))
	// strings.ToLower maps the Kelvin sign to k, so the length is compared too.
	if !regexp.MustCompile(`^[a-z][a-z0-9-]{1,30}[a-z0-9]$`).MatchString(name) || len(name) != len(strings.TrimPrefix(strings.TrimSpace(text), "@")) {
		return "", fmt.Errorf("%+q is not a name: that is 3 to 32 of a-z, 0-9 and inner hyphens, starting with a letter", text)
	}
	return name, nil
}

// ByAddress returns an account's entry, whose Generation is 0 if it has none.
func ByAddress(ctx context.Context, chain *network.Chain, owner common.Address) (contracts.Z0gNamesEntry, error) {
	return read(ctx, chain, contracts.NewZ0gNames().PackByAddress(owner))
}

func read(ctx context.Context, chain *network.Chain, call []byte) (contracts.Z0gNamesEntry, error) {
	if chain.Names == (common.Address{}) {
		return contracts.Z0gNamesEntry{}, ErrNoRegistry
	}
	return network.Read(ctx, chain, chain.Names, call, contracts.NewZ0gNames().UnpackByAddress)
}

// Prove returns the wallet's sharing key of a generation, and that key's signature over the claim to it.
func Prove(n network.Network, wallet *ecdsa.PrivateKey, generation uint32) (key, proof []byte) {
	sharing := keys.Sharing(wallet, generation)
	digest := crypto.Keccak256(
		crypto.Keccak256([]byte("z0g name v1")), common.BigToHash(new(big.Int).SetUint64(n.ChainID)).Bytes(),
		common.LeftPadBytes(n.Names[:], 32), common.LeftPadBytes(keys.Address(&wallet.PublicKey).Bytes(), 32),
		common.BigToHash(big.NewInt(int64(generation))).Bytes(),
	)
	return keys.Bytes(&sharing.PublicKey), keys.Sign(sharing, digest)
}
