// Package wallet loads the user's key and pays for transactions at most once.
package wallet

import (
	"crypto/ecdsa"
	"errors"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/accounts/keystore"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/z0g-dev/z0g/internal/textfile"
)

// ParseKey reads ZOG_WALLET_KEY. Its errors never quote the text.
func ParseKey(text string) (*ecdsa.PrivateKey, error) {
	digits := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "0x")
	key, err := crypto.HexToECDSA(digits)
	switch {
	case err == nil:
		return key, nil
	case len(strings.Fields(digits)) >= 12:
		return nil, errors.New("ZOG_WALLET_KEY holds a seed phrase: export the account's private key from your wallet, 64 hex digits")
	case len(digits) == 40:
		return nil, errors.New("ZOG_WALLET_KEY holds an address: it needs the account's private key, 64 hex digits")
	}
	return nil, fmt.Errorf("ZOG_WALLET_KEY is not a private key: that is 64 hex digits, with or without 0x, and this has %d characters", len(digits))
}

// OpenKeystore decrypts a geth keystore file. It asks for the password only once the file is read.
func OpenKeystore(path string, password func() (string, error)) (*ecdsa.PrivateKey, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, fmt.Errorf("reading ZOG_WALLET_KEYSTORE: %w", err)
	}
	secret, err := password()
	if err != nil {
		return nil, err
	}
	key, err := decrypt(text, secret)
	if errors.Is(err, keystore.ErrDecrypt) {
		return nil, fmt.Errorf("wrong password for the keystore %s", path)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a geth keystore file: %w", path, err)
	}
	return key.PrivateKey, nil
}

func decrypt(text, password string) (key *keystore.Key, err error) {
	// go-ethereum panics on a missing field.
	defer func() {
		if recover() != nil {
			err = errors.New("its encryption settings are incomplete")
		}
	}()
	return keystore.DecryptKey([]byte(text), password)
}
