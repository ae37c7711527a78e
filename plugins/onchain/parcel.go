package onchain

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ethereum/go-ethereum/common"
	"github.com/google/renameio/v2"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/bundle"
	"github.com/z0g-dev/z0g/plugins/onchain/envelope"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
	"github.com/z0g-dev/z0g/plugins/onchain/ledger"
	"github.com/z0g-dev/z0g/plugins/onchain/names"
	"github.com/z0g-dev/z0g/plugins/onchain/storage"
)

const cipherWarning = "The upload is public and permanent, but encrypted. Your account shows as its payer."

// parcel is the open chat, encrypted and ready to upload.
type parcel struct {
	*storage.Upload
	bundle *bundle.Bundle
	key    []byte
	// kept is the ciphertext's file on this machine.
	kept string
}

// makeBundle returns the open chat as it may be published. key may be nil.
func (p *plugin) makeBundle(ctx context.Context, host pluginapi.Host, key *ecdsa.PrivateKey) (*bundle.Bundle, error) {
	chat, set, err := p.chatWithEvidence(ctx, host)
	if err != nil {
		return nil, err
	}
	return bundle.Make(bundle.Remembered(bundle.Standing(chat)), set, secretsOf(host, key)...)
}

// wrap encrypts the open chat for its sender and the recipients. Parcels for different purposes never share a key.
func (p *plugin) wrap(ctx context.Context, a *account, purpose string, recipients ...names.Recipient) (*parcel, error) {
	b, err := p.makeBundle(ctx, a.host, a.Key)
	if err != nil {
		return nil, err
	}
	readers := []*ecdsa.PublicKey{&a.Key.PublicKey}
	var to []common.Address
	for _, recipient := range recipients {
		readers, to = append(readers, recipient.Key), append(to, recipient.Address)
		purpose += " " + keys.Text(recipient.Key)
	}
	letter, err := envelope.Write(b.Chat, to, a.Key)
	if err != nil {
		return nil, err
	}
	data, path, err := a.keep(ctx, append([]byte(purpose), letter...), func() ([]byte, error) {
		data, _, err := envelope.Seal(letter, readers...)
		return data, err
	})
	if err != nil {
		return nil, err
	}
	sealed, err := envelope.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: delete it and try again", path)
	}
	upload, err := a.prepare(ctx, bytes.NewReader(data), int64(len(data)))
	return &parcel{Upload: upload, bundle: b, key: sealed.Key(a.Key), kept: path}, err
}

// keep returns the ciphertext that was made for this intent before, or else makes and stores it.
// Encrypting afresh would give another root, so a retry would pay again.
func (a *account) keep(ctx context.Context, intent []byte, encrypt func() ([]byte, error)) (data []byte, path string, err error) {
	path = filepath.Join(a.host.Info().ProjectDataDir, "encrypted", fmt.Sprintf("%x", sha256.Sum256(intent)))
	err = ledger.Locked(ctx, path, func() error {
		if data, err = os.ReadFile(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if data, err = encrypt(); err != nil {
			return err
		}
		return renameio.WriteFile(path, data, 0o600)
	})
	return data, path, err
}

// describe is the confirmation's account of a parcel.
func (pa *parcel) describe(readers string) []string {
	return []string{pa.bundle.Describe(), "Readers:  " + readers, "Size:     " + storage.FormatSize(pa.Size), cipherWarning}
}
