package onchain

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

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

func (p *plugin) doctor(ctx context.Context, host pluginapi.Host) (findings []pluginapi.Finding, err error) {
	if host.Env("ZOG_TDX_TEST_ROOT") != "" {
		findings = append(findings, pluginapi.Finding{Subject: "proofs", Text: "a test root of trust is accepted", Fix: "unset ZOG_TDX_TEST_ROOT when you are done with the devnet"})
	}
	finding := pluginapi.Finding{Subject: "on-chain", Text: "off"}
	if host.Info().Onchain {
		if finding.Text, err = p.readiness(ctx, host); err != nil {
			finding.Text, finding.Fix = "on, but not ready", err.Error()
		}
	}
	return append(findings, finding), nil
}

func (p *plugin) readiness(ctx context.Context, host pluginapi.Host) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	if host.Env("ZOG_WALLET_KEY") == "" && host.Env("ZOG_WALLET_KEYSTORE") != "" {
		chain, err := dial(ctx, host)
		return fmt.Sprintf("on, with a keystore on the %s", chain), err
	}
	a, err := p.spender(ctx, host)
	if err != nil {
		return "", err
	}
	balance, err := a.Chain.Client.BalanceAt(ctx, a.Address(), nil)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s holds %s on the %s", a.Address(), wallet.Format(balance), a.Chain), nil
}
