package envelope

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/ecdsa"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/z0g-dev/z0g/internal/bounded"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
)

const (
	maxLetter = 256 << 20
	maxValues = 2_000_000
)

var errTooLarge = fmt.Errorf("the chat is over the limit for a share, which is %d MB and %d million JSON values", maxLetter>>20, maxValues/1_000_000)

// Letter is an envelope's content. Its signature does not cover the envelope, so it
// survives re-encryption; To shows when it has been passed on.
type Letter struct {
	From common.Address   `json:"from"`
	To   []common.Address `json:"to,omitempty"`
	Chat pluginapi.Chat   `json:"chat"`
}

// Write signs a chat as the wallet's. The same input gives the same bytes.
func Write(chat pluginapi.Chat, to []common.Address, wallet *ecdsa.PrivateKey) ([]byte, error) {
	text, err := json.Marshal(Letter{From: keys.Address(&wallet.PublicKey), To: to, Chat: chat})
	if err != nil {
		return nil, err
	}
	if tooLarge(text) {
		return nil, errTooLarge
	}
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	if _, err := zip.Write(text); err != nil {
		return nil, err
	}
	if err := zip.Close(); err != nil {
		return nil, err
	}
	return append(keys.Sign(wallet, statement(packed.Bytes())), packed.Bytes()...), nil
}

// Read returns a letter that its sender has signed.
func Read(content []byte) (letter Letter, err error) {
	if len(content) < crypto.SignatureLength {
		return letter, ErrNotAChat
	}
	signature, packed := content[:crypto.SignatureLength], content[crypto.SignatureLength:]
	zip, err := gzip.NewReader(bytes.NewReader(packed))
	var text []byte
	if err == nil {
		text, err = io.ReadAll(io.LimitReader(zip, maxLetter+1))
	}
	if tooLarge(text) {
		return letter, errTooLarge
	}
	if err = cmp.Or(err, json.Unmarshal(text, &letter)); err != nil {
		return Letter{}, fmt.Errorf("its content is damaged: %w", err)
	}
	if signer, err := keys.Signer(statement(packed), signature); err != nil || signer != letter.From {
		return Letter{}, errors.New("it is not signed by the sender that it names")
	}
	return letter, nil
}

func statement(packed []byte) []byte {
	return fmt.Appendf(nil, "z0g share v1 %x", sha256.Sum256(packed))
}

func tooLarge(text []byte) bool { return len(text) > maxLetter || bounded.Values(text) > maxValues }
