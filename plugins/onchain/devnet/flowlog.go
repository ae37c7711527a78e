package devnet

import (
	"context"
	"sync"

	"github.com/0gfoundation/0g-storage-client/contract"
	"github.com/0gfoundation/0g-storage-client/node"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/rpc"
)

// flowLog is the list of paid-for files, as nodes read it from the Flow contract's events.
type flowLog struct {
	chain   *Chain
	address common.Address
	events  *contract.FlowFilterer

	mu     sync.Mutex
	height uint64
	files  []*node.Transaction
}

// readBlock takes in the block that was just mined.
func (l *flowLog) readBlock() {
	receipts, _ := l.chain.Client.BlockReceipts(context.Background(), rpc.BlockNumberOrHashWithNumber(rpc.LatestBlockNumber))
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, receipt := range receipts {
		l.height = receipt.BlockNumber.Uint64()
		for _, log := range receipt.Logs {
			if log.Address != l.address {
				continue
			}
			if submit, err := l.events.ParseSubmit(*log); err == nil {
				l.files = append(l.files, &node.Transaction{
					DataMerkleRoot: contract.Submission{Data: submit.Submission}.Root(), Size: submit.Submission.Length.Uint64(),
					StartEntryIndex: submit.StartPos.Uint64(), Seq: submit.SubmissionIndex.Uint64(),
				})
			}
		}
	}
}

func (l *flowLog) find(matches func(*node.Transaction) bool) *node.Transaction {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, tx := range l.files {
		if matches(tx) {
			return tx
		}
	}
	return nil
}

func (l *flowLog) byRoot(root common.Hash) *node.Transaction {
	return l.find(func(tx *node.Transaction) bool { return tx.DataMerkleRoot == root })
}

func (l *flowLog) bySeq(seq uint64) *node.Transaction {
	return l.find(func(tx *node.Transaction) bool { return tx.Seq == seq })
}

func (l *flowLog) status() node.Status {
	l.mu.Lock()
	defer l.mu.Unlock()
	return node.Status{
		LogSyncHeight: l.height, NextTxSeq: uint64(len(l.files)),
		NetworkIdentity: node.NetworkIdentity{ChainId: ChainID, FlowContractAddress: l.address},
	}
}
