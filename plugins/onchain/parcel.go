package onchain

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/internal/atomicfile"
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
	// begun is a copy from the start of the upload until the command succeeds. It is found by the
	// conversation alone, so that evidence which arrives before a retry does not change the root.
	begun string
	data  []byte
}

// Run uploads the parcel.
func (pa *parcel) Run(ctx context.Context) error {
	if err := atomicfile.Write(pa.begun, pa.data, 0o600); err != nil {
		return err
	}
	return pa.Upload.Run(ctx)
}

// finish follows the command's report. With freshKey, the same chat gets another key next time.
func (pa *parcel) finish(ctx context.Context, freshKey bool) {
	if ctx.Err() != nil {
		return
	}
	// A file that stays only ever prevents a payment.
	if _ = os.Remove(pa.begun); freshKey {
		_ = os.Remove(pa.kept)
	}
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
	conversation, err := json.Marshal(b.Conversation())
	if err != nil {
		return nil, err
	}
	pa := &parcel{bundle: b, begun: a.cipherPath(fmt.Append(conversation, purpose, a.Address()))}
	pa.data, pa.kept, err = a.keep(ctx, append([]byte(purpose), letter...), func() ([]byte, error) {
		data, _, err := envelope.Seal(letter, readers...)
		return data, err
	})
	if err != nil {
		return nil, err
	}
	path := pa.kept
	if begun, err := os.ReadFile(pa.begun); err == nil {
		pa.data, path = begun, pa.begun
	}
	sealed, err := envelope.Parse(pa.data)
	if err == nil {
		pa.key = sealed.Key(a.Key)
		_, err = sealed.Open(pa.key)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: delete it and try again", path)
	}
	pa.Upload, err = a.prepare(ctx, bytes.NewReader(pa.data), int64(len(pa.data)))
	return pa, err
}

func (a *account) cipherPath(intent []byte) string {
	return filepath.Join(a.host.Info().ProjectDataDir, "encrypted", fmt.Sprintf("%x", sha256.Sum256(intent)))
}

// keep returns the ciphertext that was made for this intent before, or else makes and stores it.
// Encrypting afresh would give another root, so a retry would pay again.
func (a *account) keep(ctx context.Context, intent []byte, encrypt func() ([]byte, error)) (data []byte, path string, err error) {
	path = a.cipherPath(intent)
	err = ledger.Locked(ctx, path, func() error {
		if data, err = os.ReadFile(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if data, err = encrypt(); err != nil {
			return err
		}
		return atomicfile.Write(path, data, 0o600)
	})
	return data, path, err
}

// describe is the confirmation's account of a parcel.
func (pa *parcel) describe(readers string) []string {
	return []string{pa.bundle.Describe(), "Readers:  " + readers, "Size:     " + storage.FormatSize(pa.Size), cipherWarning}
}
