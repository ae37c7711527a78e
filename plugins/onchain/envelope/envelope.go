// Package envelope is the format of a shared chat on 0G Storage, which docs/sharing.md lays out.
package envelope

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdsa"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/z0g-dev/z0g/plugins/onchain/keys"
)

const (
	magic   = "z0gs"
	version = 1
	// KeySize is the length of a content key.
	KeySize  = 32
	slotSize = 145
	// MaxRecipients includes the sender.
	MaxRecipients = 64
	// MaxSize is the largest envelope.
	MaxSize = 64 << 20
)

// The ways in which an envelope stays shut.
var (
	ErrNotAChat = errors.New("it is not a shared chat")
	ErrWrongKey = errors.New("the key does not open it")
)

// Envelope is an encrypted chat.
type Envelope struct {
	// Slots hold the content key, sealed to each reader. They name nobody.
	Slots      [][]byte
	header     []byte
	ciphertext []byte
}

// Seal encrypts content under a fresh key, which it returns and seals to each reader.
func Seal(content []byte, readers ...*ecdsa.PublicKey) (data, key []byte, err error) {
	if len(readers) > MaxRecipients {
		return nil, nil, fmt.Errorf("a share has at most %d recipients: use --link for more", MaxRecipients-1)
	}
	key = make([]byte, KeySize)
	rand.Read(key)
	header := append([]byte(magic), version, byte(len(readers)))
	for _, reader := range readers {
		slot, err := keys.Seal(reader, key, nil)
		if err != nil {
			return nil, nil, err
		}
		header = append(header, slot...)
	}
	aead, err := newAEAD(key)
	if err != nil {
		return nil, nil, err
	}
	// A root does not fix the number of zeros that end a file, so this one ends in something else.
	data = append(aead.Seal(bytes.Clone(header), nil, content, header), '\n')
	if len(data) > MaxSize {
		return nil, nil, fmt.Errorf("the chat is over the limit of %d MB for a share", MaxSize>>20)
	}
	return data, key, nil
}

// Parse takes an envelope apart.
func Parse(data []byte) (*Envelope, error) {
	data, whole := bytes.CutSuffix(bytes.TrimRight(data, "\x00"), []byte("\n"))
	rest, ours := bytes.CutPrefix(data, []byte(magic))
	if !ours || len(rest) < 2 {
		return nil, ErrNotAChat
	}
	if rest[0] != version {
		return nil, fmt.Errorf("it has format %d: update z0g to open it", rest[0])
	}
	count, rest := int(rest[1]), rest[2:]
	if !whole || count > MaxRecipients || len(rest) < count*slotSize {
		return nil, ErrNotAChat
	}
	e := &Envelope{}
	for range count {
		e.Slots, rest = append(e.Slots, rest[:slotSize]), rest[slotSize:]
	}
	e.header, e.ciphertext = data[:len(data)-len(rest)], rest
	return e, nil
}

// Key returns the content key if it is sealed to the wallet, or else nil.
func (e *Envelope) Key(wallet *ecdsa.PrivateKey) []byte { return keys.UnsealAny(wallet, e.Slots...) }

// Open returns the content.
func (e *Envelope) Open(key []byte) ([]byte, error) {
	aead, err := newAEAD(key)
	if err != nil {
		return nil, ErrWrongKey
	}
	content, err := aead.Open(nil, nil, e.ciphertext, e.header)
	if err != nil {
		return nil, ErrWrongKey
	}
	return content, nil
}

func newAEAD(key []byte) (cipher.AEAD, error) {
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}
