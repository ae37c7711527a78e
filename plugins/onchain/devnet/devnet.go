// Package devnet runs a whole 0G network on loopback: a chain with 0G's Flow contracts,
// storage nodes, an indexer and gateway, a name registry and a model provider.
// Users try z0g on it without funds, and tests inject faults into it.
package devnet

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/z0g-dev/z0g/contracts"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
)

// ChainID is not one of 0G's, so that nothing signed here is valid there.
const ChainID = 31337

// Options shape a devnet. The zero value works.
type Options struct {
	// Contracts is the folder of Flow's Hardhat artifacts. By default Go finds it in the storage client's module.
	Contracts string
	// Port is the chain's, and the other servers take those after it. Zero picks free ones.
	Port int
}

// Devnet is a running network.
type Devnet struct {
	network.Network
	Chain *Chain
	// Nodes are two shards with two nodes each: node i holds shard i%2.
	Nodes []*Node

	folder  string
	port    int
	servers []*http.Server
}

// Start runs a new, empty network.
func Start(ctx context.Context, options Options) (_ *Devnet, err error) {
	d := &Devnet{Name: "custom", ChainID: ChainID, port: options.Port}
	defer func() {
		if err != nil {
			d.Close()
		}
	}()
	if d.folder, err = os.MkdirTemp("", "z0g-devnet"); err != nil {
		return nil, err
	}
	if d.Chain, err = startChain(); err != nil {
		return nil, err
	}
	if d.RPC, err = d.serve(d.Chain); err != nil {
		return nil, err
	}
	if d.Flow, err = d.Chain.deployFlow(ctx, options.Contracts); err != nil {
		return nil, fmt.Errorf("deploying 0G's storage contracts: %w", err)
	}
	if d.Names, err = d.Chain.deploy(ctx, contracts.Creation(&contracts.Z0gNamesMetaData, nil)); err != nil {
		return nil, err
	}
	if d.Serving, err = d.Chain.deploy(ctx, contracts.Creation(&contracts.ServingMetaData, nil)); err != nil {
		return nil, err
	}
	return d, d.startStorage()
}

// Env returns the settings that point z0g at this network, with the first account as the wallet.
func (d *Devnet) Env() []string {
	return []string{
		"ZOG_ONCHAIN=on",
		"ZOG_NETWORK=custom",
		fmt.Sprint("ZOG_CHAIN_ID=", d.ChainID),
		"ZOG_EVM_RPC=" + d.RPC,
		"ZOG_STORAGE_INDEXER=" + d.Indexer,
		"ZOG_NAMES_CONTRACT=" + d.Names.Hex(),
		"ZOG_SERVING_CONTRACT=" + d.Serving.Hex(),
		"ZOG_WALLET_KEY=" + KeyText(0),
	}
}

func (d *Devnet) serve(handler http.Handler) (url string, err error) {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", d.port))
	if err != nil {
		return "", err
	}
	if d.port != 0 {
		d.port++
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	d.servers = append(d.servers, server)
	go server.Serve(listener) //nolint:errcheck // it ends with Close
	return "http://" + listener.Addr().String(), nil
}

// Close stops the network and deletes what it stored.
func (d *Devnet) Close() error {
	var errs []error
	for _, server := range d.servers {
		errs = append(errs, server.Close())
	}
	if d.Chain != nil {
		errs = append(errs, d.Chain.backend.Close())
	}
	return errors.Join(append(errs, os.RemoveAll(d.folder))...)
}
