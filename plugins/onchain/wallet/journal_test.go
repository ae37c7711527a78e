package wallet

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ethereum/go-ethereum/core/types"
)

// A record that read as empty would be paid again.
func FuzzJournalEntry(f *testing.F) {
	tx, _ := types.NewTx(&types.DynamicFeeTx{}).MarshalJSON()
	for _, seed := range []string{`{"version":1,"attempts":[` + string(tx) + `]}`, `{"version":1,"attempts":[null]}`, `{"version":2}`, `{}`, ``} {
		f.Add([]byte(seed))
	}
	path := filepath.Join(f.TempDir(), "entry.json")
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		if stored, err := readEntry(path); err == nil && (len(stored.Attempts) == 0 || stored.Attempts[0] == nil) {
			t.Fatalf("%q reads as a payment that was never tried", data)
		}
	})
}
