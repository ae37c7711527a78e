package test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/netaddr"
	"github.com/z0g-dev/z0g/internal/router"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/devnet"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
	"github.com/z0g-dev/z0g/plugins/onchain/guarded"
	"github.com/z0g-dev/z0g/plugins/onchain/proof"
)

const model = "0gm-1.0-35b-a3b"

// behindProvider has the replies come through a provider on the devnet. A turn's last one waits for
// the evidence, which z0g itself waits only five seconds for.
func (u *user) behindProvider(fault devnet.ProviderFault, replies ...router.Reply) *devnet.Provider {
	script := router.Script(replies...)
	return u.provide(fault, func(request router.Request) router.Reply {
		reply := script(request)
		if reply.Calls == nil {
			e2e.Eventually(u.T, "the evidence", u.triedForEvidence)
		}
		return reply
	})
}

// triedForEvidence reports whether each change has its evidence, or the reason why not.
func (u *user) triedForEvidence() bool {
	var events []pluginapi.Event
	for _, log := range ok(filepath.Glob(u.State + "/projects/*/chats/*.jsonl")) {
		for line := range strings.Lines(u.Read(log)) {
			var event pluginapi.Event
			if json.Unmarshal([]byte(line), &event) == nil {
				events = append(events, event)
			}
		}
	}
	set := ok(evidence.FromEvents(events))
	return !slices.ContainsFunc(events, func(e pluginapi.Event) bool {
		return e.Change != nil && !set.Complete(e.Change.Origin.ResponseKey) && set.Replies[e.Change.Origin.ResponseKey].Missing == ""
	})
}

// provide puts a provider before a model. Evidence needs no wallet.
func (u *user) provide(fault devnet.ProviderFault, answer func(router.Request) router.Reply) *devnet.Provider {
	provider := ok(u.net.AddProvider(u.T.Context(), u.Serve(answer).URL, model))
	check(provider.Set(u.T.Context(), fault))
	u.set(provider.Env()...)
	u.set("ZOG_WALLET_KEY=", "ZOG_ONCHAIN=off", "ZOG_RETRIES=0", "ZOG_FALLBACKS=none")
	return provider
}

// stranger is someone with the files, the test root and no network.
func (u *user) stranger(provider *devnet.Provider) *user {
	other := newUser(u.T, u.net, 5).with(provider.Env()...).with("ZOG_EVM_RPC=http://127.0.0.1:1", "ZOG_TDX_COLLATERAL=off")
	other.Sh("cp -a " + u.Dir + "/. .")
	return other
}

func edit(path, old, text string) router.Reply {
	return router.Use("edit_file", router.Args{"path": path, "old_string": old, "new_string": text})
}

func TestEvidenceIsCollectedByDefault(t *testing.T) {
	u := alone(t)
	provider := u.behindProvider(devnet.Honest, write("a.txt", "one\n"), edit("a.txt", "one", "two"), router.Say("done"))
	u.Run(topic).Exits(0)
	check(provider.Set(t.Context(), devnet.ExpiredSignature))
	u.Run("attest").Exits(0).Says("evel 2", "attested by TDX hardware", "does not prove", "TEST root", "TCB level and revocation were checked", "OS image")
	headers, _ := provider.Seen()
	e2e.Lacks(t, fmt.Sprint(headers), router.Key, "Authorization")

	u.do("proof", "export", "proof.json")
	e2e.Lacks(t, u.Read("proof.json"), "pelicans", "+two")
	u.Run("proof", "verify", "--min-level", "2", "--online").Exits(0).Says("2 changes", "Checked online")
	u.Write("mine.txt", "keep")
	u.refused("proof export mine.txt", "nothing was written")

	ci := u.stranger(provider)
	ci.Run("proof", "verify", "proof.json", "--min-level", "2").Exits(0).Says("level 2  a.txt", "Taken on trust offline", "not 0G's")
	ci.refused("proof verify proof.json --min-level 3", "2 changes fell below level 3")
	ci.Run("proof", "verify", "proof.json", "--min-level", "high").Exits(2)
	ci.with("ZOG_TDX_TEST_ROOT=").refused("proof verify proof.json", "do not lead to Intel's root")
	ci.refused("proof verify a.txt", "not a whole proof")

	ci.Sh("git init -q . && git add -A && git commit -qm one && echo three >> a.txt")
	ci.refused("proof verify proof.json", "FAILED   a.txt: the file has changed")
	ci.Run("proof", "verify", "proof.json", "--commit", "HEAD").Exits(0).Says("matches commit HEAD")
	ci.Sh("git rm -qf a.txt && git commit -qm two")
	ci.refused("proof verify proof.json --commit HEAD", "missing from commit HEAD")
	ci.refused("proof verify proof.json --commit nonesuch", "knows no commit")

	check(provider.Set(t.Context(), devnet.Unacknowledged))
	u.refused("proof verify proof.json --online", "differs from the proof's")
}

