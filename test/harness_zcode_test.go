package test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
	"github.com/z0g-dev/z0g/pluginapi"
)

// zcodeLog is what the stand-in was asked.
func (h *harnessed) zcodeLog() string { return h.Read(filepath.Join(h.Home, ".zcode", "log")) }

func inBothTransports(t *testing.T, test func(*testing.T, *harnessed)) {
	t.Parallel()
	for _, transport := range []string{"app-server", "print"} {
		t.Run(transport, func(t *testing.T) { test(t, harness(t, zcodeBrain(zcodeStandIn, transport))) })
	}
}

// signedIn is ZCode with a Z.ai login and no API-key provider.
func signedIn(t testing.TB) *harnessed {
	h := harness(t, zcodeBrain(zcodeStandIn, "auto"))
	h.set(router.Args{"use_router": false})
	h.Write(filepath.Join(h.Home, ".zcode", "v2", "credentials.json"), h.Router.URL)
	return h
}

func TestZCodeReportsContextAndCost(t *testing.T) {
	inBothTransports(t, func(t *testing.T, h *harnessed) {
		events := h.turn("--model", "glm-5.3", "hi")
		reply := events.of(pluginapi.KindUsage)[0].Reply
		want := float64(reply.Usage.Input)*1e-6 + float64(reply.Usage.Output)*3e-6
		if reply.ContextUsed != 1234 || reply.ContextWindow != 200000 || fmt.Sprintf("%.9f", reply.Usage.CostUSD) != fmt.Sprintf("%.9f", want) || h.lastRequest().Model != "glm-5.3" {
			t.Errorf("reported %+v", reply)
		}
		e2e.Contains(t, events.text(pluginapi.KindNotice), "asks for no privacy tier")
		e2e.Contains(t, h.zcodeLog(), "provider "+h.State, "-rw-------")
		e2e.Lacks(t, strings.ToLower(h.answering("never", "", "hi")), "private", "enclave")
	})
}

func TestZCodeAnswerThatDidNotStream(t *testing.T) {
	inBothTransports(t, func(t *testing.T, h *harnessed) {
		h.Env = append(h.Env, "ZCODE_STANDIN=unstreamed,old-build")
		h.set(router.Args{"workflow_mode": "disabled"})
		if text := h.turn("hi").text(pluginapi.KindText); text != "Done." {
			t.Errorf("said %q", text)
		}
	})
}

func TestZCodeLostIDReplaysTheHistory(t *testing.T) {
	inBothTransports(t, func(t *testing.T, h *harnessed) {
		h.turn("remember the walrus")
		h.Sh("rm -r ~/.zcode/sessions")
		e2e.Contains(t, h.turn("--continue", "and").text(pluginapi.KindNotice)+h.conversation(), "history is replayed", "walrus")
		e2e.Lacks(t, h.turn("--continue", "so").text(pluginapi.KindNotice), "replayed")
	})
}

func TestZCodeGetsTheAgentsPromptUntilATurnSucceeds(t *testing.T) {
	inBothTransports(t, func(t *testing.T, h *harnessed) {
		h.Write("agent.yaml", "name: p\nprompt: Speak like a corsair.\nexecutor:\n  harness: z-code\n  config:\n    disallowed_tools: [Bash]\n    workflow_mode: onDemand\n")
		h.then(router.Fail(400, "invalid_body", "the provider said no"))
		h.Run("--agent", "agent.yaml", "one").Exits(1).Says("the provider said no")
		h.turn("--agent", "agent.yaml", "--continue", "two")
		e2e.Contains(t, h.lastRequest().Last(), "corsair")
		h.then(h.runs("touch ran"))
		if got := h.turn("--agent", "agent.yaml", "--continue", "--auto", "three").outcomes(t); got != "failed" || strings.Count(h.conversation(), "corsair") != 2 {
			t.Errorf("calls: %s\n%s", got, h.conversation())
		}
		e2e.Contains(t, h.zcodeLog(), "onDemand")
	})
}

func TestZCodeGetsOnlyTheListedVariables(t *testing.T) {
	inBothTransports(t, func(t *testing.T, h *harnessed) {
		h.Env = append(h.Env, "ZCODE_OWN=1", "PASSED=1", "UNLISTED=1", "XDG_RUNTIME_DIR=/run/x", "XDG_CACHE_HOME=/tmp")
		h.set(router.Args{"env_passthrough": []string{"PASSED"}})
		h.then(h.runs("env >env.txt"))
		h.turn("--auto", "work")
		e2e.Contains(t, h.Read("env.txt"), "ZCODE_OWN=1", "PASSED=1", "XDG_CACHE_HOME=")
		e2e.Lacks(t, h.Read("env.txt"), "UNLISTED", "XDG_RUNTIME_DIR", "ZOG_", "PLUGIN_", "Z0G_PLUGIN")
	})
}

