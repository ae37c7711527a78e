package inft

import (
	"crypto/ecdsa"
	"crypto/rand"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/z0g-dev/z0g/contracts"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
)

// Domain is where a proof is valid.
type Domain struct {
	ChainID  uint64
	Contract common.Address
}

// Nonce returns a fresh nonce for an action.
func Nonce(action common.Hash) []byte { return append(action[:], rand.Text()...) }

// Vouch signs a re-encryption as the oracle.
func (d Domain) Vouch(oracle *ecdsa.PrivateKey, proof contracts.OwnershipProof) contracts.OwnershipProof {
	proof.Proof = keys.Sign(oracle, d.digest("z0g ownership v1", proof, proof.EncryptedPubKey, proof.Nonce))
	return proof
}

// Accept adds the receiver's signature to the oracle's. An empty wanted key means the receiver's wallet's own.
func (d Domain) Accept(receiver *ecdsa.PrivateKey, own contracts.OwnershipProof, action common.Hash, wanted []byte) []contracts.TransferValidityProof {
	access := contracts.AccessProof{OldDataHash: own.OldDataHash, NewDataHash: own.NewDataHash, Nonce: Nonce(action), EncryptedPubKey: wanted}
	access.Proof = keys.Sign(receiver, d.digest("z0g access v1", own, wanted, access.Nonce))
	return []contracts.TransferValidityProof{{AccessProof: access, OwnershipProof: own}}
}

// digest matches Z0gVerifier.spend.
func (d Domain) digest(role string, own contracts.OwnershipProof, key, nonce []byte) []byte {
	return crypto.Keccak256(
		crypto.Keccak256([]byte(role)), common.BigToHash(new(big.Int).SetUint64(d.ChainID)).Bytes(), common.LeftPadBytes(d.Contract[:], 32),
		own.OldDataHash[:], own.NewDataHash[:], crypto.Keccak256(own.SealedKey), crypto.Keccak256(key), crypto.Keccak256(nonce),
	)
}
