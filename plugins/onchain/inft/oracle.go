package inft

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/contracts"
	"github.com/z0g-dev/z0g/plugins/onchain/envelope"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
	"github.com/z0g-dev/z0g/plugins/onchain/storage"
)

// order asks the oracle to re-encrypt a token's data for a receiver.
type order struct {
	Token Token          `json:"token"`
	To    common.Address `json:"to"`
	ToKey []byte         `json:"to_key"`
	Clone bool           `json:"clone"`
	// ContentKey is sealed to the oracle under the statement, so a copy is no use in another order.
	ContentKey []byte `json:"content_key"`
	// Signature is the owner's, over the statement.
	Signature []byte `json:"signature"`
}

func (o order) statement(action common.Hash, chainID uint64) []byte {
	return fmt.Appendf(nil, "z0g reseal v1 chain %d token %s action %s key %x", chainID, o.Token, action, o.ToKey)
}

// Resealed is the oracle's answer: the chat under a fresh key, for the owner to upload.
type Resealed struct {
	Envelope []byte                   `json:"envelope"`
	Proof    contracts.OwnershipProof `json:"proof"`
}

// Oracle re-encrypts tokens' data. It sees each chat, keeps nothing and spends nothing.
type Oracle struct {
	Key     *ecdsa.PrivateKey
	Chain   *network.Chain
	Storage *storage.Client
}

// Handler serves the oracle's two calls.
func (o *Oracle) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /v1/key", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, keys.Text(&o.Key.PublicKey)) })
	mux.HandleFunc("POST /v1/reseal", func(w http.ResponseWriter, r *http.Request) {
		var asked order
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 4096)).Decode(&asked); err != nil || !validID(asked.Token.ID) {
			http.Error(w, "the order is malformed", http.StatusBadRequest)
		} else if answer, err := o.reseal(r.Context(), asked); err != nil {
			http.Error(w, err.Error(), http.StatusForbidden)
		} else {
			_ = json.NewEncoder(w).Encode(answer) // the client has gone
		}
	})
	return mux
}

func (o *Oracle) reseal(ctx context.Context, asked order) (*Resealed, error) {
	state, err := asked.Token.Read(ctx, o.Chain)
	if err != nil {
		return nil, err
	}
	action, err := state.Action(ctx, asked.To, asked.Clone)
	if err != nil {
		return nil, err
	}
	statement := asked.statement(action, o.Chain.ChainID)
	if signer, err := keys.Signer(statement, asked.Signature); err != nil || signer != state.Owner {
		return nil, errors.New("the order is not signed by the token's owner")
	}
	key, err := keys.Unseal(o.Key, asked.ContentKey, statement)
	if err != nil {
		return nil, errors.New("the content key is not sealed to this oracle for this order")
	}
	receiver, err := keys.FromBytes(asked.ToKey)
	if err != nil {
		return nil, err
	}
	content, err := Open(ctx, o.Storage, state.Root, key)
	if err != nil {
		return nil, err
	}
	data, fresh, err := envelope.Seal(content, receiver)
	if err != nil {
		return nil, err
	}
	file, err := storage.Hash(ctx, bytes.NewReader(data), int64(len(data)), nil)
	if err != nil {
		return nil, err
	}
	sealedKey, err := keys.Seal(receiver, fresh, nil)
	proof := contracts.OwnershipProof{OldDataHash: state.Root, NewDataHash: file.Root, SealedKey: sealedKey, EncryptedPubKey: keys.Bytes(receiver), Nonce: Nonce(action)}
	return &Resealed{Envelope: data, Proof: Domain{o.Chain.ChainID, state.Contract}.Vouch(o.Key, proof)}, err
}

// Open fetches a token's data and decrypts it.
func Open(ctx context.Context, store *storage.Client, root common.Hash, key []byte) ([]byte, error) {
	data, err := store.Fetch(ctx, root, envelope.MaxSize)
	if err != nil {
		return nil, err
	}
	sealed, err := envelope.Parse(data)
	if err == nil {
		data, err = sealed.Open(key)
	}
	if err != nil {
		return nil, fmt.Errorf("the token's data %s: %w", root, err)
	}
	return data, nil
}
