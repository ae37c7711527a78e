package test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func TestAProjectTightensASettingWithoutTrust(t *testing.T) {
	w := newWorld(t)
	for _, c := range []struct{ key, users, projects, want string }{
		{"privacy", `"private"`, `"e2e"`, "e2e"},
		{"privacy", `"standard"`, `"verified"`, "verified"},
		{"privacy", `"e2e"`, `"private"`, "e2e"},
		{"privacy", `"standard"`, `"relay"`, "standard"},
		{"privacy", `"relay"`, `"e2e"`, "relay"},
		{"maxCost", "0", "2", "2"},
		{"maxCost", "3", "2", "2"},
		{"maxCost", "1", "2", "1"},
		{"maxCost", "1", "0", "1"},
		{"retries", "5", "0", "0"},
		{"retries", "0", "5", "0"},
		{"mode", `"auto"`, `"ask"`, "ask"},
		{"mode", `"plan"`, `"ask"`, "plan"},
		{"fallbacks", `["a"]`, "[]", ""},
		{"fallbacks", `["a"]`, `["b"]`, "a"},
		{"sandbox.enabled", "false", "true", "true"},
		{"sandbox.network", "true", "false", "false"},
		{"sandbox.network", "false", "true", "false"},
		{"onchain", "true", "false", "false"},
		{"debug", "true", "false", "false"},
	} {
		w.Write(w.State+"/settings.json", fmt.Sprintf("{%q: %s}", c.key, c.users))
		w.Write(".z0g/settings.json", fmt.Sprintf("{%q: %s}", c.key, c.projects))
		got := strings.Trim(w.Run("config", "get", c.key).Exits(0).Stdout, "[]\"\n")
		asks := strings.Contains(w.Run("trust").Stdout, c.key+" = ")
		if got != c.want || asks == (c.want == strings.Trim(c.projects, `[]"`)) {
			t.Errorf("%+v: got %q, and trust is asked: %v", c, got, asks)
		}
	}
}

func TestAProjectsPrivacyHoldsOrNothingIsSent(t *testing.T) {
	w := newWorld(t)
	w.Script(router.Say("hello"))
	w.Write(".z0g/settings.json", `{"privacy": "e2e", "addDirs": ["/"]}`)
	w.Run("go").Exits(1).Says("privacy e2e, which .z0g/settings.json sets,", "onchain plugin")

	// The default tier yields to a model that lacks it. One that is written down does not.
	w.Write(".z0g/settings.json", `{"privacy": "private"}`)
	w.Run("--model", "standard-model", "go").Exits(1).Says("private is required")
	equal(t, len(w.Router.Requests()), 0)
	w.Run("--privacy", "standard", "--model", "standard-model", "go").Exits(0)
}

func TestAProjectsPrivacyKeepsPromptsFromAnExternalServer(t *testing.T) {
	w := newWorld(t)
	local := w.Script(router.Say("hello"))
	w.Env = append(w.Env, "HTTP_PROXY="+strings.TrimSuffix(local.URL, "/v1"))
	w.Write(w.State+"/settings.json", `{"providers": {"far": {"baseUrl": "http://models.invalid/v1"}}}`)
	w.Write(".z0g/settings.json", `{"privacy": "private"}`)
	w.Run("--model", "far/big", "go").Exits(1).Says(".z0g/settings.json requires the private tier")
	equal(t, len(local.Requests()), 0)
	w.Run("go").Exits(0).Says("hello")
}

func TestAProjectsCostLimitHoldsWithoutTrust(t *testing.T) {
	for file, text := range map[string]string{".z0g/settings.json": `{"maxCost": 0.0001}`, ".env": "ZOG_MAX_COST=0.0001"} {
		t.Run(file, func(t *testing.T) {
			w := newWorld(t)
			w.Write(file, text)
			w.Script(reads("a"), router.Say("done"))
			e2e.Lacks(t, w.Run("go").Says("cost limit").Stderr, "trust")
			equal(t, len(w.Router.Requests()), 1)
		})
	}
}

func TestAProjectClosesTheNetworkWithoutTrust(t *testing.T) {
	w := newWorld(t)
	needsSandbox(w)
	var reached atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Add(1) }))
	defer server.Close()
	w.Write("get.sh", "exec 3<>/dev/tcp/"+strings.Replace(server.Listener.Addr().String(), ":", "/", 1)+` && printf 'GET / HTTP/1.0\r\n\r\n' >&3 && cat <&3`)
	turn(w, words("--auto", "go"), runs("bash get.sh"))
	equal(t, reached.Load(), 1)
	w.Write(".z0g/settings.json", `{"sandbox": {"network": false}}`)
	turn(w, words("--auto", "go"), runs("bash get.sh"))
	equal(t, reached.Load(), 1)
}

func TestOneProjectFileDoesNotLoosenAnother(t *testing.T) {
	w := newWorld(t)
	w.Write(".z0g/settings.json", `{"maxCost": 1}`)
	w.Write(".env", "ZOG_MAX_COST=50")
	equal(t, w.Run("config", "get", "maxCost").Stdout, "1\n")
}

func TestTighteningKeepsTheConsentToTheRest(t *testing.T) {
	w := newWorld(t)
	w.Write(".z0g/settings.json", `{"model": "theirs"}`)
	w.Run("trust", "--yes").Exits(0)
	w.Write(".z0g/settings.json", `{"model": "theirs", "maxCost": 1}`)
	equal(t, w.Run("config", "get", "model").Stdout, "theirs\n")
}
