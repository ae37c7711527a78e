package test

import (
	"bytes"
	"crypto/ecdh"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/0gfoundation/0g-storage-client/node"
	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/abiargs"
	"github.com/z0g-dev/z0g/plugins/onchain/bundle"
	"github.com/z0g-dev/z0g/plugins/onchain/devnet"
	"github.com/z0g-dev/z0g/plugins/onchain/envelope"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
	"github.com/z0g-dev/z0g/plugins/onchain/inft"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
	"github.com/z0g-dev/z0g/plugins/onchain/names"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
	"github.com/z0g-dev/z0g/plugins/onchain/proof"
	"github.com/z0g-dev/z0g/plugins/onchain/quote"
	"github.com/z0g-dev/z0g/plugins/onchain/seal"
	"github.com/z0g-dev/z0g/plugins/onchain/storage"
	"github.com/z0g-dev/z0g/plugins/onchain/wallet"
)

func storedProof() *proof.Proof { return ok(proof.Parse([]byte(stored("proof-1.json")))) }

func storedRoot() *x509.Certificate {
	block, _ := pem.Decode([]byte(stored("root-1.pem")))
	return ok(x509.ParseCertificate(block.Bytes))
}

func storedShare() (data, key, content []byte) {
	data, key = []byte(stored("share-1.bin")), ok(envelope.ParseLink(stored("link-1.txt"))).Key
	return data, key, ok(ok(envelope.Parse(data)).Open(key))
}

// rereads checks that what parses is written in a form that parses to the same.
func rereads[T any](t *testing.T, text string, parse func(string) (T, error), write func(T) string) {
	t.Helper()
	if value, err := parse(text); err == nil {
		equal(t, fmt.Sprintf("%T read again", value), write(ok(parse(write(value)))), write(value))
	}
}

func FuzzTypedText(f *testing.F) {
	for _, seed := range []string{stored("link-1.txt"), addressOf(0).Hex(), addressOf(0).Hex() + "/#7", devnet.KeyText(0), keys.Text(&devnet.Key(0).PublicKey), "0.1 0G", "@Bob", "https://a.example/"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		rereads(t, text, envelope.ParseLink, func(l envelope.Link) string { return l.URL("https://viewer.example") })
		rereads(t, text, storage.ParseRoot, common.Hash.Hex)
		rereads(t, text, network.ParseAddress, common.Address.Hex)
		rereads(t, text, inft.ParseToken, inft.Token.String)
		rereads(t, text, keys.Parse, keys.Text)
		rereads(t, text, names.Normal, strings.Clone)
		rereads(t, text, quote.Decode, common.Bytes2Hex)
		if amount, err := wallet.ParseAmount(text); err == nil {
			equal(t, "a negative amount", amount.Sign() < 0, false)
		}
		if _, err := wallet.ParseKey(text); err != nil && len(text) >= 64 {
			equal(t, "quoting the key", strings.Contains(err.Error(), text[:64]) && !strings.Contains(text, " "), false)
		}
	})
}

func FuzzEnvelope(f *testing.F) {
	data, key, content := storedShare()
	f.Add(data)
	f.Add([]byte(`{"tool":"z0gcode","enc":"AES-256-GCM","salt":"AA==","iv":"AAAAAAAAAAAAAAAA","tag":"AA==","ct":"AA=="}`))
	reader := devnet.Key(0)
	f.Fuzz(func(t *testing.T, data []byte) {
		if old := envelope.ParseZ0gcode(data); old != nil {
			_, err := old.Open(reader)
			fails(t, err)
		}
		if sealed, err := envelope.Parse(data); err == nil {
			for _, slot := range sealed.Slots[:min(1, len(sealed.Slots))] {
				if unsealed, err := keys.Unseal(reader, slot, nil); err == nil {
					equal(t, "the key being the sender's", bytes.Equal(unsealed, key), true)
				}
			}
			if opened, err := sealed.Open(key); err == nil {
				equal(t, "the content being the sender's", bytes.Equal(opened, content), true)
			}
		}
	})
}

func FuzzLetter(f *testing.F) {
	_, _, content := storedShare()
	sent := ok(envelope.Read(content))
	f.Add(content)
	f.Fuzz(func(t *testing.T, content []byte) {
		if letter, err := envelope.Read(content); err == nil {
			equal(t, "the letter being the one that was signed", reflect.DeepEqual(letter, sent), true)
		}
	})
}