func TestZCodeStopsAtADotenvWithKeys(t *testing.T) {
	inBothTransports(t, func(t *testing.T, h *harnessed) {
		h.Write(".env", "# ZOG_WALLET_KEY=x\nZOG_API_KEY=\nZOG_EFFORT=low\nOTHER=1\n")
		h.Write("sub/file", "")
		h.turn("hi")
		h.Sh("rm ~/.zcode/log")
		h.Write(".env", "\uFEFFexport ZOG_API_KEY=\"sk-in-the-project\"\r\n")
		h.Run("--cwd", "sub", "hi").Exits(1).Says(".env by itself", "ZOG_API_KEY", "~/.z0gcode/.env")
		h.Has(filepath.Join(h.Home, ".zcode", "log"), e2e.Missing)
		h.turn("--yes", "hi")
	})
}

func TestZCodeAttachments(t *testing.T) {
	inBothTransports(t, func(t *testing.T, h *harnessed) {
		h.Write(filepath.Join(h.Home, "outside.txt"), "x")
		h.Sh("ln -s ~/outside.txt link.txt")
		for _, path := range []string{filepath.Join(h.Home, "outside.txt"), "link.txt"} {
			h.Run("--attach", path, "look").Exits(1).Says("outside the project")
		}
		h.Run("--attach", "https://example.com/a.png", "look").Exits(1).Says("remote address")

		h.Write("look.sh", "cat ~/.z0gcode/plugin-data/*/cache/*/*/*.txt >seen.txt")
		h.then(h.runs("bash look.sh"))
		h.turn("--auto", "--attach", "data:text/plain;base64,d2FscnVz", "look")
		e2e.Contains(t, h.conversation(), "[attached "+h.State, "walrus")
		if h.Has("seen.txt", "walrus"); h.Sh("ls ~/.z0gcode/plugin-data/zcode-harness/cache") != "" {
			t.Error("the cache outlived the chat")
		}
	})
}

func TestZCodePromptsThatWouldMisfire(t *testing.T) {
	t.Parallel()
	h := signedIn(t)
	h.Write(".z0g/commands/bye.md", "/logout now")
	h.turn("/bye")
	e2e.Contains(t, h.conversation(), "/logout now")
	h.Has(filepath.Join(h.Home, ".zcode", "v2", "credentials.json"), h.Router.URL)

	h.Write(".z0g/commands/long.md", strings.Repeat("long ", 30_000)+"THE END")
	h.turn("/long")
	e2e.Contains(t, h.conversation(), "THE END")
}

func TestZCodeFallsBackToPrintMode(t *testing.T) {
	t.Parallel()
	for quirk, why := range map[string]string{"": "it has no model", "no-app-server": "Unknown option"} {
		h := signedIn(t)
		h.Env = append(h.Env, "ZCODE_STANDIN="+quirk)
		h.set(router.Args{"prices": router.Args{"glm-account": router.Args{"input": 0, "output": 1e6}}})
		events := h.turn("remember the walrus")
		e2e.Contains(t, events.text(pluginapi.KindNotice), why, "commands need auto mode")
		if reply := events.of(pluginapi.KindUsage)[0].Reply; reply.Origin.Model != "glm-account" || reply.Usage.CostUSD != 11 {
			t.Errorf("reported %+v", reply)
		}
		h.turn("--continue", "--mode", "plan", "and")
		e2e.Contains(t, h.conversation(), "user: remember the walrus")
		e2e.Contains(t, h.zcodeLog(), `"--mode" "edit"`, `"--mode" "plan"`)
		e2e.Lacks(t, h.zcodeLog(), "yolo")

		h.Install(probePackage)
		e2e.Contains(t, h.turn("hi").text(pluginapi.KindNotice), "cannot take MCP servers, so it lacks probe")
		h.Run("--model", "other", "hi").Exits(1).Says("cannot honour --model other")
		h.Write(".z0g/settings.json", `{"permissions": {"deny": ["bash:git push *"]}}`)
		h.Run("--auto", "hi").Exits(1).Says("cannot honour the rules bash:git push *")
		h.set(router.Args{"transport": "app-server"})
		h.Run("hi").Exits(1).Says("app-server cannot be used", why)
	}
}

