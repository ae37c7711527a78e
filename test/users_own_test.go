package test

import (
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func openChat(w *e2e.World, replies ...router.Reply) *e2e.Terminal {
	w.Env = append(w.Env, "Z0G_CLASSIC=1")
	w.Script(replies...)
	return w.Terminal("--auto").Expect("auto> ")
}

func TestARuleThatTheUserRemovesBetweenTurnsStopsNothing(t *testing.T) {
	w := newWorld(t)
	needsSandbox(w)
	w.Write(".z0g/settings.json", `{"permissions": {"deny": ["read:a", "read:b"]}}`)
	w.Write("script", "rm -r .z0g")
	chat := openChat(w, runs("ls"), router.Say("first"), runs("ls"), router.Say("second"), runs("bash script"), router.Say("third"))
	chat.Type("go\n").Expect("first").Expect("auto> ")
	w.Write(".z0g/settings.json", `{"permissions": {"deny": ["read:b"]}}`)
	chat.Type("go\n").Expect("second").Expect("auto> ")
	w.Run("trust").Exits(0).Says("Nothing in this project waits")
	chat.Type("go\n").Expect("third").Expect("auto> ").Type("\x04").Wait().Exits(0)
	e2e.Lacks(t, w.Run("next").Exits(1).Says("read:b").Stderr, "read:a")
}

func TestHooksThatTheUserAddsBetweenTurnsStay(t *testing.T) {
	w := newWorld(t)
	needsSandbox(w)
	w.Sh("git init -q; echo deps >.gitignore; mkdir deps")
	chat := openChat(w, runs("touch b"), runs("ls"), router.Say("first"), writes("a", "1"), router.Say("second"))
	chat.Type("go\n").Expect("first").Expect("auto> ")
	w.Sh("git init -q deps/lib; mkdir -p deps/lib/.git/hooks; echo mine >deps/lib/.git/hooks/pre-commit")
	chat.Type("go\n").Expect("second").Expect("auto> ").Type("\x04").Wait().Exits(0)
	w.Has("deps/lib/.git/hooks/pre-commit", "mine\n")
}

func TestEditsAfterATurnJoinTheChatOnlyIfTheUserAgrees(t *testing.T) {
	for name, use := range map[string]func(*e2e.Terminal){
		"undo": func(chat *e2e.Terminal) {
			chat.Type("/undo\n").Expect("[n]o").Type("n\n").Expect("Undid turn 1")
		},
		"rewind": func(chat *e2e.Terminal) { chat.Type("/rewind 1 --conversation\n").Expect("just before turn 1") },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			chat := openChat(w, writes("b", "1"), whenTold("true"), router.Say("it runs"))
			chat.Type("go\n").Expect("it runs").Expect("auto> ")
			w.Write("diary", "my own words")
			use(chat)
			chat.Expect("auto> ").Type("\x04").Wait().Exits(0)
			w.Has("diary", "my own words")
			e2e.Lacks(t, w.Read(chatLogs(w)[0]), "diary")
		})
	}
}

func TestYesAnswersOnlyItsOwnSlashCommand(t *testing.T) {
	w := newWorld(t)
	chat := openChat(w, runs("sleep 1; touch a"), router.Say("first"), runs("sleep 1; touch b"), router.Say("second"))
	chat.Type("go\n").Expect("first").Expect("auto> ").Type("/undo --yes\n").Expect("Undid turn 1").Expect("auto> ")
	w.Has("a", e2e.Missing)
	chat.Type("go\n").Expect("second").Expect("auto> ").Type("/undo\n").Expect("[n]o").Type("y\n").Expect("Undid turn 2")
	chat.Expect("auto> ").Type("\x04").Wait().Exits(0)
}