func TestAStalledChainHoldsUpNeitherTheTurnNorTheEvidence(t *testing.T) {
	u := alone(t)
	var asked atomic.Bool
	script := router.Script(write("a.txt", "one\n"), write("b.txt", "two\n"), router.Say("done"))
	u.provide(devnet.Honest, func(request router.Request) router.Reply {
		if request.Last() != topic {
			e2e.Eventually(t, "the call to the chain", asked.Load)
		}
		return script(request)
	})
	stalled := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		ok(io.ReadAll(r.Body))
		asked.Store(true)
		<-r.Context().Done()
	}))
	defer stalled.Close()
	u.with("ZOG_EVM_RPC="+stalled.URL).Run(topic).Exits(0).Says("done", "z0g attest")
	u.do("proof", "verify", "--min-level", "2")
}

func TestWhatIsMissingIsTriedAgainBesideTheTurn(t *testing.T) {
	u := alone(t)
	edited, finish := make(chan struct{}), make(chan struct{})
	provider := u.provide(devnet.ExpiredSignature, func(request router.Request) router.Reply {
		if request.Last() == topic {
			return write("a.txt", "one\n")
		}
		close(edited)
		<-finish
		return router.Say("done")
	})
	run := u.Command(topic)
	check(run.Start())
	<-edited
	holds := func(text string) func() bool {
		return func() bool { return u.Sh("grep -rlF '"+text+"' "+u.State+"/projects || true") != "" }
	}
	e2e.Eventually(t, "the first try", holds("does not have the signature"))
	check(provider.Set(t.Context(), devnet.Honest))
	e2e.Eventually(t, "a later try", holds(`"collateral"`))
	check(provider.Set(t.Context(), devnet.ExpiredSignature))
	close(finish)
	check(run.Wait())
	for range 2 {
		u.do("proof", "verify", "--min-level", "2")
	}
}

func TestFalseEvidenceIsNamed(t *testing.T) {
	net := startNetwork(t)
	for fault, words := range map[devnet.ProviderFault]string{
		devnet.FlippedQuoteBit:       "the quote is altered",
		devnet.DebugEnclave:          "debug enclave",
		devnet.QuoteForAnotherSigner: "vouches for another signer",
		devnet.AnotherSigner:         "by another signer",
		devnet.Unacknowledged:        "not acknowledged",
		devnet.RevokedTCB:            "revoked",
		devnet.RevokedMachine:        "revoked",
	} {
		u := newUser(t, net, 0)
		u.behindProvider(fault, write("a.txt", "one\n"), router.Say("done"))
		u.Run(topic).Exits(0)
		u.Run("attest").Exits(1).Says(words)
		e2e.Lacks(t, u.Run("attest", "--json").Stdout, `"level": 1`, `"level": 2`, "signed some exchange")
		u.refused("proof verify", words)
		e2e.Lacks(t, u.Run("proof", "verify", "--json").Stdout, `"level": 1`, `"level": 2`)
	}
}

