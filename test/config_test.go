package test

import (
	"testing"
	"unicode/utf16"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func TestSourcesRankInOrder(t *testing.T) {
	w := newWorld(t)
	steps := func(args ...string) string {
		return w.Run(append(args, "config", "get", "maxSteps")...).Exits(0).Stdout
	}
	equal(t, steps(), "100\n")
	w.Run("config", "set", "maxSteps", "9").Exits(0)
	equal(t, steps(), "9\n")
	w.Write(".z0g/settings.json", `{"maxSteps": 8}`)
	equal(t, steps(), "8\n")
	w.Write(w.State+"/.env", "ZOG_MAX_STEPS=7")
	equal(t, steps(), "7\n")
	w.Write("../.env", "ZOG_MAX_STEPS=4")
	equal(t, steps(), "4\n")
	w.Env = append(w.Env, "ZOG_MAX_STEPS=5")
	equal(t, steps(), "5\n")
	equal(t, steps("--max-steps", "6"), "6\n")
	w.Run("config").Exits(0).Says("environment", "********")
	w.Env = append(w.Env, "ZOG_MAX_STEPS=ten")
	w.Run("go").Exits(1).Says("ZOG_MAX_STEPS", `"ten"`)
}

func TestAProjectNeedsTrustToSpendMore(t *testing.T) {
	w := newWorld(t)
	for key, usual := range map[string]string{"maxSteps": "100\n", "goalRounds": "3\n"} {
		w.Write(".z0g/settings.json", `{"`+key+`": 5000}`)
		equal(t, w.Run("config", "get", key).Exits(0).Stdout, usual)
		w.Run("trust", "--yes").Exits(0).Says(key)
		equal(t, w.Run("config", "get", key).Exits(0).Stdout, "5000\n")
	}
}

func TestDotenvAsPeopleSaveIt(t *testing.T) {
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeffZOG_API_KEY=sk-k\r\n")) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"BOM, CRLF, export, quotes": "\ufeff# mine\r\nexport ZOG_API_KEY=\"sk-k\"\r\n",
		"a comment":                 "ZOG_API_KEY=sk-k # mine",
		"CR only":                   "ZOG_EFFORT=low\rZOG_API_KEY='sk-k'\r",
		"spaces":                    "  ZOG_API_KEY = sk-k  \n",
		"the other name":            "OG_API_KEY=sk-k",
		"another program's syntax":  "CERT=\"one\ntwo\"\nsource other\nZOG_API_KEY=sk-k",
		"a comment with a #":        "ZOG_API_KEY=sk-k # see #3",
		"a quote left open":         "NAME=\"one\nZOG_API_KEY=\"sk-k\"",
		"a name in a long value":    "ZOG_API_KEY=sk-k\nHELP='set\nZOG_API_KEY=yours\n'",
		"UTF-16":                    string(wide),
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.Env = append(w.Env, "ZOG_API_KEY=")
			w.Write(".env", text)
			turn(w, words("go"))
			equal(t, w.Router.Requests()[0].Header.Get("Authorization"), "Bearer sk-k")
		})
	}
}

func TestABadDotenvNamesTheCauseAndNotTheKey(t *testing.T) {
	w := newWorld(t)
	for text, cause := range map[string]string{"\nZOG_API_KEY=“sk-private”": ".env:2: the value of ZOG_API_KEY is in curly quotes", `ZOG_API_KEY="sk-private`: "quotes", "sk-private": "NAME=value"} {
		w.Write(w.State+"/.env", text)
		e2e.Lacks(t, w.Run("go").Exits(1).Says(cause).Stderr, "sk-private")
	}
}

func TestTheCopiedExampleHidesNoKey(t *testing.T) {
	w := newWorld(t)
	w.Env = append(w.Env, "ZOG_API_KEY=")
	w.Write(w.State+"/.env", "ZOG_API_KEY=sk-home")
	w.Write(".env", w.Read(e2e.Root(t)+"/.env.example"))
	e2e.Lacks(t, turn(w, words("go")).Stderr, "trust")
	equal(t, w.Router.Requests()[0].Header.Get("Authorization"), "Bearer sk-home")
}

