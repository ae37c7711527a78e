package test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"math/big"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/contracts"
	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/bundle"
	"github.com/z0g-dev/z0g/plugins/onchain/devnet"
	"github.com/z0g-dev/z0g/plugins/onchain/envelope"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
)

const topic = "greet the pelicans"

func threeUsers(t *testing.T) (alice, bob, eve *user) {
	net := startNetwork(t)
	alice, bob, eve = newUser(t, net, 0), newUser(t, net, 1), newUser(t, net, 2)
	alice.chat(topic)
	return alice, bob, eve
}

// continued returns the request that the user's latest chat makes when it goes on.
func (u *user) continued() string {
	u.T.Helper()
	server := u.Script(router.Say("ok"))
	u.Run("--continue", "go on").Exits(0)
	return string(server.Requests()[0].Body)
}

func TestShareAnchorPullImportAndMint(t *testing.T) {
	alice, _, eve := threeUsers(t)
	shared := alice.do("share", "--anchor")
	root := shared.text("root")
	anchor, _, err := alice.net.Chain.Client.TransactionByHash(t.Context(), common.HexToHash(shared.text("anchor_tx")))
	check(err)
	equal(t, "the anchor", fmt.Sprint(anchor.To(), " ", string(anchor.Data())), alice.address()+" z0gcode session "+root)
	equal(t, "the root of the unchanged chat", alice.do("share", "anchor").text("root"), root)
	alice.paid(2)

	eve.refused("pull "+root+" --import", "authentic", "cannot read them", eve.address())
	eve.do("download", root, "stored")
	e2e.Lacks(t, eve.onDisk(), "pelicans")

	laptop := newUser(t, alice.net, 0)
	laptop.Run("pull", root).Exits(0).Says(topic, "1 prompt", "Sent by:  "+alice.address())
	e2e.Lacks(t, laptop.onDisk(), "pelicans")
	laptop.do("pull", root, "--import")
	e2e.Contains(t, laptop.continued(), topic, "The greeting is in hello.go.")

	first := alice.do("mint")
	equal(t, "the minted root", first.text("root"), root)
	equal(t, "minting again", alice.do("mint").text("token"), "1")
	alice.paid(4)
	alice.continued()
	second := alice.do("mint")
	equal(t, "the contract and token", second.text("contract")+second.text("token"), first.text("contract")+"2")
	laptop.Run("pull", second.text("root")).Exits(0).Says("2 prompts")
	alice.paid(6)

	session, chain, address := contracts.NewZ0gSession(), ok(alice.net.Dial(t.Context())), common.HexToAddress(first.text("contract"))
	equal(t, "the token's root", ok(network.Read(t.Context(), chain, address, session.PackSessionRoot(big.NewInt(2)), session.UnpackSessionRoot)), second.text("root"))
	uri := ok(network.Read(t.Context(), chain, address, session.PackTokenURI(big.NewInt(1)), session.UnpackTokenURI))
	metadata := string(ok(base64.StdEncoding.DecodeString(strings.TrimPrefix(uri, "data:application/json;base64,"))))
	e2e.Contains(t, metadata, root)
	e2e.Lacks(t, metadata, "pelicans")
}

func TestMintDoesNotTrustAnyContractInTheProjectFile(t *testing.T) {
	u := alone(t)
	u.refused("mint", "chat")
	u.chat(topic)
	u.Write(".z0g/inft.json", fmt.Sprintf(`{"address": %q, "chainId": 31337}`, u.net.Names))
	e2e.Lacks(t, u.Run("mint", "--yes").Exits(0).Says("is not z0gcode's NFT contract", "Minted token 1").Stdout, "of "+u.net.Names.Hex())
}

