package onchain

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/core/types"

	"github.com/z0g-dev/z0g/contracts"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
	"github.com/z0g-dev/z0g/plugins/onchain/names"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
	"github.com/z0g-dev/z0g/plugins/onchain/wallet"
)

func (p *plugin) namesCommand() pluginapi.Command {
	return pluginapi.Command{Name: "names", Summary: "Publish and look up the keys that chats are shared to", Subcommands: []pluginapi.Command{
		command("deploy", "Start a name registry for your team", p.deployNames),
		command("register NAME", "Take a name and publish your sharing key under it", p.register),
		command("rotate", "Publish your next sharing key; earlier shares still open", p.rotate),
		command("resolve NAME", "Show the key of a name, an address or name@domain", showRecipient,
			pluginapi.Flag{Name: "accept", Usage: "trust the key even though it has changed"}),
	}}
}

func (p *plugin) deployNames(ctx context.Context, host pluginapi.Host, _ pluginapi.Invocation) error {
	a, err := p.spender(ctx, host)
	if err != nil {
		return err
	}
	payment := wallet.Payment{Key: "deploy names", Data: contracts.Creation(&contracts.Z0gNamesMetaData, nil)}
	return a.transact(ctx, "Deploy a name registry?", payment, func(receipt *types.Receipt) error {
		note(host, pluginapi.LevelNote, "%s\nEveryone who uses this registry needs this setting:", a.txLine(receipt))
		return pluginapi.Report(host, fields{"address": receipt.ContractAddress.Hex(), "tx": receipt.TxHash}, "ZOG_NAMES_CONTRACT="+receipt.ContractAddress.Hex())
	})
}

func (p *plugin) register(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
	name, err := names.Normal(in.Args[0])
	if err != nil {
		return err
	}
	a, entry, err := p.ownEntry(ctx, host)
	if err != nil {
		return err
	}
	if entry.Name == name {
		return pluginapi.Report(host, fields{"name": name, "generation": entry.Generation}, "You are already registered as "+name+".")
	}
	key, proof := names.Prove(a.Chain.Network, a.Key, 1)
	return a.publishKey(ctx, "Register this name?", "register "+name, name, contracts.NewZ0gNames().PackRegister(name, key, proof),
		"A name is public and permanent, and an account has only one.")
}

func (p *plugin) rotate(ctx context.Context, host pluginapi.Host, _ pluginapi.Invocation) error {
	a, entry, err := p.ownEntry(ctx, host)
	switch {
	case err != nil:
		return err
	case entry.Generation == 0:
		return errors.New("you have no name yet: run `z0g names register NAME`")
	case entry.Generation >= keys.Generations:
		return fmt.Errorf("this wallet has used all %d of its sharing keys: register another wallet", keys.Generations)
	}
	key, proof := names.Prove(a.Chain.Network, a.Key, entry.Generation+1)
	return a.publishKey(ctx, "Rotate your sharing key?", "rotate", entry.Name, contracts.NewZ0gNames().PackRotate(key, proof),
		"People who have shared with you will be asked to accept the new key.")
}

func (p *plugin) ownEntry(ctx context.Context, host pluginapi.Host) (a *account, entry contracts.Z0gNamesEntry, err error) {
	if a, err = p.spender(ctx, host); err == nil {
		entry, err = names.ByAddress(ctx, a.Chain, a.Address())
	}
	return a, entry, err
}

// publishKey leaves the generation out of the payment's key, since a run that was killed after paying has moved it on.
func (a *account) publishKey(ctx context.Context, question, intent, name string, call []byte, remark string) error {
	payment := wallet.Payment{Key: fmt.Sprint(intent, " in ", a.Chain.Names), To: &a.Chain.Names, Data: call}
	return a.transact(ctx, question, payment, func(receipt *types.Receipt) error {
		published, err := logged(receipt, contracts.NewZ0gNames().UnpackKeyPublishedEvent)
		if err != nil {
			return err
		}
		key := keys.Text(&keys.Sharing(a.Key, published.Generation).PublicKey)
		return pluginapi.Report(a.host, fields{"name": name, "key": key, "generation": published.Generation, "tx": receipt.TxHash},
			fmt.Sprintf("%s now has the sharing key %s.", name, key), a.txLine(receipt))
	}, "Name:     "+name, remark)
}

func showRecipient(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
	who, err := resolve(ctx, host, in.Args[0], in.Has("accept"))
	if err != nil {
		return err
	}
	return pluginapi.Report(host, fields{"name": who.Name, "address": who.Address.Hex(), "key": keys.Text(who.Key)}, who.String(), "Key: "+keys.Text(who.Key))
}

func resolve(ctx context.Context, host pluginapi.Host, text string, accept bool) (names.Recipient, error) {
	n, err := network.FromEnv(host.Env)
	if err != nil {
		return names.Recipient{}, err
	}
	return names.Resolver{Network: n, PinFile: dataPath(host, "known-keys.json"), Accept: accept}.Resolve(ctx, text)
}
