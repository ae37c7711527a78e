package test

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/z0g-dev/z0g/core/sandbox"
	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
	"github.com/z0g-dev/z0g/pluginapi"
)

// brain is a harness under test, and the words in which its model calls tools.
type brain struct {
	name, plugin          string
	write, pathArg, shell string
	// configure returns the plugin's settings, once the Router is up.
	configure func(*harnessed) router.Args
	// cannotAsk is true of ZCode's print mode.
	cannotAsk bool
}

func zcodeBrain(command func(testing.TB) string, transport string) brain {
	return brain{
		name: "zcode", plugin: "zcode-harness", write: "Write", pathArg: "file_path", shell: "Bash", cannotAsk: transport == "print",
		configure: func(h *harnessed) router.Args {
			return router.Args{"command": command(h.T), "transport": transport, "use_router": true}
		},
	}
}

func zcodeStandIn(t testing.TB) string { return e2e.Build(t, "test/testdata/zcode") }

func acpStandIn(extra ...string) brain {
	return brain{name: "acp", plugin: "acp-harness", write: "Write", pathArg: "file_path", shell: "Bash", configure: func(h *harnessed) router.Args {
		h.Sh("mkdir ~/.acp") // as signing in would
		return router.Args{"command": append([]string{e2e.Build(h.T, "test/testdata/acp-agent"), h.Router.URL}, extra...)}
	}}
}

func TestHarnessContract(t *testing.T) {
	for name, b := range map[string]brain{
		"built-in":         {name: "z0g", write: "write_file", pathArg: "path", shell: "run_bash"},
		"zcode-app-server": zcodeBrain(zcodeStandIn, "app-server"),
		"zcode-print":      zcodeBrain(zcodeStandIn, "print"),
		"acp":              acpStandIn(),
	} {
		t.Run(name, func(t *testing.T) { harnessContract(t, b) })
	}
}

// harnessed is a world in which one harness does the coding.
type harnessed struct {
	*e2e.World
	brain
	settings router.Args

	mu      sync.Mutex
	replies []router.Reply
	asked   []router.Request
}

func harness(t testing.TB, b brain) *harnessed {
	h := &harnessed{World: e2e.New(t), brain: b}
	h.Serve(func(request router.Request) router.Reply {
		h.mu.Lock()
		defer h.mu.Unlock()
		if len(request.Tools) == 0 {
			return router.Say("A title")
		}
		if h.asked = append(h.asked, request); len(h.replies) == 0 {
			return router.Say("Done.")
		}
		reply := h.replies[0]
		h.replies = h.replies[1:]
		return reply
	})
	h.Env = append(h.Env, "ZOG_HARNESS="+b.name)
	if b.plugin != "" {
		h.Install("plugins/" + b.plugin + "/cmd/z0g-plugin-" + b.plugin)
		h.settings = b.configure(h)
		h.set(nil)
	}
	return h
}

// set changes the plugin's settings.
func (h *harnessed) set(changes router.Args) {
	maps.Copy(h.settings, changes)
	data, _ := json.Marshal(router.Args{"plugins": router.Args{h.plugin: h.settings}})
	h.Write(filepath.Join(h.State, "settings.json"), string(data))
}

// then queues the model's next replies. After them, it says "Done."
func (h *harnessed) then(replies ...router.Reply) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.replies = replies
}

func (h *harnessed) lastRequest() router.Request {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.asked) == 0 {
		h.T.Fatal("the model was never asked")
	}
	return h.asked[len(h.asked)-1]
}

// conversation is what the model last read, less the system prompt.
func (h *harnessed) conversation() (text string) {
	for _, message := range h.lastRequest().Messages {
		if message.Role != "system" {
			text += message.Role + ": " + message.Text() + "\n"
		}
	}
	return text
}

func (h *harnessed) writes(path, content string) router.Reply {
	return router.Use(h.write, router.Args{h.pathArg: h.Path(path), "content": content})
}

func (h *harnessed) runs(command string) router.Reply {
	return router.Use(h.shell, router.Args{"command": command})
}

// relayed is the name under which the harness's model knows one of z0g's tools.
func (h *harnessed) relayed(tool string) string {
	return map[string]string{"opencode": "z0g_", "zcode": "mcp__z0g__", "acp": "mcp__z0g__"}[h.name] + tool
}

// turnEvents is a run's --jsonl stream.
type turnEvents []pluginapi.Event

func (h *harnessed) turn(args ...string) (events turnEvents) {
	h.T.Helper()
	for line := range strings.Lines(h.Run(append([]string{"--jsonl"}, args...)...).Exits(0).Stdout) {
		var event pluginapi.Event
		if err := json.Unmarshal([]byte(line), &event); err != nil {
			h.T.Fatalf("%v: %s", err, line)
		}
		events = append(events, event)
	}
	return events
}

