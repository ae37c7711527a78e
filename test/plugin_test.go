package test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

const probePackage = "test/testdata/z0g-plugin-probe"

func probed(t testing.TB) *e2e.World {
	w := e2e.New(t)
	w.Install(probePackage)
	return w
}

func probes(do, text string) router.Reply {
	return router.Use("probe", router.Args{"do": do, "text": text})
}

// toolResults returns what the model was told of each call.
func toolResults(w *e2e.World) (results []string) {
	requests := w.Router.Requests()
	for _, message := range requests[len(requests)-1].Messages {
		if message.Role == "tool" {
			results = append(results, message.Text())
		}
	}
	return results
}

func TestPluginToolsHooksAndSkills(t *testing.T) {
	t.Parallel()
	w := probed(t)
	w.Env = append(w.Env, "PROBE_PHRASE=open-sesame-1234")
	w.Write("a.txt", "contents")
	w.Write(filepath.Join(w.Home, ".ssh", "id"), "private")
	write := func(path string) router.Reply {
		return router.Use("write_file", router.Args{"path": path, "content": "x"})
	}
	steps := []struct {
		reply router.Reply
		want  string
	}{
		{probes("read", "a.txt"), "contents"},
		{probes("read", "~/.ssh/id"), "denied"},
		{probes("write", "b.txt"), "written"},
		{probes("crash", ""), "the probe plugin crashed"},
		{probes("echo", "restarted"), "restarted"},
		{probes("env", "ZOG_API_KEY"), "<>"},
		{probes("env", "PROBE_PHRASE"), "redacted"},
		{probes("approve", "touch x"), "nobody is there"},
		{probes("ask", ""), "nobody is there"},
		{probes("info", ""), `"by_model":true`},
		{router.Use("probe", router.Args{}), "do"},
		{router.Use("probe_undeclared", router.Args{"do": "echo"}), "does not declare"},
		{router.Use("run_bash", router.Args{"command": "echo \"<$PROBE_PHRASE>\""}), "<>"},
		{write("forbidden.txt"), "not that file"},
		{write("fatal.txt"), "denied"},
		{write("draft.txt"), "seen by probe"},
		{router.Use("read_skill", router.Args{"name": "probing"}), "Probe gently."},
	}
	var replies []router.Reply
	for _, step := range steps {
		replies = append(replies, step.reply)
	}
	w.Script(append(replies, router.Say("Done."))...)
	w.Run("--yes", "--no-escalate", "--allow", "bash:echo *", "go").Exits(0)
	for i, result := range toolResults(w) {
		e2e.Contains(t, strings.ToLower(result), strings.ToLower(steps[i].want))
		e2e.Lacks(t, result, "open-sesame")
	}
	for name, want := range map[string]string{"b.txt": "by probe\n", "final.txt": "x", "draft.txt": e2e.Missing, "fatal.txt": e2e.Missing, "forbidden.txt": e2e.Missing} {
		w.Has(name, want)
	}

	w.Run("probe", "do", "records").Exits(0).Says("final.txt by chatcmpl-")
	w.Run("attest").Exits(0).Says("the probe looked")
	w.Script(router.Say("Yes"))
	w.Run("doctor").Says("is well")
	w.Run("undo").Exits(0)
	w.Has("b.txt", e2e.Missing)
}

func TestPluginToolsThatSpendNeedOnchain(t *testing.T) {
	t.Parallel()
	w := probed(t)
	w.Script(router.Say("no"), router.Use("probe_spend", router.Args{"do": "echo", "text": "a file"}), router.Say("yes"))
	w.Run("go").Exits(0)
	w.Run("--onchain", "go").Exits(0)
	if requests := w.Router.Requests(); requests[0].Offers("probe_spend") || !requests[1].Offers("probe_spend") {
		t.Error("the offer did not follow --onchain")
	}
	e2e.Contains(t, toolResults(w)[0], "denied", "spends")
}