func TestAnImportBringsNoRights(t *testing.T) {
	u := alone(t)
	chat := pluginapi.Chat{Title: "gift\x1b[2J", Events: []pluginapi.Event{
		{Kind: pluginapi.KindTurn, Turn: 1, Text: "hello"},
		{Kind: pluginapi.KindRecord, Turn: 1, Record: &pluginapi.Record{Owner: "z0g", Name: "switches", Data: []byte(`{"mode":"auto","onchain":true}`)}},
		{Kind: pluginapi.KindText, Turn: 1, Text: "hi"},
	}}
	data, _, err := envelope.Seal(ok(envelope.Write(chat, nil, devnet.Key(1))), &devnet.Key(0).PublicKey)
	check(err)
	u.Write("sealed", string(data))
	e2e.Lacks(t, u.Run("pull", u.do("upload", "sealed").text("root"), "--import").Exits(0).Stdout, "\x1b")
	off := u.with("ZOG_ONCHAIN=")
	off.results("--continue", router.Use("run_bash", router.Args{"command": "touch ran"}))
	u.Has("ran", e2e.Missing)
	equal(t, "offering the upload", off.Router.Requests()[0].Offers("upload_0g_storage"), false)

	u.Write("plain", "not a chat")
	u.refused("pull "+u.do("upload", "plain").text("root"), "not a shared chat", "z0g download")
}

func TestLinks(t *testing.T) {
	alice, bob, eve := threeUsers(t)
	bob.set("ZOG_WALLET_KEY=", "ZOG_ONCHAIN=off")
	alice.Run("share", "--link", "--yes").Exits(0).Says("http://127.0.0.1:7856/s/0x", "&n=custom", "z0g pull 'http://")
	alice.set("ZOG_VIEWER_URL=https://chats.example/view/")
	first, second := alice.do("share", "--link"), alice.do("share", "--link")
	link := first.text("link")
	e2e.Contains(t, link, "https://chats.example/view/s/"+first.text("root")+"#k=")
	_, key, _ := strings.Cut(link, "#")
	e2e.Lacks(t, second.text("link"), key, first.text("root"))
	e2e.Lacks(t, alice.onDisk(), key[2:20])

	bob.Run("pull", " <"+link+">\n", "--import").Exits(0).Says(alice.address())
	e2e.Contains(t, bob.continued(), topic)
	bob.refused("pull "+strings.Replace(link, first.text("root"), second.text("root"), 1), "authentic", "key does not open it")
	bob.refused("pull "+link[:len(link)-20], "cut short")
	bob.refused("pull "+first.text("root"), "encrypted", "no wallet")
	eve.refused("pull "+first.text("root"), "cannot read them")
	alice.do("pull", first.text("root"))
}

func TestAddressedSharingAndNames(t *testing.T) {
	alice, bob, eve := threeUsers(t)
	alice.refused("share --to bob", "not in the name registry")
	alice.refused("share --to "+bob.address(), "not in the name registry", "public key")
	e2e.Lacks(t, alice.Run("share", "--yes", "--to", devnet.KeyText(1)).Exits(1).Says("not a secp256k1 public key").Stderr, devnet.KeyText(1))
	alice.do("names", "register", "Alice")
	bob.do("names", "register", "bob")
	eve.refused("names register b0b", "looks like bob")
	eve.refused("names register аlice", "not a name")
	bob.refused("names register robert", "already registered as bob")
	eve.refused("names rotate", "no name yet")

	var roots []string
	for _, recipient := range []string{"@Bob", bob.address(), bob.publicKey()} {
		roots = append(roots, alice.do("share", "--to", recipient, "--to", newUser(t, alice.net, 3).publicKey()).text("root"))
	}
	bob.do("names", "rotate")
	alice.refused("share --to bob", "key of bob has changed", "names resolve bob --accept")
	alice.do("names", "resolve", "bob", "--accept")
	roots = append(roots, alice.do("share", "--to", "bob").text("root"))
	for _, root := range roots {
		bob.Run("pull", root).Exits(0).Says(topic, "Sent by:  alice ("+alice.address(), "Sent to:  bob")
		alice.do("pull", root)
		eve.refused("pull "+root, "cannot read them")
	}
	newUser(t, alice.net, 3).do("pull", roots[0])

	alice.with("ZOG_NAMES_CONTRACT=").refused("share --to bob", "ZOG_NAMES_CONTRACT")
	eve.set("ZOG_NAMES_CONTRACT=" + eve.do("names", "deploy").text("address"))
	eve.do("names", "register", "bob")
	alice.with(eve.Env[len(eve.Env)-1]).refused("share --to bob", "has changed")
}

