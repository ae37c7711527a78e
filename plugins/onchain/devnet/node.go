package devnet

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/0gfoundation/0g-storage-client/common/shard"
	"github.com/0gfoundation/0g-storage-client/core"
	"github.com/0gfoundation/0g-storage-client/core/merkle"
	"github.com/0gfoundation/0g-storage-client/node"
	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/plugins/onchain/storage"
)

// Fault is a way for a storage node to misbehave.
type Fault int32

// The faults.
const (
	Healthy    Fault = iota
	Dead             // drops every connection
	DiesOnData       // answers until it is asked to take or give a segment
	WrongBytes       // serves segments with a bit flipped
	WrongSize        // says that files are shorter than they are
)

// Node is a storage node. It keeps its shard's segments on disk, once their proofs hold.
type Node struct {
	URL    string
	shard  shard.ShardConfig
	folder string
	log    *flowLog
	fault  atomic.Int32

	mu sync.Mutex
	// proofs has an entry for each stored segment of a root.
	proofs map[common.Hash]map[uint64]merkle.Proof
}

// Set changes how the node behaves.
func (n *Node) Set(fault Fault) { n.fault.Store(int32(fault)) }

func (n *Node) is(fault Fault) bool { return n.fault.Load() == int32(fault) }

func (n *Node) call(method string, p arguments) (any, error) {
	if n.is(Dead) {
		panic(http.ErrAbortHandler)
	}
	var root common.Hash
	var seq, first, end uint64
	switch method {
	case "zgs_getStatus":
		return n.log.status(), nil
	case "zgs_getShardConfig":
		return n.shard, nil
	case "zgs_getFileInfo":
		err := p.into(&root)
		return n.info(n.log.byRoot(root)), err
	case "zgs_getFileInfoByTxSeq":
		err := p.into(&seq)
		return n.info(n.log.bySeq(seq)), err
	case "zgs_uploadSegmentsByTxSeq":
		var segments []node.SegmentWithProof
		if err := p.into(&segments, &seq); err != nil {
			return nil, err
		}
		return nil, n.put(n.log.bySeq(seq), segments)
	case "zgs_downloadSegmentWithProofByTxSeq":
		err := p.into(&seq, &first)
		return n.get(n.log.bySeq(seq), first), err
	case "zgs_downloadSegmentByTxSeq":
		err := p.into(&seq, &first, &end)
		segment := n.get(n.log.bySeq(seq), first/core.DefaultSegmentMaxChunks)
		from := first % core.DefaultSegmentMaxChunks
		if segment == nil || end <= first || from+end-first > uint64(len(segment.Data)/core.DefaultChunkSize) {
			return nil, err
		}
		return segment.Data[from*core.DefaultChunkSize:][:(end-first)*core.DefaultChunkSize], err
	}
	return nil, fmt.Errorf("the method %s does not exist", method)
}

func (n *Node) holds(tx *node.Transaction, index uint64) bool {
	return n.shard.HasSegment(tx.StartEntryIndex/core.DefaultSegmentMaxChunks + index)
}

func (n *Node) info(tx *node.Transaction) *node.FileInfo {
	if tx == nil {
		return nil
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	stored := n.proofs[tx.DataMerkleRoot]
	info := &node.FileInfo{Tx: *tx, Finalized: true, UploadedSegNum: uint64(len(stored))}
	for index := range uint64(storage.Segments(int64(tx.Size))) {
		if _, ok := stored[index]; !ok && n.holds(tx, index) {
			info.Finalized = false
		}
	}
	if n.is(WrongSize) {
		info.Tx.Size = min(info.Tx.Size-1, core.DefaultSegmentSize)
	}
	return info
}

func (n *Node) put(tx *node.Transaction, segments []node.SegmentWithProof) error {
	if n.is(DiesOnData) {
		panic(http.ErrAbortHandler)
	}
	if tx == nil {
		return errors.New("no such transaction")
	}
	for _, segment := range segments {
		if !n.holds(tx, segment.Index) {
			return errors.New("the segment belongs to another shard")
		}
		if _, err := storage.CheckSegment(&segment, tx.DataMerkleRoot, int64(tx.Size), int(segment.Index)); err != nil {
			return fmt.Errorf("invalid proof: %w", err)
		}
		if err := n.write(tx, segment); err != nil {
			return err
		}
	}
	return nil
}

func (n *Node) write(tx *node.Transaction, segment node.SegmentWithProof) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	if _, stored := n.proofs[tx.DataMerkleRoot][segment.Index]; stored {
		return nil
	}
	if err := os.WriteFile(n.path(tx, segment.Index), segment.Data, 0o600); err != nil {
		return err
	}
	if n.proofs[tx.DataMerkleRoot] == nil {
		n.proofs[tx.DataMerkleRoot] = map[uint64]merkle.Proof{}
	}
	n.proofs[tx.DataMerkleRoot][segment.Index] = segment.Proof
	return nil
}

func (n *Node) get(tx *node.Transaction, index uint64) *node.SegmentWithProof {
	if n.is(DiesOnData) {
		panic(http.ErrAbortHandler)
	}
	if tx == nil {
		return nil
	}
	n.mu.Lock()
	proof, stored := n.proofs[tx.DataMerkleRoot][index]
	n.mu.Unlock()
	data, err := os.ReadFile(n.path(tx, index))
	if !stored || err != nil {
		return nil
	}
	if n.is(WrongBytes) {
		data[0] ^= 1
	}
	return &node.SegmentWithProof{Root: tx.DataMerkleRoot, Data: data, Index: index, Proof: proof, FileSize: tx.Size}
}

func (n *Node) path(tx *node.Transaction, index uint64) string {
	return filepath.Join(n.folder, fmt.Sprintf("%x-%d", tx.DataMerkleRoot, index))
}
