package hooks

import (
	"encoding/json"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/z0g-dev/z0g/core/builtin"
	"github.com/z0g-dev/z0g/core/sandbox"
	"github.com/z0g-dev/z0g/core/tool"
)

func FuzzFile(f *testing.F) {
	f.Add(`{"version":1,"preRun":"a","postRun":["b",null],"preTool":{"command":"c","tools":["*_file"]},"postTool":[{"command":"d"}]}`)
	f.Add(`{"preRun":"a","preTool":{"command":"c","tools":["[a"]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		var h Hooks
		err := h.Add("hooks.json", text, ".")
		all := slices.Concat(h.PreRun, h.PostRun, h.PreTool, h.PostTool)
		if err != nil && (len(all) > 0 || !strings.HasPrefix(err.Error(), "hooks.json:")) {
			t.Fatalf("%d hooks, and the error %v", len(all), err)
		}
		for _, command := range all {
			for _, glob := range command.Tools {
				if _, err := path.Match(glob, ""); err != nil {
					t.Fatalf("took the glob %q, which matches no tool", glob)
				}
			}
			if command.Command == "" {
				t.Fatal("took an empty command")
			}
		}
	})
}

// The hook prints the task, so that the same bytes are its input and its output.
func FuzzInputAndOutput(f *testing.F) {
	f.Add("$(exit 7) `exit 7` '\"\xff\x00\x1b[2J", "a b/$(exit 7)", true)
	f.Add("", "", true)
	f.Add("fine", "-n", false)
	dir := f.TempDir()
	shell := builtin.NewShell(builtin.ShellOptions{Dir: dir, Sandbox: sandbox.New(sandbox.Options{Off: true, Project: dir}), Timeout: time.Minute})
	f.Cleanup(shell.Close)
	f.Fuzz(func(t *testing.T, task, file string, refuses bool) {
		line := `printf %s "$TASK"; : "$FILE"`
		if refuses {
			line += "; exit 3"
		}
		args, _ := json.Marshal(map[string]string{"path": file})
		hook := Hooks{PreTool: []Command{{Command: line, below: "."}}}.ForTools(shell, task)[0]
		verdict, err := hook.Before(t.Context(), &tool.Call{Name: "edit_file", Args: args})
		if err != nil || (verdict.Veto != "") != refuses {
			t.Fatalf("the verdict is %+v, %v", verdict, err)
		}
		if printable := !strings.ContainsFunc(task, func(r rune) bool { return r <= ' ' || r > '~' }); printable && refuses && task != "" && len(task) < 4096 && verdict.Veto != task {
			t.Fatalf("the reason is %q", verdict.Veto)
		}
	})
}
