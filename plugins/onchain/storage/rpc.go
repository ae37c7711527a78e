package storage

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/0gfoundation/0g-storage-client/common/shard"
	"github.com/0gfoundation/0g-storage-client/indexer"
	"github.com/0gfoundation/0g-storage-client/node"
	providers "github.com/openweb3/go-rpc-provider/provider_wrapper"
	"github.com/segmentio/encoding/json"

	"github.com/z0g-dev/z0g/internal/bounded"
	"github.com/z0g-dev/z0g/internal/fastjson"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
)

const (
	transfers  = 8
	replyLimit = 8 << 20
	// maxNodes bounds the calls that one list can cause, since all its nodes are asked at once.
	maxNodes = 1024
)

// Client talks to one storage network.
type Client struct {
	Progress Progress
	network  network.Network
	indexer  *indexer.Client
	http     *http.Client
	buffers  sync.Pool
}

// Open returns a client for the network's storage. It makes no call yet.
func Open(n network.Network) (*Client, error) {
	if n.Indexer == "" {
		return nil, fmt.Errorf("chain %d has no known storage: set ZOG_STORAGE_INDEXER", n.ChainID)
	}
	index, err := indexer.NewClient(n.Indexer, indexer.IndexerClientOption{})
	if err != nil {
		return nil, err
	}
	c := &Client{network: n, indexer: index, http: &http.Client{
		Timeout:   2 * time.Minute,
		Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: transfers, IdleConnTimeout: 30 * time.Second, ResponseHeaderTimeout: 30 * time.Second},
	}}
	c.buffers.New = func() any { return new(bytes.Buffer) }
	index.HookCallContext(c.carry(n.Indexer))
	return c, nil
}

// connect returns clients for the usable nodes of a list.
func (c *Client) connect(listed []*shard.ShardedNode) (nodes []*node.ZgsClient) {
	for _, one := range listed[:min(len(listed), maxNodes)] {
		// Other schemes would make the client open a local socket.
		if one == nil || !one.Config.IsValid() || !strings.HasPrefix(one.URL, "http://") && !strings.HasPrefix(one.URL, "https://") {
			continue
		}
		if client, err := node.NewZgsClient(one.URL, &one.Config); err == nil {
			client.HookCallContext(c.carry(one.URL))
			nodes = append(nodes, client)
		}
	}
	return nodes
}

// carry takes the client's calls over net/http, through the client's own hook. Its HTTP layer
// reads a stranger's reply without a bound, ignores HTTPS_PROXY, cannot be cancelled once a call
// has a deadline, and passes over each segment's base64 four times.
func (c *Client) carry(url string) providers.CallContextMiddleware {
	return func(providers.CallContextFunc) providers.CallContextFunc {
		return func(ctx context.Context, result any, method string, params ...any) error {
			return c.call(ctx, url, result, method, params)
		}
	}
}

func (c *Client) call(ctx context.Context, url string, result any, method string, params []any) error {
	body, err := json.Marshal(struct {
		Version string `json:"jsonrpc"`
		ID      int    `json:"id"`
		Method  string `json:"method"`
		Params  []any  `json:"params,omitempty"`
	}{"2.0", 1, method, params})
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(request)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer response.Body.Close()
	buffer := c.buffers.Get().(*bytes.Buffer)
	defer c.buffers.Put(buffer)
	buffer.Reset()
	if _, err := buffer.ReadFrom(bounded.Reader(response.Body, replyLimit)); err != nil {
		return err
	}
	reply := struct {
		Result any `json:"result"`
		Error  *struct {
			Message string `json:"message"`
			Data    any    `json:"data"`
		} `json:"error"`
	}{Result: result}
	switch err := fastjson.Unmarshal(buffer.Bytes(), &reply); {
	case reply.Error != nil && reply.Error.Data != nil:
		return fmt.Errorf("%.200s: %.200v", reply.Error.Message, reply.Error.Data)
	case reply.Error != nil:
		return fmt.Errorf("%.200s", reply.Error.Message)
	case err != nil || response.StatusCode != http.StatusOK:
		return fmt.Errorf("it answered %s without a JSON-RPC result", response.Status)
	}
	return nil
}

func (c *Client) indexerError(err error) error {
	return fmt.Errorf("the storage indexer failed: %w; check the connection and ZOG_STORAGE_INDEXER", err)
}

// holds reports whether a node's shard has a file's segment.
func holds(n *node.ZgsClient, info *node.FileInfo, segment int) bool {
	return n.ShardConfig().HasSegment(info.Tx.StartEntryIndex/segmentChunks + uint64(segment))
}
