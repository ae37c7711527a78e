package test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/0gfoundation/0g-storage-client/core"
	"github.com/ethereum/go-ethereum/accounts/keystore"
	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/plugins/onchain/devnet"
	"github.com/z0g-dev/z0g/plugins/onchain/ledger"
	"github.com/z0g-dev/z0g/plugins/onchain/storage"
)

const segment = 256 << 10

func TestRootsAndSubmissionsMatchTheOfficialClient(t *testing.T) {
	for _, size := range []int{1, 255, 256, 257, 768, 4097, 5 * 256, segment - 1, segment, segment + 1, 3*segment + 77, 17*segment + 1} {
		data := noise(1, size)
		file := ok(storage.Hash(t.Context(), strings.NewReader(data), int64(size), nil))
		want := ok(core.NewFlow(ok(core.NewDataInMemory([]byte(data))), nil).CreateSubmission(common.Address{}))
		equal(t, fmt.Sprint("the root of ", size), file.Root, want.Root())
		equal(t, fmt.Sprint("the nodes of ", size), fmt.Sprint(file.Nodes), fmt.Sprint(want.Data.Nodes))
	}
}

func TestFilesComeBackWhole(t *testing.T) {
	u := alone(t)
	reader := u.with("ZOG_WALLET_KEY=", "ZOG_ONCHAIN=off")
	for i, size := range []int{1, 1000, segment, 17*segment + 1} {
		content, name := noise(byte(i+1), size), fmt.Sprintf("copies/%d é.bin", size)
		u.Write("file.bin", content)
		root := u.Run("upload", "file.bin", "--yes").Exits(0).Says("Transaction: 0x").Stdout
		reader.Run("download", strings.ToUpper(strings.TrimSpace(root)), name).Exits(0)
		equal(t, "the copy", u.Read(name) == content, true)
	}
	root := u.do("upload", "file.bin").text("root")
	u.paid(4)

	u.Write("mine.txt", "keep")
	u.refused("download "+root+" mine.txt", "exists", "--force")
	u.Has("mine.txt", "keep")
	u.do("download", root, "mine.txt", "--force")
	u.refused("download 0x"+strings.Repeat("1", 64)+" none.bin", "no file with that root")
	u.refused("download 0x12 none.bin", "not a content root")
	u.Has("none.bin", e2e.Missing)
}

func TestNothingIsPaidWhenSomethingIsWrong(t *testing.T) {
	u := alone(t)
	u.Write("a.txt", "hello")
	u.Write("empty.txt", "")
	u.Write(".env.local", "NAME=value")
	u.Write("notes.txt", "my key is "+devnet.KeyText(0)[2:])
	u.Write("folder/file", "x")

	u.refused("upload empty.txt", "empty")
	u.refused("upload folder", "archive")
	u.refused("upload missing.txt", "missing.txt")
	u.refused("upload .env.local", "secret")
	u.refused("upload notes.txt", "holds a wallet key")
	u.Run("upload").Exits(2).Says("upload FILE")
	u.Run("upload", "a.txt").Exits(1).Says("--yes", "public and permanent", "chain 31337", u.address(), " 0G")
	for setting, words := range map[string]string{
		"ZOG_ONCHAIN=off":                            "--onchain",
		"ZOG_WALLET_KEY=":                            "there is no wallet",
		"ZOG_WALLET_KEY=0x12zz":                      "not a private key",
		"ZOG_WALLET_KEY=" + u.address():              "holds an address",
		"ZOG_WALLET_KEY=" + strings.Repeat("00", 32): "not a private key",
		"ZOG_WALLET_KEY=" + strings.Repeat("11", 32): "too little balance",
		"ZOG_CHAIN_ID=5":                             "wrong chain",
		"ZOG_NETWORK=mainnet":                        "ZOG_CHAIN_ID is 31337",
		"ZOG_EVM_RPC=127.0.0.1:1":                    "not a web address",
		"ZOG_EVM_RPC=" + u.net.Indexer:               "cannot reach",
		"ZOG_STORAGE_INDEXER=" + u.net.RPC:           "indexer failed",
		"ZOG_FLOW_CONTRACT=" + u.address():           "want their fee at",
	} {
		u.with(setting).refused("upload a.txt", words)
	}
	u.with("ZOG_NETWORK=", "ZOG_CHAIN_ID=").refused("upload a.txt", "wrong chain", "0G mainnet (chain 16661)")
	u.paid(0)

	u.do("upload", "a.txt")
	u.Write("a.txt", "hello\x00")
	u.refused("upload a.txt", "zero bytes at its end")
	u.paid(1)
}

