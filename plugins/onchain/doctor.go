package onchain

import (
	"context"
	"fmt"
	"time"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/wallet"
)

func (p *plugin) doctor(ctx context.Context, host pluginapi.Host) (findings []pluginapi.Finding, err error) {
	if host.Env("ZOG_TDX_TEST_ROOT") != "" {
		findings = append(findings, pluginapi.Finding{Subject: "proofs", Text: "a test root of trust is accepted", Fix: "unset ZOG_TDX_TEST_ROOT when you are done with the devnet"})
	}
	if _, err := settingsOf(host); err != nil {
		findings = append(findings, pluginapi.Finding{Subject: "on-chain", Text: "its settings cannot be read", Fix: err.Error()})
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