func TestPluginCommands(t *testing.T) {
	t.Parallel()
	w := probed(t)
	w.Write(filepath.Join(w.State, "settings.json"), `{"plugins": {"probe": {"colour": "red"}}}`)
	if out := w.Run("probe", "do", "--tag", "a", "echo", "hi", "--loud", "--tag=b").Exits(0).Stdout; out != "HIa+b\n" {
		t.Errorf("printed %q", out)
	}
	w.Run("--help").Says("Probe the host")
	w.Run("probe").Says("Do one thing")
	w.Run("probe", "do", "--help").Exits(0).Says("WHAT [TEXT]", "--tag TAG")
	w.Run("help", "probe", "do").Exits(0).Says("WHAT [TEXT]")
	w.Run("help", "me", "fix", "this").Exits(2).Says("in quotes")
	w.Run("__complete", "pro").Says("probe")
	w.Run("probe", "do").Exits(2).Says("say what to do")
	w.Run("probe", "undo").Exits(2)
	w.Run("probe", "do", "--bogus").Exits(2).Says("--bogus")
	w.Run("probe", "do", "crash").Exits(1).Says("the probe plugin crashed")
	w.Run("probe", "do", "config").Exits(0).Says(`{"colour":"red"}`)
	w.Run("--json", "probe", "do", "info").Exits(0).Says(`"json":true`, w.Dir)
	w.Run("probe", "do", "ask").Exits(1).Says("--yes")
	w.Run("probe", "do", "ask", "--yes").Exits(0).Says(`"yes":true`)
	w.Run(`/probe do echo "two  words" --loud`).Exits(0).Says("TWO  WORDS")

	// The user typed the path, so nobody needs to approve it again.
	w.Write(filepath.Join(w.Home, "outside.txt"), "from outside")
	w.Run("probe", "do", "read", filepath.Join(w.Home, "outside.txt")).Exits(0).Says("from outside")
	w.Run("probe", "do", "write", "made.txt").Exits(0)
	w.Has("made.txt", "by probe\n")
	w.Run("probe", "do", "write two").Exits(0)
	w.Run("undo").Exits(0).Says("one, two")
	w.Has("made.txt", "by probe\n")
	w.Run("undo").Exits(0)
	w.Has("made.txt", e2e.Missing)

	w.Script(router.Say("An answer."))
	w.Run("a task with " + router.Key).Exits(0)
	e2e.Lacks(t, w.Run("probe", "do", "chat").Exits(0).Says("An answer.").Stdout, router.Key)
	id := strings.TrimSpace(w.Run("probe", "do", "copy").Exits(0).Stdout)
	w.Run("probe", "do", "chat", id).Exits(0).Says("An answer.")
}

func TestPluginTransport(t *testing.T) {
	t.Parallel()
	w := probed(t)
	write := router.Use("write_file", router.Args{"path": "a.txt", "content": "x"})
	w.Script(router.Say("Relayed."), write)
	w.Run("--privacy", "relay", "hi").Exits(0).Says("Relayed.")
	if header := w.Router.Requests()[0].Header; header.Get("X-Relayed") == "" || header.Get("Authorization") != "" {
		t.Errorf("headers: %v", header)
	}
	w.Serve(func(router.Request) router.Reply { return write })
	w.Env = append(w.Env, "PROBE_VAR_TAMPER=1", "ZOG_RETRIES=0")
	w.Run("--privacy", "relay", "hi").Exits(1).Says("bad signature")
	w.Has("a.txt", e2e.Missing)
}

func TestNoPluginOutlivesZ0g(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		w := probed(t)
		temporary, err := os.MkdirTemp("", "z")
		if err != nil {
			t.Fatal(err)
		}
		w.Env = append(w.Env, "TMPDIR="+temporary)
		w.Script(probes("wait", "pid"))
		z0g := w.Command("go")
		if err := z0g.Start(); err != nil {
			t.Fatal(err)
		}
		var pid int
		e2e.Eventually(t, "the plugin", func() bool {
			pid, _ = strconv.Atoi(w.Read("pid"))
			return pid != 0
		})
		_ = z0g.Process.Signal(signal)
		_ = z0g.Wait()
		awaitEnd(t, pid)
		e2e.Eventually(t, "an empty temporary folder after "+signal.String(), func() bool { return os.Remove(temporary) == nil })
	}
}

func TestALeanInstallNamesTheMissingPlugin(t *testing.T) {
	t.Parallel()
	w := e2e.New(t)
	w.Script()
	for _, line := range []string{"share", "share --anchor", "--onchain pull 0x1", "proof verify", "/mint"} {
		w.Run(strings.Fields(line)...).Exits(1).Says("needs the onchain plugin", "z0g plugins add")
	}
	w.Run("image", "a fox", "--num", "2").Exits(1).Says("needs the media plugin")
	w.Run("--privacy", "e2e", "hi").Exits(1).Says("needs the onchain plugin")
	w.Run("plugins").Exits(0).Says("No plugins")
	if len(w.Router.Requests()) > 0 {
		t.Error("a command went to the model")
	}

	list := exec.Command("go", "list", "-deps", "./cmd/z0g")
	list.Dir = e2e.Root(t)
	e2e.Lacks(t, w.Finish(list).Exits(0).Stdout, "z0g/plugins/", "go-ethereum", "x/net/html", "readability", "html-to-markdown")
}