func TestWeakEvidenceLowersTheLevel(t *testing.T) {
	net := startNetwork(t)
	for _, c := range []struct {
		fault          devnet.ProviderFault
		setting, words string
		level          string
	}{
		{devnet.ExpiredSignature, "", "expires 20 minutes", "0"},
		{devnet.OutdatedMachine, "", "TCB check", "1"},
		{devnet.LegacyLayout, "", "legacy key layout", "2"},
		{devnet.SeparateModel, "", "may run outside the enclave", "2"},
		{devnet.Honest, "ZOG_TDX_COLLATERAL=off", "TCB level and revocation were not checked", "2"},
	} {
		u := newUser(t, net, 0)
		provider := u.behindProvider(c.fault, write("a.txt", "one\n"), router.Say("done"))
		if c.setting != "" {
			u.set(c.setting)
		}
		u.Run(topic).Exits(0)
		e2e.Lacks(t, u.Run("proof", "verify").Exits(0).Says(c.words, "level "+c.level+"  a.txt").Stdout, "FAILED", "tamper")
		if c.fault == devnet.ExpiredSignature {
			check(provider.Set(t.Context(), devnet.Honest))
			u.Run("attest").Exits(0).Says("evel 2")
			check(provider.Set(t.Context(), devnet.ExpiredSignature))
			u.do("proof", "verify", "--min-level", "2")
		}
	}
}

func TestSealedChangesReachLevelsThreeAndFour(t *testing.T) {
	u := alone(t)
	u.Write("old.txt", "\ufeffa\r\nb\r\nc")
	provider := u.behindProvider(devnet.Honest,
		write("new.txt", "one\ntwo\n"), edit("new.txt", "two\n", ""), edit("old.txt", "b\nc", "d"), edit("./old.txt", "a", "e"), router.Say("done"),
		router.Use("run_bash", router.Args{"command": "echo x > made.txt"}), router.Say("done"),
		write("later.txt", "x"), router.Say("done"))
	u.set("ZOG_PRIVACY=e2e")
	u.Run(topic).Exits(0).Says("unsupported", "TEST root")
	headers, bodies := provider.Seen()
	e2e.Lacks(t, fmt.Sprint(headers), router.Key)
	e2e.Lacks(t, fmt.Sprint(bodies), "pelicans", "write_file")
	e2e.Contains(t, string(u.Router.Requests()[0].Body), topic)
	u.Run("attest").Exits(0).Says("evel 3", "this very request")

	u.Run("proof", "export", "bare.json").Exits(0).Says("--with-conversation")
	e2e.Lacks(t, u.Read("bare.json"), "reply_secret", "frames")
	u.do("proof", "export", "proof.json", "--with-conversation")
	u.Run("proof", "export", "replies.json", "--with-replies").Exits(0).Says("no prompt")
	e2e.Lacks(t, u.Read("replies.json"), "pelicans", `"conversation"`)
	ci := u.stranger(provider)
	ci.Run("proof", "verify", "replies.json", "--min-level", "3").Exits(0).Says("What the request said is taken on trust")
	ci.refused("proof verify bare.json --min-level 3", "--with-conversation")
	out := ci.Run("proof", "verify", "proof.json", "--min-level", "3").Exits(0).Says("write_file(new.txt) inside the signed reply", "edit_file(./old.txt)").Stdout

	hashes := regexp.MustCompile(`OS image (\w+), compose hash (\w+)`).FindStringSubmatch(out)
	ci.configure(fmt.Sprintf(`{"pins": {"os_images": [%q], "compose": [%q]}}`, strings.ToUpper(hashes[1]), hashes[2]))
	ci.do("proof", "verify", "proof.json", "--min-level", "4")
	ci.configure(fmt.Sprintf(`{"pins": {"os_images": [%q], "compose": ["00"]}}`, hashes[1]))
	ci.refused("proof verify proof.json", "not in plugins.onchain.pins.compose")
	ci.configure(`{}`)
	forgeProofs(t, ci)

	provider.RotateKey()
	u.Run("--continue", "--auto", "run it").Exits(0)
	u.refused("proof verify --min-level 3", "level 2  made.txt", "1 change fell below")
	_, ofCommand, _ := strings.Cut(u.Run("attest").Exits(0).Says("level 2: ", "a command may have made them").Stdout, "made.txt")
	e2e.Lacks(t, ofCommand, "level 3: ", "this very request")
	u.Run("undo").Exits(0)
	equal(t, "the sealed replies that travel", strings.Count(u.Run("share", "--dry-run", "--json").Stdout, "reply_secret"), 4)
	u.do("proof", "verify", "--min-level", "3")

	reader := u.stranger(provider).with("ZOG_WALLET_KEY=")
	reader.do("pull", u.with("ZOG_ONCHAIN=on", "ZOG_WALLET_KEY="+devnet.KeyText(0)).do("share", "--link").text("link"), "--import")
	reader.Run("attest").Exits(0).Says("evel 3")
	reader.do("proof", "verify", "--min-level", "3")

	u.configure(`{"pins": {"os_images": ["00"]}}`)
	u.Run("go").Exits(1).Says("nothing was sent", "pins.os_images")
}

