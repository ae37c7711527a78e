package names

import (
	"context"
	"fmt"

	"github.com/z0g-dev/z0g/plugins/onchain/keys"
	"github.com/z0g-dev/z0g/plugins/onchain/ledger"
)

// pin remembers a key at its first use, and stops when the same name gives another.
func (r Resolver) pin(ctx context.Context, name, typed string, who Recipient) error {
	now := fmt.Sprintf("key %s of %s", keys.Text(who.Key), who.Address)
	return ledger.Update(ctx, r.PinFile, func(pins map[string]string) error {
		if before := pins[name]; before != "" && before != now && !r.Accept {
			return fmt.Errorf("the key of %s has changed\n  it was %s\n  it is  %s\nAsk them by another channel whether they changed it; if so, run `z0g names resolve %s --accept`", typed, before, now, typed)
		}
		pins[name] = now
		return nil
	})
}
