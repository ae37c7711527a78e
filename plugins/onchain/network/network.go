// Package network says which 0G network is meant and connects to its chain.
package network

import (
	"cmp"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"
)

// Network is a chain with its storage and contracts. Fields that a custom one does not set are zero.
type Network struct {
	// Name is mainnet, testnet or custom.
	Name     string
	ChainID  uint64
	RPC      string
	Indexer  string
	Explorer string
	// Flow takes storage fees, Serving lists model providers, and Names is the name registry.
	Flow, Serving, Names common.Address
}

// Public returns 0G's own networks, mainnet first.
func Public() []Network {
	return []Network{{
		Name: "mainnet", ChainID: 16661,
		RPC: "https://evmrpc.0g.ai", Indexer: "https://indexer-storage-turbo.0g.ai", Explorer: "https://chainscan.0g.ai",
		Flow:    common.HexToAddress("0x62D4144dB0F0a6fBBaeb6296c785C71B3D57C526"),
		Serving: common.HexToAddress("0x47340d900bdFec2BD393c626E12ea0656F938d84"),
	}, {
		Name: "testnet", ChainID: 16602,
		RPC: "https://evmrpc-testnet.0g.ai", Indexer: "https://indexer-storage-testnet-turbo.0g.ai", Explorer: "https://chainscan-galileo.0g.ai",
		Flow:    common.HexToAddress("0x22E03a6A89B950F1c82ec5e74F8eCa321a105296"),
		Serving: common.HexToAddress("0xa79F4c8311FF93C06b8CfB403690cc987c93F91E"),
	}}
}

// Variables are the names that FromEnv reads.
func Variables() []string {
	return []string{
		"ZOG_NETWORK", "ZOG_CHAIN_ID", "ZOG_EVM_RPC", "ZOG_STORAGE_INDEXER", "ZOG_EXPLORER_URL",
		"ZOG_FLOW_CONTRACT", "ZOG_SERVING_CONTRACT", "ZOG_NAMES_CONTRACT",
	}
}

// FromEnv returns the network that the variables describe, mainnet by default.
func FromEnv(env func(string) string) (Network, error) {
	n, err := base(strings.ToLower(env("ZOG_NETWORK")), env("ZOG_CHAIN_ID"))
	if err != nil {
		return n, err
	}
	preset := n.Indexer
	for name, field := range map[string]*string{"ZOG_EVM_RPC": &n.RPC, "ZOG_STORAGE_INDEXER": &n.Indexer, "ZOG_EXPLORER_URL": &n.Explorer} {
		if value := env(name); value != "" {
			if *field, err = ParseURL(name, value); err != nil {
				return n, err
			}
		}
	}
	if !strings.EqualFold(n.Indexer, preset) {
		n.Flow = common.Address{} // another indexer may serve another storage network on the same chain
	}
	for name, field := range map[string]*common.Address{"ZOG_FLOW_CONTRACT": &n.Flow, "ZOG_SERVING_CONTRACT": &n.Serving, "ZOG_NAMES_CONTRACT": &n.Names} {
		if value := env(name); value != "" {
			if *field, err = ParseAddress(value); err != nil {
				return n, fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return n, nil
}

func base(name, chainID string) (Network, error) {
	id, err := strconv.ParseUint(cmp.Or(chainID, "0"), 0, 64)
	if err != nil {
		return Network{}, fmt.Errorf("ZOG_CHAIN_ID is %q: give a number, such as 16602", chainID)
	}
	for _, n := range Public() {
		if (name == "" || name == n.Name) && (id == 0 || id == n.ChainID) {
			return n, nil
		}
		if name == n.Name {
			return Network{}, fmt.Errorf("ZOG_NETWORK is %s, which is chain %d, but ZOG_CHAIN_ID is %d: unset one", name, n.ChainID, id)
		}
	}
	if name != "" && name != "custom" || id == 0 {
		return Network{}, fmt.Errorf("ZOG_NETWORK is %q: use mainnet or testnet, or custom with ZOG_CHAIN_ID", name)
	}
	return Network{Name: "custom", ChainID: id}, nil
}

// ParseURL checks the HTTP address in a setting and drops its final slash.
func ParseURL(setting, text string) (string, error) {
	if u, err := url.Parse(text); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return "", fmt.Errorf("%s is not a web address: it must start with https:// or http://", setting)
	}
	return strings.TrimRight(text, "/"), nil
}

// ParseAddress reads an account's address, and checks its checksum if it has one.
func ParseAddress(text string) (common.Address, error) {
	if !common.IsHexAddress(text) {
		return common.Address{}, fmt.Errorf("%q is not an address, which is 0x and 40 hex digits", text)
	}
	address, digits := common.HexToAddress(text), text[len(text)-40:]
	if digits != strings.ToLower(digits) && digits != strings.ToUpper(digits) && digits != address.Hex()[2:] {
		return common.Address{}, fmt.Errorf("the address %s fails its checksum: copy it again", text)
	}
	return address, nil
}

func (n Network) String() string {
	if n.Name == "custom" {
		return fmt.Sprintf("custom network (chain %d)", n.ChainID)
	}
	return fmt.Sprintf("0G %s (chain %d)", n.Name, n.ChainID)
}

// TxLink returns the explorer's page for a transaction, or without an explorer its hash.
func (n Network) TxLink(hash common.Hash) string {
	if n.Explorer == "" {
		return hash.Hex()
	}
	return n.Explorer + "/tx/" + hash.Hex()
}
