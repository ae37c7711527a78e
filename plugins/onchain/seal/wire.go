// Package seal speaks 0G's end-to-end encryption of model requests and replies:
// HPKE over chosen fields of the JSON, with the rest as associated data.
package seal

import (
	"crypto/ecdh"
	"crypto/hpke"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/segmentio/encoding/json"

	"github.com/z0g-dev/z0g/internal/fastjson"
)

const (
	requestInfo = "0g-pc/v1/seal"
	replyInfo   = "0g-pc/v1/resp"
	headerField = "_e2ee"
)

// ErrUnsealed marks a message that came in the clear.
var ErrUnsealed = errors.New("it is not sealed")

// object keeps values as they were written, so that large numbers lose nothing.
type object = map[string]json.RawMessage

// header is the _e2ee field of a request or of a frame.
type header struct {
	Version    int      `json:"v,omitempty"`
	KEM        string   `json:"kem_id,omitempty"`
	KeyID      string   `json:"key_id,omitempty"`
	Signer     string   `json:"signer_addr,omitempty"`
	ReplyKey   string   `json:"client_eph_pub,omitempty"`
	Enc        string   `json:"enc,omitempty"`
	Sealed     []string `json:"sealed_fields"`
	Unbound    []string `json:"unbound_fields,omitempty"`
	Final      *bool    `json:"final,omitempty"`
	Ciphertext string   `json:"ciphertext,omitempty"`
}

// message is a sealed request or frame, taken apart.
type message struct {
	header
	clear      object
	aad        []byte
	ciphertext []byte
}

func parse(data []byte) (*message, error) {
	var m message
	var fields object
	if err := fastjson.Unmarshal(data, &m.clear); err != nil {
		return nil, fmt.Errorf("it is not a JSON object: %w", err)
	}
	raw, ok := m.clear[headerField]
	if !ok {
		return nil, ErrUnsealed
	}
	delete(m.clear, headerField)
	// Fields that this version does not know are bound too, so the header is read twice.
	err := errors.Join(json.Unmarshal(raw, &m.header), json.Unmarshal(raw, &fields))
	if err != nil {
		return nil, fmt.Errorf("its %s field is malformed: %w", headerField, err)
	}
	delete(fields, "ciphertext")
	if m.ciphertext, err = decode(m.Ciphertext); err != nil {
		return nil, errors.New("its ciphertext is not base64")
	}
	m.aad, err = associated(m.clear, fields, m.Unbound)
	return &m, err
}

func associated(clear object, header any, unbound []string) (aad []byte, err error) {
	bound := maps.Clone(clear)
	for _, name := range unbound {
		delete(bound, name)
	}
	if bound[headerField], err = json.Marshal(header); err != nil {
		return nil, err
	}
	if aad, err = json.Append(nil, bound, json.TrustRawMessage); err != nil {
		return nil, err
	}
	err = (*jsontext.Value)(&aad).Canonicalize()
	return aad, err
}

// open returns the message as it was before sealing.
func (m *message) open(recipient *hpke.Recipient) ([]byte, error) {
	plain, err := recipient.Open(m.aad, m.ciphertext)
	if err != nil {
		return nil, errors.New("it does not open: it was altered or reordered, or the one before it was dropped")
	}
	var secret object
	if err := fastjson.Unmarshal(plain, &secret); err != nil {
		return nil, err
	}
	if !slices.Equal(slices.Sorted(maps.Keys(secret)), slices.Sorted(slices.Values(m.Sealed))) {
		return nil, errors.New("it seals other fields than it lists")
	}
	for name, value := range secret {
		if _, collides := m.clear[name]; collides {
			return nil, fmt.Errorf("it has %q both sealed and in the clear", name)
		}
		m.clear[name] = value
	}
	return json.Append(nil, m.clear, json.TrustRawMessage)
}

// compose seals those of the named fields that the object has.
func compose(sender *hpke.Sender, fields object, h header, names ...string) (*message, []byte, error) {
	secret := object{}
	for _, name := range names {
		if value, ok := fields[name]; ok {
			secret[name], h.Sealed = value, append(h.Sealed, name)
			delete(fields, name)
		}
	}
	plain, err := json.Append(nil, secret, json.TrustRawMessage)
	if err != nil {
		return nil, nil, err
	}
	m := &message{header: h}
	if m.aad, err = associated(fields, h, h.Unbound); err != nil {
		return nil, nil, err
	}
	if m.ciphertext, err = sender.Seal(m.aad, plain); err != nil {
		return nil, nil, err
	}
	h.Ciphertext = encode(m.ciphertext)
	if fields[headerField], err = json.Marshal(h); err != nil {
		return nil, nil, err
	}
	sealed, err := json.Append(nil, fields, json.TrustRawMessage)
	return m, sealed, err
}

func (m *message) hash() []byte { return bind(m.aad, digest(m.ciphertext)) }

func bind(aad, ciphertextHash []byte) []byte {
	return digest(append(digest(aad), ciphertextHash...))
}

// signedText is what the enclave signs. frames holds the hash of each frame in turn.
func signedText(request, frames []byte, stream bool) string {
	if stream {
		return fmt.Sprintf("zg-sig-v1/e2ee-ct-stream:%x:%x", request, digest(frames))
	}
	return fmt.Sprintf("zg-sig-v1/e2ee-ct:%x:%x", request, frames)
}

func newSender(key []byte, info string) (enc string, sender *hpke.Sender, err error) {
	public, err := hpke.DHKEM(ecdh.X25519()).NewPublicKey(key)
	if err != nil {
		return "", nil, err
	}
	raw, sender, err := hpke.NewSender(public, hpke.HKDFSHA256(), hpke.ChaCha20Poly1305(), []byte(info))
	return encode(raw), sender, err
}

func newRecipient(key *ecdh.PrivateKey, enc, info string) (*hpke.Recipient, error) {
	raw, err := decode(enc)
	if err != nil {
		return nil, err
	}
	private, err := hpke.NewDHKEMPrivateKey(key)
	if err != nil {
		return nil, err
	}
	return hpke.NewRecipient(raw, private, hpke.HKDFSHA256(), hpke.ChaCha20Poly1305(), []byte(info))
}

func keyID(key []byte) string { return encode(digest(key)[:8]) }

func digest(data []byte) []byte {
	sum := sha256.Sum256(data)
	return sum[:]
}

func encode(data []byte) string          { return base64.RawURLEncoding.EncodeToString(data) }
func decode(text string) ([]byte, error) { return base64.RawURLEncoding.DecodeString(text) }
