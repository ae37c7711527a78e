package test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/z0g-dev/z0g/internal/router"
	"github.com/z0g-dev/z0g/plugins/onchain/devnet"
)

// answering returns the user behind an RPC endpoint that has its own result for some methods.
func (u *user) answering(results map[string]string) *user {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := ok(io.ReadAll(r.Body))
		for method, result := range results {
			if bytes.Contains(body, []byte(method)) {
				fmt.Fprintf(w, `{"jsonrpc":"2.0","id":1,"result":%s}`, result)
				return
			}
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		u.net.Chain.ServeHTTP(w, r)
	}))
	u.T.Cleanup(server.Close)
	return u.with("ZOG_EVM_RPC=" + server.URL)
}

func TestANodeWithoutTheReceiptIsNoReasonToPayAgain(t *testing.T) {
	u := alone(t)
	u.killAfterPaying("deploy", "--bytecode", "0x60016000f3")
	u.net.Chain.Mine()
	u.answering(map[string]string{"eth_getTransactionReceipt": "null"}).refused("deploy --bytecode 0x60016000f3", "may have been mined", "nothing was paid again")
	u.do("deploy", "--bytecode", "0x60016000f3")
	u.paid(1)
}

func TestARestartedDevnetIsPaidAfresh(t *testing.T) {
	u := alone(t)
	u.Write("a.txt", "hello")
	u.do("deploy", "--bytecode", "60016000f3")
	u.do("upload", "a.txt")
	u.net = startNetwork(t)
	u.set(u.net.Env()...)
	u.do("download", u.do("upload", "a.txt").text("root"), "b.txt")
	u.paid(1)
}

func TestAKilledRotationIsNotMadeTwice(t *testing.T) {
	u := alone(t)
	u.do("names", "register", "alice")
	u.killAfterPaying("names", "rotate")
	u.net.Chain.Mine()
	equal(t, "the generation", u.do("names", "rotate").text("generation"), "2")
	u.paid(2)
	equal(t, "the next generation", u.do("names", "rotate").text("generation"), "3")
}

func TestLateEvidenceDoesNotMakeARetriedSharePayTwice(t *testing.T) {
	u := alone(t)
	provider := u.behindProvider(devnet.ExpiredSignature, write("a.txt", "one\n"), router.Say("done"))
	u.Run(topic).Exits(0)
	u.set("ZOG_ONCHAIN=on", "ZOG_WALLET_KEY="+devnet.KeyText(0))
	setNodes := func(fault devnet.Fault) {
		for _, node := range u.net.Nodes {
			node.Set(fault)
		}
	}
	setNodes(devnet.DiesOnData)
	u.refused("share", "does not pay twice")
	setNodes(devnet.Healthy)
	check(provider.Set(t.Context(), devnet.Honest))
	resumed := u.do("share").text("root")
	u.paid(1)
	equal(t, "a later share having the evidence", u.do("share").text("root") != resumed, true)
}
