package wallet

import (
	"context"
	"crypto/ecdsa"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/z0g-dev/z0g/plugins/onchain/keys"
	"github.com/z0g-dev/z0g/plugins/onchain/ledger"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
)

const (
	miningLimit = 3 * time.Minute
	// A node may count a transaction a moment before it serves the receipt.
	receiptLag = 4 * time.Second
)

// Payment is a transaction that the user wants made once.
type Payment struct {
	// Key names the intent. Paying the same key again returns the first receipt.
	Key string
	// To is nil to deploy a contract.
	To    *common.Address
	Value *big.Int
	Data  []byte
}

// Payer sends an account's transactions. It writes each to a journal first, so that
// a retry or a crash cannot pay twice.
type Payer struct {
	Chain   *network.Chain
	Key     *ecdsa.PrivateKey
	Journal string
	// Charge, if set, is told the most that a new transaction can cost, and may refuse it.
	Charge func(ctx context.Context, cost *big.Int) error
}

// Address is the paying account.
func (p *Payer) Address() common.Address { return keys.Address(&p.Key.PublicKey) }

// Pay makes the payment, or finds or finishes an earlier run's, and waits until it is mined.
func (p *Payer) Pay(ctx context.Context, payment Payment) (receipt *types.Receipt, err error) {
	// The lock keeps other runs on this account from taking the same nonce.
	err = ledger.Locked(ctx, p.path(payment.Key), func() error {
		receipt, err = p.pay(ctx, payment)
		return err
	})
	return receipt, err
}

func (p *Payer) pay(ctx context.Context, payment Payment) (*types.Receipt, error) {
	attempts, receipt, err := p.resume(ctx, payment.Key)
	if err != nil {
		return nil, err
	}
	if receipt == nil {
		if attempts, err = p.send(ctx, payment, attempts); err != nil {
			return nil, err
		}
		if receipt, err = p.await(ctx, attempts, miningLimit); err != nil {
			return nil, p.unsettled(attempts, err)
		}
	}
	if receipt.Status != types.ReceiptStatusSuccessful {
		p.Forget(payment.Key)
		return nil, fmt.Errorf("transaction %s was mined but failed, which cost its gas: run the command again to try afresh", p.Chain.TxLink(receipt.TxHash))
	}
	return receipt, nil
}

// resume returns the receipt of an earlier run's payment, or else its attempts that can still be mined.
// A missing receipt proves nothing, since a node may lag or prune. So it returns neither, which
// allows a new payment, only where the earlier one can never be mined.
func (p *Payer) resume(ctx context.Context, key string) ([]*types.Transaction, *types.Receipt, error) {
	stored, err := readEntry(p.path(key))
	attempts := stored.Attempts
	if err != nil || len(attempts) == 0 {
		return nil, nil, err
	}
	if receipt := p.receipt(ctx, attempts); receipt != nil {
		return attempts, receipt, nil
	}
	if now := p.genesis(ctx); now != "" && stored.Genesis != "" && now != stored.Genesis {
		return nil, nil, nil
	}
	mined, err := p.Chain.Client.NonceAt(ctx, p.Address(), nil)
	if err != nil {
		return nil, nil, err
	}
	nonce := attempts[0].Nonce()
	if nonce >= mined {
		return attempts, nil, nil
	}
	if p.receipt(ctx, p.rivals(key, nonce)) != nil {
		return nil, nil, nil
	}
	if receipt, _ := p.await(ctx, attempts, receiptLag); receipt != nil {
		return attempts, receipt, nil
	}
	return nil, nil, fmt.Errorf("transaction %s may have been mined, but the node has no receipt for it, so nothing was paid again: try later, or if an explorer does not know it either, delete %s",
		p.Chain.TxLink(attempts[len(attempts)-1].Hash()), p.path(key))
}

// genesis tells a local chain from the one that ran under its id before. It is empty if the node does not say.
func (p *Payer) genesis(ctx context.Context) string {
	var block struct{ Hash string }
	_ = p.Chain.Client.Client().CallContext(ctx, &block, "eth_getBlockByNumber", "0x0", false)
	return block.Hash
}

// send gets the payment into the node's pool: the last attempt if the node takes it, or else a new one.
func (p *Payer) send(ctx context.Context, payment Payment, attempts []*types.Transaction) ([]*types.Transaction, error) {
	if len(attempts) > 0 && p.broadcast(ctx, attempts[len(attempts)-1]) == nil {
		return attempts, nil
	}
	unsigned, err := p.price(ctx, payment)
	if err != nil {
		return nil, err
	}
	if len(attempts) > 0 {
		unsigned.Nonce = attempts[0].Nonce()
	} else if unsigned.Nonce, err = p.Chain.Client.PendingNonceAt(ctx, p.Address()); err != nil {
		return nil, err
	}
	tx, err := types.SignNewTx(p.Key, types.LatestSignerForChainID(unsigned.ChainID), unsigned)
	if err != nil {
		return nil, err
	}
	if p.Charge != nil {
		if err := p.Charge(ctx, tx.Cost()); err != nil {
			return nil, err
		}
	}
	attempts = append(attempts, tx)
	if err := p.record(entry{Key: payment.Key, Genesis: p.genesis(ctx), Attempts: attempts}); err != nil {
		return nil, fmt.Errorf("nothing was sent, since the payment could not be recorded first: %w", err)
	}
	if err := p.broadcast(ctx, tx); err != nil {
		return nil, p.unsettled(attempts, err)
	}
	return attempts, nil
}

// broadcast succeeds if the node has the transaction afterwards, whatever it answered.
func (p *Payer) broadcast(ctx context.Context, tx *types.Transaction) error {
	err := p.Chain.Client.SendTransaction(ctx, tx)
	if _, answered := errors.AsType[rpc.Error](err); answered {
		if _, _, unknown := p.Chain.Client.TransactionByHash(ctx, tx.Hash()); unknown == nil {
			return nil
		}
	}
	return err
}

func (p *Payer) await(ctx context.Context, attempts []*types.Transaction, limit time.Duration) (receipt *types.Receipt, err error) {
	err = network.Poll(ctx, limit, func() (bool, error) {
		receipt = p.receipt(ctx, attempts)
		return receipt != nil, nil
	})
	return receipt, err
}

// receipt returns the receipt of any of the transactions, or nil, also when the node fails.
func (p *Payer) receipt(ctx context.Context, txs []*types.Transaction) *types.Receipt {
	for _, tx := range txs {
		if receipt, err := p.Chain.Client.TransactionReceipt(ctx, tx.Hash()); err == nil {
			return receipt
		}
	}
	return nil
}

// Paid reports whether the payment with this key is on record and succeeded.
func (p *Payer) Paid(ctx context.Context, key string) bool {
	stored, _ := readEntry(p.path(key)) // Pay reports a damaged record
	receipt := p.receipt(ctx, stored.Attempts)
	return receipt != nil && receipt.Status == types.ReceiptStatusSuccessful
}

func (p *Payer) unsettled(attempts []*types.Transaction, err error) error {
	return fmt.Errorf("transaction %s is not confirmed (%w): run the same command again, which resumes it and does not pay twice",
		p.Chain.TxLink(attempts[len(attempts)-1].Hash()), err)
}
