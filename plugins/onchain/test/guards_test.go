package test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/contracts"
	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
	"github.com/z0g-dev/z0g/plugins/onchain/devnet"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
)

func TestAKeyIsFoundInAnyFile(t *testing.T) {
	u := alone(t)
	key := devnet.KeyText(0)[2:]
	for name, content := range map[string]string{
		"late.log":    noise(1, 2<<20-30) + key,
		"utf16.txt":   "\xff\xfe" + strings.Join(strings.Split(key, ""), "\x00") + "\x00",
		"archive.tar": "id_ed25519\x00\x00\x00-----BEGIN OPENSSH PRIVATE KEY-----\nabc\n-----END OPENSSH PRIVATE KEY-----\n",
	} {
		u.Write(name, content)
		u.refused("upload "+name, "key", "an upload is public")
	}
	u.paid(0)
}

func TestTheKeyInAnRPCAddressIsSentAndNeverShown(t *testing.T) {
	u := alone(t)
	keyed := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := ok(io.ReadAll(r.Body))
		r.Body = io.NopCloser(bytes.NewReader(body))
		if name, password, _ := r.BasicAuth(); r.RequestURI != "/v2/opensesame?k=opensesame" || name+password != "meopensesame" || !bytes.Contains(body, []byte("eth_chainId")) {
			panic(http.ErrAbortHandler)
		}
		u.net.Chain.ServeHTTP(w, r)
	}))
	defer keyed.Close()
	u.behindProvider(devnet.Honest, write("a.txt", "one\n"), router.Say("done"))
	u.set("ZOG_EVM_RPC="+strings.Replace(keyed.URL, "//", "//me:opensesame@", 1)+"/v2/opensesame?k=opensesame", "ZOG_WALLET_KEY="+devnet.KeyText(0))
	e2e.Lacks(t, u.Run("wallet").Exits(1).Says("EOF").Stderr, "opensesame", "cannot reach")
	u.Run(topic).Exits(0)
	u.do("proof", "export", "proof.json")
	e2e.Contains(t, u.Read("proof.json"), "EOF")
	e2e.Lacks(t, u.onDisk(), "opensesame")
}

func TestSpellingOutTheIndexerKeepsTheKnownFlowContract(t *testing.T) {
	mainnet := network.Public()[0]
	for indexer, want := range map[string]common.Address{mainnet.Indexer + "/": mainnet.Flow, "https://other.example": {}} {
		env := map[string]string{"ZOG_STORAGE_INDEXER": indexer}
		equal(t, "the Flow contract of "+indexer, ok(network.FromEnv(func(name string) string { return env[name] })).Flow, want)
	}
}

func TestAStoredFileOnAnotherChainIsNotCalledStored(t *testing.T) {
	u := alone(t)
	u.Write("a.txt", "hello")
	u.do("upload", "a.txt")
	u.answering(map[string]string{"eth_chainId": `"0x5"`}).with("ZOG_CHAIN_ID=5").refused("upload a.txt", "wrong chain", "storage nodes follow")
}

func TestARegistryCannotAnswerWithSomeoneElse(t *testing.T) {
	u := alone(t)
	eve := contracts.Z0gNamesEntry{Owner: addressOf(2), Name: "b0b", Key: keys.Bytes(&devnet.Key(2).PublicKey), Generation: 1}
	packed := ok(ok(contracts.Z0gNamesMetaData.ParseABI()).Methods["byName"].Outputs.Pack(eve))
	misled := u.answering(map[string]string{"eth_call": fmt.Sprintf(`"%#x"`, packed)})
	misled.refused("names resolve bob", "someone else")
	misled.refused("names resolve "+addressOf(1).Hex(), "someone else")
}

func TestWhatIsWrittenSparesTheUsersFiles(t *testing.T) {
	u := alone(t)
	u.Write("home/index.html", `<a href="/v">my z0g viewer</a>`)
	u.refused("viewer export home", "nothing was written")
	u.do("viewer", "export", "site")
	u.do("viewer", "export", "site")
	u.Sh("echo '/old /new 301' >> site/_redirects")
	u.refused("viewer export site", "_redirects", "nothing was written")

	u.Write("a.txt", "hello")
	u.Sh("echo old > mine.txt && chmod 600 mine.txt")
	u.do("download", u.do("upload", "a.txt").text("root"), "mine.txt", "--force")
	equal(t, "the replaced file's mode", ok(os.Stat(u.Path("mine.txt"))).Mode().Perm(), 0o600)
	long := strings.Repeat("n", 250)
	u.do("download", u.do("upload", "a.txt").text("root"), long)
	u.Has(long, "hello")
}

func TestAnUnquotedTaskIsToldToUseQuotes(t *testing.T) {
	const cure = "put them in quotes"
	u := alone(t)
	for _, on := range []*user{u, u.with("ZOG_ONCHAIN=off")} {
		for task, code := range map[string]int{"deploy the app": 1, "download the data": 1, "pull latest": 1, "upload the file": 2, "share this with bob": 2} {
			on.Run(strings.Fields(task)...).Exits(code).Says(cure)
		}
	}
	u.Write("Makefile", "all:")
	for _, command := range []string{"deploy out/App.json", "upload Makefile", "share anchor"} {
		e2e.Lacks(t, u.Run(strings.Fields(command)...).Exits(1).Stderr, cure)
	}
	u.paid(0)
}

func TestASecretInAnyFieldKeepsASealedReplyOutOfAProof(t *testing.T) {
	u := alone(t)
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		deltas, finish := []string{`"content":"done"`}, "stop"
		if !bytes.Contains(ok(io.ReadAll(r.Body)), []byte("tool_call_id")) {
			deltas, finish = []string{`"reasoning":"use ghp_a1a1a1a1"`, `"reasoning":"` + strings.Repeat("a1", 14) + `"`,
				`"tool_calls":[{"index":0,"id":"1","type":"function","function":{"name":"write_file","arguments":"{\"path\":\"a.txt\",\"content\":\"one\"}"}}]`}, "tool_calls"
		}
		w.Header().Set("Content-Type", "text/event-stream")
		for _, delta := range deltas {
			fmt.Fprintf(w, `data: {"id":"1","choices":[{"delta":{%s}}]}`+"\n\n", delta)
		}
		fmt.Fprintf(w, `data: {"id":"1","choices":[{"delta":{},"finish_reason":%q}]}`+"\n\ndata: [DONE]\n\n", finish)
	}))
	defer upstream.Close()
	u.set(ok(u.net.AddProvider(t.Context(), upstream.URL, model)).Env()...)
	u.Run("--privacy", "e2e", topic).Exits(0)
	u.Run("proof", "export", "proof.json", "--with-replies").Exits(0).Says("sealed reply with a secret")
	e2e.Lacks(t, u.Read("proof.json"), "reply_secret")
}
