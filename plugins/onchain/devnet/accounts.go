package devnet

import (
	"crypto/ecdsa"
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/sha512"
	"encoding/binary"
	"fmt"
	"math/big"
	"sync"

	"github.com/ethereum/go-ethereum/accounts"
	"github.com/ethereum/go-ethereum/crypto"
)

// Mnemonic is Hardhat's. Everyone knows it, so its accounts must never hold real funds.
const Mnemonic = "test test test test test test test test test test test junk"

// Accounts is how many of the mnemonic's accounts are there for users. The next one runs the network.
const Accounts = 10

var seed = sync.OnceValue(func() []byte {
	seed, _ := pbkdf2.Key(sha512.New, Mnemonic, []byte("mnemonic"), 2048, 64)
	return seed
})

// Key derives an account of the mnemonic by BIP-32.
func Key(account int) *ecdsa.PrivateKey {
	step := func(key, data []byte) (*big.Int, []byte) {
		mac := hmac.New(sha512.New, key)
		mac.Write(data)
		sum := mac.Sum(nil)
		return new(big.Int).SetBytes(sum[:32]), sum[32:]
	}
	secret, code := step([]byte("Bitcoin seed"), seed())
	key := func() *ecdsa.PrivateKey { return crypto.ToECDSAUnsafe(secret.FillBytes(make([]byte, 32))) }
	for _, index := range append(accounts.DefaultRootDerivationPath[:4:4], uint32(account)) {
		parent := crypto.CompressPubkey(&key().PublicKey)
		if index >= 1<<31 {
			parent = secret.FillBytes(make([]byte, 33))
		}
		var tweak *big.Int
		tweak, code = step(code, binary.BigEndian.AppendUint32(parent, index))
		secret.Add(secret, tweak).Mod(secret, crypto.S256().Params().N)
	}
	return key()
}

// KeyText is an account's key as ZOG_WALLET_KEY takes it.
func KeyText(account int) string { return fmt.Sprintf("%#x", crypto.FromECDSA(Key(account))) }
