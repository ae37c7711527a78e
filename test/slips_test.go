package test

import (
	"os"
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func TestACommandsOwnFlagMayComeFirst(t *testing.T) {
	w := newWorld(t)
	turn(w, words("go"), writes("a", "agent"))
	w.Write("a", "user")
	w.Run("--force", "--cwd", ".", "undo").Exits(0).Says("is kept in")
	w.Has("a", e2e.Missing)
	w.Run("--force", "skills", "add", "starter").Exits(0).Says("Added")
	w.Run("--env", "A=b", "mcp", "add", "docs", "--", "cat", "--force").Exits(0)
	e2e.Contains(t, w.Read(w.State+"/mcp.json"), `"A": "b"`, `"--force"`)
	w.Run("--force", "fix", "it").Exits(2).Says("unknown flag: --force")
	w.Sh("mkdir undo; rm ~/.z0gcode/mcp.json")
	turn(w, words("--cwd", "undo", "fix", "skills"))
	equal(t, heard(w, 0), "fix skills")
}

func TestAMistypedCommandIsNoTask(t *testing.T) {
	w := newWorld(t)
	w.Script()
	for typed, meant := range map[string]string{"udno": "undo", "Undo": "undo", "doctr": "doctor", "chat": "chats", "version": "--version", "confg set ZOG_API_KEY sk-1": "config"} {
		w.Run(strings.Fields(typed)...).Exits(2).Says("did you mean z0g " + meant)
	}
	w.Run("completion", "bsh").Exits(2).Says("bash|zsh|fish")
	equal(t, len(w.Router.Requests()), 0)
	for _, task := range []string{"lint", "go", "test", "chat about it", "run doctr", "-- doctr"} {
		turn(w, strings.Fields(task))
	}
}

func TestAnEmptyIDIsNotTheLatestChat(t *testing.T) {
	w := newWorld(t)
	turn(w, words("go"), writes("a", "1"))
	w.Run("chats", "delete", "", "--yes").Exits(2).Says("is empty")
	w.Run("undo", "--resume=").Exits(2).Says("is empty")
	w.Run("--verify", "", "go").Exits(2).Says("needs a command")
	equal(t, len(chatLogs(w)), 1)
	w.Has("a", "1")
}

func TestLostOutputIsAFailure(t *testing.T) {
	w := newWorld(t)
	turn(w, words("go"))
	w.Write("out", "")
	readOnly, err := os.Open(w.Path("out"))
	equal(t, err, nil)
	defer readOnly.Close()
	cmd := w.Command("chats", "export")
	cmd.Stdout = readOnly
	_ = cmd.Run()
	equal(t, cmd.ProcessState.ExitCode(), 1)
}

func TestAnArgumentThatAToolWouldIgnoreIsRefused(t *testing.T) {
	w := newWorld(t)
	w.Write("log", "old")
	turn(w, words("--auto", "go"),
		router.Use("write_file", router.Args{"path": "log", "content": "new", "append": true}),
		router.Use("run_bash", router.Args{"command": "rm log", "cwd": "build"}),
		router.Use("run_bash", router.Args{"command": "cat log", "description": "look"}))
	e2e.Contains(t, heard(w, 1), `no argument "append"`, "content, path")
	e2e.Contains(t, heard(w, 2), `no argument "cwd"`)
	equal(t, heard(w, 3), "old")
}

func TestConfigSaysWhatItReallyDid(t *testing.T) {
	w := newWorld(t)
	w.Write(w.State+"/.env", "# mine\n\nZOG_WALLET_KEY=0x1234567890\nA=b")
	w.Run("config", "unset", "ZOG_WALLET_KEY").Exits(0)
	w.Has(w.State+"/.env", "# mine\n\nA=b\n")
	w.Run("config", "unset", "nosuch").Exits(1).Says("not a setting")
	w.Run("config", "set", "ZOG_API_KEY", "two words").Exits(2)
	w.Run("config", "set", "baseUrl", "http://127.0.0.1:2/v1").Exits(0).Says("still comes from: environment")
	w.Run("config", "get", "ZOG_MAX_STEPS").Exits(0).Says("100")
	w.Run("config", "set", "permissions.deny", "bash:rm *").Exits(0)
	w.Run("config", "set", "permissions.deny", "bash:mv *").Exits(0).Says(`Before, the list was ["bash:rm *"]`)
	w.Env = append(w.Env, "Z0G_MODEL=x")
	w.Run("config").Exits(0).Says("write ZOG_MODEL, with the letter O")
}

func TestABadRuleOrProviderStopsRequestsButNotUndo(t *testing.T) {
	for settings, cause := range map[string]string{
		`{"permissions": {"deny": ["Bash(rm *)"]}}`:        `settings.json: permissions.deny: "Bash(rm *)" is not a rule`,
		`{"providers": {"mine": {"contextWindow": 8000}}}`: "providers.mine.baseUrl",
	} {
		w := e2e.New(t)
		turn(w, words("go"), writes("a", "1"))
		w.Write(w.State+"/settings.json", settings)
		w.Run("go").Exits(1).Says(cause)
		w.Run("undo").Exits(0)
		w.Has("a", e2e.Missing)
	}
}

func TestADenyRuleHoldsHoweverItIsSpaced(t *testing.T) {
	w := newWorld(t)
	w.Write(".z0g/settings.json", `{"permissions": {"deny": ["bash:touch\u00a0a", "bash:touch  b", "bash:touch c:*"]}}`)
	turn(w, words("--auto", "go"), together(runs("touch a"), runs("touch b"), runs("touch c d"), runs("touch e")))
	equal(t, w.Sh("ls"), "e\n")
}

func TestAHookWithAMisspeltFieldIsNamed(t *testing.T) {
	w := newWorld(t)
	w.Write(w.State+"/hooks.json", `{"postTool": {"command": "touch ran", "tool": ["edit_file"]}}`)
	turn(w, words("go"), writes("a", "1")).Says("hooks.json:1")
	w.Has("ran", e2e.Missing)
}

func TestAProjectsMCPFileStaysTheTeams(t *testing.T) {
	w := newWorld(t)
	w.Sh(`mkdir .z0g; echo '{"mcpServers": {}}' >.z0g/mcp.json; chmod 664 .z0g/mcp.json`)
	w.Run("mcp", "add", "--project", "docs", "--", "cat").Exits(0)
	e2e.Lacks(t, w.Read(".z0g/mcp.json"), "version")
	e2e.Contains(t, w.Sh("ls -l .z0g/mcp.json"), "-rw-rw-r--")
	w.Sh(`echo {} >../other.json; ln -sf ../../other.json .z0g/mcp.json`)
	w.Run("mcp", "add", "--project", "docs", "--", "cat").Exits(1).Says("links outside")
	w.Has("../other.json", "{}\n")
}

func TestAFolderAtTheRootHidesNoCommand(t *testing.T) {
	w := newWorld(t)
	w.Write(".z0g/commands/usr.md", "expanded $ARGUMENTS")
	turn(w, words("/usr x"))
	equal(t, heard(w, 0), "expanded x")
	turn(w, words("/etc is full"))
	equal(t, heard(w, 0), "/etc is full")
}

func TestABlankTaskIsBadUsage(t *testing.T) {
	newWorld(t).Run(" ").Exits(2).Says("there is no task")
}

func TestASlashCommandsResultIsInTheJSON(t *testing.T) {
	e2e.Contains(t, decoded[summary](t, newWorld(t).Run("--json", "/mode").Exits(0).Stdout).FinalText, "mode: ask")
}

func TestAHarnesssModelIsNotZ0gsOwn(t *testing.T) {
	t.Parallel()
	h := harness(t, acpStandIn())
	h.Env = append(h.Env, "Z0G_CLASSIC=1")
	terminal := h.Terminal()
	terminal.Expect("ask> ").Type("/model large\r").Expect("model: large").Expect("ask> ").Type("one\r").Expect("ask> ")
	equal(t, h.lastRequest().Model, "large")
	terminal.Type("/harness z0g\r").Expect("ask> ").Type("two\r").Expect("ask> ").Type("/exit\r").Wait().Exits(0)
	equal(t, h.lastRequest().Model, "0gm-1.0-35b-a3b")
	e2e.Lacks(t, h.Read(h.State+"/settings.json"), "large")
}