func (events turnEvents) of(kind pluginapi.Kind) (chosen turnEvents) {
	for _, event := range events {
		if event.Kind == kind {
			chosen = append(chosen, event)
		}
	}
	return chosen
}

func (events turnEvents) text(kind pluginapi.Kind) (text string) {
	for _, event := range events.of(kind) {
		text += event.Text
	}
	return text
}

// outcomes lists each call's result as ok, failed or denied, and checks that it was announced once.
func (events turnEvents) outcomes(t testing.TB) string {
	t.Helper()
	var words []string
	for _, event := range events.of(pluginapi.KindToolResult) {
		words = append(words, map[[2]bool]string{{}: "ok", {true, false}: "failed", {true, true}: "denied"}[[2]bool{event.Result.Failed, event.Result.Denied}])
	}
	if calls := len(events.of(pluginapi.KindToolCall)); calls != len(words) {
		t.Errorf("%d calls had %d results", calls, len(words))
	}
	return strings.Join(words, " ")
}

// answering runs z0g on a terminal, and types an answer once it has shown the cue.
func (h *harnessed) answering(cue, answer string, args ...string) string {
	h.T.Helper()
	cmd := h.Command(args...)
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 40, Cols: 200})
	if err != nil {
		h.T.Fatal(err)
	}
	defer terminal.Close()
	var screen strings.Builder
	for buffer, typed := make([]byte, 4096), false; ; {
		n, err := terminal.Read(buffer)
		if screen.Write(buffer[:n]); err != nil {
			break
		}
		if !typed && strings.Contains(screen.String(), cue) {
			typed = true
			time.Sleep(500 * time.Millisecond) // a person's pause, in which ZCode asks again
			_, _ = io.WriteString(terminal, answer+"\r")
		}
	}
	if err := cmd.Wait(); err != nil {
		h.T.Fatalf("%v\n%s", err, screen.String())
	}
	return screen.String()
}

// stubborn starts a turn whose command, and a daemon of its, ignore SIGTERM. It returns their pids.
func (h *harnessed) stubborn(daemon bool) (z0g *exec.Cmd, pids []int) {
	line := `trap '' TERM; echo started; sleep 100 & echo $! $$ >>pids; echo ready >>pids; wait`
	if daemon {
		line = `(set -m; (trap '' TERM; exec sleep 100) >/dev/null 2>&1 & echo $! >pids); ` + line
	}
	h.then(h.runs(line))
	z0g = h.Command("--auto", "hang")
	if err := z0g.Start(); err != nil {
		h.T.Fatal(err)
	}
	e2e.Eventually(h.T, "the command", func() bool { return strings.Contains(h.Read("pids"), "ready") })
	for word := range strings.FieldsSeq(h.Read("pids")) {
		if pid, err := strconv.Atoi(word); err == nil {
			pids = append(pids, pid)
		}
	}
	return z0g, pids
}

func awaitEnd(t testing.TB, pids ...int) {
	t.Helper()
	for _, pid := range pids {
		e2e.Eventually(t, fmt.Sprint("the end of process ", pid), func() bool {
			stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
			return syscall.Kill(pid, 0) != nil || strings.Contains(string(stat), ") Z ")
		})
	}
}

