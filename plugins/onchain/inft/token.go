// Package inft works with z0g's ERC-7857 tokens, and is the oracle that re-encrypts their data.
package inft

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/contracts"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
)

// Token names one token, written CONTRACT/ID.
type Token struct {
	Contract common.Address `json:"contract"`
	ID       *big.Int       `json:"id"`
}

// ParseToken reads CONTRACT/ID, or a bare ID, which leaves Contract zero.
func ParseToken(text string) (t Token, err error) {
	contract, id, both := strings.Cut(strings.TrimSpace(text), "/")
	if !both {
		id = contract
	} else if t.Contract, err = network.ParseAddress(contract); err != nil {
		return t, err
	}
	if t.ID, _ = new(big.Int).SetString(strings.TrimPrefix(id, "#"), 10); !validID(t.ID) {
		return t, fmt.Errorf("%q is not a token: write CONTRACT/ID, or the ID alone for one that this project minted", text)
	}
	return t, nil
}

func validID(id *big.Int) bool { return id != nil && id.Sign() > 0 && id.BitLen() <= 256 }

func (t Token) String() string { return fmt.Sprintf("%s/%d", t.Contract, t.ID) }

// State is a token as the chain has it.
type State struct {
	Token
	Owner common.Address `json:"owner"`
	// Root is the data's hash: the content root of the encrypted chat.
	Root   common.Hash      `json:"root"`
	Users  []common.Address `json:"authorized"`
	Oracle common.Address   `json:"oracle"`
	chain  *network.Chain
}

// Read returns the token's state.
func (t Token) Read(ctx context.Context, chain *network.Chain) (*State, error) {
	agent, verifier := contracts.NewZ0gAgent(), contracts.NewZ0gVerifier()
	data, err := network.Read(ctx, chain, t.Contract, agent.PackIntelligentDataOf(t.ID), agent.UnpackIntelligentDataOf)
	if err == nil && len(data) != 1 {
		err = errors.New("it does not hold one chat")
	}
	if err != nil {
		return nil, fmt.Errorf("reading token %s: %w", t, err)
	}
	s := &State{Token: t, Root: data[0].DataHash, chain: chain}
	if s.Owner, err = network.Read(ctx, chain, t.Contract, agent.PackOwnerOf(t.ID), agent.UnpackOwnerOf); err != nil {
		return nil, err
	}
	if s.Users, err = network.Read(ctx, chain, t.Contract, agent.PackAuthorizedUsersOf(t.ID), agent.UnpackAuthorizedUsersOf); err != nil {
		return nil, err
	}
	checker, err := network.Read(ctx, chain, t.Contract, agent.PackVerifier(), agent.UnpackVerifier)
	if err != nil {
		return nil, err
	}
	s.Oracle, err = network.Read(ctx, chain, checker, verifier.PackOracle(), verifier.UnpackOracle)
	return s, err
}

// SealedKey returns the content key as it is sealed to the owner or an authorized user, or nothing.
func (s *State) SealedKey(ctx context.Context, user common.Address) ([]byte, error) {
	agent := contracts.NewZ0gAgent()
	return network.Read(ctx, s.chain, s.Contract, agent.PackSealedKeyOf(s.ID, user), agent.UnpackSealedKeyOf)
}

// OfferTo returns the owner's open offer to someone, or nil.
func (s *State) OfferTo(ctx context.Context, to common.Address) (*contracts.Z0gAgentOffer, error) {
	agent := contracts.NewZ0gAgent()
	offer, err := network.Read(ctx, s.chain, s.Contract, agent.PackOfferTo(s.ID, to), agent.UnpackOfferTo)
	if err != nil || len(offer.Proof.Proof) == 0 {
		return nil, err
	}
	return &offer, nil
}

// Action returns what the nonces of one transfer or clone must begin with.
func (s *State) Action(ctx context.Context, to common.Address, clone bool) (common.Hash, error) {
	agent := contracts.NewZ0gAgent()
	return network.Read(ctx, s.chain, s.Contract, agent.PackActionId(to, s.ID, clone), agent.UnpackActionId)
}
