package test

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/plugins/onchain/quote"
)

// stored returns a file that z0g wrote in format 1. Users hold such files, so these are
// never made again: a new format adds its own beside them.
func stored(name string) string { return string(ok(os.ReadFile(filepath.Join("testdata", name)))) }

// withStoredProject has the files that the stored chat left, and the root that its quote leads to.
func withStoredProject(u *user) *user {
	u.Write("hello.txt", "hello, 世界\n")
	u.Write("root.pem", stored("root-1.pem"))
	return u.with("ZOG_TDX_TEST_ROOT=root.pem", "ZOG_TDX_COLLATERAL=off")
}

func TestAShareOfFormat1Opens(t *testing.T) {
	sender := alone(t)
	sender.Write("share", stored("share-1.bin"))
	root := sender.do("upload", "share").text("root")
	e2e.Contains(t, stored("link-1.txt"), root)
	sender.do("pull", root)
	// It is sealed to the first sharing key of account 1.
	newUser(t, sender.net, 1).Run("pull", root).Exits(0).Says(topic, "Sent by:  "+sender.address(), "Sent to:  "+addressOf(1).Hex())

	reader := withStoredProject(newUser(t, sender.net, 2))
	reader.Run("pull", stored("link-1.txt"), "--import").Exits(0).Says("1 prompt, 1 answer, 2 tool calls with output, 2 file changes", "enclave evidence")
	reader.do("proof", "verify", "--min-level", "3")
	e2e.Contains(t, reader.continued(), topic, "世界", "Greeted.")
}

func TestAProofOfFormat1Holds(t *testing.T) {
	u := withStoredProject(alone(t))
	u.Write("proof.json", stored("proof-1.json"))
	u.Run("proof", "verify", "proof.json", "--min-level", "3").Exits(0).
		Says("write_file(hello.txt)", "edit_file(hello.txt)", "TCB level and revocation were checked", "holds for 2 changes")
}

func TestPinnedKeysOfFormat1StillStopAnotherKey(t *testing.T) {
	u := newUser(t, startNetwork(t), 1)
	u.Write(u.State+"/plugin-data/onchain/known-keys.json", stored("known-keys-1.json"))
	u.do("names", "register", "alice")
	u.refused("names resolve alice", "has changed", addressOf(0).Hex())
}

func TestOnlyWhatIntelSignedCountsInCollateral(t *testing.T) {
	enclave := slices.Collect(maps.Values(storedProof().Evidence.Enclaves))[0]
	for address, document := range enclave.Collateral {
		if body, isJSON := bytes.CutSuffix(document.Body, []byte(`"}`)); isJSON {
			document.Body = append(body, `","TcbInfo":{"id":"x"},"ENCLAVEIDENTITY":{"id":"x"}}`...)
			enclave.Collateral[address] = document
		}
	}
	check(ok(quote.Parse(enclave.Quote)).CheckPlatform(enclave.Collateral, enclave.Time))
}