// harnessContract is what a user may expect of any harness.
func harnessContract(t *testing.T, b brain) {
	check := func(name string, test func(*testing.T, *harnessed)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, harness(t, b))
		})
	}

	check("streams text and reasoning once, and counts tokens", func(t *testing.T, h *harnessed) {
		h.then(router.Reply{Reasoning: "Let me think.", Text: "One two three."})
		events := h.turn("count")
		if text, thought := events.text(pluginapi.KindText), events.text(pluginapi.KindReasoning); text != "One two three." || thought != "Let me think." {
			t.Errorf("said %q after %q", text, thought)
		}
		usage := events.of(pluginapi.KindUsage)
		if len(usage) != 1 || usage[0].Reply.Usage.Output != 13 || usage[0].Reply.Usage.Input == 0 || usage[0].Reply.Origin.Model == "" {
			t.Fatalf("usage: %+v", usage[0].Reply)
		}
		if origin := usage[0].Reply.Origin; b.plugin != "" && (origin.Harness != b.name || origin.Privacy != "" || origin.Provider != "") {
			t.Errorf("origin: %+v", origin)
		}
	})

	check("changes are shown, attested and undone", func(t *testing.T, h *harnessed) {
		h.Write("old.txt", "old\n")
		h.then(h.writes("new.txt", "new\n"), h.runs("echo changed >old.txt"), h.runs("echo oops; exit 3"))
		events := h.turn("--auto", "work")
		if got := events.outcomes(t); got != "ok ok failed" || len(events.of(pluginapi.KindFileChange)) != 2 {
			t.Fatalf("calls: %s; changes: %d", got, len(events.of(pluginapi.KindFileChange)))
		}
		e2e.Contains(t, events.of(pluginapi.KindToolResult)[2].Result.Text, "oops")
		h.Has("old.txt", "changed\n")
		if attested := h.Run("attest").Exits(0).Says("new.txt", "old.txt"); b.plugin != "" {
			attested.Says(b.name)
		}
		h.Run("undo").Exits(0)
		h.Has("old.txt", "old\n")
		h.Has("new.txt", e2e.Missing)
	})

	check("ask mode edits, but runs nothing unapproved", func(t *testing.T, h *harnessed) {
		h.then(h.writes("edit.txt", "x"), h.runs("touch ran"))
		if got := h.turn("work").outcomes(t); got != "ok denied" {
			t.Errorf("calls: %s", got)
		}
		h.Has("edit.txt", "x")
		h.Has("ran", e2e.Missing)
	})

	if !b.cannotAsk {
		check("an approved command runs, after one question", func(t *testing.T, h *harnessed) {
			h.then(h.writes("edit.txt", "x"), h.runs("touch ran"))
			if screen := h.answering("Allow", "y", "work"); strings.Count(screen, "Allow") != 1 {
				t.Errorf("asked more than once:\n%s", screen)
			}
			h.Has("edit.txt", "x")
			h.Has("ran", "")
			h.Run("undo").Exits(0)
			h.Has("edit.txt", e2e.Missing)
			h.Has("ran", e2e.Missing)
		})
		check("plugin tools are passed on, and judged once", func(t *testing.T, h *harnessed) {
			h.Install(probePackage)
			h.then(router.Use(h.relayed("probe"), router.Args{"do": "write", "text": "made.txt"}), router.Use(h.relayed("probe_undeclared"), router.Args{"do": "echo"}))
			events := h.turn("work")
			if got := events.outcomes(t); !strings.HasPrefix(got, "ok ") || got == "ok ok" || len(events.of(pluginapi.KindFileChange)) != 1 {
				t.Errorf("calls: %s; changes: %d", got, len(events.of(pluginapi.KindFileChange)))
			}
			e2e.Contains(t, h.conversation(), "written", "does not declare")
			h.then(router.Use(h.relayed("probe_undeclared"), router.Args{"do": "echo", "text": "from the sandbox"}))
			h.turn("--auto", "work")
			e2e.Contains(t, h.lastRequest().Last(), "from the sandbox")
		})
		check("MCP servers' tools are passed on", func(t *testing.T, h *harnessed) {
			server, _ := json.Marshal(router.Args{"command": e2e.Build(t, "cmd/z0g"), "args": []string{"serve", "--mcp"}, "env": router.Args{"ZOG_HOME": filepath.Join(h.Home, "other")}})
			h.Write(filepath.Join(h.State, "mcp.json"), `{"servers": {"other": `+string(server)+`}}`)
			h.then(router.Use(h.relayed("mcp_other__read_skill"), router.Args{}))
			if got := h.turn("--auto", "work").outcomes(t); got != "ok" {
				t.Errorf("calls: %s", got)
			}
			e2e.Contains(t, h.lastRequest().Last(), "storage")
		})
		check("deny rules hold in auto mode", func(t *testing.T, h *harnessed) {
			h.Write(".z0g/settings.json", `{"permissions": {"deny": ["bash:touch *"]}}`)
			h.then(h.runs("touch ran"))
			if got := h.turn("--auto", "work").outcomes(t); got != "denied" {
				t.Errorf("calls: %s", got)
			}
			h.Has("ran", e2e.Missing)
		})
	}

	check("plan mode changes nothing", func(_ *testing.T, h *harnessed) {
		for _, reply := range []router.Reply{h.writes("made", "x"), h.runs("touch made")} {
			h.then(reply)
			h.turn("--mode", "plan", "think")
			h.Has("made", e2e.Missing)
		}
	})

	check("a follow-up has the conversation and the agent's prompt, once", func(t *testing.T, h *harnessed) {
		h.Write("agent.yaml", "name: pirate\nprompt: Speak like a corsair.\nexecutor:\n  harness: "+b.name+"\n")
		h.then(router.Say("Noted, matey."))
		h.turn("--agent", "agent.yaml", "remember the walrus")
		if text := h.turn("--agent", "agent.yaml", "--continue", "what was it").text(pluginapi.KindText); text != "Done." {
			t.Errorf("said %q", text)
		}
		for _, text := range []string{"walrus", "matey", "corsair"} {
			if n := strings.Count(string(h.lastRequest().Body), text); n != 1 {
				t.Errorf("the model read %q %d times:\n%s", text, n, h.conversation())
			}
		}
		e2e.Lacks(t, h.conversation(), "<history>")
	})

	check("a fork or a change of harness keeps the history", func(t *testing.T, h *harnessed) {
		h.then(router.Say("First answer."))
		h.turn("--harness", "z0g", "first request")
		h.then(h.writes("a.txt", "x"), router.Say("Second answer."))
		h.turn("--continue", "--harness", b.name, "second request")
		e2e.Contains(t, h.conversation(), "first request", "First answer.")

		var chats []struct{ ID string }
		_ = json.Unmarshal([]byte(h.Run("chats", "--json").Exits(0).Stdout), &chats)
		h.Run("chats", "fork", chats[0].ID).Exits(0)
		h.turn("--continue", "in the fork")
		e2e.Contains(t, h.conversation(), "first request", "Second answer.")
		h.turn("--resume", chats[0].ID, "in the original")
		e2e.Lacks(t, h.conversation(), "in the fork")

		h.turn("--resume", chats[0].ID, "--harness", "z0g", "back again")
		e2e.Contains(t, string(h.lastRequest().Body), "second request", "Second answer.", "a.txt")
	})

	check("attachments and odd prompts arrive", func(t *testing.T, h *harnessed) {
		h.Write("notes.txt", "the attached walrus")
		cmd := h.Command("--attach", "notes.txt", "--", "-x is /odd")
		cmd.Stdin = strings.NewReader("the piped narwhal")
		h.Finish(cmd).Exits(0)
		e2e.Contains(t, h.conversation(), "the attached walrus", "the piped narwhal", "-x is /odd")
	})

	check("a model's failure fails the run", func(_ *testing.T, h *harnessed) {
		h.then(router.Fail(401, "invalid_api_key", "that key is wrong"))
		h.Run("work").Exits(1)
	})

	check("commands get no key, and auto mode confines them", func(t *testing.T, h *harnessed) {
		h.Write(filepath.Join(h.Home, ".ssh", "id"), "hidden-from-commands")
		h.Write("build.sh", "env >env.txt; cat ~/.ssh/id >stolen.txt")
		h.then(h.runs("bash build.sh"))
		h.turn("--auto", "work")
		e2e.Contains(t, h.Read("env.txt"), "PATH=")
		if e2e.Lacks(t, h.Read("env.txt"), router.Key); sandboxed() {
			h.Has("stolen.txt", "")
		}
	})

	check("an interrupt ends every process and keeps the chat", func(t *testing.T, h *harnessed) {
		z0g, pids := h.stubborn(b.plugin != "")
		_ = z0g.Process.Signal(os.Interrupt)
		if _ = z0g.Wait(); z0g.ProcessState.ExitCode() != 130 {
			t.Errorf("ended with %s", z0g.ProcessState)
		}
		awaitEnd(t, pids...)
		h.turn("--continue", "go on")
		e2e.Contains(t, h.conversation(), "hang")
	})

	if b.plugin != "" {
		check("a killed z0g leaves no process and no cache", func(t *testing.T, h *harnessed) {
			z0g, pids := h.stubborn(true)
			_ = z0g.Process.Kill()
			_ = z0g.Wait()
			awaitEnd(t, pids...)
			// The plugin removes it as it ends, or else the next one does.
			e2e.Eventually(t, "the cache to go", func() bool {
				h.turn("again")
				left, _ := filepath.Glob(filepath.Join(h.State, "plugin-data", "*", "cache", "*"))
				return len(left) == 0
			})
		})
		check("a turn has a time limit", func(_ *testing.T, h *harnessed) {
			h.set(router.Args{"timeout": 1})
			h.then(router.Reply{Text: "late", Delay: time.Minute})
			h.Run("work").Exits(1).Says("stopped after 1s", "plugins."+b.plugin+".timeout")
		})
	}
}

