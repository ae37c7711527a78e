package onchain

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/ethereum/go-ethereum/core/types"

	"github.com/z0g-dev/z0g/contracts"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/envelope"
	"github.com/z0g-dev/z0g/plugins/onchain/inft"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
	"github.com/z0g-dev/z0g/plugins/onchain/names"
	"github.com/z0g-dev/z0g/plugins/onchain/wallet"
)

// offerGas covers the offer, which cannot be tried before the oracle has answered.
const offerGas = 750_000

// offer is the owner's half of a transfer or a clone. The receiver's is accept.
func (p *plugin) offer(clone bool) run {
	return func(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
		h, err := p.hold(ctx, host, in.Args[0])
		if err != nil {
			return err
		}
		who, err := resolve(ctx, host, in.Args[1], false)
		if err != nil {
			return err
		}
		oracle, err := connectOracle(ctx, host)
		if err != nil {
			return err
		}
		if err := h.confirmOffer(ctx, who, clone); err != nil {
			return err
		}
		receipt, err := h.makeOffer(ctx, oracle, who, clone)
		if err != nil {
			return err
		}
		return pluginapi.Report(host, fields{"token": h.token.String(), "to": who.Address.Hex(), "clone": clone, "tx": receipt.TxHash},
			fmt.Sprintf("Offered to %s, who takes it with: z0g inft accept %s", who, h.token), h.txLine(receipt))
	}
}

// confirmOffer comes before the oracle is given the key.
func (h holding) confirmOffer(ctx context.Context, who names.Recipient, clone bool) error {
	client, err := openStorage(h.host, h.Chain.Network)
	if err != nil {
		return err
	}
	data, err := client.Fetch(ctx, h.token.Root, envelope.MaxSize)
	if err != nil {
		return err
	}
	// The new copy is as large as the old, so a changed one prices it.
	data[0]++
	like, err := h.prepare(ctx, bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	cost, err := h.GasCost(ctx, offerGas)
	if err != nil {
		return err
	}
	question := "Offer them this token?"
	if clone {
		question = "Offer them a clone of this token?"
	}
	return h.confirm(ctx, question, cost.Add(cost, like.Cost), "Token:    "+h.token.String(), "To:       "+who.String(),
		"The oracle "+h.token.Oracle.Hex()+" reads the chat now, and so can they, before they accept.", noForgetting)
}

func (h holding) makeOffer(ctx context.Context, oracle *inft.Remote, who names.Recipient, clone bool) (*types.Receipt, error) {
	action, err := h.token.Action(ctx, who.Address, clone)
	if err != nil {
		return nil, err
	}
	answer, kept, err := h.keep(ctx, slices.Concat(action[:], h.token.Root[:], keys.Bytes(who.Key)), func() ([]byte, error) {
		return oracle.Reseal(ctx, h.token, h.Key, h.key, who.Address, who.Key, clone)
	})
	if err != nil {
		return nil, err
	}
	var resealed inft.Resealed
	if err := json.Unmarshal(answer, &resealed); err != nil {
		return nil, fmt.Errorf("%s is damaged: delete it and try again", kept)
	}
	upload, err := h.prepare(ctx, bytes.NewReader(resealed.Envelope), int64(len(resealed.Envelope)))
	if err != nil {
		return nil, err
	}
	if upload.Root != resealed.Proof.NewDataHash {
		return nil, errors.Join(errors.New("the oracle signed other data than it returned"), os.Remove(kept))
	}
	if err := upload.Run(ctx); err != nil {
		return nil, err
	}
	call := contracts.NewZ0gAgent().PackOffer(who.Address, h.token.ID, clone, resealed.Proof)
	payment := h.grant("offer "+upload.Root.Hex(), "revoke", who.Address, call)
	// An offer that a killed run paid for may have been withdrawn or taken since.
	if h.Paid(ctx, payment.Key) {
		if open, err := h.token.OfferTo(ctx, who.Address); err == nil && open == nil {
			return nil, errors.Join(errors.New("an earlier run made this offer, and it is no longer open: run the command again for a new one"), os.Remove(kept))
		}
	}
	receipt, err := h.Pay(ctx, payment)
	if err != nil {
		return nil, err
	}
	return receipt, os.Remove(kept)
}

func (p *plugin) accept(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
	a, err := p.spender(ctx, host)
	if err != nil {
		return err
	}
	state, err := readToken(ctx, host, a.Chain, a.Address(), in.Args[0])
	if err != nil {
		return err
	}
	offer, err := state.OfferTo(ctx, a.Address())
	payment := wallet.Payment{Key: "accept " + state.String(), To: &state.Contract}
	paid := a.Paid(ctx, payment.Key)
	switch {
	case err != nil:
		return err
	case offer != nil && paid:
		a.Forget(payment.Key) // that was for an earlier offer
	case paid:
		return a.take(ctx, "Show what an earlier run took?", payment, state.Token)
	case offer == nil && state.Owner == a.Address():
		return pluginapi.Report(host, fields{"token": state.String(), "root": state.Root}, "You already own "+state.String())
	case offer == nil:
		return fmt.Errorf("token %s is not offered to your wallet %s: its owner offers it with `z0g inft transfer` or `clone`", state, a.Address())
	}
	own := offer.Proof
	letter, err := openToken(ctx, host, a.Chain.Network, own.NewDataHash, keys.UnsealAny(a.Key, own.SealedKey))
	if err != nil {
		return fmt.Errorf("nothing was signed, since the offer does not open with your wallet: %w", err)
	}
	action, err := state.Action(ctx, a.Address(), offer.Clone)
	if err != nil {
		return err
	}
	agent := contracts.NewZ0gAgent()
	proofs := inft.Domain{ChainID: a.Chain.ChainID, Contract: state.Contract}.Accept(a.Key, own, action, own.EncryptedPubKey)
	question, call := "Take this token?", agent.PackITransfer(a.Address(), state.ID, proofs)
	if offer.Clone {
		question, call = "Take a clone of this token?", agent.PackIClone(a.Address(), state.ID, proofs)
	}
	payment.Data = call
	what := append(describeLetter(ctx, a.Chain.Network, letter), "Owner:    "+known(ctx, a.Chain.Network, state.Owner).String(), "The data matches its root and opens with your wallet.")
	return a.take(ctx, question, payment, state.Token, what...)
}

func (a *account) take(ctx context.Context, question string, payment wallet.Payment, token inft.Token, what ...string) error {
	return a.transact(ctx, question, payment, func(receipt *types.Receipt) error {
		if cloned, err := logged(receipt, contracts.NewZ0gAgent().UnpackClonedEvent); err == nil {
			token.ID = cloned.NewTokenId
		}
		state, err := token.Read(ctx, a.Chain)
		if err == nil && state.Owner != a.Address() {
			err = fmt.Errorf("it now belongs to %s", state.Owner)
		}
		if err != nil {
			return fmt.Errorf("you took token %s, but %w", token, err)
		}
		return pluginapi.Report(a.host, fields{"token": token.String(), "root": state.Root, "tx": receipt.TxHash},
			"You now own "+token.String(), "Open it:     z0g inft show "+token.String()+" --import", a.txLine(receipt))
	}, what...)
}