func forgeProofs(t *testing.T, u *user) {
	for words, forge := range map[string]func(p *proof.Proof){
		"fell below level 3": func(p *proof.Proof) { p.Changes[0].Reply = p.Changes[2].Reply },
		"for another reply": func(p *proof.Proof) {
			reply := p.Evidence.Replies[p.Changes[0].Reply]
			reply.Signature = p.Evidence.Replies[p.Changes[1].Reply].Signature
			p.Evidence.Replies[p.Changes[0].Reply] = reply
		},
		"reordered": func(p *proof.Proof) {
			frames := p.Evidence.Replies[p.Changes[0].Reply].Exchange.Frames
			frames[1], frames[2] = frames[2], frames[1]
		},
		"messages were not sealed": func(p *proof.Proof) {
			exchange := p.Evidence.Replies[p.Changes[0].Reply].Exchange
			exchange.Request = strings.Replace(exchange.Request, `"messages",`, "", 1)
		},
		"not a path inside": func(p *proof.Proof) { p.Changes[0].Path = "../outside" },
		"update z0g":        func(p *proof.Proof) { p.Version++ },
		"do not follow exactly": func(p *proof.Proof) {
			u.Write("new.txt", "one\nbackdoor\n")
			p.Changes[1].After.SHA256 = strings.Fields(u.Sh("sha256sum new.txt || shasum -a 256 new.txt"))[0]
			p.Changes[1].Diff = "@@ -1,2 +1,2 @@\n one\n-two\n+backdoor\n"
		},
	} {
		forged := ok(proof.Parse([]byte(u.Read("proof.json"))))
		forge(forged)
		u.Write("forged.json", string(ok(json.Marshal(forged))))
		u.refused("proof verify forged.json --min-level 3", words)
		u.Write("new.txt", "one\n")
	}
}

func TestSealingNeverFallsBack(t *testing.T) {
	net := startNetwork(t)
	for _, c := range []struct {
		fault   devnet.ProviderFault
		setting string
		words   string
		sent    bool
	}{
		{devnet.Honest, "ZOG_TDX_TEST_ROOT=", "do not lead to Intel's root", false},
		{devnet.Honest, "ZOG_MODEL=glm-5.3", "the chain says that it runs", false},
		{devnet.LegacyLayout, "", "legacy key layout", false},
		{devnet.DebugEnclave, "", "debug enclave", false},
		{devnet.FlippedQuoteBit, "", "quote is altered", false},
		{devnet.Unacknowledged, "", "not acknowledged", false},
		{devnet.SeparateModel, "", "outside the enclave", false},
		{devnet.OutdatedMachine, "", "TCB check", false},
		{devnet.AnotherSigner, "", "by another signer", true},
		{devnet.AnotherReplysSignature, "", "for another reply", true},
		{devnet.ExpiredSignature, "", "does not have the signature", true},
		{devnet.ReorderedFrames, "", "reordered", true},
		{devnet.DroppedFrame, "", "dropped", true},
		{devnet.DroppedEnd, "", "no final frame", true},
		{devnet.UnsealedFrame, "", "not sealed", true},
	} {
		u := newUser(t, net, 0)
		provider := u.behindProvider(c.fault, write("a.txt", "one\n"))
		if c.setting != "" {
			u.set(c.setting)
		}
		u.Run("--privacy", "e2e", topic).Exits(1).Says(c.words)
		u.Has("a.txt", e2e.Missing)
		_, bodies := provider.Seen()
		equal(t, c.words+": whether a request was sent", len(bodies) > 0, c.sent)
		e2e.Lacks(t, fmt.Sprint(bodies), "pelicans")
	}
}