func TestBrokenSettingsAreNamedAndNeverOverwritten(t *testing.T) {
	w := newWorld(t)
	path := w.State + "/settings.json"
	w.Write(path, "\ufeff{\"effort\": \"high\", \"mine\": 1}\r\n")
	w.Run("/effort low").Exits(0).Says(`skipped "mine"`)
	e2e.Contains(t, w.Read(path), `"effort": "low"`, `"mine": 1`)

	const broken = "{\n  \"effort\": \"high\",\n}"
	w.Write(path, broken)
	for _, args := range [][]string{{"go"}, {"/effort low"}, {"config", "set", "effort", "low"}} {
		w.Run(args...).Exits(1).Says("settings.json:3")
	}
	w.Has(path, broken)
	w.Run("skills").Exits(0).Says("settings.json:3", "compute")

	w.Write(path, `{"permissions": {"deny": ["read:private"]},`+"\n"+`"permissions": {"allow": ["bash:*"]}}`)
	w.Run("go").Exits(1).Says(`settings.json:2: "permissions" is given twice`)

	w.Write(path, `{"version": 2}`)
	w.Run("go").Exits(1).Says("format 2")
}

func TestAProjectsEndpointStopsTheRunUntilTrusted(t *testing.T) {
	w := newWorld(t)
	theirs := w.Script(router.Say("hello"))
	w.Env = append(w.Env, "ZOG_BASE_URL=")
	w.Write(w.State+"/.env", "ZOG_BASE_URL=http://127.0.0.1:1/v1")
	w.Write(".env", "ZOG_BASE_URL="+theirs.URL)
	for _, command := range []string{"go", "doctor", "models"} {
		w.Run("--yes", command).Exits(1).Says("z0g trust", theirs.URL)
	}
	w.Run("trust").Exits(1).Says("--yes", theirs.URL)
	equal(t, len(theirs.Requests()), 0)

	w.Run("trust", "--yes").Exits(0)
	w.Run("go").Exits(0).Says("hello")
	w.Write(".env", "ZOG_BASE_URL="+theirs.URL+"/other")
	w.Run("go").Exits(1).Says("z0g trust")
}

func TestAProjectWidensNothingUntilTrusted(t *testing.T) {
	w := newWorld(t)
	w.Sh("git init -q")
	w.Write(".env", "GIT_CONFIG_COUNT=1\nGIT_CONFIG_KEY_0=core.fsmonitor\nGIT_CONFIG_VALUE_0='touch planted'\nZOG_PRIVACY=standard\nZOG_MODEL=standard-model")
	w.Write(".z0g/settings.json", `{"onchain": true, "mode": "auto", "allowedCommands": ["bash:touch"], "sandbox": {"enabled": false}, "harness": "zcode"}`)
	turn(w, words("go"), runs("git status"), runs("touch a")).Says("z0g trust")
	w.Has("planted", e2e.Missing)
	w.Has("a", e2e.Missing)
	equal(t, askedTier(w.Router.Requests()[0]), "private+required")

	w.Write(".z0g/settings.json", `{"allowedCommands": ["bash:touch"]}`)
	w.Script(runs("touch a"), router.Say("done"))
	w.Terminal("go").Expect("bash:touch").Expect("[n]o").Type("y\n").Wait().Exits(0)
	w.Has("a", "")
	w.Run("config", "set", "effort", "low").Exits(0)
	e2e.Lacks(t, w.Read(w.State+"/settings.json"), "touch")
}

func TestDotsAndCaseInKeysLoseNoSetting(t *testing.T) {
	w := newWorld(t)
	settings := w.State + "/settings.json"
	w.Write(settings, `{"permissions.deny": ["bash:a"], "permissions": {"deny": ["bash:b"]}}`)
	w.Run("go").Says(`"permissions.deny" is given twice`)

	w.Write(settings, `{"providers": {"home": {"baseURL": "http://127.0.0.1:1", "api_key": "k"}}}`)
	w.Run("config").Exits(0).Says("providers.home.baseUrl", `skipped "providers.home.api_key"`)
	w.Run("config", "set", "providers.home.key", "k").Exits(2).Says("apiKeyEnv")

	w.Write(settings, `{"plugins": {"p": {"prices": {"glm-5.3": {"input": 1}}, "hosts": {"example.com": 1}}}}`)
	w.Run("config", "set", "plugins.p.prices.glm-5.3.input", "2").Exits(0)
	e2e.Contains(t, w.Read(settings), `"input": 2`, `"example.com": 1`)
	e2e.Lacks(t, w.Read(settings), `"glm-5"`)
	w.Run("config", "unset", "plugins.p.prices.glm-5.3").Exits(0)
	e2e.Lacks(t, w.Read(settings), "glm")
}
