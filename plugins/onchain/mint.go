package onchain

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/z0g-dev/z0g/contracts"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/wallet"
)

const (
	sessionContract = "Z0gSession"
	// sessionSetupGas covers deploying the contract and the first mint, which cannot be tried before.
	sessionSetupGas = 2_600_000
)

func (p *plugin) mintCommand() pluginapi.Command {
	return command("mint", "Share the chat as it is now, and record its root in an NFT", p.mint)
}

func (p *plugin) mint(ctx context.Context, host pluginapi.Host, _ pluginapi.Invocation) error {
	a, err := p.spender(ctx, host)
	if err != nil {
		return err
	}
	pa, err := p.wrap(ctx, a, "share")
	if err != nil {
		return err
	}
	collection, err := a.z0gcodeCollection(ctx, p.z0gcodeSession)
	if err == nil && collection == (common.Address{}) {
		collection, err = deployed(ctx, host, a.Chain, a.Address(), sessionContract, &contracts.Z0gSessionMetaData)
	}
	if err != nil {
		return err
	}
	session := contracts.NewZ0gSession()
	receipt, err := a.mintParcel(ctx, pa, minting{
		collection: collection, setupGas: sessionSetupGas,
		call: session.PackMint(a.Address(), pa.Root.Hex(), tokenURI(pa.bundle.Chat.ID, pa.Root)),
		deploy: func() (common.Address, error) {
			return a.deployOnce(ctx, sessionContract, &contracts.Z0gSessionMetaData, nil)
		},
	})
	if err != nil {
		return err
	}
	defer pa.finish(ctx, false)
	minted, err := logged(receipt, session.UnpackMintedEvent)
	if err != nil {
		return err
	}
	return pluginapi.Report(host, fields{"chat": pa.bundle.Chat.ID, "contract": minted.Raw.Address.Hex(), "token": minted.TokenId, "root": pa.Root, "tx": receipt.TxHash},
		fmt.Sprintf("Minted token %d of %s.", minted.TokenId, minted.Raw.Address), "Root:        "+pa.Root.Hex(), a.txLine(receipt))
}

// minting is a call to a contract that may have to be deployed first.
type minting struct {
	collection common.Address
	call       []byte
	deploy     func() (common.Address, error)
	setupGas   uint64
	notes      []string
}

// mintParcel asks once, and then uploads, deploys if need be, and mints. Minting the same parcel again finds the first token.
func (a *account) mintParcel(ctx context.Context, pa *parcel, m minting) (*types.Receipt, error) {
	payment := func() wallet.Payment {
		return wallet.Payment{Key: fmt.Sprint("mint ", m.collection, " ", pa.Root), To: &m.collection, Data: m.call}
	}
	fresh, where := m.collection == common.Address{}, "Contract: "+m.collection.Hex()
	cost, err := a.GasCost(ctx, m.setupGas)
	if fresh {
		where = "Contract: a new one, which this project then keeps using"
	} else {
		cost, err = a.Cost(ctx, payment())
	}
	if err != nil {
		return nil, err
	}
	if err := a.confirm(ctx, "Mint this chat?", cost.Add(cost, pa.Cost), slices.Concat(pa.describe("your wallet"), m.notes, []string{where})...); err != nil {
		return nil, err
	}
	if err := pa.Run(ctx); err != nil {
		return nil, err
	}
	if fresh {
		if m.collection, err = m.deploy(); err != nil {
			return nil, err
		}
	}
	return a.Pay(ctx, payment())
}

// tokenURI is public, so it holds nothing of the chat, not even its title.
func tokenURI(chatID string, root common.Hash) string {
	metadata, _ := json.Marshal(fields{
		"name": "z0g session " + chatID, "description": "An encrypted z0g chat on 0G Storage.", "session": chatID, "storage_root": root,
	})
	return "data:application/json;base64," + base64.StdEncoding.EncodeToString(metadata)
}

// logged returns the first event of a type in a receipt.
func logged[E any](receipt *types.Receipt, unpack func(*types.Log) (*E, error)) (*E, error) {
	for _, log := range receipt.Logs {
		if event, err := unpack(log); err == nil {
			return event, nil
		}
	}
	return nil, fmt.Errorf("transaction %s was mined, but the contract did not log what z0g's does", receipt.TxHash)
}
