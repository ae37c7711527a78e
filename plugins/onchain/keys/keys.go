// Package keys signs with secp256k1 keys and seals secrets to them.
package keys

import (
	"crypto/ecdsa"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/accounts"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/crypto/ecies"
)

// Sign makes an EIP-191 personal signature: r, s, and v as 27 or 28.
func Sign(key *ecdsa.PrivateKey, message []byte) []byte {
	signature, err := crypto.Sign(accounts.TextHash(message), key)
	if err != nil {
		panic(err) // only a hash of the wrong length or an invalid key fails
	}
	signature[64] += 27
	return signature
}

// Signer returns who made an EIP-191 personal signature.
func Signer(message, signature []byte) (common.Address, error) {
	if len(signature) != crypto.SignatureLength {
		return common.Address{}, errors.New("a signature has 65 bytes")
	}
	signature = slices.Clone(signature)
	if signature[64] >= 27 {
		signature[64] -= 27
	}
	public, err := crypto.SigToPub(accounts.TextHash(message), signature)
	if err != nil {
		return common.Address{}, err
	}
	return Address(public), nil
}

// Address returns the account of a public key.
func Address(key *ecdsa.PublicKey) common.Address { return crypto.PubkeyToAddress(*key) }

// Bytes returns a public key as the 64 bytes that contracts take.
func Bytes(key *ecdsa.PublicKey) []byte { return crypto.FromECDSAPub(key)[1:] }

// Text returns a public key in its short form, for people to pass on.
func Text(key *ecdsa.PublicKey) string { return "0x" + hex.EncodeToString(crypto.CompressPubkey(key)) }

// FromBytes reads a public key of 33, 64 or 65 bytes.
func FromBytes(raw []byte) (key *ecdsa.PublicKey, err error) {
	switch len(raw) {
	case 33:
		key, err = crypto.DecompressPubkey(raw)
	case 64:
		key, err = crypto.UnmarshalPubkey(append([]byte{4}, raw...))
	default:
		key, err = crypto.UnmarshalPubkey(raw)
	}
	if err != nil {
		return nil, errNotPublic
	}
	return key, nil
}

// Parse reads a public key in hex.
func Parse(text string) (*ecdsa.PublicKey, error) {
	raw, err := hex.DecodeString(strings.TrimPrefix(strings.ToLower(text), "0x"))
	if err != nil {
		return nil, errNotPublic
	}
	return FromBytes(raw)
}

// The text is not quoted, since it may be a private key pasted by mistake.
var errNotPublic = errors.New("that is not a secp256k1 public key: `z0g wallet` shows its owner the right one")

// Seal encrypts a secret to a key by ECIES. It opens only with the same context.
func Seal(to *ecdsa.PublicKey, secret, context []byte) ([]byte, error) {
	return ecies.Encrypt(rand.Reader, ecies.ImportECDSAPublic(to), secret, context, nil)
}

// Unseal undoes Seal.
func Unseal(key *ecdsa.PrivateKey, sealed, context []byte) ([]byte, error) {
	return ecies.ImportECDSA(key).Decrypt(sealed, context, nil)
}
