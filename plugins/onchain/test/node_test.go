//go:build full

package test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/devnet"
	"github.com/z0g-dev/z0g/plugins/onchain/envelope"
	"github.com/z0g-dev/z0g/plugins/onchain/storage"
)

func (u *user) node(script string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(u.T.Context(), "node", append([]string{filepath.Join(e2e.Root(u.T), "plugins/onchain/test", script)}, args...)...)
	cmd.Dir, cmd.Env = u.Dir, append(u.Env, "SCREENSHOTS="+os.Getenv("SCREENSHOTS"))
	return cmd
}

func TestTheTypeScriptSDKAndZ0gReadEachOthersFiles(t *testing.T) {
	u := alone(t)
	ours, theirs := noise(1, 5*segment+3), noise(2, 3*segment+700)
	u.Write("ours", ours)
	u.Write("theirs", theirs)
	u.Finish(u.node("sdk.mjs", "download", u.do("upload", "ours").text("root"), "ours.copy")).Exits(0)
	u.do("download", u.Finish(u.node("sdk.mjs", "upload", "theirs")).Exits(0).Stdout, "theirs.copy")
	equal(t, "both copies", u.Read("ours.copy") == ours && u.Read("theirs.copy") == theirs, true)
}

type visit struct {
	Milliseconds                     float64
	Text                             string
	Tags, Links, Requests, Errors    []string
	Ran, OpenedByKeyboard, Overflows bool
}

func (u *user) browse(urls ...string) (visits []visit) {
	u.T.Helper()
	check(json.Unmarshal([]byte(u.Finish(u.node("browse.mjs", urls...)).Exits(0).Stdout), &visits))
	return visits
}

const hostile = `<script>window.ran=1</script><img src=x onerror="window.ran=1">`

func TestABrowserOpensALink(t *testing.T) {
	u := alone(t)
	u.Write("greet.js", "export function greet(name) {\n  return 'Hi ' + name;\n}\n")
	provider := u.behindProvider(devnet.Honest,
		router.Reply{Reasoning: "I should read it first.", Calls: []router.Call{{Name: "read_file", Args: router.Args{"path": "greet.js"}}}},
		edit("greet.js", "'Hi ' + name", "`Hello, ${name}!`; // a long remark that does not fit on the screen of a phone, "+hostile),
		router.Use("run_bash", router.Args{"command": "npm publish"}),
		router.Say("## Done\n\n`greet` now uses a **template**:\n\n```js\ngreet('Ada')\n```\n\n- one [link](https://example.com/docs)\n- a [trap](javascript:window.ran=1)\n\n"+
			"| Before | After |\n|---|---|\n| Hi | Hello |\n\n![pixel]("+u.net.RPC+"/pixel.png)\n\n"+hostile))
	u.Run("Make the greeting friendlier " + hostile)
	u.set("ZOG_ONCHAIN=on", "ZOG_WALLET_KEY="+devnet.KeyText(0))
	viewer := u.serve("viewer", "serve")
	link := u.with("ZOG_VIEWER_URL="+viewer).do("share", "--link").text("link")
	_, key, _ := strings.Cut(link, "#k=")

	// This host answers unknown paths with 404.html, as GitHub Pages does.
	u.do("viewer", "export", "site")
	u.do("viewer", "export", "site")
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusNotFound)
		fmt.Fprint(w, u.Read("site/404.html"))
	}))
	defer host.Close()

	visits := u.browse(link, strings.Replace(link, viewer, host.URL+"/my/project", 1),
		strings.Replace(link, key[:8], "AAAAAAAA", 1), viewer+"/s/0x"+strings.Repeat("1", 64)+"#k="+key, link[:len(link)-20], viewer)
	equal(t, "the errors", fmt.Sprint(visits[0].Errors), "[]")
	for _, v := range visits[:2] {
		e2e.Contains(t, v.Text, "Make the greeting friendlier "+hostile, "read_file", "-  return 'Hi ' + name;", "denied", strings.ToLower(u.address()),
			provider.Address.Hex(), "signature, TDX quote", "[image: pixel]")
		equal(t, "the links", fmt.Sprint(v.Links), "[https://example.com/docs "+u.net.RPC+"/pixel.png]")
		equal(t, "markup running", v.Ran || slices.Contains(v.Tags, "img") || slices.Contains(v.Tags, "script"), false)
		equal(t, "Markdown, keyboard and width", slices.Contains(v.Tags, "table") && v.OpenedByKeyboard && !v.Overflows, true)
		equal(t, "the number of requests", len(v.Requests), 2)
		e2e.Contains(t, v.Requests[1], u.net.Indexer+"/file?root=0x")
		e2e.Lacks(t, fmt.Sprint(v.Requests), key[:12])
	}
	for i, words := range []string{"The key is wrong", "The chat was not found", "no whole key", "No chat is named"} {
		e2e.Contains(t, visits[2+i].Text, words)
	}
	for _, node := range u.net.Nodes {
		node.Set(devnet.WrongBytes)
	}
	e2e.Contains(t, u.browse(link)[0].Text, "The data was altered")

	u.Write("mine/index.html", "my home page")
	u.refused("viewer export mine", "nothing was written")
	equal(t, "the folder", u.Sh("ls mine"), "index.html\n")
}

// BenchmarkViewer reports the page's size, and the time from navigation until all of 5,000 messages are on it.
func BenchmarkViewer(b *testing.B) {
	u := alone(b)
	var chat pluginapi.Chat
	for i := range 1250 {
		filler := fmt.Sprintf("%x", noise(byte(i), 40)+fmt.Sprint(i))
		chat.Events = append(chat.Events,
			pluginapi.Event{Kind: pluginapi.KindTurn, Text: "Please fix the test that fails with " + filler},
			pluginapi.Event{Kind: pluginapi.KindToolCall, Call: &pluginapi.Call{ID: "1", Name: "read_file", Args: []byte(`{"path":"main.go"}`)}},
			pluginapi.Event{Kind: pluginapi.KindToolResult, Result: &pluginapi.Result{CallID: "1", Text: strings.Repeat("func f() { return "+filler+" }\n", 20)}},
			pluginapi.Event{Kind: pluginapi.KindText, Text: "The **cause** was in `main.go`:\n\n- the check came too late\n- " + filler + "\n\n```go\nif err != nil {\n\treturn err\n}\n```"})
	}
	data, key, err := envelope.Seal(ok(envelope.Write(chat, nil, devnet.Key(0))))
	check(err)
	u.Write("sealed", string(data))
	link := envelope.Link{Root: ok(storage.ParseRoot(u.do("upload", "sealed").text("root"))), Key: key, Network: "custom"}.URL(u.serve("viewer", "serve"))
	var times []float64
	for _, v := range u.browse(slices.Repeat([]string{link}, 5)...) {
		equal(b, "the prompts shown", strings.Count(v.Text, "Please fix"), 1250)
		times = append(times, v.Milliseconds)
	}
	slices.Sort(times)
	u.do("viewer", "export", "site")
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	ok(zip.Write([]byte(u.Read("site/index.html"))))
	check(zip.Close())
	b.ReportMetric(times[2], "ms-to-show")
	b.ReportMetric(float64(packed.Len())/1000, "KB-gzipped")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkTypeScriptSDK is the peer of BenchmarkTransfer.
func BenchmarkTypeScriptSDK(b *testing.B) {
	benchmarkTransfers(b, func(u *user, args ...string) *exec.Cmd { return u.node("sdk.mjs", args...) })
}
