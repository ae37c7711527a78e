package keys

import (
	"crypto/ecdsa"
	"crypto/hkdf"
	"crypto/sha256"
	"fmt"

	"github.com/ethereum/go-ethereum/crypto"
)

// Generations is how many sharing keys a wallet has. Opening tries them all, so that
// it needs no registry.
const Generations = 32

// Sharing returns the key that a wallet publishes in the name registry. Generation 0 is the wallet's own.
func Sharing(wallet *ecdsa.PrivateKey, generation uint32) *ecdsa.PrivateKey {
	if generation == 0 {
		return wallet
	}
	secret, err := hkdf.Key(sha256.New, crypto.FromECDSA(wallet), nil, fmt.Sprintf("z0g sharing key %d", generation), 32)
	if err != nil {
		panic(err) // only an overlong key fails
	}
	return crypto.ToECDSAUnsafe(secret)
}

// UnsealAny returns the first of the secrets that any of the wallet's keys opens, or nil.
func UnsealAny(wallet *ecdsa.PrivateKey, sealed ...[]byte) []byte {
	for generation := range uint32(Generations + 1) {
		key := Sharing(wallet, generation)
		for _, one := range sealed {
			if secret, err := Unseal(key, one, nil); err == nil {
				return secret
			}
		}
	}
	return nil
}