// FuzzChat is a chat from a stranger, imported and shared again.
func FuzzChat(f *testing.F) {
	_, _, content := storedShare()
	f.Add(ok(json.Marshal(ok(envelope.Read(content)).Chat)))
	f.Add([]byte(`{"events":[{"kind":"turn","turn":1,"text":"known-secret"},{"kind":"record","record":{"owner":"z0g","name":"undo","data":{"turns":[1]}}}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var chat pluginapi.Chat
		if json.Unmarshal(data, &chat) != nil {
			return
		}
		set, _ := evidence.FromEvents(chat.Events)
		if b, err := bundle.Make(bundle.Remembered(bundle.Standing(chat)), set, "known-secret"); err == nil {
			for _, event := range b.Chat.Events {
				equal(t, "a secret staying", strings.Contains(event.Text, "known-secret"), false)
			}
		}
	})
}

func FuzzProof(f *testing.F) {
	folder, root := f.TempDir(), storedRoot()
	check(os.WriteFile(filepath.Join(folder, "hello.txt"), []byte("hello, 世界\n"), 0o600))
	check(os.WriteFile(filepath.Join(folder, "hello.tx"), []byte("not by the model"), 0o600))
	tree := ok(proof.WorkingTree(folder))
	defer tree.Close()
	seed := storedProof()
	seed.Conversation = nil
	f.Add(ok(json.Marshal(seed)))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := proof.Parse(data)
		if err != nil {
			return
		}
		outcome := proof.Summarize(p.Verify(&evidence.Checker{TestRoot: root}, tree), 3)
		for _, line := range outcome.Lines(tree) {
			equal(t, "a line break from the proof", strings.Contains(strings.TrimPrefix(line, "\n"), "\n"), false)
		}
		for _, change := range p.Changes {
			equal(t, "proving another file", outcome.OK && filepath.Base(change.Path) != "hello.txt", false)
		}
	})
}

func FuzzQuote(f *testing.F) {
	enclave, root := slices.Collect(maps.Values(storedProof().Evidence.Enclaves))[0], storedRoot()
	f.Add(enclave.Quote)
	f.Fuzz(func(t *testing.T, raw []byte) {
		if q, err := quote.Parse(raw); err == nil && q.Verify(root, enclave.Time) == nil {
			equal(t, "the statements being the signed ones", bytes.Equal(raw[:quote.BodyEnd], enclave.Quote[:quote.BodyEnd]), true)
		}
	})
}

func FuzzSealedFrame(f *testing.F) {
	p := storedProof()
	reply := p.Evidence.Replies[p.Changes[0].Reply]
	key := ok(quote.Parse(p.Evidence.Enclaves[reply.Enclave].Quote)).Key
	said := func(frames [][]byte) string { return fmt.Sprint(evidence.Said(frames)) }
	frames, _, err := reply.Exchange.Replay(key)
	check(err)
	for i, frame := range reply.Exchange.Frames {
		f.Add(uint(i), frame)
	}
	f.Fuzz(func(t *testing.T, at uint, frame string) {
		exchange := *reply.Exchange
		exchange.Frames = slices.Clone(exchange.Frames)
		exchange.Frames[at%uint(len(frames))] = frame
		if opened, signed, err := exchange.Replay(key); err == nil && reply.Signature.Covers(signed) == nil {
			equal(t, "the signed reply", said(opened), said(frames))
		}
	})
}

func FuzzSealedRequest(f *testing.F) {
	enclave := ok(ecdh.X25519().NewPrivateKey(bytes.Repeat([]byte{1}, 32)))
	f.Add([]byte(`{"model":"m","stream":true,"seed":12345678901234567890,"messages":[{"content":"é\n"}],"tools":[]}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		sealed, _, err := seal.Request(body, seal.Target{Key: enclave.PublicKey().Bytes(), Model: "m"})
		if err != nil || !json.Valid(body) {
			return
		}
		var clear map[string]json.RawMessage
		check(json.Unmarshal(sealed, &clear))
		equal(t, "the prompt being in the clear", clear["messages"] != nil || clear["tools"] != nil, false)
		_, _, err = seal.Accept(sealed, enclave)
		check(err)
	})
}

func FuzzSegment(f *testing.F) {
	content := noise(1, 1000)
	file := ok(storage.Hash(f.Context(), strings.NewReader(content), 1000, nil))
	real := ok(file.Segment(0, make([]byte, segment)))
	f.Add(ok(json.Marshal(real)), uint32(1000), uint8(0))
	f.Fuzz(func(t *testing.T, data []byte, size uint32, index uint8) {
		var served node.SegmentWithProof
		if json.Unmarshal(data, &served) != nil || size == 0 {
			return
		}
		if _, err := storage.CheckSegment(&served, file.Root, int64(size), int(index)); err == nil {
			equal(t, "the bytes being the file's", bytes.Equal(served.Data, real.Data), true)
		}
	})
}

func FuzzArtifact(f *testing.F) {
	for kind, arg := range map[string]string{
		`"uint256"`: `1e30`, `"int24[2][]"`: `[[1,"-2"]]`, `"bytes2"`: `"0xabcd"`, `"string"`: `"é"`,
		`"tuple","components":[{"name":"on","type":"bool"}]`: `{"on":true}`,
		`"uint8[99999999999]"`:                               `[1]`, `"uint8[9999999999999999][9999]"`: `[]`, `"bytes0"`: `"0x"`, `"uint999999999999"`: `1`,
	} {
		f.Add(`{"bytecode":{"object":"0x00"},"abi":`+constructor(`{"name":"x","type":`+kind+`}`)+`}`, arg)
	}
	f.Fuzz(func(t *testing.T, artifact, arg string) {
		contract, err := abiargs.FromArtifact(artifact)
		if err != nil {
			return
		}
		if data, err := contract.Creation([]json.RawMessage{json.RawMessage(arg)}); err == nil {
			equal(t, "the data being empty", len(data) == 0, false)
		}
	})
}

