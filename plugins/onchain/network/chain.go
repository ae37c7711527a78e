package network

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/z0g-dev/z0g/contracts"
)

// ErrRefused marks a call that a contract reverted.
var ErrRefused = errors.New("the contract refused")

// Chain is a connection whose chain id has been checked. It holds nothing that needs closing.
type Chain struct {
	Network
	Client *ethclient.Client
}

// Dial connects to the network's chain.
func (n Network) Dial(ctx context.Context) (*Chain, error) {
	if n.RPC == "" {
		return nil, fmt.Errorf("chain %d has no known endpoint: set ZOG_EVM_RPC", n.ChainID)
	}
	address, err := url.Parse(n.RPC)
	if err != nil {
		return nil, errors.New("ZOG_EVM_RPC is not a web address")
	}
	connection, err := rpc.DialOptions(ctx, address.Scheme+"://"+address.Host, rpc.WithHTTPClient(&http.Client{Timeout: 30 * time.Second, Transport: endpoint{address}}))
	if err != nil {
		return nil, err
	}
	client := ethclient.NewClient(connection)
	id, err := client.ChainID(ctx)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the %s: %w; check the connection and ZOG_EVM_RPC", n, err)
	}
	if id.Uint64() != n.ChainID {
		return nil, fmt.Errorf("wrong chain: the RPC endpoint serves chain %d, not the %s; correct ZOG_EVM_RPC, or set ZOG_CHAIN_ID=%d if you mean it", id, n, id)
	}
	return &Chain{Network: n, Client: client}, nil
}

// endpoint puts in the rest of an RPC address at the last moment. That often holds a key, and
// net/http quotes the address in its errors, which reach the model and are stored with evidence.
type endpoint struct{ address *url.URL }

func (e endpoint) RoundTrip(request *http.Request) (*http.Response, error) {
	if redirected := request.Response != nil; !redirected {
		request = request.Clone(request.Context())
		request.URL = e.address
		if user := e.address.User; user != nil {
			password, _ := user.Password()
			request.SetBasicAuth(user.Username(), password)
		}
	}
	return http.DefaultTransport.RoundTrip(request)
}

// Read calls a view function and unpacks its result.
func Read[T any](ctx context.Context, chain *Chain, contract common.Address, call []byte, unpack func([]byte) (T, error)) (T, error) {
	var none T
	result, err := chain.Client.CallContract(ctx, ethereum.CallMsg{To: &contract, Data: call}, nil)
	if err != nil {
		return none, Explain(err)
	}
	if len(result) == 0 {
		return none, fmt.Errorf("there is no contract at %s on the %s: check the address and the network", contract, chain)
	}
	return unpack(result)
}

// Explain puts a contract's refusal into words, and returns other errors as they are.
func Explain(err error) error {
	if revert, ok := ethclient.RevertErrorData(err); ok {
		return fmt.Errorf("%w: %s", ErrRefused, contracts.Explain(revert))
	}
	return err
}

// Poll calls check until it is done or fails, quickly at first and then each second.
// After limit it fails with [context.DeadlineExceeded].
func Poll(ctx context.Context, limit time.Duration, check func() (done bool, err error)) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for pause := 5 * time.Millisecond; ; pause = min(pause*3/2, time.Second) {
		if done, err := check(); done || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}
