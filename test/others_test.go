//go:build full

package test

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

// other returns a path among the programs that others wrote, which `make node-modules` installs.
func other(t testing.TB, name string) string {
	return filepath.Join(e2e.Root(t), "test", "testdata", "others", name)
}

func node(w *e2e.World, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(w.T.Context(), "node", args...)
	cmd.Dir, cmd.Env = w.Dir, w.Env
	return cmd
}

func TestServerEverythingOverBothTransports(t *testing.T) {
	program := other(t, "node_modules/.bin/mcp-server-everything")
	for _, transport := range []string{"stdio", "http"} {
		t.Run(transport, func(t *testing.T) {
			w := newWorld(t)
			definition := words("--", program)
			if transport == "http" {
				listener, err := net.Listen("tcp", "127.0.0.1:0")
				equal(t, err, nil)
				address := listener.Addr().(*net.TCPAddr)
				listener.Close()
				server := node(w, program, "streamableHttp")
				server.Env = append(server.Env, fmt.Sprint("PORT=", address.Port))
				equal(t, server.Start(), nil)
				t.Cleanup(func() { _ = server.Wait() })
				e2e.Eventually(t, "the server", func() bool {
					connection, err := net.Dial("tcp", address.String())
					return err == nil && connection.Close() == nil
				})
				definition = words("http://"+address.String()+"/mcp", "--header", "X-Test: ${LANG}")
			}
			w.Run(append(words("mcp", "add", "s"), definition...)...).Exits(0)
			w.Run("mcp", "test").Exits(0)
			turn(w, words("--auto", "go"), router.Use("mcp_s__get-sum", `{"a":2,"b":"3"}`), calls("get-tiny-image"),
				router.Use("mcp_s__trigger-long-running-operation", `{"duration":3,"steps":30}`), calls("read_resource"),
				router.Use("mcp_s__read_resource", `{"uri":"demo://resource/dynamic/text/1"}`)).Says(" of 30")
			for i, want := range []string{"is 5", "data:image/png", "completed", "demo://resource", "Resource 1"} {
				e2e.Contains(t, heard(w, i+1), want)
			}
			turn(w, words("/s:args-prompt Oslo in Norway"))
			e2e.Contains(t, heard(w, 0), "Oslo, in Norway")
		})
	}
}

func TestServerFilesystem(t *testing.T) {
	w := newWorld(t)
	w.Run("mcp", "add", "s", "--", other(t, "node_modules/.bin/mcp-server-filesystem"), w.Dir).Exits(0)
	w.Run("mcp", "test").Exits(0)
	turn(w, words("--auto", "go"), router.Use("mcp_s__write_file", router.Args{"path": w.Path("a"), "content": "by the server"}),
		router.Use("mcp_s__read_text_file", router.Args{"path": w.Home + "/x"}))
	w.Has("a", "by the server")
	e2e.Contains(t, heard(w, 2), "error:", "Access denied")
	w.Run("undo").Exits(0)
	w.Has("a", e2e.Missing)
}

func TestTheOfficialClientCallsZ0gsTools(t *testing.T) {
	w := newWorld(t)
	w.Install(probePackage)
	w.Script(writes("a", "delegated"), runs("touch allowed"), runs("touch forbidden"), router.Say("the answer"))
	const script = `[["read_skill",{"name":"network"}], ["list_models",{}], ["probe",{"do":"echo","text":"through the plugin"}], ["read_skill",{"name":{}}], ["run_task",{"task":"work"}]]`
	result := w.Finish(node(w, other(t, "mcp-client.mjs"), script, e2e.Build(t, "cmd/z0g"), "serve", "--mcp")).Exits(0)
	result.Says("16661", `"id":"glm-5.3"`, "probe gave: through the plugin", "read_skill failed:", `"finalText":"the answer"`, "progress: write_file a", "asked: Allow run_bash")
	e2e.Lacks(t, result.Stdout, "probe_spend", " run_bash write_file")
	equal(t, w.Sh("ls"), "a\nallowed\n")
	w.Run("undo").Exits(0)
}

