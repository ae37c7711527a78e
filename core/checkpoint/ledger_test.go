package checkpoint

import (
	"os"
	"sync"
	"testing"
)

func TestALedgerThatIsBeingOpenedIsNotTakenForUnused(t *testing.T) {
	dir, staging := t.TempDir(), t.TempDir()
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 150 {
				l, _, err := openLedger(dir, staging, func() map[string]job { return nil })
				if err != nil {
					t.Error(err)
					return
				}
				held, _ := l.lock.Stat()
				if named, err := os.Stat(l.file.Name()); err != nil || !os.SameFile(held, named) {
					t.Errorf("the ledger was removed under its owner: %v", err)
				}
				l.close()
			}
		})
	}
	group.Wait()
}
