package test

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"math/big"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/z0g-dev/z0g/contracts"
	"github.com/z0g-dev/z0g/plugins/onchain/devnet"
	"github.com/z0g-dev/z0g/plugins/onchain/inft"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
	"github.com/z0g-dev/z0g/plugins/onchain/names"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
	"github.com/z0g-dev/z0g/plugins/onchain/storage"
	"github.com/z0g-dev/z0g/plugins/onchain/wallet"
)

const owner, receiver, outsider, helper, oracle = 0, 1, 2, 3, 9

var (
	agent    = contracts.NewZ0gAgent()
	verifier = contracts.NewZ0gVerifier()
	one, two = big.NewInt(1), big.NewInt(2)
)

// onChain sends transactions to one contract.
type onChain struct {
	t       *testing.T
	chain   *network.Chain
	address common.Address
}

func newChain(t *testing.T) onChain {
	return onChain{t: t, chain: ok(startNetwork(t).Dial(t.Context()))}
}

func (c onChain) pay(account int, to *common.Address, data []byte) (*types.Receipt, error) {
	payer := wallet.Payer{Chain: c.chain, Key: devnet.Key(account), Journal: c.t.TempDir()}
	return payer.Pay(c.t.Context(), wallet.Payment{Key: rand.Text(), To: to, Data: data})
}

func (c onChain) deploy(contract *bind.MetaData, args []byte) onChain {
	c.address = ok(c.pay(owner, nil, contracts.Creation(contract, args))).ContractAddress
	return c
}

func (c onChain) allows(account int, call []byte) *types.Receipt {
	c.t.Helper()
	receipt, err := c.pay(account, &c.address, call)
	if err != nil {
		c.t.Fatal(err)
	}
	return receipt
}

func (c onChain) refuses(account int, call []byte, reason string) {
	c.t.Helper()
	_, err := c.pay(account, &c.address, call)
	fails(c.t, err, reason)
}

func view[T any](c onChain, call []byte, unpack func([]byte) (T, error)) T {
	return ok(network.Read(c.t.Context(), c.chain, c.address, call, unpack))
}

// newAgent deploys a token contract whose tokens 1 and 2 have the same data.
func (c onChain) newAgent(checker onChain) onChain {
	c = c.deploy(&contracts.Z0gAgentMetaData, agent.PackConstructor(checker.address))
	for range 2 {
		c.allows(owner, agent.PackMint(contracts.IntelligentData{DataHash: [32]byte{1}}, []byte("key")))
	}
	return c
}

func startAgent(t *testing.T) (token, checker onChain) {
	checker = newChain(t).deploy(&contracts.Z0gVerifierMetaData, verifier.PackConstructor(addressOf(oracle)))
	return checker.newAgent(checker), checker
}

// draft is a proof before it is signed, for a test to spoil.
type draft struct {
	contracts.OwnershipProof
	domain           inft.Domain
	action           common.Hash
	oracle, receiver int
	wanted           []byte
}

// draft keeps the data's hash, so that a replay is not refused merely for being stale.
func (c onChain) draft(to int, id *big.Int, clone bool) draft {
	action := view(c, agent.PackActionId(addressOf(to), id, clone), agent.UnpackActionId)
	return draft{
		domain: inft.Domain{ChainID: devnet.ChainID, Contract: c.address}, action: action, oracle: oracle, receiver: to,
		OldDataHash: [32]byte{1}, NewDataHash: [32]byte{1}, SealedKey: []byte("sealed"), EncryptedPubKey: keys.Bytes(&devnet.Key(to).PublicKey), Nonce: inft.Nonce(action),
	}
}

func (d draft) sign() []contracts.TransferValidityProof {
	return d.domain.Accept(devnet.Key(d.receiver), d.domain.Vouch(devnet.Key(d.oracle), d.OwnershipProof), d.action, d.wanted)
}

func transfer(proofs []contracts.TransferValidityProof) []byte {
	return agent.PackITransfer(addressOf(receiver), one, proofs)
}

