package wallet

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/z0g-dev/z0g/plugins/onchain/network"
)

// 0G's nodes refuse lower tips, whatever they suggest.
const leastTip = 2 * params.GWei

// Cost returns the most that the payment can take, and fails if the account cannot afford it.
// A payment that an earlier run made costs nothing.
func (p *Payer) Cost(ctx context.Context, payment Payment) (*big.Int, error) {
	if p.Paid(ctx, payment.Key) {
		return new(big.Int), nil
	}
	tx, err := p.price(ctx, payment)
	if err != nil {
		return nil, err
	}
	return types.NewTx(tx).Cost(), nil
}

// GasCost prices gas, for a transaction that cannot be tried until an earlier one is mined.
func (p *Payer) GasCost(ctx context.Context, gas uint64) (*big.Int, error) {
	_, feeCap, err := p.fees(ctx)
	if err != nil {
		return nil, err
	}
	return feeCap.Mul(feeCap, new(big.Int).SetUint64(gas)), nil
}

// Afford fails if the account holds less than cost.
func (p *Payer) Afford(ctx context.Context, cost *big.Int) error {
	balance, err := p.Chain.Client.BalanceAt(ctx, p.Address(), nil)
	if err != nil || balance.Cmp(cost) >= 0 {
		return err
	}
	cure := "send it some 0G"
	if p.Chain.Name == "testnet" {
		cure = "get some at https://faucet.0g.ai"
	}
	return fmt.Errorf("too little balance: %s holds %s on the %s and this needs about %s; %s", p.Address(), Format(balance), p.Chain, Format(cost), cure)
}

func (p *Payer) price(ctx context.Context, payment Payment) (*types.DynamicFeeTx, error) {
	tip, feeCap, err := p.fees(ctx)
	if err != nil {
		return nil, err
	}
	tx := &types.DynamicFeeTx{
		ChainID: new(big.Int).SetUint64(p.Chain.ChainID), GasTipCap: tip, GasFeeCap: feeCap,
		To: payment.To, Value: payment.Value, Data: payment.Data, Gas: params.TxGas,
	}
	gas, err := p.Chain.Client.EstimateGas(ctx, ethereum.CallMsg{From: p.Address(), To: tx.To, Value: tx.Value, Data: tx.Data})
	if err == nil {
		tx.Gas = gas + gas/4 // the state may move before the transaction is mined
	} else if !strings.Contains(err.Error(), "insufficient") || tx.Value == nil {
		return nil, network.Explain(err)
	}
	if short := p.Afford(ctx, types.NewTx(tx).Cost()); short != nil {
		return nil, short
	}
	return tx, network.Explain(err)
}

func (p *Payer) fees(ctx context.Context) (tip, feeCap *big.Int, err error) {
	if tip, err = p.Chain.Client.SuggestGasTipCap(ctx); err != nil {
		return nil, nil, err
	}
	if tip.Cmp(big.NewInt(leastTip)) < 0 {
		tip.SetInt64(leastTip)
	}
	head, err := p.Chain.Client.HeaderByNumber(ctx, nil)
	if err != nil {
		return nil, nil, err
	}
	feeCap = new(big.Int).Set(tip)
	if head.BaseFee != nil {
		feeCap.Add(feeCap, new(big.Int).Lsh(head.BaseFee, 1))
	}
	return tip, feeCap, nil
}