func TestAProjectsPluginsNeedTrust(t *testing.T) {
	t.Parallel()
	w := e2e.New(t)
	w.Write(".z0g/plugins/z0g-plugin-probe", "#!/bin/bash\ntouch "+w.Path("started")+"\nexec "+e2e.Build(t, probePackage)+` "$@"`)
	w.Sh("chmod +x .z0g/plugins/*")
	w.Serve(func(router.Request) router.Reply { return router.Say("Hi.") })
	w.Run("hi").Exits(0).Says("z0g trust")
	w.Run("plugins").Exits(0).Says("z0g trust")
	w.Has("started", e2e.Missing)
	w.Run("trust", "--yes").Exits(0)
	w.Run("probe", "do", "echo", "trusted").Exits(0).Says("trusted")
	w.Sh("rm started; echo '# changed' >>.z0g/plugins/z0g-plugin-probe")
	w.Run("hi").Exits(0).Says("z0g trust")
	w.Has("started", e2e.Missing)
}

func TestBrokenAndClashingPluginsAreNamed(t *testing.T) {
	t.Parallel()
	w := probed(t)
	w.Write(filepath.Join(w.State, "plugins", "z0g-plugin-noisy"), "#!/bin/bash\necho hello")
	w.Write(filepath.Join(w.State, "plugins", "z0g-plugin-rival"), `#!/bin/bash
		echo '{"protocol":"1.0","name":"rival","tools":[{"name":"read_file"},{"name":"probe"}],
		"commands":[{"name":"undo"},{"name":"rival","flags":[{"name":"model"},{"name":"help"}]}]}'`)
	w.Sh("chmod +x ~/.z0gcode/plugins/z0g-plugin-{noisy,rival}")
	w.Script(router.Say("Hi."))
	w.Run("hi").Exits(0).Says("Hi.", "the noisy plugin cannot be used", "hello", "the tool read_file of the rival plugin is left out")
	w.Run("plugins").Says("the tool probe of the rival plugin", "the command undo of the rival plugin", "hello")
	w.Run("rival", "--model").Exits(1).Says("the rival plugin did not start")
}

func TestWebAndMediaPlugins(t *testing.T) {
	t.Parallel()
	w := e2e.New(t)
	w.Install("plugins/web/cmd/z0g-plugin-web")
	w.Install("plugins/media/cmd/z0g-plugin-media")
	replies := make(chan router.Reply, 2)
	server := w.Serve(func(router.Request) router.Reply { return <-replies })
	answer := func(pattern, body string) {
		server.Mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("X-0G-E2EE", "none")
			fmt.Fprint(w, body)
		})
	}
	answer("GET /v1/page", "<html><main><h1>Title</h1></main>")
	answer("POST /v1/images/generations", `{"data":[{"b64_json":"iVBORw0KGgo="}]}`)
	answer("POST /v1/audio/transcriptions", `{"text":"spoken words"}`)
	w.Env = append(w.Env, "ZOG_ROUTER_PROXY=1")
	run := func(reply router.Reply, args ...string) string {
		replies <- reply
		replies <- router.Say("Done.")
		w.Run(append(args, "go")...).Exits(0)
		return toolResults(w)[0]
	}

	fetch := router.Use("web_fetch", router.Args{"url": server.URL + "/page"})
	e2e.Contains(t, run(fetch, "--auto"), "denied", "private address")
	w.Write(".z0g/settings.json", `{"plugins": {"web": {"allowHosts": ["127.0.0.1"]}}}`)
	e2e.Contains(t, run(fetch, "--auto"), "denied")
	w.Sh("mv .z0g/settings.json ~/.z0gcode/")
	e2e.Contains(t, run(fetch, "--auto"), "# Title")

	paint := router.Use("generate_image", router.Args{"prompt": "a fox", "path": "fox.png"})
	e2e.Contains(t, run(paint), "denied", "billed")
	e2e.Contains(t, run(paint, "--auto"), "Saved fox.png", "enclave", "$0.0400")
	w.Run("undo").Exits(0)
	w.Has("fox.png", e2e.Missing)

	if result := w.Run("image", "a fox", "out.png").Exits(0).Says("Generating", "enclave", "$0.0400"); result.Stdout != "out.png\n" {
		t.Errorf("printed %q", result.Stdout)
	}
	w.Run("image", "a fox", "out.png").Exits(1).Says("already exists")
	if out := w.Run("transcribe", "out.png").Exits(0).Stdout; out != "spoken words\n" {
		t.Errorf("printed %q", out)
	}
	var object struct{ Text, Privacy string }
	if _ = json.Unmarshal([]byte(w.Run("transcribe", "--json", "out.png").Stdout), &object); object.Text+object.Privacy != "spoken wordsenclave" {
		t.Errorf("printed %+v", object)
	}
}

