package onchain

import (
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"strings"

	"github.com/z0g-dev/z0g/internal/textfile"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
)

const (
	gatewayURL       = "https://router-api.0g.ai/v1"
	testnetRouterURL = "https://router-api-testnet.integratenetwork.work/v1"
)

var errNoSource = errors.New("the model endpoint is not 0G's: set ZOG_NETWORK or ZOG_EVM_RPC to say which chain lists its providers")

// sourceOf says where evidence comes from. 0G's Routers settle the network; any other endpoint needs the user's word.
func sourceOf(host pluginapi.Host) (source evidence.Source, err error) {
	if source.Network, err = network.FromEnv(host.Env); err != nil {
		return source, err
	}
	mainnet, testnet := network.Public()[0], network.Public()[1]
	if public, known := map[string]network.Network{gatewayURL: mainnet, testnetRouterURL: testnet}[host.Info().BaseURL]; known && public.Name != source.Network.Name {
		source.Network = public
	} else if !known && host.Env("ZOG_NETWORK") == "" && host.Env("ZOG_EVM_RPC") == "" {
		return source, errNoSource
	}
	source.Collateral = strings.TrimRight(host.Env("ZOG_TDX_COLLATERAL"), "/")
	source.TestRoot, err = testRoot(host)
	return source, err
}

func testRoot(host pluginapi.Host) (*x509.Certificate, error) {
	path := host.Env("ZOG_TDX_TEST_ROOT")
	if path == "" {
		return nil, nil
	}
	text, err := textfile.Read(typedPath(host, path))
	if err != nil {
		return nil, fmt.Errorf("ZOG_TDX_TEST_ROOT: %w; unset it when the devnet has stopped", err)
	}
	block, _ := pem.Decode([]byte(text))
	if block == nil {
		return nil, fmt.Errorf("ZOG_TDX_TEST_ROOT: %s holds no PEM certificate", path)
	}
	return x509.ParseCertificate(block.Bytes)
}
