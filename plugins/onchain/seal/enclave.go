package seal

import (
	"crypto/ecdh"
	"crypto/hpke"
	"errors"

	"github.com/segmentio/encoding/json"
)

// ErrOtherKey marks a request that was sealed to a key that the enclave does not hold.
var ErrOtherKey = errors.New("the request is sealed to another key")

// Writer seals a reply. It is the enclave's side, which the devnet plays.
type Writer struct {
	sender          *hpke.Sender
	enc             string
	request, hashes []byte
	stream          bool
}

// Accept opens a sealed request with the enclave's key.
func Accept(sealed []byte, key *ecdh.PrivateKey) ([]byte, *Writer, error) {
	m, err := parse(sealed)
	if err != nil {
		return nil, nil, err
	}
	if m.KeyID != keyID(key.PublicKey().Bytes()) {
		return nil, nil, ErrOtherKey
	}
	recipient, err := newRecipient(key, m.Enc, requestInfo)
	if err != nil {
		return nil, nil, err
	}
	w := &Writer{request: m.hash(), stream: string(m.clear["stream"]) == "true"}
	replyKey, err := decode(m.ReplyKey)
	if err != nil {
		return nil, nil, err
	}
	if w.enc, w.sender, err = newSender(replyKey, replyInfo); err != nil {
		return nil, nil, err
	}
	plain, err := m.open(recipient)
	return plain, w, err
}

// Seal seals the next frame.
func (w *Writer) Seal(frame []byte, final bool) ([]byte, error) {
	fields := object{"choices": json.RawMessage("[]")}
	if err := json.Unmarshal(frame, &fields); err != nil {
		return nil, err
	}
	h := header{Unbound: []string{"model", "x_0g_trace"}, Final: &final}
	if len(w.hashes) == 0 {
		h.Version, h.Enc = 1, w.enc
	}
	m, sealed, err := compose(w.sender, fields, h, "choices")
	if err != nil {
		return nil, err
	}
	w.hashes = append(w.hashes, m.hash()...)
	return sealed, nil
}

// SignedText is what the enclave signs once the reply is whole.
func (w *Writer) SignedText() string { return signedText(w.request, w.hashes, w.stream) }
