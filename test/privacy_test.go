package test

import (
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func askedTier(r router.Request) string {
	return r.Header.Get("X-0G-Provider-Trust-Mode") + "+" + r.Header.Get("X-0G-Encrypted-Transit")
}

func TestEachTierIsAskedForAndShown(t *testing.T) {
	for flags, want := range map[string]string{
		"":                       "private+required private",
		"--privacy enclave":      "private+preferred enclave",
		"--privacy verified":     "verified+preferred verified",
		"--privacy standard":     "standard+preferred standard",
		"--model glm-5.3":        "private+required private",
		"--model enclave-model":  "private+preferred enclave",
		"--model verified-model": "verified+preferred verified",
		"--model standard-model": "standard+preferred standard",
	} {
		t.Run(flags, func(t *testing.T) {
			w := newWorld(t)
			w.Env = append(w.Env, "ZOG_ROUTER_PROXY=on")
			label := decoded[summary](t, turn(w, append(strings.Fields(flags), "--json", "go")).Stdout).Privacy
			equal(t, askedTier(w.Router.Requests()[0])+" "+label, want)
		})
	}
}

func TestAPlaintextReplyIsAnErrorAndNoneOfItRuns(t *testing.T) {
	w := newWorld(t)
	w.Script(router.Reply{Mark: "none", Calls: writes("a", "x").Calls})
	w.Run("go").Exits(1).Says("plaintext", "--privacy enclave")
	w.Has("a", e2e.Missing)
	equal(t, len(w.Router.Requests()), 1)
}

func TestOnlyTheRoutersMarkMakesAReplyPrivate(t *testing.T) {
	w := newWorld(t)
	label := func(replies ...router.Reply) string {
		return decoded[summary](t, turn(w, words("--json", "go"), replies...).Stdout).Privacy
	}
	equal(t, label(), "unconfirmed")
	w.Env = append(w.Env, "ZOG_ROUTER_PROXY=on")
	equal(t, label(), "private")
	equal(t, label(router.Reply{Mark: "absent", Calls: writes("a", "x").Calls}), "unconfirmed")
}

func TestARefusalNamesTheWayOut(t *testing.T) {
	w := newWorld(t)
	w.Env = append(w.Env, "ZOG_RETRIES=1")
	w.Serve(func(router.Request) router.Reply {
		return router.Fail(503, "no_provider_for_encrypted_transit", "none")
	})
	w.Run("go").Exits(1).Says("--privacy enclave")
	w.Script()
	w.Run("--privacy", "private", "--model", "standard-model", "go").Exits(1).Says("--privacy standard", "nothing was sent")
	equal(t, len(w.Router.Requests()), 0)
}

func TestOnlyAListedFallbackMayBeLessPrivate(t *testing.T) {
	w := newWorld(t)
	w.Env = append(w.Env, "ZOG_FALLBACKS=verified-model")
	turn(w, words("go"), router.Fail(503, "", "none")).Says("verified-model at the verified tier")
	equal(t, askedTier(w.Router.Requests()[1]), "verified+preferred")
	turn(w, words("--privacy", "private", "go"), router.Fail(503, "", "none"))
	equal(t, w.Router.Requests()[1].Model, "0gm-1.0-35b-a3b")
}

func TestANamedProviderHasItsOwnKeyAndNoFallbackTo0G(t *testing.T) {
	w := newWorld(t)
	local := w.Script(router.Fail(503, "", "loading"), runs("printenv"), router.Stream(said("Hi")+streamEnd, false))
	main := w.Script()
	w.Write(w.State+"/settings.json", `{"providers": {"home": {"baseUrl": "`+local.URL+`", "apiKeyEnv": "HOME_LLM", "contextWindow": 32000}}}`)
	w.Env = append(w.Env, "HOME_LLM=key-of-the-provider")
	w.Run("--auto", "--model", "home/org/qwen", "go").Exits(0).Says("home/org/qwen · local")
	request := local.Requests()[2]
	equal(t, request.Model+" "+request.Header.Get("Authorization")+" "+askedTier(request), "org/qwen Bearer key-of-the-provider +")
	e2e.Lacks(t, string(request.Body), "HOME_LLM", "key-of-the-provider")
	equal(t, len(main.Requests()), 0)
}

func TestALocalServerNeedsNoKey(t *testing.T) {
	w := newWorld(t)
	w.Env = append(w.Env, "ZOG_API_KEY=")
	turn(w, words("go"))
	equal(t, w.Router.Requests()[0].Header.Get("Authorization"), "")
}

func TestKeysReachNoCommandModelLogOrChat(t *testing.T) {
	w := newWorld(t)
	wallet := strings.Repeat("5e", 32)
	w.Write(".env", "ZOG_WALLET_KEY=0x"+wallet+"\nSTRIPE_SECRET=live-secret-of-another-program\n")
	w.Write("copy.txt", "key "+router.Key+" and "+wallet)
	result := turn(w, words("--auto", "--debug", "--allow", "bash:cat .env", "my key is "+router.Key),
		runs("printenv"), reads(".env"), router.Use("search_files", router.Args{"query": "ZOG_"}), runs("cat .env"), reads("copy.txt"), runs("echo more >> copy.txt"))
	e2e.Contains(t, heard(w, 2), "denied")
	e2e.Contains(t, heard(w, 4), "ZOG_WALLET_KEY=[redacted]")
	everything := result.Stdout + result.Stderr + lastBody(w) + w.Read(chatLogs(w)[0]) + w.Read(w.State+"/debug.log") + w.Run("config").Stdout + w.Run("diff").Stdout
	e2e.Lacks(t, everything, router.Key, wallet, "live-secret-of-another-program")
	equal(t, w.Sh(`find ~/.z0gcode ! -type l \( -perm -g+r -o -perm -o+r \)`), "")
}

func TestModelsAreGroupedByTier(t *testing.T) {
	w := newWorld(t)
	w.Script()
	w.Run("models").Exits(0).Says("private:", "enclave:", "verified:", "standard:", "$0.08", "262K", "32.8K")
	first := decoded[[]map[string]any](t, w.Run("models", "--json").Exits(0).Stdout)[0]
	if first["price_in_per_1m"] != 0.08 || first["private"] != true || first["vision"] != true || first["discount_pct"] != nil {
		t.Fatal(first)
	}
}

func TestDoctorReallyTestsTheKey(t *testing.T) {
	w := newWorld(t)
	w.Script(router.Fail(401, "invalid_api_key", "no"), router.Say("yes"))
	w.Run("doctor").Exits(1).Says("FAIL", "z0g login")
	e2e.Lacks(t, w.Run("doctor").Exits(0).Says("answered", "debug.log", "sandbox").Stdout, router.Key)
}

func TestLoginHidesAndProtectsTheKey(t *testing.T) {
	w := newWorld(t)
	w.Env = append(w.Env, "ZOG_API_KEY=")
	w.Write(w.State+"/.env", "# mine\nZOG_API_KEY=old\nZOG_EFFORT=low")
	result := w.Terminal("login").Expect("> ").Type("sk-typed-key\n").Wait().Exits(0)
	e2e.Lacks(t, result.Stdout, "sk-typed-key")
	w.Has(w.State+"/.env", "# mine\nZOG_EFFORT=low\nZOG_API_KEY=sk-typed-key\n")
	equal(t, w.Sh("ls -l ~/.z0gcode/.env")[:10], "-rw-------")
	w.Run("logout").Exits(0).Says("no API key")
	w.Has(w.State+"/.env", "# mine\nZOG_EFFORT=low\n")
}
