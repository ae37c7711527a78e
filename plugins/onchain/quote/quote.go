// Package quote reads and verifies Intel TDX quotes.
package quote

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
)

// Offsets in a quote of version 4.
const (
	AttributesAt = 168
	MRTDAt       = 184
	ConfigAt     = 232
	RTMR1At      = 424
	ReportDataAt = 568
	BodyEnd      = 632
)

// Quote is what a quote states. None of it counts until Verify succeeds.
type Quote struct {
	raw []byte
	// Debug lets the host read the enclave's memory.
	Debug bool
	// OSImage and Compose are hex hashes of the software that was launched.
	OSImage, Compose string
	// Signer is zero when report_data has neither of 0G's layouts.
	Signer common.Address
	// Key is the X25519 key to seal requests to. The legacy layout has none.
	Key []byte
}

// Decode reads a quote in hex, or a provider's JSON answer that holds one.
func Decode(text string) ([]byte, error) {
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		var answer struct{ Quote string }
		if err := json.Unmarshal([]byte(text), &answer); err != nil {
			return nil, fmt.Errorf("the JSON is malformed: %w", err)
		} else if answer.Quote == "" {
			return nil, errors.New(`the JSON has no "quote" field`)
		}
		text = answer.Quote
	}
	raw, err := hex.DecodeString(strings.TrimPrefix(strings.ToLower(strings.Join(strings.Fields(text), "")), "0x"))
	if err != nil {
		return nil, errors.New(`a quote is hex digits, or JSON with them in "quote"`)
	}
	return raw, nil
}

// Parse reads a quote's statements.
func Parse(raw []byte) (*Quote, error) {
	if len(raw) < BodyEnd {
		return nil, fmt.Errorf("the quote is cut short: it has %d bytes, and a whole one about 5,000", len(raw))
	}
	if version := binary.LittleEndian.Uint16(raw); version != 4 {
		return nil, fmt.Errorf("the quote has version %d, and only version 4 can be checked", version)
	}
	image := sha256.Sum256(slices.Concat(raw[MRTDAt:][:48], raw[RTMR1At:][:2*48]))
	q := &Quote{raw: raw, Debug: raw[AttributesAt]&1 != 0, OSImage: hex.EncodeToString(image[:])}
	if config := raw[ConfigAt:][:48]; config[0] == 1 {
		q.Compose = hex.EncodeToString(config[1:33])
	} else {
		q.Compose = hex.EncodeToString(config) // later layouts mix in more than the compose file
	}
	report := raw[ReportDataAt:BodyEnd]
	if text := string(bytes.TrimRight(report, "\x00")); common.IsHexAddress(text) {
		q.Signer = common.HexToAddress(text)
	} else if bytes.Equal(report, ReportData(report[:32], common.Address(report[32:52]))) {
		q.Key, q.Signer = report[:32], common.Address(report[32:52])
	}
	return q, nil
}

// ReportData lays out a sealing key and a signer as 0G's enclaves do.
func ReportData(key []byte, signer common.Address) []byte {
	return slices.Concat(key, signer[:], []byte{0, 0, 0, 1}, make([]byte, 8))
}
