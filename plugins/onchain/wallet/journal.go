package wallet

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/google/renameio/v2"
)

// entry is the journal's file for one payment. All attempts share a nonce, so at most one can be mined.
type entry struct {
	Version  int                  `json:"version"`
	Key      string               `json:"key"`
	Attempts []*types.Transaction `json:"attempts"`
}

func (p *Payer) path(key string) string {
	return filepath.Join(p.Journal, fmt.Sprintf("%d-%s", p.Chain.ChainID, p.Address()), fmt.Sprintf("%x.json", sha256.Sum256([]byte(key))))
}

func (p *Payer) attempts(key string) ([]*types.Transaction, error) {
	data, err := os.ReadFile(p.path(key))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var stored entry
	if err := json.Unmarshal(data, &stored); err != nil {
		return nil, fmt.Errorf("the payment record %s is damaged (%w): see in an explorer whether it was paid, then delete it", p.path(key), err)
	}
	return stored.Attempts, nil
}

func (p *Payer) record(key string, attempts []*types.Transaction) error {
	data, err := json.Marshal(entry{Version: 1, Key: key, Attempts: attempts})
	if err != nil {
		return err
	}
	return renameio.WriteFile(p.path(key), data, 0o600)
}

// Forget lets the payment with this key be made afresh. Call it once the user has seen
// the result of something that they may well want twice.
func (p *Payer) Forget(key string) {
	_ = os.Remove(p.path(key)) // a record that stays only ever prevents a payment
}
