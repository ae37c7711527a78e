package onchain

import (
	"cmp"
	"context"
	"crypto/ecdsa"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/z0g-dev/z0g/contracts"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/envelope"
	"github.com/z0g-dev/z0g/plugins/onchain/inft"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
	"github.com/z0g-dev/z0g/plugins/onchain/names"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
	"github.com/z0g-dev/z0g/plugins/onchain/wallet"
)

const (
	agentContract = "Z0gAgent"
	// agentSetupGas covers deploying the verifier and the token, and the first mint.
	agentSetupGas = 5_500_000
	noForgetting  = "Nobody can be made to forget what they have read."
)

func (p *plugin) inftCommand() pluginapi.Command {
	return pluginapi.Command{Name: "inft", Summary: "Own and hand over chats as ERC-7857 tokens", Subcommands: []pluginapi.Command{
		command("mint", "Mint the chat as a token that can change hands", p.mintAgent),
		command("show TOKEN", "Show a token, and open it if you may", p.showToken, importFlag()),
		command("transfer TOKEN RECIPIENT", "Offer a token to someone", p.offer(false)),
		command("clone TOKEN RECIPIENT", "Offer someone a token of their own with the same chat", p.offer(true)),
		command("accept TOKEN", "Check and take a token that was offered to you", p.accept),
		command("authorize TOKEN RECIPIENT", "Give someone the key to a token's chat", p.authorize),
		command("revoke TOKEN RECIPIENT", "Withdraw an authorization or an offer", p.revoke),
	}}
}

func (p *plugin) mintAgent(ctx context.Context, host pluginapi.Host, _ pluginapi.Invocation) error {
	a, err := p.spender(ctx, host)
	if err != nil {
		return err
	}
	pa, err := p.wrap(ctx, a, "inft")
	if err != nil {
		return err
	}
	sealedKey, err := keys.Seal(&a.Key.PublicKey, pa.key, nil)
	if err != nil {
		return err
	}
	agent := contracts.NewZ0gAgent()
	m := minting{setupGas: agentSetupGas, call: agent.PackMint(contracts.IntelligentData{DataDescription: "z0g chat, share format 1", DataHash: pa.Root}, sealedKey)}
	if m.collection, err = deployed(ctx, host, a.Chain, a.Address(), agentContract, &contracts.Z0gAgentMetaData); err != nil {
		return err
	}
	if m.collection == (common.Address{}) {
		oracle, err := connectOracle(ctx, host)
		if err != nil {
			return err
		}
		m.notes = []string{fmt.Sprintf("Oracle:   %s, for good. It reads each chat that changes hands.", oracle.Address())}
		m.deploy = func() (common.Address, error) {
			verifier, err := a.deployOnce(ctx, "Z0gVerifier", &contracts.Z0gVerifierMetaData, contracts.NewZ0gVerifier().PackConstructor(oracle.Address()))
			if err != nil {
				return verifier, err
			}
			return a.deployOnce(ctx, agentContract, &contracts.Z0gAgentMetaData, agent.PackConstructor(verifier))
		}
	}
	receipt, err := a.mintParcel(ctx, pa, m)
	if err != nil {
		return err
	}
	defer pa.finish(ctx, true)
	minted, err := logged(receipt, agent.UnpackMintedEvent)
	if err != nil {
		return err
	}
	token := inft.Token{Contract: minted.Raw.Address, ID: minted.TokenId}
	return pluginapi.Report(host, fields{"token": token.String(), "root": pa.Root, "tx": receipt.TxHash},
		"Minted "+token.String(), "Root:        "+pa.Root.Hex(), a.txLine(receipt))
}

// readToken takes a bare id to be of this project's contract.
func readToken(ctx context.Context, host pluginapi.Host, chain *network.Chain, user common.Address, text string) (*inft.State, error) {
	token, err := inft.ParseToken(text)
	if err == nil && token.Contract == (common.Address{}) {
		token.Contract, err = deployed(ctx, host, chain, user, agentContract, &contracts.Z0gAgentMetaData)
		if err == nil && token.Contract == (common.Address{}) {
			err = errors.New("this project and wallet have minted no token here: write it as CONTRACT/ID")
		}
	}
	if err != nil {
		return nil, err
	}
	return token.Read(ctx, chain)
}

// contentKey returns the token's key if it is sealed to the wallet, or else nil.
func contentKey(ctx context.Context, state *inft.State, wallet *ecdsa.PrivateKey) ([]byte, error) {
	sealed, err := state.SealedKey(ctx, keys.Address(&wallet.PublicKey))
	if err != nil || len(sealed) == 0 {
		return nil, err
	}
	return keys.UnsealAny(wallet, sealed), nil
}

func openToken(ctx context.Context, host pluginapi.Host, n network.Network, root common.Hash, key []byte) (envelope.Letter, error) {
	client, err := openStorage(host, n)
	if err != nil {
		return envelope.Letter{}, err
	}
	content, err := inft.Open(ctx, client, root, key)
	if err != nil {
		return envelope.Letter{}, err
	}
	return envelope.Read(content)
}

