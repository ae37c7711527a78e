//go:build live

package test

import (
	"crypto/rand"
	"os"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
)

// liveUser has one secret from the environment, and talks to 0G's real services.
func liveUser(t *testing.T, secret string) *user {
	if os.Getenv(secret) == "" {
		t.Skip("set " + secret + " to run this")
	}
	u := &user{World: e2e.New(t)}
	u.Install("plugins/onchain/cmd/z0g-plugin-onchain")
	u.set(secret + "=" + os.Getenv(secret))
	return u
}

// This spends about 0.02 testnet 0G. The network is fixed, so a mainnet balance is never touched.
func TestLiveTestnetRoundTrip(t *testing.T) {
	u := liveUser(t, "ZOG_WALLET_KEY")
	u.set("ZOG_NETWORK=testnet", "ZOG_ONCHAIN=on")
	content := rand.Text() + noise(1, segment)
	u.Write("file", content)
	u.do("download", u.do("upload", "file").text("root"), "copy")
	equal(t, "the copy", u.Read("copy") == content, true)

	u.chat(topic)
	root := u.do("share", "--anchor").text("root")
	equal(t, "the minted root", u.do("mint").text("root"), root)
	u.do("pull", root, "--import")
	e2e.Contains(t, u.continued(), topic)
}

// This makes two short turns on the mainnet Router.
func TestLiveEvidence(t *testing.T) {
	for privacy, level := range map[string]string{"private": "2", "e2e": "3"} {
		t.Run(privacy, func(t *testing.T) {
			u := liveUser(t, "ZOG_API_KEY")
			u.set("ZOG_BASE_URL=https://router-api.0g.ai/v1")
			u.Run("--privacy", privacy, "Use write_file to create hello.txt holding the word hello. Do nothing else.").Exits(0)
			t.Log(u.Run("proof", "verify", "--online", "--min-level", level).Exits(0).Stdout)
		})
	}
}