func TestFailingNodes(t *testing.T) {
	u := alone(t)
	content, nodes := noise(1, 5*segment), u.net.Nodes
	u.Write("a.bin", content)
	set := func(faults ...devnet.Fault) {
		for i, fault := range faults {
			nodes[i].Set(fault)
		}
	}
	const well = devnet.Healthy

	set(devnet.Dead, well, devnet.Dead, well)
	u.refused("upload a.bin", "nothing was paid")
	u.paid(0)
	set(devnet.DiesOnData, well, devnet.DiesOnData, well)
	u.refused("upload a.bin", "paid for in transaction 0x", "does not pay twice")
	set(devnet.DiesOnData, well, well, well)
	root := u.do("upload", "a.bin").text("root")
	set(well, devnet.Dead, devnet.Dead, well)
	u.do("upload", "a.bin")
	u.paid(1)

	for _, fault := range []devnet.Fault{devnet.Dead, devnet.DiesOnData, devnet.WrongBytes, devnet.WrongSize} {
		set(fault, fault, fault, fault)
		r := u.Run("download", root, "copy.bin").Exits(1)
		if fault >= devnet.WrongBytes {
			r.Says("do not match the root")
		}
		equal(t, "the project's files", u.Sh("ls -A"), "a.bin\n")

		set(fault, well, well, fault)
		u.do("download", root, "copy.bin")
		equal(t, "the copy", u.Read("copy.bin") == content, true)
		u.Sh("rm copy.bin")
	}
}

// killAfterPaying runs a command until its transaction is in the pool, and kills z0g.
func (u *user) killAfterPaying(args ...string) {
	u.T.Helper()
	pending := func() uint64 { return ok(u.net.Chain.Client.PendingNonceAt(u.T.Context(), addressOf(u.account))) }
	before := pending()
	u.net.Chain.Held.Store(true)
	cmd := u.Command(append(args, "--yes")...)
	check(cmd.Start())
	e2e.Eventually(u.T, "the payment", func() bool { return pending() > before })
	check(cmd.Process.Kill())
	_ = cmd.Wait()
	// Until the plugin lets go of the wallet, it could still see the receipt.
	for _, lock := range ok(filepath.Glob(u.State + "/plugin-data/onchain/payments/*/lock")) {
		check(ledger.Locked(u.T.Context(), lock, func() error { return nil }))
	}
	u.net.Chain.Held.Store(false)
}

func TestAKillAfterPayingNeverPaysTwice(t *testing.T) {
	u := alone(t)
	u.chat("greet")
	u.Write("a.bin", noise(1, 1000))
	u.Write("b.bin", noise(2, 1000))
	commands := [][]string{{"upload", "a.bin"}, {"upload", "b.bin"}, {"deploy", "--bytecode", "0x60016000f3"}, {"share"}, {"share", "--link"}}
	for i, command := range commands {
		u.killAfterPaying(command...)
		// The first is still in the pool when it is run again.
		if i > 0 {
			u.net.Chain.Mine()
		}
		if done := u.do(command...); command[0] != "deploy" {
			u.do("download", done.text("root"), "copy", "--force")
		}
		u.paid(uint64(i + 1))
	}
}

func TestAFailingRPCNeverPaysTwice(t *testing.T) {
	u := alone(t)
	var forward, refuse atomic.Bool
	flaky := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := ok(io.ReadAll(r.Body))
		r.Body = io.NopCloser(bytes.NewReader(body))
		switch {
		case !bytes.Contains(body, []byte("eth_sendRawTransaction")):
			u.net.Chain.ServeHTTP(w, r)
		case refuse.Load():
			fmt.Fprint(w, `{"jsonrpc":"2.0","id":1,"error":{"code":-32000,"message":"transaction underpriced"}}`)
		default:
			if forward.Load() {
				u.net.Chain.ServeHTTP(httptest.NewRecorder(), r)
			}
			http.Error(w, "bad gateway", http.StatusBadGateway)
		}
	}))
	defer flaky.Close()
	for i, c := range []struct{ forward, refuse bool }{{true, false}, {false, false}, {false, true}} {
		forward.Store(c.forward)
		refuse.Store(c.refuse)
		code := fmt.Sprintf("0x600%d6000f3", i+1)
		u.with("ZOG_EVM_RPC="+flaky.URL).refused("deploy --bytecode "+code, "transaction 0x", "does not pay twice")
		if !c.forward {
			u.with("ZOG_EVM_RPC="+flaky.URL).refused("deploy --bytecode "+code, "does not pay twice")
		}
		u.do("deploy", "--bytecode", code)
		u.paid(uint64(i + 1))
	}

	// Another transaction takes the nonce of one that never arrived.
	u.with("ZOG_EVM_RPC="+flaky.URL).refused("deploy --bytecode 0x60046000f3", "underpriced")
	u.do("deploy", "--bytecode", "0x60056000f3")
	u.do("deploy", "--bytecode", "0x60046000f3")
	u.paid(5)
}

