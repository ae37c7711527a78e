package devnet

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/big"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/eth"
	"github.com/ethereum/go-ethereum/eth/catalyst"
	"github.com/ethereum/go-ethereum/eth/ethconfig"
	"github.com/ethereum/go-ethereum/eth/filters"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/node"
	"github.com/ethereum/go-ethereum/p2p"
	"github.com/ethereum/go-ethereum/params"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/z0g-dev/z0g/plugins/onchain/keys"
)

// Chain is go-ethereum under its simulated beacon, which mines a block for each transaction.
// It is put together here because ethclient/simulated hides its RPC handler.
type Chain struct {
	Client *ethclient.Client
	// Held leaves transactions in the pool until Mine is called.
	Held atomic.Bool

	backend *node.Node
	beacon  *catalyst.SimulatedBeacon
	rpc     *rpc.Server
	mining  sync.Mutex
	sending sync.Mutex
	onBlock func()
}

func startChain() (*Chain, error) {
	rules := *params.AllDevChainProtocolChanges
	rules.ChainID, rules.OsakaTime = big.NewInt(ChainID), nil
	funds := core.DeveloperGenesisBlock(0, nil).Alloc
	for account := range Accounts + 1 {
		funds[keys.Address(&Key(account).PublicKey)] = types.Account{Balance: new(big.Int).Mul(big.NewInt(10_000), big.NewInt(params.Ether))}
	}
	config := ethconfig.Defaults
	// A payment record knows a restarted chain by its genesis.
	config.Genesis = &core.Genesis{Config: &rules, ExtraData: []byte(rand.Text()), GasLimit: config.Miner.GasCeil, Alloc: funds, BaseFee: big.NewInt(7)}
	config.NetworkId, config.SyncMode = ChainID, ethconfig.FullSync
	config.TrieCleanCache, config.TrieDirtyCache, config.SnapshotCache = 16, 16, 16
	// Like 0G's nodes, refuse tips under 2 gwei.
	config.TxPool.NoLocals, config.TxPool.PriceLimit, config.Miner.GasPrice = true, 2*params.GWei, big.NewInt(2*params.GWei)

	stack, err := node.New(&node.Config{P2P: p2p.Config{NoDiscovery: true, NoDial: true}})
	if err != nil {
		return nil, err
	}
	service, err := eth.New(stack, &config)
	if err != nil {
		return nil, err
	}
	c := &Chain{backend: stack, rpc: rpc.NewServer(), onBlock: func() {}}
	logs := rpc.API{Namespace: "eth", Service: filters.NewFilterAPI(filters.NewFilterSystem(service.APIBackend, filters.Config{}))}
	// Any web page can reach loopback, so admin and debug stay out.
	if err := node.RegisterApis(append(service.APIs(), logs), []string{"eth", "net"}, c.rpc); err != nil {
		return nil, err
	}
	if err := stack.Start(); err != nil {
		return nil, err
	}
	if c.beacon, err = catalyst.NewSimulatedBeacon(0, common.Address{}, service); err != nil {
		return nil, err
	}
	c.Client = ethclient.NewClient(rpc.DialInProc(c.rpc))
	return c, c.beacon.Fork(service.BlockChain().GetCanonicalHash(0))
}

// Mine makes a block of the pool's transactions.
func (c *Chain) Mine() {
	c.mining.Lock()
	defer c.mining.Unlock()
	c.beacon.Commit()
	c.onBlock()
}

// ServeHTTP answers JSON-RPC, and mines a transaction before it acknowledges it.
func (c *Chain) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(http.MaxBytesReader(w, r.Body, 5<<20))
	r.Body = io.NopCloser(bytes.NewReader(body))
	answer := httptest.NewRecorder()
	c.rpc.ServeHTTP(answer, r)
	if bytes.Contains(body, []byte("eth_sendRawTransaction")) && !c.Held.Load() {
		c.Mine()
	}
	maps.Copy(w.Header(), answer.Header())
	w.WriteHeader(answer.Code)
	_, _ = answer.Body.WriteTo(w)
}

// send makes a transaction from the network's own account.
func (c *Chain) send(ctx context.Context, to *common.Address, data []byte) (common.Address, error) {
	c.sending.Lock()
	defer c.sending.Unlock()
	key := Key(Accounts)
	nonce, err := c.Client.NonceAt(ctx, keys.Address(&key.PublicKey), nil)
	if err != nil {
		return common.Address{}, err
	}
	tx := types.MustSignNewTx(key, types.LatestSignerForChainID(big.NewInt(ChainID)), &types.LegacyTx{
		Nonce: nonce, To: to, Data: data, Gas: 15_000_000, GasPrice: big.NewInt(2*params.GWei + 100),
	})
	if err := c.Client.SendTransaction(ctx, tx); err != nil {
		return common.Address{}, err
	}
	c.Mine()
	receipts, err := c.Client.BlockReceipts(ctx, rpc.BlockNumberOrHashWithNumber(rpc.LatestBlockNumber))
	for _, receipt := range receipts {
		if receipt.TxHash == tx.Hash() && receipt.Status == types.ReceiptStatusSuccessful {
			return receipt.ContractAddress, nil
		}
	}
	return common.Address{}, errors.Join(fmt.Errorf("transaction %s failed", tx.Hash()), err)
}

func (c *Chain) deploy(ctx context.Context, creation []byte) (common.Address, error) {
	return c.send(ctx, nil, creation)
}