func TestNameAtDomain(t *testing.T) {
	alice, bob, eve := threeUsers(t)
	var key atomic.Value
	key.Store(bob.publicKey())
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/.well-known/z0g.json" {
			fmt.Fprintf(w, "\ufeff"+`{"version": 1, "keys": {"Bob": %q}}`, key.Load())
		}
	}))
	defer site.Close()
	domain := strings.TrimPrefix(site.URL, "http://")
	bob.do("pull", alice.do("share", "--to", "bob@"+domain).text("root"))
	alice.refused("share --to carol@"+domain, "lists no key for carol")
	alice.refused("share --to bob@"+domain+"/x", "not name@domain")
	key.Store(eve.publicKey())
	alice.refused("share --to bob@"+domain, "has changed")
	alice.paid(1)
}

func TestSecretsStayOutOfAShare(t *testing.T) {
	u := alone(t)
	token := "ghp_" + strings.Repeat("a1", 18)
	u.Script(write("ci.sh", "login\n"+token+"\n"), router.Say("I used "+token+" there."))
	u.Run("to log in to CI, use this token: " + token).Exits(0)
	dry := u.with("ZOG_ONCHAIN=off", "ZOG_WALLET_KEY=")
	e2e.Lacks(t, dry.Run("share", "--link", "--dry-run").Exits(0).Says("1 prompt", "ci.sh", "API key (", "anyone who has the link", "Nothing was sent").Stdout, token)
	u.paid(0)
	pulled := fmt.Sprint(u.do("pull", u.do("share").text("root")))
	e2e.Contains(t, pulled, "I used [redacted] there.")
	e2e.Lacks(t, pulled, token[:12])
}

func TestABundleHoldsOnlyTheConversation(t *testing.T) {
	fact := func(name, data string) pluginapi.Event {
		return pluginapi.Event{Kind: pluginapi.KindRecord, Record: &pluginapi.Record{Owner: "z0g", Name: name, Data: []byte(data)}}
	}
	change := func(turn int, path string) pluginapi.Event {
		return pluginapi.Event{Kind: pluginapi.KindFileChange, Turn: turn, Change: &pluginapi.Change{Path: path}}
	}
	chat := pluginapi.Chat{Events: []pluginapi.Event{
		{Kind: pluginapi.KindTurn, Turn: 1, Text: "see /s/0x1#k=" + strings.Repeat("k", 43), Attachments: []pluginapi.Attachment{
			{MediaType: "image/png", Data: []byte("screenshot")}, {MediaType: "text/plain", Path: "/home/me/a.txt", Data: []byte("a")},
		}},
		{Kind: pluginapi.KindText, Turn: 1, Text: "known-"}, pluginapi.Notice(pluginapi.LevelNote, "a notice"), {Kind: pluginapi.KindText, Turn: 1, Text: "secret-value"},
		change(1, "redone"), change(2, "undone"), fact("undo", `{"turns":[2]}`), fact("undo", `{"turns":[1]}`), fact("redo", `{}`),
		{Kind: pluginapi.KindTurn, Turn: 3, Text: "rewound"}, fact("rewind", `{"from":3}`), fact("switches", `{"mode":"auto"}`),
	}}
	b := ok(bundle.Make(bundle.Remembered(bundle.Standing(chat)), evidence.NewSet(), "known-secret-value"))
	equal(t, "the changed files", fmt.Sprint(bundle.ChangedFiles(b.Chat)), "[redone]")
	equal(t, "the number of events", len(b.Chat.Events), 3)
	equal(t, "the text", b.Chat.Events[0].Text+" "+b.Chat.Events[1].Text, "see /s/0x1#k=[redacted] [redacted]")
	equal(t, "the attachments", fmt.Sprint(b.Chat.Events[0].Attachments), "[{ text/plain  [97]}]")
}

