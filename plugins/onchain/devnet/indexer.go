package devnet

import (
	"errors"
	"fmt"
	"net/http"
	"os"

	"github.com/0gfoundation/0g-storage-client/common/shard"
	"github.com/0gfoundation/0g-storage-client/contract"
	"github.com/0gfoundation/0g-storage-client/core"
	"github.com/0gfoundation/0g-storage-client/core/merkle"
	"github.com/0gfoundation/0g-storage-client/indexer"
	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/plugins/onchain/storage"
)

const shards = 2

func (d *Devnet) startStorage() error {
	events, err := contract.NewFlowFilterer(d.Flow, d.Chain.Client)
	if err != nil {
		return err
	}
	log := &flowLog{chain: d.Chain, address: d.Flow, events: events}
	d.Chain.onBlock = log.readBlock
	mux := http.NewServeMux()
	mux.Handle("POST /", jsonRPC(d.index))
	mux.HandleFunc("GET /file", d.gateway)
	if d.Indexer, err = d.serve(mux); err != nil {
		return err
	}
	for i := range uint64(2 * shards) {
		n := &Node{shard: shard.ShardConfig{ShardId: i % shards, NumShard: shards}, log: log, proofs: map[common.Hash]map[uint64]merkle.Proof{}}
		if n.folder, err = os.MkdirTemp(d.folder, "node"); err != nil {
			return err
		}
		if n.URL, err = d.serve(jsonRPC(n.call)); err != nil {
			return err
		}
		d.Nodes = append(d.Nodes, n)
	}
	return nil
}

func (d *Devnet) index(method string, p arguments) (any, error) {
	switch method {
	case "indexer_getShardedNodes":
		return indexer.ShardedNodes{Trusted: listing(d.Nodes)}, nil
	case "indexer_getSelectedNodes":
		return indexer.ShardedNodes{Trusted: listing(d.Nodes[:shards])}, nil
	case "indexer_getFileLocations":
		var root common.Hash
		if err := p.into(&root); err != nil {
			return nil, err
		}
		if holders := d.holders(root); holders != nil {
			return listing(holders), nil
		}
		return nil, errors.New("file not found")
	}
	return nil, fmt.Errorf("the method %s does not exist", method)
}

func listing(nodes []*Node) (listed []*shard.ShardedNode) {
	for _, n := range nodes {
		listed = append(listed, &shard.ShardedNode{URL: n.URL, Config: n.shard})
	}
	return listed
}

// holders returns the nodes that have finalized a root, if they cover every shard.
func (d *Devnet) holders(root common.Hash) (holders []*Node) {
	for _, n := range d.Nodes {
		if info := n.info(n.log.byRoot(root)); info != nil && info.Finalized {
			holders = append(holders, n)
		}
	}
	if _, covered := shard.Select(listing(holders), 1, "min"); !covered {
		return nil
	}
	return holders
}

// gateway serves whole files to browsers. Like 0G's, it reports failures with status 200.
func (d *Devnet) gateway(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Access-Control-Allow-Origin", "*")
	root := common.HexToHash(r.FormValue("root"))
	holders := d.holders(root)
	if holders == nil {
		writeJSON(w, http.StatusOK, map[string]any{"code": 101, "message": "File not found", "data": nil})
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	tx := holders[0].log.byRoot(root)
	for index := range uint64(storage.Segments(int64(tx.Size))) {
		for _, n := range holders {
			if segment := n.get(tx, index); segment != nil {
				_, _ = w.Write(segment.Data[:min(uint64(len(segment.Data)), tx.Size-index*core.DefaultSegmentSize)])
				break
			}
		}
	}
}
