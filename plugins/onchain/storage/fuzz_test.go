package storage

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/z0g-dev/z0g/plugins/onchain/network"
	"github.com/z0g-dev/z0g/plugins/onchain/wallet"
)

// canned answers in memory, by the method's name, so that no address in a reply is ever dialled.
type canned map[string]string

func (c canned) RoundTrip(request *http.Request) (*http.Response, error) {
	var call struct{ Method string }
	err := json.NewDecoder(request.Body).Decode(&call)
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(c[call.Method]))}, err
}

func FuzzReplies(f *testing.F) {
	content := strings.Repeat("z0g ", 100)
	file, err := Hash(f.Context(), strings.NewReader(content), int64(len(content)), nil)
	if err != nil {
		f.Fatal(err)
	}
	segment, _ := file.Segment(0, make([]byte, segmentSize))
	served, _ := json.Marshal(map[string]any{"result": segment})
	const nodes = `[{"url":"http://node.invalid","config":{"shardId":0,"numShard":1}},null]`
	const status = `{"result":{"networkIdentity":{"chainId":1}}}`
	f.Add(nodes, `{"result":{"tx":{"size":400,"seq":1},"finalized":true}}`, string(served), status)
	f.Add(nodes, `{"result":{"tx":{"size":400,"startEntryIndex":1024}}}`, `{"error":{"message":"no","data":"already uploaded"}}`, status)
	f.Add(nodes, `{"result":null}`, `{}`, status)
	f.Fuzz(func(t *testing.T, nodes, info, segment, status string) {
		client, _ := Open(network.Network{ChainID: 1, Indexer: "http://indexer.invalid"})
		client.http.Transport = canned{
			"indexer_getFileLocations": `{"result":` + nodes + `}`, "indexer_getShardedNodes": `{"result":{"trusted":` + nodes + `}}`,
			"zgs_getFileInfo": info, "zgs_getFileInfoByTxSeq": info, "zgs_getStatus": status,
			"zgs_downloadSegmentWithProofByTxSeq": segment, "zgs_uploadSegmentsByTxSeq": segment,
		}
		// A root does not fix the number of zeros at the end.
		if data, err := client.Fetch(t.Context(), file.Root, 1<<20); err == nil && strings.TrimRight(string(data), "\x00") != content {
			t.Fatalf("took %q for the file", data)
		}
		mute, _ := rpc.DialOptions(t.Context(), "http://chain.invalid", rpc.WithHTTPClient(&http.Client{Transport: canned{}}))
		upload, err := client.Prepare(t.Context(), &wallet.Payer{Chain: &network.Chain{Client: ethclient.NewClient(mute)}}, file)
		if err != nil {
			return
		}
		if upload.Cost.Sign() != 0 {
			t.Fatal("the chain gave no price, and yet there is one")
		}
		// A node may keep an upload waiting for minutes.
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		defer cancel()
		_ = upload.Run(ctx)
	})
}
