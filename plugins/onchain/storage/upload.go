package storage

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sync"
	"time"

	"github.com/0gfoundation/0g-storage-client/common/shard"
	"github.com/0gfoundation/0g-storage-client/contract"
	"github.com/0gfoundation/0g-storage-client/node"
	"github.com/ethereum/go-ethereum/accounts/abi/bind"
	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/plugins/onchain/wallet"
)

// Upload is a file that is ready to be stored.
type Upload struct {
	*File
	// Cost is the most that storing takes, and zero for a file that is already paid for.
	Cost *big.Int
	// Tx is the payment, once Run has made or found one.
	Tx common.Hash

	client  *Client
	payer   *wallet.Payer
	nodes   []*node.ZgsClient
	flow    *contract.Flow
	payment *wallet.Payment
	// seq is the file's place in the Flow contract's log, once it has one.
	seq uint64
}

// Prepare finds nodes for the file and prices it. It sends nothing.
func (c *Client) Prepare(ctx context.Context, payer *wallet.Payer, file *File) (*Upload, error) {
	listed, err := c.indexer.GetShardedNodes(ctx)
	if err != nil {
		return nil, c.indexerError(err)
	}
	u := &Upload{File: file, Cost: new(big.Int), client: c, payer: payer}
	nodes := c.connect(listed.Trusted)
	infos, faults := fileInfos(ctx, nodes, file.Root)
	var paid *node.FileInfo
	pruned := ""
	for i, info := range infos {
		if faults[i] == nil {
			u.nodes = append(u.nodes, nodes[i])
		}
		if info != nil && info.Pruned {
			pruned = fmt.Sprint(" after ", info.Tx.Seq)
		} else if info != nil && (paid == nil || info.Finalized) {
			paid = info
		}
	}
	if cover(u.nodes) == nil {
		return nil, errors.Join(errors.New("too few storage nodes answer to hold a whole file, so nothing was paid; try again later"), errors.Join(faults...))
	}
	flow, err := u.flowAddress(ctx)
	switch {
	case err != nil:
		return nil, err
	case paid != nil && int64(paid.Tx.Size) == file.Size:
		u.seq = paid.Tx.Seq
		return u, nil
	case paid != nil:
		return nil, errors.New("a stored file that differs only in zero bytes at its end has the same root, and a download would give that one: put this file in an archive first")
	}
	return u, u.price(ctx, flow, "upload "+file.Root.Hex()+pruned)
}

func (u *Upload) price(ctx context.Context, address common.Address, key string) (err error) {
	chain, call := u.payer.Chain.Client, &bind.CallOpts{Context: ctx}
	if u.flow, err = contract.NewFlow(address, chain); err != nil {
		return err
	}
	marketAddress, err := u.flow.Market(call)
	if err != nil {
		return fmt.Errorf("reading the storage contract %s: %w", address, err)
	}
	market, err := contract.NewMarketCaller(marketAddress, chain)
	if err != nil {
		return err
	}
	price, err := market.PricePerSector(call)
	if err != nil {
		return fmt.Errorf("reading the price of storage: %w", err)
	}
	flowABI, err := contract.FlowMetaData.GetAbi()
	if err != nil {
		return err
	}
	submission := contract.Submission{Submitter: u.payer.Address(), Data: contract.SubmissionData{Length: big.NewInt(u.Size), Nodes: u.Nodes}}
	data, err := flowABI.Pack("submit", submission)
	if err != nil {
		return err
	}
	u.payment = &wallet.Payment{Key: fmt.Sprint(key, " ", u.Size, " ", address), To: &address, Value: submission.Fee(price), Data: data}
	u.Cost, err = u.payer.Cost(ctx, *u.payment)
	return err
}