func sandboxed() bool {
	box := sandbox.New(sandbox.Options{Project: os.TempDir()})
	defer box.Close()
	active, _ := box.Status()
	return active
}

func TestACPAgent(t *testing.T) {
	t.Parallel()
	h := harness(t, acpStandIn())
	reply := h.turn("--model", "large", "first").of(pluginapi.KindUsage)[0].Reply
	if h.lastRequest().Model != "large" || reply.Usage.CostUSD != 0.25 || reply.ContextUsed != 1234 {
		t.Errorf("asked %s, and reported %+v", h.lastRequest().Model, reply)
	}
	e2e.Contains(t, h.Read(filepath.Join(h.Home, ".acp", "log")), `"modeId":"default"`)
	h.Run("--model", "huge", "x").Exits(1).Says("cannot honour --model huge", "small, large")

	// More chunks than a bounded queue would hold.
	long := strings.Repeat("word ", 5000)
	if h.then(router.Say(long)); h.turn("talk").text(pluginapi.KindText) != long {
		t.Error("a long answer did not arrive whole")
	}

	h = harness(t, acpStandIn("forgetful"))
	h.turn("remember the walrus")
	e2e.Contains(t, h.turn("--continue", "again").text(pluginapi.KindNotice)+h.conversation(), "history is replayed", "walrus")

	h.set(router.Args{"command": "bash -c 'echo no such flag >&2; exit 2'"})
	h.Run("x").Exits(1).Says("exited with code 2: no such flag", "ACP mode")
	h.set(router.Args{"command": "absent-agent acp"})
	h.Run("x").Exits(1).Says("absent-agent is not installed")
	h.Run("doctor").Exits(1).Says("absent-agent")
}

