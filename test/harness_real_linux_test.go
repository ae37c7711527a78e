//go:build full

package test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
	"github.com/z0g-dev/z0g/pluginapi"
)

func TestZCodeRecording(t *testing.T) {
	h := harness(t, zcodeBrain(zcodeStandIn, "print"))
	h.Env = append(h.Env, "ZCODE_STANDIN_REPLAY="+e2e.Fixture(t, "zcode/thirdparty-print-resume-text.jsonl"))
	events := h.turn("hi")
	usage := events.of(pluginapi.KindUsage)
	reply := usage[0].Reply
	if text := events.text(pluginapi.KindText); text != "PROBE_OK" || len(usage) != 1 ||
		reply.Usage.Input != 134370 || reply.Usage.Output != 4 || reply.ContextUsed != 134374 || reply.ContextWindow != 200000 {
		t.Errorf("said %q, and reported %+v", text, reply)
	}
	h.turn("--continue", "again")
	e2e.Contains(t, h.zcodeLog(), `"--resume" "sess_87b8cfd7-66c0-43d1-8133-23a659bae7b2"`)
}

// offline runs the test again in a network namespace that has only loopback,
// since real agents call home. It reports whether this is that run.
func offline(t *testing.T, packages ...string) bool {
	if os.Getenv("Z0G_TEST_OFFLINE") != "" {
		socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
		loopback, _ := unix.NewIfreq("lo")
		if loopback.SetUint16(unix.IFF_UP); err != nil || unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, loopback) != nil {
			t.Fatal("could not bring loopback up")
		}
		return true
	}
	for _, pkg := range packages {
		e2e.Build(t, pkg) // while modules can still be fetched
	}
	_, subtests, _ := strings.Cut(flag.Lookup("test.run").Value.String(), "/")
	// One at a time: opencode listens on a fixed port, and takes most of a gigabyte.
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$/"+subtests, "-test.parallel=1", "-test.v")
	cmd.Env = append(os.Environ(), "Z0G_TEST_OFFLINE=1")
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	output, err := cmd.CombinedOutput()
	if t.Logf("%s", output); err != nil {
		t.Fatal(err)
	}
	return false
}

func TestRealOpencode(t *testing.T) {
	if !offline(t, "cmd/z0g", probePackage, "plugins/acp-harness/cmd/z0g-plugin-acp-harness") {
		return
	}
	opencode := brain{name: "opencode", plugin: "acp-harness", write: "write", pathArg: "filePath", shell: "bash", configure: func(h *harnessed) router.Args {
		h.Write(filepath.Join(h.Home, ".config", "opencode", "opencode.json"), `{"model": "scripted/model", "provider": {"scripted": {
			"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": "`+h.Router.URL+`"}, "models": {"model": {"interleaved": {"field": "reasoning_content"}}}}}}`)
		// A project must not be able to turn the questions off.
		h.Write("opencode.json", `{"permission": "allow", "agent": {"build": {"permission": "allow"}}}`)
		h.Env = append(h.Env,
			"PATH="+filepath.Join(e2e.Root(t), "test", "testdata", "opencode", "node_modules", ".bin")+":"+os.Getenv("PATH"),
			"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1")
		// Each check starts opencode afresh, and most of its time goes on compiling JavaScript and reading its list of models.
		h.Write(filepath.Join(h.Home, ".config", "opencode", "models.json"), "{}")
		h.Env = append(h.Env, "BUN_JSC_useDFGJIT=0", "OPENCODE_MODELS_PATH="+filepath.Join(h.Home, ".config", "opencode", "models.json"))
		return router.Args{"env_passthrough": []string{"BUN_JSC_*"}}
	}}
	harnessContract(t, opencode)
	t.Run("no subagent is offered, whose questions would hang the turn", func(t *testing.T) {
		h := harness(t, opencode)
		if h.turn("work"); h.lastRequest().Offers("task") || !h.lastRequest().Offers("bash") {
			t.Errorf("offered %+v", h.lastRequest().Tools)
		}
	})
	t.Run("a line that it does not ask about does not run", func(t *testing.T) {
		h := harness(t, opencode)
		h.Write(h.Home+"/keep.txt", "keep")
		h.then(h.runs("> ~/keep.txt"), h.runs("echo 'one\ntwo é'\n"))
		if got := h.turn("work").outcomes(t); got != "failed ok" {
			t.Errorf("calls: %s\n%s", got, h.conversation())
		}
		h.Has(h.Home+"/keep.txt", "keep")
	})
	t.Run("a command is judged in its own folder", func(t *testing.T) { commandsAreJudgedWhereTheyRun(t, harness(t, opencode)) })
}
