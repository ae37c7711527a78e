// Package onchain is the plugin for 0G Storage, 0G Chain, sharing and enclave proofs.
// It holds the tools, commands and hooks; the packages below it do the work.
package onchain

import (
	"crypto/ecdsa"
	"sync"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
)

// plugin is what lasts from one invocation to the next.
type plugin struct {
	mu sync.Mutex
	// unlocked holds opened keystores by path, so that the password is asked for once.
	unlocked  map[string]*ecdsa.PrivateKey
	collector evidence.Collector
	watched   watched
	// verified holds the enclave that was last verified for each endpoint and model.
	verified sync.Map
	// z0gcodeSession is the constant of that name, or in a test the hash of a stand-in.
	z0gcodeSession string
}

// Plugin returns the plugin, for [pluginapi.Serve].
func Plugin() pluginapi.Plugin { return newPlugin(z0gcodeSession) }

func newPlugin(z0gcodeSession string) pluginapi.Plugin {
	p := &plugin{z0gcodeSession: z0gcodeSession, unlocked: map[string]*ecdsa.PrivateKey{}, watched: watched{chats: map[string]*gathering{}}}
	return pluginapi.Plugin{
		Name:    evidence.Owner,
		Summary: "0G Storage and Chain, encrypted sharing, and proof of which enclave wrote the code",
		Secrets: []string{"ZOG_WALLET_KEY", "ZOG_WALLET_PASSWORD", "ZOG_API_KEY"},
		Variables: append(network.Variables(),
			"ZOG_WALLET_KEYSTORE", "ZOG_VIEWER_URL", "ZOG_ORACLE_URL", "ZOG_E2E_URL", "ZOG_TDX_TEST_ROOT", "ZOG_TDX_COLLATERAL"),
		Tools: []pluginapi.Tool{p.uploadTool(), p.deployTool()},
		Commands: orATask(
			p.walletCommand(), p.uploadCommand(), downloadCommand(), p.deployCommand(),
			p.shareCommand(), p.pullCommand(), p.mintCommand(), p.namesCommand(), viewerCommand(),
			p.inftCommand(), p.oracleCommand(), p.proofCommand(),
		),
		Hooks: pluginapi.Hooks{
			Watch: p.watch, Watched: []pluginapi.Kind{pluginapi.KindFileChange}, WatchedIf: []string{"change.origin.provider", "change.origin.response_key"},
			Attest: p.attest, Doctor: p.doctor,
		},
		Transports: []pluginapi.Transport{{
			Name: "e2e", RoundTrip: p.sealedRoundTrip,
			Summary: "seal each request to the model's attested enclave (0G calls this path unsupported)",
		}},
	}
}

// settings are those under plugins.onchain.
type settings struct {
	SpendCap any           `json:"spend_cap"`
	Pins     evidence.Pins `json:"pins"`
}

func settingsOf(host pluginapi.Host) (s settings, err error) {
	err = host.Config(&s)
	return s, err
}