// flowAddress asks a node where fees go. Nodes speak plain HTTP, so a known address overrules them.
func (u *Upload) flowAddress(ctx context.Context) (common.Address, error) {
	status, err := u.nodes[0].GetStatus(ctx)
	n, stated := u.client.network, status.NetworkIdentity
	switch {
	case err != nil:
		return common.Address{}, fmt.Errorf("storage node %s: %w; try again later", u.nodes[0].URL(), err)
	case stated.ChainId != n.ChainID:
		return common.Address{}, fmt.Errorf("wrong chain: the storage nodes follow chain %d, not the %s; correct ZOG_STORAGE_INDEXER", stated.ChainId, n)
	case n.Flow != common.Address{} && stated.FlowContractAddress != n.Flow:
		return common.Address{}, fmt.Errorf("the storage nodes want their fee at %s, not at %s: if 0G has moved it, set ZOG_FLOW_CONTRACT", stated.FlowContractAddress, n.Flow)
	}
	return stated.FlowContractAddress, nil
}

// Run pays if that is still to do, and returns once nodes hold the whole file.
func (u *Upload) Run(ctx context.Context) error {
	if u.payment != nil {
		if err := u.pay(ctx); err != nil {
			return err
		}
	}
	err := u.store(ctx)
	if err == nil {
		return nil
	}
	paid := "paid for"
	if u.Tx != (common.Hash{}) {
		paid += " in transaction " + u.client.network.TxLink(u.Tx)
	}
	return fmt.Errorf("%s is %s but not yet stored (%w): run the same command again, which resumes and does not pay twice", u.Root, paid, err)
}

func (u *Upload) pay(ctx context.Context) error {
	u.client.Progress.show("Paying for storage")
	receipt, err := u.payer.Pay(ctx, *u.payment)
	if err != nil {
		return err
	}
	u.Tx = receipt.TxHash
	for _, log := range receipt.Logs {
		if submit, err := u.flow.ParseSubmit(*log); err == nil {
			u.seq = submit.SubmissionIndex.Uint64()
			return nil
		}
	}
	return fmt.Errorf("transaction %s was mined, but the storage contract logged no file", u.client.network.TxLink(u.Tx))
}

// store fills a set of nodes that covers every shard, and replaces those that fail.
func (u *Upload) store(ctx context.Context) error {
	var fault error
	for chosen := cover(u.nodes); chosen != nil; chosen = cover(u.nodes) {
		u.client.Progress.show("Uploading")
		meter := newMeter(u.client.Progress, "Uploading", Segments(u.Size))
		faults := make([]error, len(chosen))
		var group sync.WaitGroup
		for i, n := range chosen {
			group.Go(func() { faults[i] = u.fill(ctx, n, max(2, transfers/len(chosen)), meter) })
		}
		group.Wait()
		if errors.Join(faults...) == nil || ctx.Err() != nil {
			return ctx.Err()
		}
		for i, err := range faults {
			if err != nil {
				fault = fmt.Errorf("node %s: %w", chosen[i].URL(), err)
				u.nodes = slices.DeleteFunc(u.nodes, func(n *node.ZgsClient) bool { return n == chosen[i] })
			}
		}
	}
	return fault
}

// cover returns few nodes that hold every shard between them, or nil.
func cover(nodes []*node.ZgsClient) (chosen []*node.ZgsClient) {
	var listed []*shard.ShardedNode
	byURL := map[string]*node.ZgsClient{}
	for _, n := range nodes {
		byURL[n.URL()] = n
		listed = append(listed, &shard.ShardedNode{URL: n.URL(), Config: *n.ShardConfig()})
	}
	selected, _ := shard.Select(listed, 1, "min")
	for _, one := range selected {
		chosen = append(chosen, byURL[one.URL])
	}
	return chosen
}

// fileInfos asks all the nodes about a root at once.
func fileInfos(ctx context.Context, nodes []*node.ZgsClient, root common.Hash) ([]*node.FileInfo, []error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	infos, faults := make([]*node.FileInfo, len(nodes)), make([]error, len(nodes))
	var group sync.WaitGroup
	for i, n := range nodes {
		group.Go(func() {
			if infos[i], faults[i] = n.GetFileInfo(ctx, root, true); faults[i] != nil {
				faults[i] = fmt.Errorf("node %s: %w", n.URL(), faults[i])
			}
		})
	}
	group.Wait()
	return infos, faults
}
