package wallet

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ethereum/go-ethereum/core/types"

	"github.com/z0g-dev/z0g/plugins/onchain/network"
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

// A record that a later version cannot find or read would be paid again, so this one is never made anew.
func TestARecordOfFormat1IsFound(t *testing.T) {
	key, _ := ParseKey("0xac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80") // Hardhat's first, which is public
	payer := Payer{Chain: &network.Chain{ChainID: 31337}, Key: key, Journal: "testdata"}
	stored, err := readEntry(payer.path("anchor 0x9d2d6c1bae2c0f4a8ca98f0e30f97c20b36b8b27f251e3c38ec183f2a9630c97"))
	if err != nil || len(stored.Attempts) != 1 || stored.Attempts[0].Hash().Hex() != "0x53be9a37f9e7ec4c0257efdcdc49a9745396426cf2b4b9f11ddd039cb5f353fb" {
		t.Fatalf("read %+v, %v", stored, err)
	}
}