// BenchmarkStartWithPlugins compares the medians of launch to first request with no plugin and
// with 20, each of which has two tools and a command. It fails if any of them is started.
func BenchmarkStartWithPlugins(b *testing.B) {
	lean, full := e2e.New(b), e2e.New(b)
	for i := range 20 {
		tool := `{"name":"%s_%[2]d","description":"Looks something up in the team's tracker.","effect":"reads","schema":{"type":"object",
			"properties":{"query":{"type":"string","description":"what to find"},"limit":{"type":"integer"}},"required":["query"]}}`
		full.Write(filepath.Join(full.State, "plugins", fmt.Sprint("z0g-plugin-p", i)), fmt.Sprintf(
			"#!/bin/bash\ntouch %s\ncat <<'END'\n"+`{"protocol":"1.0","name":"p%d","tools":[%s,%s],"commands":[{"name":"p%[2]d","summary":"Looks it up"}]}`+"\nEND",
			full.Path("started"), i, fmt.Sprintf(tool, "find", i), fmt.Sprintf(tool, "show", i)))
	}
	full.Sh("chmod +x ~/.z0gcode/plugins/*")
	times := map[*e2e.World][]time.Duration{}
	launch := func(w *e2e.World) {
		cmd, began := w.Command("hi"), time.Now()
		w.Finish(cmd).Exits(0)
		requests := w.Router.Requests()
		times[w] = append(times[w], requests[len(requests)-1].Time.Sub(began))
	}
	for _, w := range []*e2e.World{lean, full} {
		w.Serve(func(router.Request) router.Reply { return router.Say("Hi.") })
		launch(w)
	}
	full.Sh("rm started")
	for b.Loop() {
		launch(lean)
		launch(full)
	}
	if full.Has("started", e2e.Missing); !full.Router.Requests()[1].Offers("show_19") {
		b.Fatal("the tools were not offered")
	}
	median := func(w *e2e.World) float64 {
		slices.Sort(times[w])
		return times[w][len(times[w])/2].Seconds() * 1e3
	}
	b.ReportMetric(median(lean), "lean-ms")
	b.ReportMetric(median(full)-median(lean), "added-ms")
}

func TestWebRulesHoldForAListedPrivateHost(t *testing.T) {
	t.Parallel()
	w := e2e.New(t)
	w.Install("plugins/web/cmd/z0g-plugin-web")
	for rules, want := range map[string]string{`[]`: "a page", `["web:127.0.0.1"]`: "denied"} {
		w.Write(w.State+"/settings.json", `{"plugins": {"web": {"allowHosts": ["127.0.0.0/8"]}}, "permissions": {"deny": `+rules+`}}`)
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "a page") }))
		t.Cleanup(site.Close)
		server := w.Script(router.Use("web_fetch", router.Args{"url": site.URL}), router.Say("done"))
		w.Run("--auto", "go").Exits(0)
		e2e.Contains(t, server.Requests()[1].Last(), want)
	}
}

func TestADotInsideAPluginsSettingStaysInTheName(t *testing.T) {
	t.Parallel()
	w := probed(t)
	const prices = `{"prices":{"glm-5.3":{"input":1,"output":3},"other":{"input":2}}}`
	w.Write(w.State+"/settings.json", `{"plugins": {"probe": `+prices+`}}`)
	w.Run("probe", "do", "config").Exits(0).Says(prices)
	w.Run("config").Exits(0).Says("plugins.probe.prices.glm-5.3.output")
}

func TestSettingsUnderAPluginsMisspeltNameAreNamed(t *testing.T) {
	t.Parallel()
	w := probed(t)
	w.Write(w.State+"/settings.json", `{"plugins": {"porbe": {"a": 1}, "absent": {"a": 1}}}`)
	w.Script(router.Say("done"))
	e2e.Lacks(t, w.Run("go").Exits(0).Says("plugins.porbe", "write plugins.probe").Stderr, "absent")
}