func TestForgedProofsAreRefused(t *testing.T) {
	c, _ := startAgent(t)
	other := keys.Bytes(&devnet.Key(outsider).PublicKey)
	for _, spoiled := range []struct {
		reason string
		spoil  func(*draft)
	}{
		{"not signed by oracle", func(d *draft) { d.oracle = owner }},
		{"not signed by oracle", func(d *draft) { d.domain.ChainID++ }},
		{"not signed by receiver", func(d *draft) { d.receiver = outsider }},
		{"stale data hash", func(d *draft) { d.OldDataHash[0]++ }},
		{"sealed to another key", func(d *draft) { d.EncryptedPubKey = other }},
		{"sealed to another key", func(d *draft) { d.wanted = other }},
		{"unsupported oracle type", func(d *draft) { d.OracleType = 1 }},
		{"proof for another action", func(d *draft) { d.action[0]++ }},
		{"proof for another action", func(d *draft) { d.Nonce[0]++ }},
	} {
		d := c.draft(receiver, one, false)
		spoiled.spoil(&d)
		c.refuses(owner, transfer(d.sign()), spoiled.reason)
	}
	for reason, spoil := range map[string]func(*contracts.TransferValidityProof){
		"not signed by oracle": func(p *contracts.TransferValidityProof) { p.OwnershipProof.SealedKey = []byte("other") },
		"proofs disagree":      func(p *contracts.TransferValidityProof) { p.AccessProof.NewDataHash[0]++ },
		"signature length":     func(p *contracts.TransferValidityProof) { p.AccessProof.Proof = nil },
	} {
		proofs := c.draft(receiver, one, false).sign()
		spoil(&proofs[0])
		c.refuses(owner, transfer(proofs), reason)
	}
	c.refuses(owner, transfer(nil), "one proof expected")
	c.refuses(owner, agent.PackITransfer(common.Address{}, one, nil), "zero address")
	c.allows(owner, transfer(c.draft(receiver, one, false).sign()))
}

func TestProofsCannotBeReplayed(t *testing.T) {
	c, checker := startAgent(t)
	proofs, unused := c.draft(receiver, one, false).sign(), c.draft(receiver, one, false).sign()
	c.refuses(owner, agent.PackITransfer(addressOf(receiver), two, proofs), "proof for another action")
	c.refuses(owner, agent.PackITransfer(addressOf(outsider), one, proofs), "proof for another action")
	c.refuses(owner, agent.PackIClone(addressOf(receiver), one, proofs), "proof for another action")
	c.newAgent(checker).refuses(owner, transfer(proofs), "not signed by oracle")
	checker.refuses(outsider, verifier.PackVerifyTransferValidity(proofs), "not signed by oracle")

	cloning := agent.PackIClone(addressOf(receiver), one, c.draft(receiver, one, true).sign())
	c.allows(owner, cloning)
	c.refuses(owner, cloning, "proof already used")

	c.allows(owner, transfer(proofs))
	c.allows(receiver, agent.PackITransfer(addressOf(owner), one, c.draft(owner, one, false).sign()))
	c.refuses(owner, transfer(proofs), "proof already used")
	c.refuses(owner, transfer(unused), "proof for another action")
}

