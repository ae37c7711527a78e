package devnet

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
)

const (
	storageModule = "github.com/0gfoundation/0g-storage-client@v1.3.0"
	// pricePerSector is mainnet's, in wei.
	pricePerSector = 30733644962
)

type artifact struct {
	ABI      abi.ABI
	Bytecode hexutil.Bytes
	address  common.Address
}

// deployFlow deploys 0G's own storage contracts, and returns the one that takes submissions.
func (c *Chain) deployFlow(ctx context.Context, folder string) (none common.Address, err error) {
	if folder == "" {
		if folder, err = findArtifacts(ctx); err != nil {
			return none, err
		}
	}
	reward, err := c.deployArtifact(ctx, filepath.Join(folder, "DummyReward.json"))
	if err != nil {
		return none, err
	}
	market, err := c.deployArtifact(ctx, filepath.Join(folder, "FixedPrice.json"))
	if err != nil {
		return none, err
	}
	flow, err := c.deployArtifact(ctx, filepath.Join(folder, "FixedPriceFlow.json"), new(big.Int))
	if err != nil {
		return none, err
	}
	if err := c.initialize(ctx, market, big.NewInt(pricePerSector), flow.address, reward.address); err != nil {
		return none, err
	}
	const blocksPerEpoch = 1e9
	return flow.address, c.initialize(ctx, flow, market.address, big.NewInt(blocksPerEpoch))
}

func findArtifacts(ctx context.Context) (string, error) {
	printed, err := exec.CommandContext(ctx, "go", "mod", "download", "-json", storageModule).Output()
	var module struct{ Dir string }
	if err != nil || json.Unmarshal(printed, &module) != nil {
		return "", fmt.Errorf("they come from %s, which `go mod download` did not find (%w): install Go, or pass --contracts with that module's storage-contracts-abis folder", storageModule, err)
	}
	return filepath.Join(module.Dir, "storage-contracts-abis"), nil
}

func (c *Chain) deployArtifact(ctx context.Context, path string, args ...any) (a artifact, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return a, err
	}
	if err := json.Unmarshal(data, &a); err != nil {
		return a, fmt.Errorf("%s: %w", path, err)
	}
	packed, err := a.ABI.Pack("", args...)
	if err != nil {
		return a, err
	}
	a.address, err = c.deploy(ctx, append(a.Bytecode, packed...))
	return a, err
}

func (c *Chain) initialize(ctx context.Context, contract artifact, args ...any) error {
	call, err := contract.ABI.Pack("initialize", args...)
	if err == nil {
		_, err = c.send(ctx, &contract.address, call)
	}
	return err
}
