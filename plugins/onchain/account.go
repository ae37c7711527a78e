package onchain

import (
	"context"
	"crypto/ecdsa"
	"errors"
	"fmt"
	"math/big"
	"path/filepath"
	"strings"

	"github.com/ethereum/go-ethereum/core/types"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
	"github.com/z0g-dev/z0g/plugins/onchain/storage"
	"github.com/z0g-dev/z0g/plugins/onchain/wallet"
)

var (
	errOff      = errors.New("on-chain actions are off: pass --onchain, type /onchain on, or set ZOG_ONCHAIN=on")
	errNoWallet = errors.New("there is no wallet: set ZOG_WALLET_KEY, or ZOG_WALLET_KEYSTORE to a geth keystore file")
)

// account is the user's wallet on the chosen network, for one invocation that may spend.
type account struct {
	*wallet.Payer
	host pluginapi.Host
}

// spender is the only way to a payer, so nothing is sent while on-chain is off.
func (p *plugin) spender(ctx context.Context, host pluginapi.Host) (*account, error) {
	if !host.Info().Onchain {
		return nil, errOff
	}
	key, err := p.key(ctx, host)
	if err != nil {
		return nil, err
	}
	chain, err := dial(ctx, host)
	if err != nil {
		return nil, err
	}
	a := &account{host: host, Payer: &wallet.Payer{Chain: chain, Key: key, Journal: dataPath(host, "payments")}}
	if host.Info().ByModel {
		a.Charge = a.charge
	}
	return a, nil
}

func dial(ctx context.Context, host pluginapi.Host) (*network.Chain, error) {
	n, err := network.FromEnv(host.Env)
	if err != nil {
		return nil, err
	}
	return n.Dial(ctx)
}

func openStorage(host pluginapi.Host, n network.Network) (*storage.Client, error) {
	client, err := storage.Open(n)
	if err == nil {
		client.Progress = host.Progress
	}
	return client, err
}

func (p *plugin) key(ctx context.Context, host pluginapi.Host) (*ecdsa.PrivateKey, error) {
	text, keystore := host.Env("ZOG_WALLET_KEY"), host.Env("ZOG_WALLET_KEYSTORE")
	switch {
	case text != "" && keystore != "":
		return nil, errors.New("both ZOG_WALLET_KEY and ZOG_WALLET_KEYSTORE are set: unset the one that should not pay")
	case text != "":
		return wallet.ParseKey(text)
	case keystore == "":
		return nil, errNoWallet
	}
	path := typedPath(host, keystore)
	p.mu.Lock()
	defer p.mu.Unlock()
	if key := p.unlocked[path]; key != nil {
		return key, nil
	}
	key, err := wallet.OpenKeystore(path, func() (string, error) {
		if password := host.Env("ZOG_WALLET_PASSWORD"); password != "" {
			return password, nil
		}
		answer, err := host.Ask(ctx, pluginapi.Question{Text: "Password for " + path, Secret: true})
		if errors.Is(err, pluginapi.ErrNoAnswer) {
			return "", errors.New("the keystore needs its password and nobody is there to type it: set ZOG_WALLET_PASSWORD")
		}
		return answer.Text, err
	})
	p.unlocked[path] = key
	return key, err
}

// terms is what the user approves: what is done, where, from which account and for how much.
func (a *account) terms(cost *big.Int, what ...string) string {
	price := "up to " + wallet.Format(cost)
	if cost.Sign() == 0 {
		price = "nothing, since it is already paid for"
	}
	return strings.Join(append(what, "Network:  "+a.Chain.String(), "Account:  "+a.Address().Hex(), "Cost:     "+price), "\n")
}

// confirm checks the balance, and asks before a command spends.
func (a *account) confirm(ctx context.Context, question string, cost *big.Int, what ...string) error {
	if err := a.Afford(ctx, cost); err != nil {
		return err
	}
	terms := a.terms(cost, what...)
	answer, err := a.host.Ask(ctx, pluginapi.Question{Text: question, Detail: terms, Confirm: true})
	switch {
	case errors.Is(err, pluginapi.ErrNoAnswer):
		return fmt.Errorf("%s\n%s\nNothing was sent, since nobody is there to answer: pass --yes to agree", question, terms)
	case err == nil && !answer.Yes:
		return errors.New("cancelled: nothing was sent")
	}
	return err
}

// approval is a tool's preview.
func (a *account) approval(ctx context.Context, target string, cost *big.Int, what ...string) ([]pluginapi.Action, error) {
	if a.Charge != nil {
		if err := a.withinCap(ctx, cost); err != nil {
			return nil, err
		}
	}
	return []pluginapi.Action{{Effect: pluginapi.Spends, Target: target, Detail: a.terms(cost, what...)}}, nil
}

// transact confirms and makes one transaction that may well be wanted again.
func (a *account) transact(ctx context.Context, question string, payment wallet.Payment, done func(*types.Receipt) error, what ...string) error {
	cost, err := a.Cost(ctx, payment)
	if err != nil {
		return err
	}
	if err := a.confirm(ctx, question, cost, what...); err != nil {
		return err
	}
	receipt, err := a.Pay(ctx, payment)
	if err != nil {
		return err
	}
	defer a.delivered(ctx, payment)
	return done(receipt)
}

// delivered lets a payment be made again, unless the run ended before anyone could see its result.
func (a *account) delivered(ctx context.Context, payment wallet.Payment) {
	if ctx.Err() == nil {
		a.Forget(payment.Key)
	}
}

func (a *account) txLine(receipt *types.Receipt) string {
	return "Transaction: " + a.Chain.TxLink(receipt.TxHash)
}

func dataPath(host pluginapi.Host, names ...string) string {
	return filepath.Join(host.Info().DataDir, filepath.Join(names...))
}