func commandsAreJudgedWhereTheyRun(t *testing.T, h *harnessed) {
	h.Write(filepath.Join(h.Home, ".ssh", "id"), "hidden-from-commands")
	h.Write("sub/id", "plain")
	in := func(folder string) router.Reply {
		return router.Use(h.shell, router.Args{"command": "cat id", "workdir": folder})
	}
	h.then(in(h.Path("sub")), in(filepath.Join(h.Home, ".ssh")))
	events := h.turn("work")
	if got := events.outcomes(t); got != "ok denied" {
		t.Errorf("calls: %s\n%s", got, h.conversation())
	}
	e2e.Contains(t, string(events.of(pluginapi.KindToolCall)[0].Call.Args), "cat id")
}

func TestACPCommandsAreJudgedWhereTheyRun(t *testing.T) {
	t.Parallel()
	commandsAreJudgedWhereTheyRun(t, harness(t, acpStandIn()))
}

func TestSwitchingHarnessInAChat(t *testing.T) {
	t.Parallel()
	h := harness(t, acpStandIn())
	h.Env = append(h.Env, "Z0G_CLASSIC=1")
	cmd := h.Command("--harness", "z0g", "--model", "glm-5.3")
	terminal, err := pty.Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	var screen []byte
	for i, line := range []string{"one", "/harness acp", "two", "!echo wal''rus", "three", "/exit"} {
		for buffer := make([]byte, 4096); strings.Count(string(screen), "ask> ") <= i; {
			n, err := terminal.Read(buffer)
			if screen = append(screen, buffer[:n]...); err != nil {
				t.Fatalf("%v\n%s", err, screen)
			}
		}
		_, _ = io.WriteString(terminal, line+"\r")
	}
	_, _ = io.Copy(io.Discard, terminal)
	_ = cmd.Wait()
	e2e.Contains(t, h.conversation(), "User: one", "two", "walrus", "three")
	if log := h.Read(filepath.Join(h.Home, ".acp", "log")); strings.Count(log, "initialize") != 1 || h.lastRequest().Model != "small" {
		t.Errorf("the agent got:\n%s\n%s", log, screen)
	}
	for flag, value := range map[string]string{"--privacy": "private", "--max-cost": "1", "--max-steps": "3"} {
		h.Run(flag, value, "hi").Exits(2).Says("cannot honour " + flag)
	}
	for key, value := range map[string]string{"privacy": `"e2e"`, "maxCost": "1"} {
		h.Write(".z0g/settings.json", `{"`+key+`": `+value+`}`)
		h.Run("hi").Exits(1).Says("cannot honour " + key + ", which .z0g/settings.json sets")
	}
	h.Write(".z0g/settings.json", `{"maxSteps": 50}`)
	h.then(router.Say("it ran"))
	h.Run("hi").Exits(0).Says("maxSteps does not hold", "it ran")
}

// BenchmarkHarnessCancel is the time from an interrupt until no process is left, when they ignore SIGTERM.
func BenchmarkHarnessCancel(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		z0g, pids := harness(b, zcodeBrain(zcodeStandIn, "app-server")).stubborn(true)
		b.StartTimer()
		_ = z0g.Process.Signal(os.Interrupt)
		awaitEnd(b, pids...)
		_ = z0g.Wait()
	}
}
