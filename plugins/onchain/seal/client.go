package seal

import (
	"bytes"
	"crypto/ecdh"
	"crypto/hpke"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/segmentio/encoding/json"

	"github.com/z0g-dev/z0g/internal/fastjson"
)

// Target is an attested enclave.
type Target struct {
	Key    []byte
	Signer string
	// Model is the provider's own spelling of the model's name.
	Model string
}

// Exchange is all that is needed to check a sealed call again. It holds the reply, but nothing of the prompt.
type Exchange struct {
	// Request is the request's associated data, and RequestHash the hash of its ciphertext.
	Request     string `json:"request"`
	RequestHash []byte `json:"request_hash"`
	// Secret opens the frames.
	Secret []byte   `json:"reply_secret"`
	Frames []string `json:"frames"`
	// Whole is set when the reply was one document and not a stream.
	Whole bool `json:"whole,omitempty"`
}

// Request seals a chat request. The reader opens its reply.
func Request(body []byte, to Target) ([]byte, *Reader, error) {
	var fields object
	if _, err := json.Parse(body, &fields, json.DontCopyRawMessage); err != nil || fields["messages"] == nil {
		return nil, nil, errors.New("only chat requests can be sealed")
	}
	secret, err := ecdh.X25519().GenerateKey(rand.Reader)
	if err != nil {
		return nil, nil, err
	}
	enc, sender, err := newSender(to.Key, requestInfo)
	if err != nil {
		return nil, nil, err
	}
	if fields["model"], err = json.Marshal(to.Model); err != nil {
		return nil, nil, err
	}
	h := header{Version: 1, KEM: "0x0020", KeyID: keyID(to.Key), Signer: strings.ToLower(to.Signer), ReplyKey: encode(secret.PublicKey().Bytes()), Enc: enc}
	m, sealed, err := compose(sender, fields, h, "messages", "tools")
	if err != nil {
		return nil, nil, err
	}
	exchange := Exchange{Request: string(m.aad), RequestHash: digest(m.ciphertext), Secret: secret.Bytes()}
	return sealed, &Reader{Exchange: exchange, secret: secret}, nil
}

// Describe returns the exchange of a request that was sealed elsewhere, without its frames.
func Describe(sealedRequest, replySecret []byte) (Exchange, error) {
	m, err := parse(sealedRequest)
	if err != nil {
		return Exchange{}, err
	}
	return Exchange{Request: string(m.aad), RequestHash: digest(m.ciphertext), Secret: replySecret}, nil
}

// Reader opens a reply's frames in order. Anyone who saw the request could have made
// them, so they prove nothing until the enclave's signature over SignedText is checked.
type Reader struct {
	Exchange
	secret    *ecdh.PrivateKey
	recipient *hpke.Recipient
	hashes    []byte
	final     bool
}

// Open returns the next frame as plain JSON. A reply that is not streamed is one frame.
func (r *Reader) Open(frame []byte) ([]byte, error) {
	r.Frames = append(r.Frames, string(frame))
	plain, err := r.open(frame)
	if err != nil {
		return nil, fmt.Errorf("frame %d of the reply is refused: %w", len(r.Frames), err)
	}
	return plain, nil
}

func (r *Reader) open(frame []byte) ([]byte, error) {
	m, err := parse(frame)
	switch {
	case err != nil:
		return nil, err
	case r.final:
		return nil, errors.New("it comes after the final one")
	case !slices.Contains(m.Sealed, "choices"):
		return nil, ErrUnsealed
	case r.recipient == nil:
		if r.recipient, err = newRecipient(r.secret, m.Enc, replyInfo); err != nil || m.Version != 1 {
			return nil, errors.New("it is not the opening one: that was dropped or reordered")
		}
	}
	r.hashes, r.final = append(r.hashes, m.hash()...), m.Final != nil && *m.Final
	return m.open(r.recipient)
}

// SignedText returns what the enclave must have signed if it made exactly these frames for exactly this request.
func (r *Reader) SignedText() (string, error) {
	if !r.final {
		return "", errors.New("the reply has no final frame: its end was dropped")
	}
	return signedText(bind([]byte(r.Request), r.RequestHash), r.hashes, !r.Whole), nil
}

// Reader returns a reader for the exchange's reply, at its first frame.
func (e Exchange) Reader() (*Reader, error) {
	secret, err := ecdh.X25519().NewPrivateKey(e.Secret)
	e.Frames = nil
	return &Reader{Exchange: e, secret: secret}, err
}

// Replay opens a stored exchange, which must have been sealed to key. It returns the
// plain frames and the text that the enclave must have signed.
func (e Exchange) Replay(key []byte) (frames [][]byte, signed string, err error) {
	var request struct {
		Header header `json:"_e2ee"`
	}
	if err := fastjson.Unmarshal([]byte(e.Request), &request); err != nil || request.Header.KeyID != keyID(key) {
		return nil, "", errors.New("the request was not sealed to the attested key")
	}
	if !slices.Contains(request.Header.Sealed, "messages") {
		return nil, "", errors.New("the request's messages were not sealed")
	}
	// Without this, a second key could open the same signed frames to other text.
	reader, err := e.Reader()
	if public, _ := decode(request.Header.ReplyKey); err != nil || !bytes.Equal(reader.secret.PublicKey().Bytes(), public) {
		return nil, "", errors.New("the reply's key is not the one that the request named")
	}
	for _, frame := range e.Frames {
		plain, err := reader.Open([]byte(frame))
		if err != nil {
			return nil, "", err
		}
		frames = append(frames, plain)
	}
	signed, err = reader.SignedText()
	return frames, signed, err
}
