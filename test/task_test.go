package test

import (
	"os"
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func TestATaskChangesAndTestsFiles(t *testing.T) {
	w := newWorld(t)
	w.Write("sum.sh", "echo $((1 - 2))\n")
	w.Script(reads("sum.sh"), router.Reply{Text: "The sign is wrong.", Calls: edits("sum.sh", "1 - 2", "1 + 2").Calls}, runs("bash sum.sh"), router.Say("It *adds* now."))
	result := w.Run("mend", "--auto", "the sum").Exits(0)
	w.Has("sum.sh", "echo $((1 + 2))\n")
	equal(t, result.Stdout, "It *adds* now.\n")
	equal(t, heard(w, 0), "mend the sum")
	e2e.Contains(t, heard(w, 3), "3")
	e2e.Contains(t, result.Stderr, "The sign is wrong.", "changed sum.sh", "0gm-1.0-35b-a3b", "$0.0040")
}

func TestJSONKeepsZ0gcodesFields(t *testing.T) {
	w := newWorld(t)
	got := decoded[summary](t, turn(w, words("--json", "go"), writes("a.txt", "a")).Stdout)
	if !got.OK || got.Steps != 2 || got.FinalText != "done" || got.Files[0] != "a.txt" || got.Changes[0].Node != router.Provider || got.CostUSD != 0.002 || got.Usage.Total == 0 || got.Session == "" {
		t.Fatalf("%+v", got)
	}
	again := decoded[summary](t, turn(w, words("--json", "--continue", "and now?")).Stdout)
	equal(t, len(again.Files), 0)
	equal(t, again.Session, got.Session)
}

func TestJSONLStreamsEventsInOrder(t *testing.T) {
	w := newWorld(t)
	var kinds []string
	for line := range strings.Lines(turn(w, words("--jsonl", "go"), writes("a.txt", "a")).Stdout) {
		kinds = append(kinds, decoded[struct{ Kind string }](t, line).Kind)
	}
	equal(t, strings.Join(kinds, " "), "record turn usage tool_call file_change tool_result text usage end")
}

func TestPipedInputAndAttachmentsJoinTheTask(t *testing.T) {
	w := newWorld(t)
	w.Write("note.txt", "\ufeffa note")
	w.Write("shot.png", "\x89PNG\r\n\x1a\n0000")
	w.Script(router.Say("ok"), router.Say("ok"))
	cmd := w.Command("review", "--attach", "note.txt", "--attach", "shot.png")
	cmd.Stdin = strings.NewReader("+added line\n")
	w.Finish(cmd).Exits(0)
	e2e.Contains(t, heard(w, 0), "review", "+added line", "a note", "data:image/png;base64,")

	cmd = w.Command()
	cmd.Stdin = strings.NewReader("/undo everything")
	w.Finish(cmd).Exits(0)
	equal(t, heard(w, 1), "/undo everything")

	w.Write("blob", "\x00\x01\x02")
	w.Run("x", "--attach", "blob").Exits(1).Says("neither text nor")
}

func TestImagesReachOnlyModelsThatSee(t *testing.T) {
	w := newWorld(t)
	w.Write("shot.png", "\x89PNG\r\n\x1a\n0000")
	turn(w, words("look"), reads("shot.png"))
	e2e.Contains(t, heard(w, 1), "data:image/png")
	turn(w, words("--continue", "--model", "glm-5.3", "again"))
	e2e.Lacks(t, lastBody(w), "data:image/png")
	turn(w, words("--model", "glm-5.3", "--attach", "shot.png", "look")).Says("cannot see images")
}

func TestBadUsageExitsTwo(t *testing.T) {
	w := newWorld(t)
	w.Script()
	for want, args := range map[string][]string{
		"--plan": {"--plan", "task"}, `"ten"`: {"--max-steps", "ten", "task"}, "contradict": {"--auto", "--mode", "plan", "task"},
		"--allow": {"--allow", "nonsense", "task"}, "in quotes": {"undo", "the", "last", "commit"}, "no task": {"run"},
		"not one of private": {"--privacy", "secret", "task"}, "no command /nope": {"/nope"},
	} {
		w.Run(args...).Exits(2).Says(want)
	}
	equal(t, len(w.Router.Requests()), 0)
	w.Run().Exits(0).Says("Usage:")
}

func TestNoKeyIsExplainedInThreeLines(t *testing.T) {
	w := newWorld(t)
	w.Env = append(w.Env, "ZOG_API_KEY=", "ZOG_BASE_URL=", "HTTPS_PROXY=http://127.0.0.1:1")
	result := w.Run("task").Exits(1).Says("z0g login", "local server")
	equal(t, strings.Count(result.Stderr, "\n"), 3)
	equal(t, len(chatLogs(w)), 0)
	e2e.Contains(t, decoded[summary](t, w.Run("--json", "task").Exits(1).Stdout).Error, "no API key")
}

func TestLimitsEndTheTurnWithOne(t *testing.T) {
	w := newWorld(t)
	w.Serve(func(r router.Request) router.Reply { return writes("f", strings.Repeat("x", len(r.Messages))) })
	w.Run("--max-steps", "3", "go").Exits(1).Says("limit of 3 steps")
	equal(t, len(w.Router.Requests()), 3)
	w.Run("--max-cost", "0.0015", "go").Exits(1).Says("cost limit")
	equal(t, len(w.Router.Requests()), 5)
}

func TestALoopIsBroken(t *testing.T) {
	w := newWorld(t)
	w.Write("a", "a")
	w.Serve(func(router.Request) router.Reply { return reads("a") })
	w.Run("go").Exits(1).Says("going in a loop")
	e2e.Contains(t, heard(w, 3), "not run again")
	equal(t, len(w.Router.Requests()), 6)
}

func TestRepeatingATestAfterEachEditIsNoLoop(t *testing.T) {
	w := newWorld(t)
	var replies []router.Reply
	for _, content := range []string{"1", "2", "3", "4", "5"} {
		replies = append(replies, writes("a", content), runs("echo same; exit 1"))
	}
	turn(w, words("--auto", "go"), replies...)
	e2e.Lacks(t, lastBody(w), "not run again", "glm-5.3")
}

func TestRepeatedFailuresEscalate(t *testing.T) {
	w := newWorld(t)
	turn(w, words("go"), reads("x"), reads("y"), reads("z")).Says("going on with glm-5.3")
	equal(t, w.Router.Requests()[3].Model, "glm-5.3")
	turn(w, words("go", "--no-escalate"), reads("x"), reads("y"), reads("z"))
	equal(t, w.Router.Requests()[3].Model, "0gm-1.0-35b-a3b")
}

func TestATerminalAsksAndRemembersAlways(t *testing.T) {
	w := newWorld(t)
	long := "touch a # " + strings.Repeat("x", 200) + "END"
	w.Write("keep", "")
	w.Script(runs(long), runs("touch b && rm keep"), router.Use("ask_user", router.Args{"question": "Which?", "options": []string{"red", "blue"}}),
		writes("c.txt", "new\n"), router.Say("all \x1b]0;title\x07done"))
	terminal := w.Terminal("go")
	terminal.Expect("END").Expect("[a]lways").Type("a\n")
	terminal.Expect("rm keep").Expect("[n]o").Type("not that one\n")
	terminal.Expect("2. blue").Expect("> ").Type("2\n")
	result := terminal.Wait().Exits(0).Says("\x1b[32m+new", "done", " in, ")
	e2e.Lacks(t, result.Stdout, "\x1b]0;")
	w.Has("a", "")
	w.Has("keep", "")
	e2e.Contains(t, heard(w, 2), "not that one")
	equal(t, heard(w, 3), "blue")

	w.Sh("rm a")
	turn(w, words("go"), runs("touch a"))
	w.Has("a", "")
	w.Has(w.State+"/settings.json", e2e.Missing)
}

func TestATerminalOffersToGoOn(t *testing.T) {
	w := newWorld(t)
	w.Script(writes("a", "1"), router.Say("finished"))
	w.Terminal("--max-steps", "1", "go").Expect("Go on?").Expect("> ").Type("y\n").Wait().Exits(0).Says("finished")
}

func TestWithoutATerminalAskingDenies(t *testing.T) {
	w := newWorld(t)
	turn(w, words("--yes", "go"), runs("touch a")).Says("--allow 'bash:touch", "--auto")
	w.Has("a", e2e.Missing)
	e2e.Lacks(t, lastBody(w), "ask_user")
	turn(w, words("--allow", "bash:touch *", "go"), runs("touch a"), runs("touch b && rm a"))
	w.Has("a", "")
	w.Has("b", e2e.Missing)
}

func TestModesFollowTheTable(t *testing.T) {
	w := newWorld(t)
	w.Write("../outside", "outside text")
	w.Write(w.Home+"/private.txt", "home text")
	turn(w, words("--mode", "plan", "go"), together(writes("a", "1"), runs("touch b"), runs("ls")))
	w.Has("a", e2e.Missing)
	w.Has("b", e2e.Missing)
	e2e.Contains(t, lastBody(w), "Plan mode is on")

	turn(w, words("--auto", "go"), together(writes(".git/hooks/pre-commit", "x"), writes(".z0g/mcp.json", "{}"), reads("~/private.txt"), writes("~/new", "x")))
	w.Has(".z0g/mcp.json", e2e.Missing)
	w.Has(w.Home+"/new", e2e.Missing)
	e2e.Lacks(t, lastBody(w), "home text")

	w.Write(w.Home+"/lib/x", "")
	turn(w, words("--add-dir", "~/lib", "go"), writes("~/lib/y", "y"))
	w.Has(w.Home+"/lib/y", "y")

	w.Write(".z0g/settings.json", `{"permissions": {"deny": ["edit:docs/**"]}}`)
	turn(w, words("--mode", "unrestricted", "go"), together(writes("docs/a", "1"), writes("~/new", "x")))
	w.Has("docs/a", e2e.Missing)
	w.Has(w.Home+"/new", "x")
}

func TestInstructionsAreLoadedFromTheRootDown(t *testing.T) {
	w := newWorld(t)
	w.Sh("git init -q")
	w.Write(w.State+"/AGENTS.md", "rule of the user")
	w.Write("AGENTS.md", "\ufeffrule of the root\r\n")
	w.Write("CLAUDE.md", "rule that is shadowed")
	w.Write("app/CLAUDE.md", "rule of the app")
	w.Write("app/deep/AGENTS.md", "rule of the deep")
	w.Write("app/deep/x", "x")
	w.Write(".z0g/context.md", "rule of the context")
	w.Write(w.Home+"/secret", "text from outside")
	w.Write("app/linked/y", "y")
	if err := os.Symlink(w.Home+"/secret", w.Path("app/linked/AGENTS.md")); err != nil {
		t.Fatal(err)
	}
	turn(w, words("--cwd", "app", "go"), reads("deep/x"), together(writes("deep/z", ""), reads("linked/y"))).Says("links to a secret file or outside")
	system := w.Router.Requests()[0].Messages[0].Text()
	var order []string
	for _, part := range strings.Split(system, "rule of the ")[1:] {
		order = append(order, strings.Fields(part)[0])
	}
	equal(t, strings.Join(order, " "), "user root app context")
	equal(t, strings.Count(lastBody(w), "rule of the deep"), 1)
	e2e.Lacks(t, lastBody(w), "shadowed", "text from outside")
}

func TestSentMessagesStayByteIdentical(t *testing.T) {
	w := newWorld(t)
	w.Write("a", "<a> & é\n")
	turn(w, words("first"), router.Reply{Reasoning: "hmm ", Calls: reads("a").Calls}, writes("b", "x < y"))
	first := lastBody(w)
	turn(w, words("--continue", "--mode", "plan", "second"))
	sent, rest, _ := strings.Cut(first, `],"tools":`)
	e2e.Contains(t, lastBody(w), sent, rest, `"reasoning_content":"hmm "`)
}

func TestTheClassicPrompt(t *testing.T) {
	w := newWorld(t)
	w.Env = append(w.Env, "Z0G_CLASSIC=1")
	w.Script(writes("a", "1"), router.Say("first answer"), router.Stream(`data: {"choices":[{"delta":{"content":"half"}}]}`+"\n\n", true), router.Say("third answer"))
	terminal := w.Terminal()
	terminal.Expect("ask> ").Type("go\n").Expect("first answer")
	terminal.Expect("ask> ").Type("/undo\n").Expect("Undid turn 1")
	terminal.Expect("ask> ").Type("/mode auto\n").Expect("auto> ").Type("more\n").Expect("half").Type("\x03").Expect("interrupted")
	terminal.Expect("auto> ").Type("!echo mine\n").Expect("auto> ").Type("last\n").Expect("third answer")
	terminal.Expect("auto> ").Type("\x04").Wait().Exits(0)
	e2e.Contains(t, lastBody(w), "undid the changes", "This reply was cut off", "mine")
}
