package wallet

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/core/types"

	"github.com/z0g-dev/z0g/internal/atomicfile"
)

const journalVersion = 1

// entry is the journal's file for one payment. All attempts share a nonce, so at most one can be mined.
type entry struct {
	Version  int                  `json:"version"`
	Key      string               `json:"key"`
	Genesis  string               `json:"genesis,omitempty"`
	Attempts []*types.Transaction `json:"attempts"`
}

func (p *Payer) path(key string) string {
	return filepath.Join(p.Journal, fmt.Sprintf("%d-%s", p.Chain.ChainID, p.Address()), fmt.Sprintf("%x.json", sha256.Sum256([]byte(key))))
}

func readEntry(path string) (stored entry, err error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return entry{}, nil
	}
	if err != nil {
		return entry{}, err
	}
	err = json.Unmarshal(data, &stored)
	switch {
	case stored.Version > journalVersion:
		return entry{}, fmt.Errorf("the payment record %s has format %d: update z0g to read it", path, stored.Version)
	case err != nil || len(stored.Attempts) == 0 || slices.Contains(stored.Attempts, nil):
		return entry{}, fmt.Errorf("the payment record %s is damaged: see in an explorer whether it was paid, then delete it", path)
	}
	return stored, nil
}

func (p *Payer) record(stored entry) error {
	stored.Version = journalVersion
	data, err := json.Marshal(stored)
	if err != nil {
		return err
	}
	return atomicfile.Write(p.path(stored.Key), data, 0o600)
}

// rivals returns the transactions of other payments that were signed with a nonce.
func (p *Payer) rivals(key string, nonce uint64) (txs []*types.Transaction) {
	own := p.path(key)
	files, _ := os.ReadDir(filepath.Dir(own)) // a rival that is not found only ever prevents a payment
	for _, file := range files {
		path := filepath.Join(filepath.Dir(own), file.Name())
		if other, _ := readEntry(path); path != own && len(other.Attempts) > 0 && other.Attempts[0].Nonce() == nonce {
			txs = append(txs, other.Attempts...)
		}
	}
	return txs
}

// Forget lets the payment with this key be made afresh. Call it once the user has seen
// the result of something that they may well want twice. The record is kept for rivals.
func (p *Payer) Forget(key string) {
	_ = os.Rename(p.path(key), fmt.Sprint(p.path(key), ".", time.Now().UnixNano())) // a record that stays only ever prevents a payment
}
