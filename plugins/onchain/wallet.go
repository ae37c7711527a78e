package onchain

import (
	"context"
	"errors"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
	"github.com/z0g-dev/z0g/plugins/onchain/wallet"
)

func (p *plugin) walletCommand() pluginapi.Command {
	return command("wallet", "Show the wallet's address, public key, network and balance", p.showWallet)
}

func (p *plugin) showWallet(ctx context.Context, host pluginapi.Host, _ pluginapi.Invocation) error {
	key, err := p.key(ctx, host)
	if err != nil {
		return err
	}
	n, err := network.FromEnv(host.Env)
	if err != nil {
		return err
	}
	address, public := keys.Address(&key.PublicKey), keys.Text(&key.PublicKey)
	result := fields{"address": address.Hex(), "public_key": public, "network": n.Name, "chain_id": n.ChainID, "onchain": host.Info().Onchain}
	lines := []string{"Address:    " + address.Hex(), "Public key: " + public, "Network:    " + n.String()}
	// The address and key are worth having even when the chain is out of reach.
	balance, err := balanceOf(ctx, n, address)
	if err == nil {
		result["balance_wei"], lines = balance.String(), append(lines, "Balance:    "+wallet.Format(balance))
	}
	if n.Explorer != "" {
		lines = append(lines, "Explorer:   "+n.Explorer+"/address/"+address.Hex())
	}
	return errors.Join(pluginapi.Report(host, result, lines...), err)
}

func balanceOf(ctx context.Context, n network.Network, address common.Address) (*big.Int, error) {
	chain, err := n.Dial(ctx)
	if err != nil {
		return nil, err
	}
	return chain.Client.BalanceAt(ctx, address, nil)
}