func TestWhoMayMoveAToken(t *testing.T) {
	c, _ := startAgent(t)
	clone := func() []byte { return agent.PackIClone(addressOf(receiver), one, c.draft(receiver, one, true).sign()) }
	c.refuses(outsider, agent.PackMint(contracts.IntelligentData{}, nil), "unauthorized account")
	c.refuses(receiver, clone(), "not allowed")
	c.refuses(helper, agent.PackApprove(addressOf(helper), one), "not allowed")

	c.allows(owner, agent.PackSetApprovalForAll(addressOf(helper), true))
	c.allows(helper, clone())
	c.allows(helper, agent.PackApprove(addressOf(outsider), one))
	c.allows(owner, agent.PackSetApprovalForAll(addressOf(helper), false))
	c.refuses(helper, clone(), "not allowed")
	c.allows(outsider, clone())

	delegated := c.draft(receiver, one, true)
	delegated.receiver = helper
	c.refuses(owner, agent.PackIClone(addressOf(receiver), one, delegated.sign()), "not signed by receiver")
	c.allows(receiver, agent.PackDelegateAccess(addressOf(helper)))
	c.allows(owner, agent.PackIClone(addressOf(receiver), one, delegated.sign()))

	offered := c.draft(receiver, one, false).sign()
	offer := agent.PackOffer(addressOf(receiver), one, false, offered[0].OwnershipProof)
	c.refuses(receiver, offer, "not the owner")
	c.allows(owner, offer)
	c.refuses(helper, transfer(offered), "not allowed")
	c.refuses(receiver, agent.PackIClone(addressOf(receiver), one, offered), "not allowed")
	c.refuses(receiver, transfer(c.draft(receiver, one, false).sign()), "not allowed")
	moved := c.allows(receiver, transfer(offered))
	equal(t, "the owner", view(c, agent.PackOwnerOf(one), agent.UnpackOwnerOf), addressOf(receiver))
	equal(t, "the approved account", view(c, agent.PackGetApproved(one), agent.UnpackGetApproved), common.Address{})
	equal(t, "the sender", ok(agent.UnpackTransferredEvent(moved.Logs[0])).From, addressOf(owner))
	equal(t, "the published key", string(ok(agent.UnpackPublishedSealedKeyEvent(moved.Logs[1])).SealedKeys[0]), "sealed")
	c.refuses(owner, clone(), "not allowed")
}

func TestAuthorizationsEndWithATransfer(t *testing.T) {
	c, _ := startAgent(t)
	rights := func() string {
		return fmt.Sprint(len(view(c, agent.PackAuthorizedUsersOf(one), agent.UnpackAuthorizedUsersOf)), " ", string(view(c, agent.PackSealedKeyOf(one, addressOf(helper)), agent.UnpackSealedKeyOf)))
	}
	grant, revoke := agent.PackAuthorizeWithKey(one, addressOf(helper), []byte("k")), agent.PackRevokeAuthorization(one, addressOf(helper))
	c.refuses(helper, grant, "not the owner")
	c.refuses(helper, agent.PackAuthorizeUsage(one, addressOf(helper)), "not the owner")
	c.refuses(owner, revoke, "nothing to revoke")
	c.allows(owner, grant)
	c.allows(owner, agent.PackAuthorizeUsage(one, addressOf(outsider)))
	equal(t, "the rights", rights(), "2 k")
	c.refuses(outsider, revoke, "not the owner")
	c.refuses(helper, transfer(c.draft(receiver, one, false).sign()), "not allowed")
	c.allows(owner, revoke)
	equal(t, "the rights", rights(), "1 ")
	c.allows(owner, grant)
	c.allows(owner, transfer(c.draft(receiver, one, false).sign()))
	equal(t, "the rights", rights(), "0 ")
}

func TestTheOracleServesOnlyTheOwner(t *testing.T) {
	c, _ := startAgent(t)
	server := httptest.NewServer((&inft.Oracle{Key: devnet.Key(oracle), Chain: c.chain, Storage: ok(storage.Open(c.chain.Network))}).Handler())
	defer server.Close()
	state := ok(inft.Token{Contract: c.address, ID: one}.Read(t.Context(), c.chain))
	thief := devnet.Key(outsider)
	_, err := ok(inft.Connect(t.Context(), server.URL)).Reseal(t.Context(), state, thief, make([]byte, 32), addressOf(outsider), &thief.PublicKey, false)
	fails(t, err, "not signed by the token's owner")
}

