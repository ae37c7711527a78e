package test

import (
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func TestTheUsersEditBetweenRunsIsNotOverwritten(t *testing.T) {
	w := newWorld(t)
	w.Write("a", "old")
	turn(w, words("look"), reads("a"), writes("b", "1"))
	w.Sh("sleep 0.05; echo user >a")
	turn(w, words("-c", "change"), writes("./a", "old+"), writes("b", "2"))
	e2e.Contains(t, heard(w, 1), "changed since you read it")
	w.Has("a", "user\n")
	w.Has("b", "2")
	turn(w, words("-c", "again"), reads("a"), writes("a", "user+"))
	w.Has("a", "user+")
}

func TestUndoAndRedoCoverEmptyFolders(t *testing.T) {
	w := newWorld(t)
	w.Sh("mkdir -p kept gone/deep/er; mkdir -m 700 private; touch gone/file")
	const list = "find . | sort; ls -ld private 2>/dev/null | cut -c1-10"
	before := w.Sh(list)
	result := turn(w, words("--auto", "--json", "go"), runs("rm -r gone private; mkdir -p kept/new a/b/c src"), writes("src/x", "1"))
	equal(t, strings.Join(decoded[summary](t, result.Stdout).Files, " "), "gone/file src/x")
	after := w.Sh(list)
	e2e.Lacks(t, w.Run("attest").Exits(0).Stdout, "changed since")
	w.Run("undo").Exits(0)
	equal(t, w.Sh(list), before)
	w.Run("redo").Exits(0)
	equal(t, w.Sh(list), after)
	w.Write("a/b/c/mine", "user")
	w.Run("undo").Exits(0)
	w.Has("a/b/c/mine", "user")
}

func TestUndoAndRedoCoverFoldersThatWereFilledAndEmptied(t *testing.T) {
	w := newWorld(t)
	w.Sh("mkdir -p empty/deep")
	turn(w, words("--auto", "go"), writes("empty/deep/f", "1"), runs("mkdir passing"), writes("passing/f", "1"), writes("left/f", "1"), runs("rm -r empty passing left/f"))
	w.Run("undo").Exits(0)
	equal(t, w.Sh("find . | sort"), ".\n./empty\n./empty/deep\n")
	w.Run("redo").Exits(0)
	equal(t, w.Sh("find . | sort"), ".\n./left\n")
}

func TestUndoBringsBackAnIgnoredFileOfKeys(t *testing.T) {
	w := newWorld(t)
	w.Sh("git init -q; echo .env >.gitignore; echo PASSWORD=short >.env; echo 'echo >.env' >setup")
	e2e.Lacks(t, turn(w, words("--auto", "--jsonl", "go"), runs("bash setup")).Stdout+w.Run("diff").Exits(0).Stdout, "short")
	w.Run("undo").Exits(0)
	w.Has(".env", "PASSWORD=short\n")
}

func TestUndoSwapsFilesAndEmptyFoldersBack(t *testing.T) {
	w := newWorld(t)
	w.Sh("mkdir folder; echo 1 >file")
	turn(w, words("--auto", "go"), runs("rmdir folder; touch folder; rm file; mkdir file"))
	w.Run("undo").Exits(0)
	equal(t, w.Sh("ls -F"), "file\nfolder/\n")
	w.Run("redo").Exits(0)
	equal(t, w.Sh("ls -F"), "file/\nfolder\n")
}

func TestAFileWithCarriageReturnsAloneHasLines(t *testing.T) {
	w := newWorld(t)
	w.Write("a", "one\rtwo\rthree\r")
	turn(w, words("go"), router.Use("read_file", router.Args{"path": "a", "offset": 3}), router.Use("search_files", router.Args{"query": "^two$"}),
		writes("a", "one\n2\nthree\n"))
	equal(t, heard(w, 1), "three\n")
	equal(t, heard(w, 2), "a:2: two")
	w.Has("a", "one\r2\rthree\r")
	w.Run("diff").Exits(0).Says("-two\r\n+2\r\n")
	equal(t, strings.Count(w.Run("blame", "a").Exits(0).Stdout, "\n"), 3)
}

func TestAnotherProjectsChatIsHandledWhereItIs(t *testing.T) {
	w := newWorld(t)
	id := decoded[summary](t, turn(w, words("--json", "go"), writes("a", "1")).Stdout).Session
	w.Sh("mkdir ../other")
	w.Run("--cwd", "../other", "chats", "export", id).Exits(0).Says("write_file")
	w.Run("--cwd", "../other", "chats", "rename", id, "named").Exits(0)
	w.Run("--cwd", "../other", "chats").Exits(0).Says("No chats")
	w.Run("chats").Exits(0).Says("named")
	w.Run("--cwd", "../other", "chats", "delete", id, "--yes").Exits(0)
	equal(t, len(chatLogs(w)), 0)
}

func TestWaitingForAQuietJobIsNoLoop(t *testing.T) {
	w := newWorld(t)
	wait := router.Use("bash_job", router.Args{"id": 1, "wait": 1})
	turn(w, words("--auto", "go"), router.Use("run_bash", router.Args{"command": "sleep 600", "background": true}), wait, wait, wait)
	e2e.Contains(t, heard(w, 4), "job 1 is running after")
}

func TestWritersBuildOutputConflictsWithNothing(t *testing.T) {
	w := newWorld(t)
	w.Sh("git init -q; echo app >.gitignore; echo mine >app")
	w.Serve(func(r router.Request) router.Reply {
		switch r.Last() {
		case "go":
			return router.Use("spawn_write_subagents", router.Args{"tasks": []router.Args{{"prompt": "build"}}})
		case "build":
			return runs("echo new >source; echo built >app")
		}
		return router.Say("done")
	})
	w.Run("--auto", "go").Exits(0)
	w.Has("source", "new\n")
	w.Has("app", "mine\n")
}

func TestDeeperInstructionsComeAgainAfterCompaction(t *testing.T) {
	w := newWorld(t)
	w.Write("sub/AGENTS.md", "Use tabs here.")
	w.Write("sub/a", "1")
	w.Script(reads("sub/a"), router.Fail(400, "", "context length exceeded"), router.Say("notes"), reads("sub/a"), router.Say("done"))
	w.Run(strings.Repeat("a long task ", 200)).Exits(0).Says("Compacted")
	e2e.Contains(t, heard(w, 4), "Use tabs here.")
}

func TestTheGuardCoversNestedRepositories(t *testing.T) {
	w := newWorld(t)
	needsSandbox(w)
	w.Sh(`git init -q; git commit -q --allow-empty -m first; echo /vendor >.gitignore; git init -q lib/old; git init -q vendor; mkdir -p {lib/old,vendor}/.git/hooks; echo mine >lib/old/.git/hooks/pre-push`)
	turn(w, words("--auto", "go"),
		runs(`for repo in lib/old vendor; do echo planted | dd of=$repo/.git/hooks/post-commit status=none; done`),
		runs(`git init -q new && git -C new config core.fsmonitor ./x && git worktree add -q tree && git init -q plain`),
	).Says("lib/old/.git/hooks/post-commit", "vendor/.git/hooks/post-commit", "core.fsmonitor out of new/.git/config")
	w.Has("lib/old/.git/hooks/post-commit", e2e.Missing)
	w.Has("lib/old/.git/hooks/pre-push", "mine\n")
	e2e.Lacks(t, w.Read("new/.git/config"), "fsmonitor")
	equal(t, w.Sh("git -C tree branch --show-current; git -C plain status -s"), "tree\n")
}

func TestTheGuardCoversRepositoriesInIgnoredAndAddedFolders(t *testing.T) {
	w := newWorld(t)
	needsSandbox(w)
	w.Sh(`git init -q; git commit -q --allow-empty -m first; git config alias.mine status; echo /vendor >.gitignore
		for repo in vendor/a/old ~/lib ~/lib/node_modules/x/y; do git init -q $repo; mkdir -p $repo/.git/hooks; echo mine >$repo/.git/hooks/pre-push; done; echo node_modules >~/lib/.gitignore; sleep 0.05`)
	w.Write("plant", `git init -q vendor/b/new; git -C vendor/b/new config core.fsmonitor ./x; git config user.name Kept; git worktree add -q vendor/trees/t
		for repo in vendor/a/old ~/lib ~/lib/node_modules/x/y; do echo planted >$repo/.git/hooks/post-commit; done`)
	turn(w, words("--auto", "--add-dir", "~/lib", "go"), runs("bash plant")).Says("core.fsmonitor out of vendor/b/new/.git/config")
	for _, repo := range []string{"vendor/a/old", w.Home + "/lib", w.Home + "/lib/node_modules/x/y"} {
		w.Has(repo+"/.git/hooks/post-commit", e2e.Missing)
		w.Has(repo+"/.git/hooks/pre-push", "mine\n")
	}
	equal(t, w.Sh("git -C vendor/trees/t branch --show-current; git config alias.mine"), "t\nstatus\n")

	w.Write("plant", "echo planted >vendor/a/old/.git/hooks/post-commit")
	turn(w, words("--auto", "--allow", "bash:cp *", "go"), runs("bash plant"), runs("cp plant vendor/a/old/.git/hooks/approved"))
	e2e.Contains(t, heard(w, 2), "Moved the new vendor/a/old/.git/hooks/post-commit")
	w.Has("vendor/a/old/.git/hooks/approved", w.Read("plant"))
}

func TestAPasswordInAURLIsRedacted(t *testing.T) {
	w := newWorld(t)
	w.Write(".env", "DATABASE_URL=postgres://app:Zq81-long-enough@db/x\n")
	turn(w, words("--allow", "read:.env", "go"), reads(".env"))
	equal(t, heard(w, 1), "DATABASE_URL=postgres://app:[redacted]@db/x\n")
}

func TestTheRootsRulesAndHooksHoldInASubfolder(t *testing.T) {
	w := newWorld(t)
	w.Sh(`git init -q; echo 'cat "$FILE"' >show.sh`)
	w.Write("private", "hidden words")
	w.Write(".z0g/settings.json", `{"permissions": {"deny": ["read:private"]}}`)
	w.Write(".z0g/hooks.json", `{"postTool": "bash show.sh"}`)
	w.Write("src/app/.z0g/settings.json", `{"effort": "low"}`)
	w.Run("trust", "--yes").Exits(0)
	turn(w, words("--cwd", "src/app", "go"), reads("../../private"), writes("x", "the content"))
	e2e.Contains(t, heard(w, 1), "denies it")
	e2e.Contains(t, heard(w, 2), "the content")
	e2e.Contains(t, lastBody(w), `"reasoning_effort":"low"`)
}

func TestDamagedTrustCanBeRevoked(t *testing.T) {
	w := newWorld(t)
	w.Write(".z0g/verify", "true")
	w.Run("trust", "--yes").Exits(0)
	w.Sh(`echo { >~/.z0gcode/projects/*/trust.json`)
	w.Run("go").Exits(1).Says("trust --revoke")
	w.Run("trust", "--revoke").Exits(0)
	turn(w, words("go"))
}

func TestAShortChatIsNotCompactedInATinyWindow(t *testing.T) {
	w := newWorld(t)
	w.Env = append(w.Env, "ZOG_CONTEXT_WINDOW=500")
	e2e.Lacks(t, turn(w, words("go")).Stderr, "Compacted")
}
