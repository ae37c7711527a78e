package test

import "testing"

func TestAFlagIsNotReadAsItsOpposite(t *testing.T) {
	w := newWorld(t)
	w.Script()
	w.Run("--onchain", "off", "deploy it").Exits(2).Says("pass --no-onchain")
	w.Run("--auto", "false", "task").Exits(2).Says("--auto takes no value")
	w.Run("--verify", "--mode=plan", "task").Exits(2).Says("--verify needs a value")
	w.Run("--onchain=false", "deploy it").Exits(2).Says("pass --no-onchain")
	w.Run("--auto=0", "task").Exits(2).Says("--auto takes no value")
	w.Run("why", "does", "-test.run", "fail").Exits(2).Says("-test.run", "put --")
	equal(t, len(w.Router.Requests()), 0)
	turn(w, words("--verify", "echo -test.v", "--", "-test.run fails"))
	turn(w, words("--subagents", "off", "--auto", "--", "off", "--model", "--auto"))
}

func TestAnAgentsPromptLosesNoWordsToYAML(t *testing.T) {
	w := newWorld(t)
	for _, prompt := range []string{"Paint it #fff first", "!important be brief", "Note: be brief"} {
		w.Write("a.yaml", "name: a\nprompt: "+prompt)
		w.Run("--agent", "a.yaml", "go").Exits(1).Says("line 2", "prompt: |")
	}
	for _, prompt := range []string{"Be brief # a remark", `"Paint #fff" #remark`, "|\n  Paint #fff"} {
		w.Write("a.yaml", "name: a\nprompt: "+prompt)
		turn(w, words("--agent", "a.yaml", "go"))
	}
}
