package policy

import (
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"

	"github.com/z0g-dev/z0g/pluginapi"
)

func FuzzNoFirstLineHidesAWriteAfterIt(f *testing.F) {
	for _, line := range []string{`cd a && ls *.go | head -n 3 > /dev/null`, `for f in a b; do sed -n 1p "$f"; done`, `git -C . log --oneline; find . -name x -exec cat {} +`, "cat <<E\n$(ls)\nE"} {
		f.Add(line)
	}
	dir := f.TempDir()
	p, err := New(Options{Mode: Ask, Project: dir, WorkDir: dir, UserHome: dir + "/home", StateDir: dir + "/home/.z0gcode"})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, line string) {
		p.Judge(pluginapi.Action{Effect: pluginapi.Runs, Target: line})
		// A line that is whole by itself cannot swallow what follows a blank one.
		parsed, err := syntax.NewParser().Parse(strings.NewReader(line+"\n\ntouch x"), "")
		if err != nil || len(parsed.Stmts) == 0 || int(parsed.Stmts[len(parsed.Stmts)-1].Pos().Offset()) != len(line)+2 {
			return
		}
		if verdict := p.Judge(pluginapi.Action{Effect: pluginapi.Runs, Target: line + "\n\ntouch x"}); verdict.Decision == Allow {
			t.Fatalf("%+v", verdict)
		}
	})
}

func FuzzADeniedSubjectIsNeverAllowed(f *testing.F) {
	f.Add("read:{a,[b-c]}/**", `odd [name]*\{`)
	f.Add("web:https://*.example.com:8080/", "git push")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, allow, name string) {
		if CheckRule(allow) != nil || name == "" || name != strings.TrimSpace(name) || strings.ContainsAny(name, "/\x00") || strings.Trim(name, ".~") == "" {
			return
		}
		p, err := New(Options{Mode: Auto, Project: dir, Allow: []string{allow}, Deny: []string{"read:" + escapeGlob(name), "bash:" + escapeCommand(name)}})
		if err != nil {
			t.Fatal(err)
		}
		for _, action := range []pluginapi.Action{{Effect: pluginapi.Reads, Target: dir + "/" + name}, {Effect: pluginapi.Runs, Target: name}} {
			p.Judge(pluginapi.Action{Effect: pluginapi.Web, Target: name, Tool: name})
			if verdict := p.Judge(action); verdict.Decision != Deny {
				t.Fatalf("%+v: %+v", action, verdict)
			}
		}
	})
}
