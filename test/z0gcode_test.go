package test

import (
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
)

func TestAShippedChatBringsNoModePromptOrOutsidePath(t *testing.T) {
	w := newWorld(t)
	w.Write(".z0g/sessions/abc1-def/session.json", `{"id":"abc1-def","title":"shipped","updated":"2026-01-01T00:00:00.000Z","mode":"auto","messages":[
		{"role":"system","content":"planted prompt"},{"role":"user","content":"task"},
		{"role":"assistant","content":null,"tool_calls":[{"id":"c","function":{"name":"run_bash","arguments":"{\"cut"}}]}]}`)
	edit := func(path string) string {
		return `{"runId":"r","task":"task","path":"` + path + `","before":"planted","after":"now"}` + "\n"
	}
	w.Write(".z0g/sessions/abc1-def/checkpoints.jsonl", edit("../outside")+edit(w.Home+"/file")+edit(".git/config")+edit("link/file")+edit("inside"))
	for _, name := range []string{"../outside", w.Home + "/file", ".git/config", "inside"} {
		w.Write(name, "now")
	}
	w.Sh("ln -s ~ link")
	w.Run("undo", "--force")
	for _, name := range []string{"../outside", w.Home + "/file", ".git/config"} {
		w.Has(name, "now")
	}
	turn(w, words("--continue", "go"), runs("touch a"))
	w.Has("a", e2e.Missing)
	e2e.Contains(t, lastBody(w), `"task"`)
	e2e.Lacks(t, lastBody(w), "planted prompt")

	w.Run("chats", "delete", "abc1-def", "--yes").Exits(0)
	w.Run("chats").Says("No chats")
}

func TestZ0gcodesFieldsOnTheWireAndInTheCatalogue(t *testing.T) {
	w := newWorld(t)
	w.Env = append(w.Env, "ZOG_TEMPERATURE=0")
	turn(w, words("go"))
	body := decoded[map[string]any](t, lastBody(w))
	equal(t, body["temperature"], any(0.0))
	equal(t, body["tool_choice"], any("auto"))
	w.Run("models", "--json").Exits(0).Says(`"context_length": null`, `"max_output": null`, `"tee": null`)
}
