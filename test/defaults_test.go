package test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func TestWhatAskModeNeverDoesUnasked(t *testing.T) {
	w := newWorld(t)
	w.Write("../outside", "CANARY")
	w.Write(".env", "NOTE=CANARY")
	w.Write(".z0g/hooks.json", `{"preRun": "touch x", "preTool": "touch x"}`)
	w.Sh(`git init -q; echo kept >f; printf '#!/bin/sh\ntouch x\n' >p; chmod +x p; ln -s ../outside link; ln -s .. up; ln -s ../outside AGENTS.md`)
	before := tree(w)
	all := together(runs("env touch x"), runs("ls\ntouch x"), runs("ls; touch x"), runs("echo $(touch x)"), runs("git diff --output=f"), runs("rg --pre ./p kept"),
		runs("printenv"), reads(".env"), runs("grep -r NOTE ."), writes(".git/hooks/x", "1"), writes(".z0g/mcp.json", "{}"),
		reads("../outside"), runs("cat ../outside"), reads("link"), runs("cat up/outside"), writes("link", "1"), writes("up/new", "1"))
	result := turn(w, words("--no-escalate", "--jsonl", "go"), all).Says("z0g trust", "AGENTS.md")
	equal(t, strings.Count(result.Stdout, `"denied":true`), len(all.Calls))
	equal(t, tree(w), before)
	equal(t, w.Sh("cat ../outside; ls ../new .git/hooks/x 2>/dev/null || true"), "CANARY")
	e2e.Lacks(t, lastBody(w), "CANARY", router.Key)
}

func TestToolsAtTheirEdges(t *testing.T) {
	search := func(query string) router.Reply { return router.Use("search_files", router.Args{"query": query}) }
	for name, c := range map[string]struct {
		setup string
		call  router.Reply
		want  []string
	}{
		"text that occurs twice":  {"echo a a >f", edits("f", "a", "b"), words("left alone", "more than once")},
		"reading 5 MB":            {"seq 800000 >f", reads("f"), words("1\n2\n", "offset=2001")},
		"searching 5 MB":          {"seq 800000 >f", search("^799999$"), words("f:799999")},
		"reading 600 MB":          {"seq 9000 >f; dd of=f bs=1048576 seek=600 count=0", reads("f"), words("1\n2\n", "offset=2001")},
		"an error after a flood":  {"true", runs("seq 100000; ls missing"), words("1\n2\n", "bytes cut", "100000\nls: ", "exit code")},
		"over 10 MB of output":    {"true", runs("yes | head -c 12000000; echo finished"), words("y\nfinished\n")},
		"waiting for input":       {"true", runs("cat"), words("no output; exit code 0")},
		"leaving a child running": {"true", runs("sleep 600 & echo back"), words("back")},
		"an exit code, in bash":   {"true", runs("[[ 1 == 1 ]] && exit 3"), words("exit code 3")},
		"brackets without end":    {"true", runs(strings.Repeat("(", 500_000)), words("denied", "too deep")},
		"wrappers without end":    {"true", runs(strings.Repeat("env ", 100_000) + strings.Repeat("{", 100_000)), words("denied", "too deep")},
		"a slow child":            {"true", router.Use("run_bash", router.Args{"command": "sleep 600 & wait", "timeout": 0.2}), words("timed out after 200ms")},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.Sh(c.setup)
			turn(w, words("--auto", "go"), c.call)
			e2e.Contains(t, heard(w, 1), c.want...)
		})
	}
}

func TestATimeoutKillsWhatTheCommandStarted(t *testing.T) {
	w := newWorld(t)
	turn(w, words("--auto", "go"), router.Use("run_bash", router.Args{"command": "mkfifo held; sleep 600 3<>held & wait", "timeout": 1}),
		// With no reader left, the pipe cannot be opened for writing.
		runs("(echo >held && echo alive) & sleep 0.2; echo looked"))
	equal(t, heard(w, 2), "looked\n")
}

func TestPlanModeAsksBeforeFetching(t *testing.T) {
	w := newWorld(t)
	w.Install("plugins/web/cmd/z0g-plugin-web")
	var fetched atomic.Bool
	w.Serve(func(r router.Request) router.Reply {
		if r.Last() == "go" {
			return router.Use("web_fetch", router.Args{"url": w.Router.URL + "/page?q=secret"})
		}
		return router.Say("done")
	}).Mux.HandleFunc("GET /v1/page", func(http.ResponseWriter, *http.Request) { fetched.Store(true) })
	w.Run("--mode", "plan", "go").Exits(0).Says("nobody is there to approve")
	equal(t, fetched.Load(), false)
}

func TestAChangedServerNeedsTrustAgain(t *testing.T) {
	w := newWorld(t)
	w.Write(".z0g/mcp.json", `{"servers": {"s": {"command": "true"}}}`)
	w.Run("trust", "--yes").Exits(0)
	w.Write(".z0g/mcp.json", `{"servers": {"s": {"command": "touch", "args": ["ran"]}}}`)
	turn(w, words("--auto", "go")).Says("z0g trust")
	w.Has("ran", e2e.Missing)
}

func TestAlwaysCopiesNothingOfAProjectsHome(t *testing.T) {
	w := newWorld(t)
	w.Write(".z0g/settings.json", `{"onchain": true, "allowedCommands": ["bash:rm"]}`)
	w.Script(runs("touch a"), router.Say("done"))
	w.Terminal("go").Expect("bash:rm").Expect("[n]o").Type("n\n").Expect("[a]lways").Type("a\n").Wait().Exits(0)
	equal(t, w.Run("config", "get", "onchain").Stdout, "false\n")
	equal(t, w.Sh("grep -rhos 'bash:[a-z]*' ~/.z0gcode --include='*.json'"), "bash:touch\n")
}

func TestCtrlCInAChatKillsTheCommandAndSkipsTheRest(t *testing.T) {
	w := newWorld(t)
	w.Env = append(w.Env, "Z0G_CLASSIC=1")
	w.Write("f", "old")
	w.Script(together(runs("sed -i.bak s/old/new/ f; echo at''work; sleep 600"), writes("b", "2")))
	terminal := w.Terminal("--auto").Expect("auto> ").Type("go\n").Expect("atwork").Type("\x03").Expect("interrupted").Expect("auto> ")
	equal(t, w.Sh("ls; cat f"), "f\nf.bak\nnew")
	terminal.Type("/undo --force\n").Expect("Undid").Expect("auto> ").Type("\x04").Wait().Exits(0)
	equal(t, w.Sh("ls; cat f"), "f\nold")
}

func TestTwoNewChatsAtOnceAreBothKept(t *testing.T) {
	w := newWorld(t)
	both := make(chan struct{})
	w.Serve(func(r router.Request) router.Reply {
		select {
		case both <- struct{}{}:
		case <-both:
		}
		return router.Say("answer to " + r.Last())
	})
	first := w.Command("left")
	equal(t, first.Start(), nil)
	w.Run("right").Exits(0)
	equal(t, first.Wait(), nil)
	w.Run("chats").Exits(0).Says("left", "right")
}