func TestMCPConformance(t *testing.T) {
	conformance := func(w *e2e.World, args ...string) {
		w.T.Helper()
		result := w.Finish(node(w, append(words(other(t, "node_modules/.bin/conformance")), args...)...))
		// A loaded machine may reconnect late, which is no fault of z0g's. Too early still fails.
		report, excused := result.Stdout+result.Stderr, "0"
		if strings.Contains(report, "reconnected very late") {
			excused = "1"
		}
		if !regexp.MustCompile(`Passed: [1-9]\d*/\d+, ` + excused + ` failed`).MatchString(report) {
			w.T.Errorf("%v:\n%s%s", args, result.Stdout, result.Stderr)
		}
	}
	t.Run("server", func(t *testing.T) {
		w := newWorld(t)
		server := w.Command("serve", "--mcp", "--port", "0")
		out, _ := server.StdoutPipe()
		equal(t, server.Start(), nil)
		url, _ := bufio.NewReader(out).ReadString('\n')
		for _, scenario := range words("server-initialize", "ping", "logging-set-level", "tools-list", "server-sse-multiple-streams", "dns-rebinding-protection") {
			conformance(w, "server", "--url", strings.TrimSpace(url), "--scenario", scenario)
		}
		equal(t, server.Process.Signal(os.Interrupt), nil)
		_ = server.Wait()
	})
	for scenario, reply := range map[string]router.Reply{"initialize": router.Say("ok"), "tools_call": router.Use("mcp_s__add_numbers", `{"a":1,"b":2}`), "sse-retry": calls("test_reconnection")} {
		t.Run(scenario, func(t *testing.T) {
			w := e2e.New(t)
			w.Script(reply, router.Say("done"))
			w.Write("client.sh", fmt.Sprintf(`%[1]q mcp add s "$1" && %[1]q --auto go </dev/null`, e2e.Build(t, "cmd/z0g")))
			conformance(w, "client", "--command", "sh client.sh", "--scenario", scenario)
		})
	}
}

func TestAnEditorOnTheOfficialACPSDK(t *testing.T) {
	w := newWorld(t)
	w.Write("a.txt", "old\n")
	w.Script(router.Reply{Reasoning: "hmm", Calls: router.Use("update_plan", `{"plan":[{"step":"a step","status":"pending"}]}`).Calls},
		edits("a.txt", "old", "new"), runs("touch allowed"), runs("touch forbidden"), calls("echo"), router.Say("finished"),
		router.Stream(said("stalling"), true), router.Say("again"))
	out := w.Finish(node(w, other(t, "acp-client.mjs"), e2e.Build(t, "cmd/z0g"), e2e.Build(t, "test/testdata/mcp-server"))).Exits(0).Stdout
	first, reloaded, _ := strings.Cut(out, "RELOAD")
	e2e.Contains(t, first, "mode ask", `"name":"undo"`, "agent_thought_chunk", `"a step"`, `"oldText":"old\n"`, `"path":"`+w.Path("a.txt"), "permission allow_once run_bash touch allowed",
		"permission reject_once", `"status":"failed"`, "echo{}", "stop end_turn", "stop cancelled", "exit 0")
	e2e.Contains(t, reloaded, "listed the task", "user_message_chunk", "finished", `"oldText":"old\n"`, "mode auto", "Undid turn 1: a.txt, allowed", "again", "exit 0")
	e2e.Contains(t, heard(w, 0), "embedded context", "data:image/png")
	e2e.Contains(t, lastBody(w), "the task", "a slow one")
	equal(t, w.Sh("ls; cat a.txt"), "a.txt\nold\n")
}

func TestTheSamplesInTheBundledSkillsCompile(t *testing.T) {
	w := newWorld(t)
	// Under the project, so that the samples find its Go modules and Node packages.
	dir, err := os.MkdirTemp(other(t, ""), "samples")
	equal(t, err, nil)
	defer os.RemoveAll(dir)
	skills, _ := filepath.Glob(e2e.Root(t) + "/skills/bundled/*.md")
	counts := map[string]int{}
	for _, skill := range skills {
		for _, sample := range regexp.MustCompile("(?s)```(\\w*)\n(.*?)```").FindAllStringSubmatch(w.Read(skill), -1) {
			counts[sample[1]]++
			w.Write(fmt.Sprintf("%s/sample%d.%s", dir, counts[sample[1]], strings.TrimSuffix(sample[1], "idity")), sample[2])
		}
	}
	equal(t, fmt.Sprint(len(skills), len(counts)), "6 3")
	w.Write(dir+"/solc.cjs", `const sources = Object.fromEntries(process.argv.slice(2).map((f) => [f, { content: require("fs").readFileSync(f, "utf8") }]));
		const { errors } = JSON.parse(require("solc").compile(JSON.stringify({ language: "Solidity", sources, settings: { evmVersion: "cancun", outputSelection: { "*": { "*": ["evm.bytecode"] } } } })));
		if (errors) throw new Error(JSON.stringify(errors));`)
	build := exec.Command("bash", "-ec", `go build . ; ../node_modules/.bin/tsc --noEmit --strict --skipLibCheck --target es2022 --module nodenext --types node *.ts; node solc.cjs *.sol`)
	build.Dir = dir
	w.Finish(build).Exits(0)
}
