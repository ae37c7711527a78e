package envelope

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdsa"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/json"

	"github.com/ethereum/go-ethereum/crypto"
)

// Z0gcode is the envelope that z0gcode uploads. Only the wallet that made it opens it.
type Z0gcode struct {
	Tool, Enc         string
	Salt, IV, Tag, CT []byte
}

// ParseZ0gcode returns nil if the data is something else.
func ParseZ0gcode(data []byte) *Z0gcode {
	var e Z0gcode
	if json.Unmarshal(bytes.TrimRight(data, "\x00"), &e) != nil || e.Tool != "z0gcode" || e.Enc != "AES-256-GCM" || len(e.IV) != 12 {
		return nil
	}
	return &e
}

// Open returns the bundle's JSON.
func (e *Z0gcode) Open(wallet *ecdsa.PrivateKey) ([]byte, error) {
	key, err := hkdf.Key(sha256.New, crypto.FromECDSA(wallet), e.Salt, "z0gcode-session-v1", KeySize)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	aead, err := cipher.NewGCM(block)
	if err != nil {
		return nil, err
	}
	bundle, err := aead.Open(nil, e.IV, append(e.CT, e.Tag...), nil)
	if err != nil {
		return nil, ErrWrongKey
	}
	return bundle, nil
}