func TestTheABIsAreTheStandardOnes(t *testing.T) {
	c, checker := startAgent(t)
	session := c.deploy(&contracts.Z0gSessionMetaData, nil)
	for _, standard := range []struct {
		on      onChain
		abi     *bind.MetaData
		id      uint32
		methods string
	}{
		{c, &contracts.Z0gAgentMetaData, 0xee5a526e, "iTransfer iClone authorizeUsage revokeAuthorization approve setApprovalForAll delegateAccess verifier ownerOf getApproved getDelegateAccess authorizedUsersOf isApprovedForAll"},
		{c, &contracts.Z0gAgentMetaData, 0xaa18b754, "name symbol intelligentDataOf"},
		{checker, &contracts.Z0gVerifierMetaData, 0xdf630116, "verifyTransferValidity"},
		{session, &contracts.Z0gSessionMetaData, 0x80ac58cd, "balanceOf ownerOf safeTransferFrom safeTransferFrom0 transferFrom approve setApprovalForAll getApproved isApprovedForAll"},
	} {
		var id uint32
		for name := range strings.FieldsSeq(standard.methods) {
			id ^= binary.BigEndian.Uint32(ok(standard.abi.ParseABI()).Methods[name].ID)
		}
		equal(t, "the id of "+standard.methods, id, standard.id)
		equal(t, "its support", view(standard.on, agent.PackSupportsInterface([4]byte(binary.BigEndian.AppendUint32(nil, id))), agent.UnpackSupportsInterface), true)
	}
}

func TestSessionTokens(t *testing.T) {
	c, session := newChain(t).deploy(&contracts.Z0gSessionMetaData, nil), contracts.NewZ0gSession()
	c.refuses(outsider, session.PackMint(addressOf(outsider), "root", "uri"), "unauthorized account")
	c.allows(owner, session.PackMint(addressOf(owner), "root", "uri"))
	c.refuses(owner, session.PackSafeTransferFrom(addressOf(owner), c.chain.Names, one), "receiver")
	c.refuses(outsider, session.PackSafeTransferFrom(addressOf(owner), addressOf(outsider), one), "approval")
	c.allows(owner, session.PackSafeTransferFrom(addressOf(owner), addressOf(receiver), one))
	equal(t, "the owner", view(c, session.PackOwnerOf(one), session.UnpackOwnerOf), addressOf(receiver))
	equal(t, "the count", view(c, session.PackTotalMinted(), session.UnpackTotalMinted).Int64(), 1)
	c.refuses(owner, session.PackSessionRoot(two), "nonexistent token")
}

func TestTheNameRegistry(t *testing.T) {
	c, registry := newChain(t), contracts.NewZ0gNames()
	c.address = c.chain.Names
	key, proof := names.Prove(c.chain.Network, devnet.Key(owner), 1)
	theirKey, theirProof := names.Prove(c.chain.Network, devnet.Key(outsider), 1)
	c.refuses(outsider, registry.PackRegister("william", key, proof), "key not proven")
	c.refuses(outsider, registry.PackRegister("william", key, theirProof), "key not proven")
	c.refuses(outsider, registry.PackRotate(theirKey, theirProof), "not registered")
	c.allows(owner, registry.PackRegister("william", key, proof))
	for _, name := range []string{"william", "vvilliam", "wi11iam", "williarn", "wil-liam", "wllllam"} {
		c.refuses(outsider, registry.PackRegister(name, theirKey, theirProof), "looks like william")
	}
	for _, name := range []string{"William", "wіlliam", "ab", "0xabc", "abc-", "a.b", "a b", strings.Repeat("a", 33)} {
		c.refuses(outsider, registry.PackRegister(name, theirKey, theirProof), "invalid name")
	}
	equal(t, "a look-alike's entry", view(c, registry.PackByName("wi11iam"), registry.UnpackByName).Generation, 0)
	c.refuses(owner, registry.PackRotate(key, proof), "key not proven")
	c.allows(owner, registry.PackRotate(names.Prove(c.chain.Network, devnet.Key(owner), 2)))
	entry := view(c, registry.PackByName("william"), registry.UnpackByName)
	equal(t, "the rotated key", bytes.Equal(entry.Key, keys.Bytes(&keys.Sharing(devnet.Key(owner), 2).PublicKey)), true)
}
