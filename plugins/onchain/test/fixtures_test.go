//go:build full

package test

import (
	"crypto/ecdh"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/gowebpki/jcs"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
	"github.com/z0g-dev/z0g/plugins/onchain/quote"
	"github.com/z0g-dev/z0g/plugins/onchain/seal"
	"github.com/z0g-dev/z0g/plugins/onchain/storage"
)

func fixture(t *testing.T, name string) []byte { return ok(os.ReadFile(e2e.Fixture(t, name))) }

func TestTheSDKsRoots(t *testing.T) {
	var file struct {
		Vectors []struct {
			Size, Sectors int64
			Root          common.Hash
			Nodes         []struct {
				Height int64
				Root   common.Hash
			}
		}
	}
	check(json.Unmarshal(fixture(t, "storage/merkle-roots.json"), &file))
	equal(t, "the number of vectors", len(file.Vectors), 7)
	for _, v := range file.Vectors {
		var data strings.Builder
		for counter := uint32(0); int64(data.Len()) < v.Size; counter++ {
			block := sha256.Sum256(binary.BigEndian.AppendUint32([]byte("z0g"), counter))
			data.Write(block[:])
		}
		hashed := ok(storage.Hash(t.Context(), strings.NewReader(data.String()), v.Size, nil))
		equal(t, "the root", hashed.Root, v.Root)
		equal(t, "the sectors", storage.Sectors(v.Size), v.Sectors)
		equal(t, "the number of nodes", len(hashed.Nodes), len(v.Nodes))
		for i, node := range hashed.Nodes {
			equal(t, "a node", fmt.Sprint(node.Height, common.Hash(node.Root)), fmt.Sprint(v.Nodes[i].Height, v.Nodes[i].Root))
		}
	}
}

func TestZ0gcodesBundleOpens(t *testing.T) {
	u := alone(t)
	u.Write("bundle", string(fixture(t, "storage/session-bundle.enc")))
	root := u.do("upload", "bundle").text("root")
	equal(t, "the root", root, "0xd4871d9ae75a3e5fe917fd6d311d5287404ec201f8e661db3d5de43bf329c0f4")
	newUser(t, u.net, 1).refused("pull "+root, "authentic", "cannot read them")
	u.Run("pull", root, "--import").Exits(0).Says("Add hello.go", "1 file change")
	request := u.continued()
	e2e.Contains(t, request, "世界", "Created `hello.go`.")
	e2e.Lacks(t, request, "You are a coding agent.\"")
}

func TestRealQuotes(t *testing.T) {
	text := string(fixture(t, "router/provider-quote-full.hex"))
	raw, then := ok(quote.Decode(text)), time.Date(2026, 11, 1, 0, 0, 0, 0, time.UTC)
	check(ok(quote.Parse(raw)).Verify(nil, then))
	for _, at := range []int{quote.AttributesAt, quote.MRTDAt, quote.ReportDataAt + 40, quote.BodyEnd, quote.BodyEnd + 10, 766, 900, 1219, 1255, 2000} {
		raw[at] ^= 0x10
		equal(t, fmt.Sprint("accepting a flip at ", at), ok(quote.Parse(raw)).Verify(nil, then) == nil, false)
		raw[at] ^= 0x10
	}

	u := alone(t)
	u.Write("full.hex", "\ufeff0x"+strings.ToUpper(text[:80])+"\r\n"+text[80:])
	u.Write("cut.json", string(fixture(t, "router/provider-quote-prefix.json")))
	u.Run("proof", "quote", "full.hex").Exits(0).Says("Verified to Intel's root", "TCB level and revocation were not checked")
	told := u.do("proof", "quote", "full.hex")
	equal(t, "the signer", strings.ToLower(told.text("signer")), "0x745720517fa4a03a17a5c3525b4060f7a41b46ed")
	equal(t, "the key", told.text("sealing_key"), "ad6c565a532853653e5decd24b95de1ef33bf808429b606e88abdcf62f9fb078")
	equal(t, "the image", told.text("os_image"), "bebbc1f26600aa7e415962d919d1919613d7be1d3ce9f4043c19f6785da11c0e")
	u.refused("proof quote cut.json", common.HexToAddress("0xd45b4301940b297f76d6e622c1cea2ae660617d4").Hex(), "NOT verified", "cut short")
}

func TestTheSignaturesKnownAnswer(t *testing.T) {
	text := "zg-sig-v1/e2ee-ct:" + strings.Repeat("a", 64) + ":" + strings.Repeat("b", 64)
	signature := common.FromHex("0xbd8367999ec7d94c979edeb5538ae98e8cc565b30d3e9be41fdc27675180892a7a2a2273ce88e3f5d1a2422b7326b14ab1ccf4acc6c05375463b4cda85a9b1c31b")
	equal(t, "the signer", ok(keys.Signer([]byte(text), signature)).Hex(), "0x19E7E376E7C213B7E7e7e46cc70A5dD086DAff2A")
}

func TestSealingInterop(t *testing.T) {
	var v map[string]json.RawMessage
	check(json.Unmarshal(fixture(t, "router/e2ee-interop.json"), &v))
	text := func(name string) string { return strings.Trim(string(v[name]), `"`) }
	key := func(name string) []byte { return ok(base64.RawURLEncoding.DecodeString(text(name))) }
	same := func(what string, got, want []byte) {
		t.Helper()
		equal(t, what, string(ok(jcs.Transform(got))), string(ok(jcs.Transform(want))))
	}
	list := func(name string) (items []json.RawMessage) {
		check(json.Unmarshal(v[name], &items))
		return items
	}
	enclave := ok(ecdh.X25519().NewPrivateKey(key("enc_private_key")))
	ours, _, err := seal.Request(v["request_plain"], seal.Target{Key: key("enc_public_key"), Signer: text("signer_address"), Model: "glm-5.3"})
	check(err)
	e2e.Contains(t, string(ours), `"key_id":"mQK4V2PLjAE"`, `"kem_id":"0x0020"`, `"sealed_fields":["messages","tools"]`, "12345678901234567890")
	for _, sealed := range [][]byte{v["request_sealed"], ours} {
		plain, _, err := seal.Accept(sealed, enclave)
		check(err)
		same("the request", plain, v["request_plain"])
	}

	for signature, c := range map[string]struct{ sealed, plain []json.RawMessage }{
		"stream_signature":   {list("stream_frames"), list("stream_plain")},
		"response_signature": {[]json.RawMessage{v["response_sealed"]}, []json.RawMessage{v["response_plain"]}},
	} {
		exchange := ok(seal.Describe(v["request_sealed"], key("client_eph_private_key")))
		exchange.Whole = len(c.sealed) == 1
		for _, frame := range c.sealed {
			exchange.Frames = append(exchange.Frames, string(frame))
		}
		frames, signed, err := exchange.Replay(key("enc_public_key"))
		check(err)
		for i, want := range c.plain {
			same("a frame", frames[i], want)
		}
		said, _ := evidence.Said(frames)
		equal(t, "the reply", said, "ok")
		var s evidence.Signature
		check(json.Unmarshal(v[signature], &s))
		e2e.Contains(t, signed, text("request_binding_hash"))
		check(s.Covers(signed))
		check(evidence.Record{Signer: common.HexToAddress(text("signer_address")), Acknowledged: true}.CheckSignature(&s))
	}
}