func TestARewoundPromptLeavesNoTitle(t *testing.T) {
	chat := pluginapi.Chat{Title: topic, Events: []pluginapi.Event{
		{Kind: pluginapi.KindTurn, Turn: 1, Text: topic},
		{Kind: pluginapi.KindFileChange, Turn: 1, Change: &pluginapi.Change{Path: "kept.txt"}},
		{Kind: pluginapi.KindRecord, Turn: 1, Record: &pluginapi.Record{Owner: "z0g", Name: "rewind", Data: []byte(`{"from":1}`)}},
		{Kind: pluginapi.KindTurn, Turn: 2, Text: "another", Agent: "ghp_" + strings.Repeat("a1", 18)},
	}}
	e2e.Lacks(t, fmt.Sprint(ok(bundle.Make(bundle.Remembered(chat), evidence.NewSet())).Chat), "pelicans", "ghp_")
	equal(t, "the changes that a proof keeps", fmt.Sprint(bundle.ChangedFiles(bundle.Remembered(chat, pluginapi.KindFileChange))), "[kept.txt]")
}

func TestASmallLetterCannotFillTheMemory(t *testing.T) {
	packed := bytes.NewBuffer(make([]byte, 65))
	zip := gzip.NewWriter(packed)
	ok(fmt.Fprintf(zip, `{"chat":{"events":[%s{}]}}`, strings.Repeat("{},", 3_000_000)))
	check(zip.Close())
	_, err := envelope.Read(packed.Bytes())
	fails(t, err, "over the limit")

	commas := strings.Repeat(`\",`, 3_000_000)
	equal(t, "a text full of commas opening", ok(envelope.Read(ok(envelope.Write(pluginapi.Chat{Title: commas}, nil, devnet.Key(0))))).Chat.Title == commas, true)
}

func TestNoByteOfAnEnvelopeCanChange(t *testing.T) {
	letter := ok(envelope.Write(pluginapi.Chat{Title: "t"}, nil, devnet.Key(0)))
	data, key, err := envelope.Seal(letter, &devnet.Key(0).PublicKey)
	check(err)
	opens := func(data []byte) bool {
		sealed, err := envelope.Parse(data)
		if err == nil {
			_, err = sealed.Open(key)
		}
		return err == nil
	}
	equal(t, "opening it with padding", opens(append(data, 0, 0)), true)
	for i := range data {
		data[i] ^= 1
		equal(t, fmt.Sprint("opening it changed or cut at ", i), opens(data) || opens(data[:i]), false)
		data[i] ^= 1
	}
	copy(letter, ok(envelope.Write(pluginapi.Chat{Title: "t"}, nil, devnet.Key(1)))[:65])
	_, err = envelope.Read(letter)
	fails(t, err, "not signed by the sender")
}

func TestSlashCommands(t *testing.T) {
	u := alone(t).with("ZOG_ONCHAIN=", "TERM=dumb")
	u.Script(router.Say("Greeted."))
	chat := u.Terminal()
	for _, step := range [][2]string{
		{topic, "Greeted."}, {"/share", "on-chain actions are off"}, {"/onchain on", "on"},
		{"/share anchor --yes", "Anchor:"}, {"/mint --yes", "Minted token 1"}, {"/wallet", u.address()},
	} {
		chat.Expect("ask> ").Type(step[0] + "\n").Expect(step[1])
	}
	_, root, _ := strings.Cut(chat.Text(), "z0g pull ")
	chat.Expect("ask> ").Type("/pull " + root[:66] + " import\n").Expect("Imported as chat")
	chat.Expect("ask> ").Type("\x04").Wait().Exits(0)
	u.paid(4)
}