func (p *plugin) showToken(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
	wallet, err := p.key(ctx, host)
	if err != nil && !errors.Is(err, errNoWallet) {
		return err
	}
	var user common.Address
	if wallet != nil {
		user = keys.Address(&wallet.PublicKey)
	}
	chain, err := dial(ctx, host)
	if err != nil {
		return err
	}
	state, err := readToken(ctx, host, chain, user, in.Args[0])
	if err != nil {
		return err
	}
	result := fields{"token": state.String(), "owner": state.Owner.Hex(), "root": state.Root, "oracle": state.Oracle.Hex(), "authorized": state.Users}
	lines := []string{"Token:    " + state.String(), "Owner:    " + known(ctx, chain.Network, state.Owner).String(), "Root:     " + state.Root.Hex(), "Oracle:   " + state.Oracle.Hex()}
	for _, other := range state.Users {
		lines = append(lines, "Reader:   "+known(ctx, chain.Network, other).String())
	}
	var key []byte
	if wallet != nil {
		if key, err = contentKey(ctx, state, wallet); err != nil {
			return err
		}
	}
	if key == nil {
		const shut = "you hold no key to this token's chat, since you neither own it nor are authorized"
		if in.Has("import") {
			return errors.New(shut)
		}
		return pluginapi.Report(host, result, append(lines, "Chat:     "+shut)...)
	}
	letter, err := openToken(ctx, host, chain.Network, state.Root, key)
	if err != nil {
		return err
	}
	return present(ctx, host, chain.Network, letter, in.Has("import"), result, lines...)
}

// holding is a token that the wallet owns.
type holding struct {
	*account
	token *inft.State
	key   []byte
}

func (p *plugin) hold(ctx context.Context, host pluginapi.Host, text string) (h holding, err error) {
	if h.account, err = p.spender(ctx, host); err != nil {
		return h, err
	}
	if h.token, err = readToken(ctx, host, h.Chain, h.Address(), text); err != nil {
		return h, err
	}
	if h.token.Owner != h.Address() {
		return h, fmt.Errorf("token %s belongs to %s, and only its owner can do that", h.token, h.token.Owner)
	}
	if h.key, err = contentKey(ctx, h.token, h.Key); h.key == nil {
		return h, cmp.Or(err, errors.New("the token's key is not sealed to your wallet"))
	}
	return h, nil
}

// grant is a change to one user's rights. It forgets the opposite change, which a crash may have left on record.
func (h holding) grant(verb, opposite string, user common.Address, call []byte) wallet.Payment {
	key := func(verb string) string { return fmt.Sprint(verb, " ", h.token, " ", h.token.Root, " ", user) }
	h.Forget(key(opposite))
	return wallet.Payment{Key: key(verb), To: &h.token.Contract, Data: call}
}

func (p *plugin) authorize(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
	h, err := p.hold(ctx, host, in.Args[0])
	if err != nil {
		return err
	}
	who, err := resolve(ctx, host, in.Args[1], false)
	if err != nil {
		return err
	}
	sealedKey, err := keys.Seal(who.Key, h.key, nil)
	if err != nil {
		return err
	}
	payment := h.grant("authorize", "revoke", who.Address, contracts.NewZ0gAgent().PackAuthorizeWithKey(h.token.ID, who.Address, sealedKey))
	return h.transact(ctx, "Give them the key?", payment, func(receipt *types.Receipt) error {
		return pluginapi.Report(host, fields{"token": h.token.String(), "user": who.Address.Hex(), "tx": receipt.TxHash},
			fmt.Sprintf("%s can now run: z0g inft show %s --import", who, h.token), h.txLine(receipt))
	}, "Token:    "+h.token.String(), "Reader:   "+who.String(), noForgetting)
}

func (p *plugin) revoke(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
	h, err := p.hold(ctx, host, in.Args[0])
	if err != nil {
		return err
	}
	// Revoking needs no key, so an address need not be registered.
	user, err := network.ParseAddress(in.Args[1])
	if !common.IsHexAddress(in.Args[1]) {
		var who names.Recipient
		who, err = resolve(ctx, host, in.Args[1], false)
		user = who.Address
	}
	if err != nil {
		return err
	}
	payment := h.grant("revoke", "authorize", user, contracts.NewZ0gAgent().PackRevokeAuthorization(h.token.ID, user))
	return h.transact(ctx, "Revoke them?", payment, func(receipt *types.Receipt) error {
		return pluginapi.Report(host, fields{"token": h.token.String(), "user": user.Hex(), "tx": receipt.TxHash},
			fmt.Sprintf("%s no longer has rights to %s.", user, h.token), "The key that they were given stays in the chain's history, and still opens this copy.", h.txLine(receipt))
	}, "Token:    "+h.token.String(), "User:     "+user.Hex(), noForgetting)
}
