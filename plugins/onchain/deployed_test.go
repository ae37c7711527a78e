package onchain

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/contracts"
	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/pluginapi/plugintest"
	"github.com/z0g-dev/z0g/plugins/onchain/devnet"
	"github.com/z0g-dev/z0g/plugins/onchain/wallet"
)

// Z0gSession has the ABI of z0gcode's contract, so it stands in for that, under its own hash.
func TestZ0gcodesContractIsHonoured(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	net, err := devnet.Start(t.Context(), devnet.Options{})
	check(err)
	defer func() { check(net.Close()) }()
	chain, err := net.Dial(t.Context())
	check(err)
	payer := wallet.Payer{Chain: chain, Key: devnet.Key(0), Journal: t.TempDir()}
	standIn, err := payer.Pay(t.Context(), wallet.Payment{Data: contracts.Creation(&contracts.Z0gSessionMetaData, nil)})
	check(err)
	code, err := chain.Client.CodeAt(t.Context(), standIn.ContractAddress, nil)
	check(err)

	mint := func(codeHash string, chainID int) string {
		host := plugintest.New(t, newPlugin(codeHash))
		host.Run.Onchain, host.Vars = true, map[string]string{}
		host.Answer = func(pluginapi.Question) (pluginapi.Answer, error) { return pluginapi.Answer{Yes: true}, nil }
		for _, setting := range net.Env() {
			name, value, _ := strings.Cut(setting, "=")
			host.Vars[name] = value
		}
		host.Append(pluginapi.Event{Kind: pluginapi.KindTurn, Text: "hello"})
		host.Put(".z0g/inft.json", fmt.Sprintf(`{"address": %q, "chainId": %d, "deployTx": %q, "contract": "Z0gSession"}`, standIn.ContractAddress, chainID, standIn.TxHash))
		check(host.Command("mint"))
		return host.Printed()
	}
	hash, address := fmt.Sprintf("%x", sha256.Sum256(code)), standIn.ContractAddress.Hex()
	e2e.Contains(t, mint(hash, devnet.ChainID), "Minted token 1 of "+address)
	e2e.Lacks(t, mint(hash, 16661), address)
	e2e.Lacks(t, mint(z0gcodeSession, devnet.ChainID), address)
}
