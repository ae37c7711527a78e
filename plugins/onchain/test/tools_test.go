package test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"regexp"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
	"github.com/z0g-dev/z0g/pluginapi/plugintest"
	"github.com/z0g-dev/z0g/plugins/onchain"
	"github.com/z0g-dev/z0g/plugins/onchain/abiargs"
	"github.com/z0g-dev/z0g/plugins/onchain/devnet"
	"github.com/z0g-dev/z0g/plugins/onchain/wallet"
)

// echoCode deploys its own constructor arguments as its code, after a zero.
const echoCode = "0x600f380380600f6001396001015ff3"

func uploadCall(path string) router.Reply {
	return router.Use("upload_0g_storage", router.Args{"path": path})
}

// results runs a turn, and returns what the model was told of each call.
func (u *user) results(flags string, calls ...router.Reply) (told []string) {
	u.T.Helper()
	server := u.Script(append(calls, router.Say("done"))...)
	u.Run(append(strings.Fields(flags), "go")...)
	for _, request := range server.Requests()[1:] {
		told = append(told, request.Last())
	}
	return told
}

func TestToolsAreOfferedOnlyWhenOnAndAskFirst(t *testing.T) {
	u := alone(t)
	u.Write("a.txt", "hello")
	off := u.with("ZOG_ONCHAIN=")
	for flags, want := range map[string]bool{"": false, "--onchain": true} {
		off.results(flags)
		equal(t, "offering the upload with "+flags, off.Router.Requests()[0].Offers("upload_0g_storage"), want)
		equal(t, "offering the deployment with "+flags, off.Router.Requests()[0].Offers("deploy_0g_chain"), want)
	}
	e2e.Lacks(t, u.results("", uploadCall("a.txt"))[0], "Root:")
	e2e.Lacks(t, u.results("--mode plan", uploadCall("a.txt"))[0], "Root:")
	u.paid(0)

	told := u.results("--auto", uploadCall("a.txt"), router.Use("run_bash", router.Args{"command": "env"}))
	e2e.Contains(t, told[0], "Root: 0x", "Transaction: 0x")
	e2e.Lacks(t, told[1], "ZOG_WALLET_KEY")
	e2e.Lacks(t, u.onDisk(), devnet.KeyText(0)[2:])
	u.paid(1)
}

func TestAnApprovalShowsNetworkAccountAndCost(t *testing.T) {
	host := plugintest.New(t, onchain.Plugin())
	host.Run.Onchain, host.Vars = true, map[string]string{"ZOG_EXPLORER_URL": "https://scan.example/"}
	for _, setting := range startNetwork(t).Env() {
		name, value, _ := strings.Cut(setting, "=")
		host.Vars[name] = value
	}
	host.Put("a.txt", "hello")
	e2e.Contains(t, ok(host.Tool("upload_0g_storage", router.Args{"path": "a.txt"})), "https://scan.example/tx/0x")
	e2e.Contains(t, fmt.Sprint(host.Actions()), "spends", "chain 31337", addressOf(0).Hex(), "up to 0.00", "public and permanent")

	host.Put("config.js", `const password = "hunter2hunter2hunter2"`)
	_, err := host.Tool("upload_0g_storage", router.Args{"path": "config.js"})
	fails(t, err, "seems to hold a secret")
}

func TestTheCapHoldsInAutoModeAndAcrossRuns(t *testing.T) {
	u := alone(t)
	for _, name := range []string{"a", "b", "c"} {
		u.Write(name, name)
	}
	u.configure(`{"spend_cap": 0.0005}`)
	told := u.results("--auto", uploadCall("a"), uploadCall("b"))
	e2e.Contains(t, told[0], "Root: 0x")
	e2e.Contains(t, told[1], "cap of 0.0005 0G", "spend_cap")
	e2e.Contains(t, u.results("--auto --continue", uploadCall("b"))[0], "cap of 0.0005 0G")
	u.paid(1)

	u.do("upload", "c")
	u.configure(`{"spend_cap": "lots"}`)
	e2e.Contains(t, u.results("--auto --continue", uploadCall("b"))[0], "not an amount")
	u.configure(`{"spendCap": 0}`)
	e2e.Contains(t, u.results("--auto --continue", uploadCall("b"))[0], `no setting "spendCap": it takes spend_cap, pins.os_images`)
	u.configure(`{"spend_cap": "0.1 0G", "call_timeout": "5m"}`)
	e2e.Contains(t, u.results("--auto --continue", uploadCall("b"))[0], "Root: 0x")
	u.paid(3)
}

func constructor(inputs string) string { return `[{"type":"constructor","inputs":[` + inputs + `]}]` }