func TestSealingFollowsANewKeyWithinARun(t *testing.T) {
	u := alone(t)
	var provider *devnet.Provider
	script := router.Script(write("a.txt", "one\n"), write("b.txt", "two\n"), router.Say("done"))
	ready := make(chan struct{})
	upstream := u.Serve(func(request router.Request) router.Reply {
		<-ready
		provider.RotateKey()
		return script(request)
	})
	provider = ok(u.net.AddProvider(t.Context(), upstream.URL, model))
	close(ready)
	u.set(provider.Env()...)
	u.Run("--privacy", "e2e", topic).Exits(0)
	u.do("proof", "verify", "--min-level", "3")
}

func TestASealedReplyWithASecretIsNotShared(t *testing.T) {
	u := alone(t)
	u.behindProvider(devnet.Honest, write("ci.sh", "ghp_"+strings.Repeat("a1", 18)), router.Say("done"))
	u.Run("--privacy", "e2e", topic).Exits(0)
	u.Run("share", "--dry-run").Exits(0).Says("sealed reply with a secret")
	u.do("proof", "export", "proof.json", "--with-conversation")
	e2e.Lacks(t, u.Read("proof.json"), "reply_secret", "ghp_")
}

func TestAProvidersURLMustBePublic(t *testing.T) {
	provider := ok(startNetwork(t).AddProvider(t.Context(), "", model))
	for _, address := range []string{provider.URL, strings.Replace(provider.URL, "http", "https", 1)} {
		_, _, err := guarded.Get(t.Context(), address+"/v1/quote", false)
		fails(t, err, "only public https")
	}
	headers, _ := provider.Seen()
	equal(t, "the requests that arrived", len(headers), 0)
	for ip, public := range map[string]bool{"10.0.0.1": false, "::ffff:192.168.0.1": false, "100.64.0.1": false, "fe80::1": false, "fd00::1": false, "0.0.0.0": false, "203.0.113.7": true} {
		equal(t, ip+" being public", netaddr.Public(netip.MustParseAddr(ip)), public)
	}
}

func TestThePluginDoesNotStartForAReplyWithoutEvidence(t *testing.T) {
	u := &user{World: e2e.New(t)}
	u.Write(u.State+"/plugins/z0g-plugin-onchain", fmt.Sprintf("#!/bin/sh\necho \"run $1\" >> %q\nexec %q \"$@\"\n", u.Home+"/runs", e2e.Build(t, "plugins/onchain/cmd/z0g-plugin-onchain")))
	u.Sh("chmod +x ~/.z0gcode/plugins/*")
	stream := func(delta, finish string) router.Reply {
		return router.Stream(`data: {"choices":[{"delta":`+delta+`,"finish_reason":"`+finish+`"}]}`+"\n\ndata: [DONE]\n\n", false)
	}
	u.Script(stream(`{"tool_calls":[{"id":"a","function":{"name":"write_file","arguments":"{\"path\":\"a\",\"content\":\"b\"}"}}]}`, "tool_calls"), stream(`{"content":"done"}`, "stop"))
	u.Run(topic).Exits(0)
	u.Has("a", "b")
	u.Has(u.Home+"/runs", "run describe\n")
}