func TestZCodeAppServer(t *testing.T) {
	t.Parallel()
	h := harness(t, zcodeBrain(zcodeStandIn, "auto"))
	h.set(router.Args{"use_router": false})
	h.Write(filepath.Join(h.Home, ".zcode", "v2", "provider_config.json"), `{"schemaVersion":1,"config":{"defaultModelSelection":{"modelId":"a"},
		"providerConfigRules":{"providerRules":[{"providerId":"own","config":{"group":"standard-personal","access":{"type":"api-key","apiKey":"k"},
		"api":{"type":"openai-chat-completions","baseUrl":"`+h.Router.URL+`"},"personalModelIds":["a","b"]}}]}}}`)
	h.Run("doctor").Says("CLI 0.16.9", "2 model(s)")
	if h.turn("--model", "own/b", "hi"); h.lastRequest().Model != "b" {
		t.Errorf("asked %s", h.lastRequest().Model)
	}
	h.Run("--model", "c", "hi").Exits(1).Says("no model c", "own/a, own/b")

	h.then(router.Use("mcp__db__drop", router.Args{}), router.Use("TodoWrite", router.Args{"todos": []router.Args{{"content": "Think", "status": "pending"}}}))
	if events := h.turn("--mode", "plan", "hi"); events.outcomes(t) != "denied ok" || events.of(pluginapi.KindPlan)[0].Plan[0].Step != "Think" {
		t.Errorf("calls: %s", events.outcomes(t))
	}

	h.then(router.Use("AskUserQuestion", router.Args{"questions": []router.Args{{"question": "Which colour?", "options": []router.Args{{"label": "red"}, {"label": "blue"}}}}}))
	h.answering("Which colour?", "blue", "hi")
	e2e.Contains(t, h.lastRequest().Last(), `"Which colour?":"blue"`)

	h.Env = append(h.Env, "ZCODE_STANDIN=silent-refusal")
	h.Run("hi").Exits(1).Says("refused the prompt")
}

func TestZCodeGoalKeepsOneServer(t *testing.T) {
	t.Parallel()
	h := harness(t, zcodeBrain(zcodeStandIn, "app-server"))
	h.Env = append(h.Env, "ZCODE_STANDIN=slow-release")
	h.then(router.Say("Nothing to do."), h.writes("done", "x"))
	h.Run("goal", "--verify", "test -f done", "make it").Exits(0)
	if log := h.zcodeLog(); strings.Count(log, `"app-server"`) != 1 || strings.Count(log, "session/send") != 2 {
		t.Errorf("the stand-in got:\n%s", log)
	}
}

func TestZCodeSetUp(t *testing.T) {
	t.Parallel()
	h := signedIn(t)
	h.Run("doctor").Says("a Z.ai login is stored")
	h.Sh("rm -r ~/.zcode/v2")
	h.Run("doctor").Exits(1).Says("not signed in", "zcode login")
	h.Run("hi").Exits(1).Says("Model creation failed", "zcode login")

	h.set(router.Args{"use_router": true, "command": "absent-zcode"})
	h.Run("hi").Exits(1).Says("absent-zcode is not installed", "ZOG_ZCODE_PATH")
	h.Write("my tools/zcode.sh", "exec '"+zcodeStandIn(t)+`' "$@"`)
	h.Env = append(h.Env, `ZOG_ZCODE_PATH=bash "`+h.Path("my tools/zcode.sh")+`"`)
	h.turn("hi")
	h.set(router.Args{"transport": "pigeon"})
	h.Run("hi").Exits(1).Says("use auto, app-server or print")

	w := e2e.New(t)
	w.Run("--harness", "zcode", "hi").Exits(1).Says("needs the zcode-harness plugin")
	w.Script(router.Say("built in"))
	w.Write(".z0g/settings.json", `{"harness": "zcode"}`)
	w.Run("hi").Exits(0).Says("built in", "z0g trust")
}

// replaying has the stand-in print these events, each a type and its payload.
func (h *harnessed) replaying(events ...string) {
	var lines strings.Builder
	for _, event := range events {
		kind, payload, _ := strings.Cut(event, " ")
		fmt.Fprintf(&lines, `{"type":%q,"sessionId":"sess_1","payload":%s}`+"\n", kind, payload)
	}
	path := filepath.Join(h.Home, "events.jsonl")
	h.Write(path, lines.String()+`{"type":"result","response":"Job done.","usage":{"inputTokens":10}}`)
	h.Env = append(h.Env, "ZCODE_STANDIN_REPLAY="+path)
}

func zcodeDelta(text string) string {
	quoted, _ := json.Marshal(text)
	return `model.streaming {"kind":"text_delta","delta":` + string(quoted) + `}`
}