func TestDeployKeepsLargeNumbersWhole(t *testing.T) {
	u := alone(t)
	const large = "115792089237316195423570985008687907853269984665640564039457584007913129639933"
	definition := constructor(`{"name":"supply","type":"uint256"},{"name":"name","type":"string"}`)
	parsed := ok(abi.JSON(strings.NewReader(definition)))
	number, _ := new(big.Int).SetString(large, 10)
	want := fmt.Sprintf("00%x", ok(parsed.Pack("", number, "123")))
	deployed := func(text string) {
		t.Helper()
		address := common.HexToAddress(regexp.MustCompile(`0x[0-9a-fA-F]{40}\b`).FindString(text))
		equal(t, "the code of "+text, fmt.Sprintf("%x", ok(u.net.Chain.Client.CodeAt(t.Context(), address, nil))), want)
	}
	u.Write("hardhat.json", "\ufeff"+`{"abi":`+definition+`,"bytecode":"`+echoCode+`"}`)
	u.Write("foundry.json", `{"abi":`+definition+`,"bytecode":{"object":"`+echoCode+`"}}`)
	u.Write("echo.bin", echoCode[2:]+"\r\n")

	deployed(u.do("deploy", "hardhat.json", large, "123").text("address"))
	deployed(u.do("deploy", "--bytecode", "echo.bin", "--abi", definition, large, "123").text("address"))
	for _, text := range u.results("--auto",
		router.Use("deploy_0g_chain", `{"artifact":"foundry.json","args":[`+large+`,"123"]}`),
		router.Use("deploy_0g_chain", `{"bytecode":"`+echoCode+`","abi":`+definition+`,"args":["`+large+`","123"]}`),
	) {
		deployed(text)
	}
	u.refused("deploy hardhat.json 1", "takes (uint256 supply, string name)")
	u.refused("deploy --bytecode 0x5f5ffd", "reverted")
	u.refused("deploy hardhat.json "+devnet.KeyText(0)+" x", "wallet key")
	u.paid(4)
}

func TestConstructorArguments(t *testing.T) {
	word := func(digits string) string { return strings.Repeat("0", 64-len(digits)) + digits }
	left := func(digits string) string { return digits + strings.Repeat("0", 64-len(digits)) }
	const pair = `"tuple","components":[{"name":"on","type":"bool"},{"name":"n","type":"int24"}]`
	for _, c := range []struct{ kind, arg, want string }{
		{`"uint8"`, `255`, word("ff")},
		{`"uint8"`, `256`, "does not fit in uint8"},
		{`"uint256"`, `-1`, "does not fit"},
		{`"uint256"`, `1e30`, word("c9f2c9cd04674edea40000000")},
		{`"uint64"`, `"0xff"`, word("ff")},
		{`"uint64"`, `"010"`, word("a")},
		{`"uint64"`, `1.5`, "not a whole number"},
		{`"uint64"`, `"1,000"`, "not a whole number"},
		{`"int8"`, `-128`, strings.Repeat("f", 62) + "80"},
		{`"int8"`, `128`, "does not fit"},
		{`"bool"`, `"true"`, word("1")},
		{`"bool"`, `1`, "neither true nor false"},
		{`"address"`, `"0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266"`, word("f39fd6e51aad88f6f4ce6ab8827279cfffb92266")},
		{`"address"`, `"0xF39Fd6e51aad88F6F4ce6aB8827279cffFb92266"`, "fails its checksum"},
		{`"bytes2"`, `"0xabcd"`, left("abcd")},
		{`"bytes2"`, `"0xab"`, "needs 2 bytes"},
		{`"bytes"`, `"0xab"`, word("20") + word("1") + left("ab")},
		{`"string"`, `"é"`, word("20") + word("2") + left("c3a9")},
		{`"string"`, `null`, "null is no value"},
		{`"function"`, `"0x` + strings.Repeat("11", 24) + `"`, left(strings.Repeat("11", 24))},
		{`"uint16[2][]"`, `[[1,"2"]]`, word("20") + word("1") + word("1") + word("2")},
		{`"uint16[2]"`, `"[1]"`, "needs 2 items"},
		{pair, `{"n":3,"on":true}`, word("1") + word("3")},
		{pair, `[false,3]`, word("0") + word("3")},
		{pair, `{"n":3,"off":true}`, "fields on, n"},
	} {
		contract := abiargs.Contract{Bytecode: "00", ABI: json.RawMessage(constructor(`{"name":"x","type":` + c.kind + `}`))}
		data, err := contract.Creation([]json.RawMessage{json.RawMessage(c.arg)})
		if strings.Contains(c.want, " ") {
			fails(t, err, c.want)
		} else {
			equal(t, c.kind+" "+c.arg, fmt.Sprintf("%x %v", data, err), "00"+c.want+" <nil>")
		}
	}
	for code, words := range map[string]string{"0x": "abstract contract", "0x73__$ab$__": "unlinked", "0x123": "not hex"} {
		_, err := abiargs.Contract{Bytecode: code}.Creation(nil)
		fails(t, err, words)
	}
}

func TestAmounts(t *testing.T) {
	for _, text := range []string{"0 0G", "0.1 0G", "10000 0G", "0.000000000000000001 0G", "0.0000307 0G", "12.345678 0G"} {
		equal(t, "the amount", wallet.Format(ok(wallet.ParseAmount(text))), text)
	}
}