func TestTwoRunsOnOneWallet(t *testing.T) {
	u := alone(t)
	u.do("wallet")
	var runs sync.WaitGroup
	codes := make([]e2e.Result, 4)
	for i := range codes {
		name := fmt.Sprint(i, ".bin")
		u.Write(name, noise(byte(i/2), segment+1))
		cmd := u.Command("upload", name, "--yes")
		runs.Go(func() { codes[i] = u.Finish(cmd) })
	}
	runs.Wait()
	for _, result := range codes {
		result.Exits(0)
	}
	u.paid(2)
}

func TestKeystore(t *testing.T) {
	u := alone(t)
	key := &keystore.Key{Address: addressOf(3), PrivateKey: devnet.Key(3)}
	u.Write(u.Home+"/wallet.json", string(ok(keystore.EncryptKey(key, "open sesame", 2, 1))))
	u.set("ZOG_WALLET_KEYSTORE=~/wallet.json")
	u.refused("wallet", "both ZOG_WALLET_KEY and")
	u.set("ZOG_WALLET_KEY=")
	u.refused("wallet", "ZOG_WALLET_PASSWORD")
	u.with("ZOG_WALLET_PASSWORD=not the one").refused("wallet", "wrong password")
	typed := u.Terminal("wallet").Expect("Password for").Type("open sesame\r").Expect(addressOf(3).Hex())
	typed.Wait().Exits(0)
	e2e.Lacks(t, typed.Text()+u.onDisk(), "sesame")
	u.Terminal("wallet").Expect("Password for").Type("not the one\r").Expect("wrong password").Wait().Exits(1)
	u.set("ZOG_WALLET_PASSWORD=open sesame")
	u.Write("cut.json", strings.Replace(u.Read(u.Home+"/wallet.json"), `"salt"`, `"pepper"`, 1))
	u.with("ZOG_WALLET_KEYSTORE=cut.json").refused("wallet", "not a geth keystore")
	u.Run("wallet").Exits(0).Says(addressOf(3).Hex(), "10000 0G", "chain 31337")
	u.Sh("cp ~/wallet.json backup.txt")
	u.refused("upload backup.txt", "keystore")
}

func TestTheDevnetBinaryPrintsAllThatAClientNeeds(t *testing.T) {
	cmd := exec.Command(e2e.Build(t, "plugins/onchain/cmd/z0g-devnet"))
	cmd.Env = append(os.Environ(), "TMPDIR="+t.TempDir())
	out := ok(cmd.StdoutPipe())
	check(cmd.Start())
	defer func() {
		check(cmd.Process.Signal(syscall.SIGTERM))
		ok(io.ReadAll(out))
		check(cmd.Wait())
	}()
	u := &user{World: e2e.New(t)}
	u.Install("plugins/onchain/cmd/z0g-plugin-onchain")
	for lines := bufio.NewScanner(out); lines.Scan() && lines.Text() != "ready"; {
		u.set(lines.Text())
	}
	e2e.Contains(t, strings.Join(u.Env, "\n"), "ZOG_EVM_RPC=http://127.0.0.1:", "ZOG_STORAGE_INDEXER=http://127.0.0.1:")
	equal(t, "the first account", u.do("wallet").text("address"), "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266")
	equal(t, "the tenth's balance", u.with("ZOG_WALLET_KEY="+devnet.KeyText(9)).do("wallet").text("balance_wei"), "10000000000000000000000")
	u.Write("a.txt", "hello")
	u.do("download", u.do("upload", "a.txt").text("root"), "b.txt")
	u.Has("b.txt", "hello")
	u.do("names", "register", "alice")
}
