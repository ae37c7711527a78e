package onchain

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/big"

	"github.com/z0g-dev/z0g/plugins/onchain/wallet"
)

const defaultSpendCap = "0.1"

// spending is the record of one transaction that the model caused.
type spending struct {
	Version int `json:"version"`
	// Wei is text, which no JSON reader rounds.
	Wei string `json:"wei"`
}

// withinCap fails if the cost would take the model's spending in this chat past the user's cap.
func (a *account) withinCap(ctx context.Context, cost *big.Int) error {
	s, err := settingsOf(a.host)
	if err != nil {
		return err
	}
	limit, err := wallet.ParseAmount(fmt.Sprint(cmp.Or[any](s.SpendCap, defaultSpendCap)))
	if err != nil {
		return fmt.Errorf("plugins.onchain.spend_cap: %w", err)
	}
	records, err := a.host.Records(ctx, "spending")
	if err != nil {
		return err
	}
	spent := new(big.Int)
	for _, record := range records {
		var one spending
		err := json.Unmarshal(record.Data, &one)
		if wei, ok := new(big.Int).SetString(one.Wei, 10); err == nil && ok && wei.Sign() > 0 {
			spent.Add(spent, wei)
		}
	}
	if new(big.Int).Add(spent, cost).Cmp(limit) > 0 && cost.Sign() > 0 {
		return fmt.Errorf("this costs up to %s, and the model has used %s of its cap of %s in this chat: the user can raise plugins.onchain.spend_cap, or run the command themselves",
			wallet.Format(cost), wallet.Format(spent), wallet.Format(limit))
	}
	return nil
}

// charge runs under the wallet's lock, so calls at the same time cannot share what is left.
func (a *account) charge(ctx context.Context, cost *big.Int) error {
	if err := a.withinCap(ctx, cost); err != nil {
		return err
	}
	return a.host.Record(ctx, "spending", spending{Version: 1, Wei: cost.String()})
}