func FuzzNameFile(f *testing.F) {
	key := func(account int) string { return keys.Text(&devnet.Key(account).PublicKey) }
	f.Add(fmt.Appendf(nil, `{"version":1,"keys":{"kim":%q,"bob":"0x00"}}`, key(0)))
	f.Add(fmt.Appendf(nil, `{"keys":{"kim":%q,"Kim":%q,"KIM":%q}}`, key(0), key(1), key(2)))
	f.Fuzz(func(t *testing.T, content []byte) {
		found, err := names.ListedKey(content, "kim")
		for range 5 {
			again, _ := names.ListedKey(content, "kim")
			equal(t, "finding the same key each time", again == nil && err != nil || again != nil && err == nil && again.Equal(found), true)
		}
	})
}

func FuzzSealedStream(f *testing.F) {
	p := storedProof()
	reply := p.Evidence.Replies[p.Changes[0].Reply]
	relay := func(body string) (said string, signed bool, err error) {
		reader := ok(reply.Exchange.Reader())
		var out strings.Builder
		err = reader.Relay(strings.NewReader(body), &out)
		var frames [][]byte
		for event := range strings.SplitSeq(strings.TrimSuffix(out.String(), "\n\n"), "\n\n") {
			frame, isData := strings.CutPrefix(event, "data: ")
			if frames = append(frames, []byte(frame)); event != "" && (!isData || !json.Valid([]byte(frame)) || strings.ContainsAny(frame, "\r\n")) {
				panic(fmt.Sprintf("%q is not one event", event))
			}
		}
		text, _ := reader.SignedText()
		return fmt.Sprint(evidence.Said(frames)), reply.Signature.Covers(text) == nil, err
	}
	whole := "data: " + strings.Join(reply.Exchange.Frames, "\n\ndata: ") + "\n\ndata: [DONE]\n\n"
	want, signed, err := relay(": ping\r\nevent: chunk\r\n" + strings.ReplaceAll(whole, "\n", "\r\n"))
	equal(f, "the stored reply opening", signed && err == nil, true)
	f.Add(whole)
	f.Add(`data: {"error":{"message":"no"}}`)
	f.Fuzz(func(t *testing.T, body string) {
		if said, signed, err := relay(body); signed && err == nil {
			equal(t, "the signed reply", said, want)
		}
	})
}

func FuzzCollateral(f *testing.F) {
	enclave := slices.Collect(maps.Values(storedProof().Evidence.Enclaves))[0]
	q, addresses := ok(quote.Parse(enclave.Quote)), slices.Sorted(maps.Keys(enclave.Collateral))
	for i, address := range addresses {
		f.Add(uint(i), enclave.Collateral[address].Body)
	}
	f.Fuzz(func(t *testing.T, at uint, body []byte) {
		collateral, address := maps.Clone(enclave.Collateral), addresses[at%uint(len(addresses))]
		collateral[address] = quote.Document{Header: collateral[address].Header, Body: body}
		if q.CheckPlatform(collateral, enclave.Time) != nil {
			equal(t, "refusing the true collateral", bytes.Equal(body, enclave.Collateral[address].Body), false)
		}
	})
}

// FuzzOrder changes an order that the token's owner really made.
func FuzzOrder(f *testing.F) {
	u := alone(f)
	chain := ok(u.net.Dial(f.Context()))
	oracle := (&inft.Oracle{Key: devnet.Key(9), Chain: chain, Storage: ok(storage.Open(u.net.Network))}).Handler()
	orders := make(chan []byte, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			order := ok(io.ReadAll(r.Body))
			orders <- order
			r.Body = io.NopCloser(bytes.NewReader(order))
		}
		oracle.ServeHTTP(w, r)
	}))
	defer server.Close()
	u.set("ZOG_ORACLE_URL=" + server.URL)
	u.chat(topic)
	u.do("inft", "transfer", u.do("inft", "mint").text("token"), keys.Text(&devnet.Key(1).PublicKey))
	order := <-orders
	f.Add(order)
	f.Add(bytes.Replace(order, []byte(`"id":1`), []byte(`"id":-1`), 1))
	f.Fuzz(func(t *testing.T, order []byte) {
		answer := httptest.NewRecorder()
		oracle.ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/v1/reseal", bytes.NewReader(order)))
		if answer.Code == http.StatusOK {
			var resealed inft.Resealed
			check(json.Unmarshal(answer.Body.Bytes(), &resealed))
			equal(t, "sealing to the owner's choice", bytes.Equal(resealed.Proof.EncryptedPubKey, keys.Bytes(&devnet.Key(1).PublicKey)), true)
		}
	})
}
