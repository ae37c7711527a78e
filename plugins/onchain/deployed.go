package onchain

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/contracts"
	"github.com/z0g-dev/z0g/internal/textfile"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/ledger"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
	"github.com/z0g-dev/z0g/plugins/onchain/wallet"
)

// z0gcodeSession is the SHA-256 of the code that z0gcode's NFT contract leaves on a chain,
// when deployed from contracts/Z0gSession.json of github.com/mr-reb00t/z0gcode at 68c48ce.
const z0gcodeSession = "78b548ef3d6d8f28acbb4332f475a0f814df29614fb99fb3d6d28ab2d96078d9"

func deploymentsPath(host pluginapi.Host) string {
	return filepath.Join(host.Info().ProjectDataDir, "contracts.json")
}

// deploymentName includes the account, since only a contract's owner can mint.
func deploymentName(kind string, chainID uint64, owner common.Address) string {
	return fmt.Sprintf("%s on chain %d by %s", kind, chainID, owner)
}

// deployed returns this project's contract of a kind, or zero if the chain has none.
func deployed(ctx context.Context, host pluginapi.Host, chain *network.Chain, owner common.Address, kind string, contract *bind.MetaData) (common.Address, error) {
	entries, err := ledger.Read(deploymentsPath(host))
	address := common.HexToAddress(entries[deploymentName(kind, chain.ChainID, owner)])
	if err != nil || address == (common.Address{}) {
		return address, err
	}
	// A local chain that was started anew may have nothing there, or something else.
	code, err := chain.Client.CodeAt(ctx, address, nil)
	if err != nil || !dispatches(code, contract) {
		return common.Address{}, err
	}
	return address, nil
}

// dispatches reports whether code has every function of a contract, which holds for any release's build of it.
func dispatches(code []byte, contract *bind.MetaData) bool {
	parsed, err := contract.ParseABI()
	if err != nil {
		return false
	}
	for _, method := range parsed.Methods {
		if !bytes.Contains(code, bytes.TrimLeft(method.ID, "\x00")) {
			return false
		}
	}
	return true
}

// deployOnce deploys this project's contract of a kind and remembers it.
func (a *account) deployOnce(ctx context.Context, kind string, contract *bind.MetaData, args []byte) (common.Address, error) {
	a.host.Progress("Deploying " + kind)
	receipt, err := a.Pay(ctx, wallet.Payment{Key: fmt.Sprintf("%s %x for %s", kind, args, a.host.Info().Project), Data: contracts.Creation(contract, args)})
	if err != nil {
		return common.Address{}, err
	}
	return receipt.ContractAddress, ledger.Update(ctx, deploymentsPath(a.host), func(entries map[string]string) error {
		entries[deploymentName(kind, a.Chain.ChainID, a.Address())] = receipt.ContractAddress.Hex()
		return nil
	})
}

// z0gcodeCollection returns the contract in .z0g/inft.json if it is on this chain and really is z0gcode's, or else zero.
func (a *account) z0gcodeCollection(ctx context.Context, codeHash string) (none common.Address, err error) {
	for _, folder := range []string{a.host.Info().WorkDir, a.host.Info().Project} {
		var record struct {
			Address common.Address
			ChainID json.Number
		}
		path := filepath.Join(folder, ".z0g", "inft.json")
		if err := textfile.ReadJSON(path, &record); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return none, fmt.Errorf("%w: mend it, or delete it to deploy a new contract", err)
		}
		if record.ChainID.String() != fmt.Sprint(a.Chain.ChainID) {
			continue
		}
		code, err := a.Chain.Client.CodeAt(ctx, record.Address, nil)
		if err != nil || fmt.Sprintf("%x", sha256.Sum256(code)) == codeHash {
			return record.Address, err
		}
		note(a.host, pluginapi.LevelWarning, "%s is not used: the code at %s is not z0gcode's NFT contract.", path, record.Address)
		break
	}
	return none, nil
}