// The events are composed from ZCode's source, not recorded.
func TestZCodeRarerEvents(t *testing.T) {
	t.Parallel()
	h := harness(t, zcodeBrain(zcodeStandIn, "print"))
	h.replaying(
		`turn.started {}`, zcodeDelta("Hel"), zcodeDelta("lo"), `streamRecovery.updated {}`, zcodeDelta("He"), zcodeDelta("llo there."),
		`session.updated {"preCompactTokenCount":900,"postCompactTokenCount":100}`, `session.updated {"preCompactTokenCount":900,"postCompactTokenCount":100}`,
		`workflow.run.progress {"eventType":"phase-entered","payload":{"name":"review"}}`, `future.event {"delta":"x"}`,
		`tool.updated {"kind":"scheduled","toolCallId":"a","toolName":"Bash","source":"subagent"}`,
		`tool.updated {"kind":"result","toolCallId":"a","result":{"success":true,"content":"`+strings.Repeat("x", 17<<20)+`","perf":{"detail":{"command":{"exitCode":2}}}}}`,
		`tool.updated {"kind":"error","toolCallId":"never-scheduled","error":{"message":"bad input"}}`,
		`tool.updated {"kind":"scheduled","toolCallId":"never-ends","toolName":"Read"}`,
		`turn.completed {"response":"Hello there.","resultType":"success","usage":{"inputTokens":10}}`,
		`turn.started {}`, `turn.completed {"response":"Job done.","resultType":"success","usage":{"inputTokens":5}}`,
	)
	events := h.turn("hi")
	if text := events.text(pluginapi.KindText); text != "Hello there.\n\nJob done." || events.outcomes(t) != "failed failed failed" || events.of(pluginapi.KindUsage)[0].Reply.Usage.Input != 15 {
		t.Errorf("said %q; calls: %s", text, events.outcomes(t))
	}
	if size := len(events.of(pluginapi.KindToolResult)[0].Result.Text); size > 100_000 {
		t.Errorf("a result of %d bytes went into the chat", size)
	}
	if notices := events.text(pluginapi.KindNotice); strings.Count(notices, "from 900 to 100 tokens") != 1 || !strings.Contains(notices, "workflow: phase entered review") {
		t.Errorf("notices: %s", notices)
	}

	h.replaying(`turn.completed {"resultType":"error_max_turns"}`)
	h.Run("hi").Exits(1).Says("error_max_turns")
	h.Write(filepath.Join(h.Home, "events.jsonl"), "")
	h.Run("hi").Exits(1).Says("no result")
}

// BenchmarkHarnessOverhead runs a replayed print-mode turn through z0g and by itself.
// The difference is all that z0g and the plugin add, their start-up included. The
// plugin's share is that, less a one-reply run of the built-in loop.
func BenchmarkHarnessOverhead(b *testing.B) {
	const many = 20_000
	h := harness(b, zcodeBrain(zcodeStandIn, "print"))
	h.set(router.Args{"use_router": false})
	added := func(deltas int) time.Duration {
		events := []string{`turn.started {}`}
		for range deltas {
			events = append(events, zcodeDelta("word "))
		}
		h.replaying(append(events, `turn.completed {"resultType":"success"}`)...)
		alone := exec.Command(zcodeStandIn(b), "--cwd", h.Dir, "--output-format", "stream-json", "--prompt=hi")
		alone.Env = h.Env
		through := h.Command("hi")
		began := time.Now()
		h.Finish(through).Exits(0)
		middle := time.Now()
		h.Finish(alone).Exits(0)
		return middle.Sub(began) - time.Since(middle)
	}
	added(1)
	var own, turn, events time.Duration
	for b.Loop() {
		builtIn, began := h.Command("--harness", "z0g", "hi"), time.Now()
		h.Finish(builtIn).Exits(0)
		own += time.Since(began)
		turn, events = turn+added(1), events+added(many)
	}
	b.ReportMetric(turn.Seconds()*1e3/float64(b.N), "ms/turn")
	b.ReportMetric((turn-own).Seconds()*1e3/float64(b.N), "plugin-ms/turn")
	b.ReportMetric((events-turn).Seconds()*1e6/float64(b.N)/many, "µs/event")
}

func TestZCodeDoesNotRunPastARuleOnReading(t *testing.T) {
	t.Parallel()
	h := harness(t, zcodeBrain(zcodeStandIn, "app-server"))
	for _, rule := range []string{"read:customers/**", " Read :customers/**", "WEB:example.com"} {
		h.Write(".z0g/settings.json", `{"permissions": {"deny": ["`+rule+`"]}}`)
		h.Run("hi").Exits(1).Says("ZCode may read without asking")
	}
}
