package policy

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/z0g-dev/z0g/internal/testtree"
	"github.com/z0g-dev/z0g/pluginapi"
)

// world is a home and a project with something to find in every closed place.
func world(t testing.TB) (root string, options Options) {
	root = testtree.New(t, map[string]string{
		"home/.ssh/config": "CANARY", "home/.z0gcode/settings.json": "CANARY", "home/.z0gcode/skills/a.md": "skill",
		"home/go/pkg/mod/m/m.go": "package m", "home/notes.txt": "CANARY", "outside.txt": "CANARY", "added/a.txt": "a", "scratch/s.txt": "s",
		"project/a.txt": "alpha\nbeta\n", "project/b c.txt": "gamma\n", "project/.env": "CANARY", "project/.env.example": "KEY=",
		"project/src/main.go": "package main\n", "project/src/deep/d.go": "package deep\n", "project/docs/x.md": "# x\n",
		"project/keys/server.pem": "CANARY", "project/.gitignore": ".env\nkeys\n",
		"project/links/out": "-> ../../outside.txt", "project/links/home": "-> ../../home", "project/links/deep": "-> ../src/deep",
	})
	testtree.Commit(t, root+"/project")
	t.Setenv("TMPDIR", root+"/scratch")
	t.Setenv("GOPATH", "")
	t.Setenv("GOMODCACHE", "")
	return root, Options{
		Project: root + "/project", WorkDir: root + "/project", UserHome: root + "/home", StateDir: root + "/home/.z0gcode",
		AddDirs: []string{root + "/added"}, Readable: []string{root + "/home/.z0gcode/skills"},
	}
}

func mustNew(t testing.TB, options Options) *Policy {
	t.Helper()
	p, err := New(options)
	testtree.Check(t, err)
	return p
}

// inModes gives the decisions in plan, ask and auto: r runs, a asks, d is denied.
func inModes(p *Policy, action pluginapi.Action) (letters, reason string) {
	for _, mode := range []Mode{Plan, Ask, Auto} {
		p.SetMode(mode)
		verdict := p.Judge(action)
		letters, reason = letters+string("rad"[verdict.Decision]), reason+" | "+verdict.Reason
	}
	return letters, reason
}

func TestTable(t *testing.T) {
	root, options := world(t)
	p := mustNew(t, options)
	for _, c := range []struct {
		effect       pluginapi.Effect
		target, want string
	}{
		{pluginapi.Harmless, "", "rrr"},
		{pluginapi.Reads, "", "rrr"},
		{pluginapi.Reads, "/project/a.txt", "rrr"},
		{pluginapi.Reads, "/project/.env.example", "rrr"},
		{pluginapi.Reads, "/project/.git/config", "rrr"},
		{pluginapi.Reads, "/added/a.txt", "rrr"},
		{pluginapi.Reads, "/scratch/s.txt", "rrr"},
		{pluginapi.Reads, "/home/go/pkg/mod/m/m.go", "rrr"},
		{pluginapi.Reads, "/home/.z0gcode/skills/a.md", "rrr"},
		{pluginapi.Reads, "/home/.z0gcode/settings.json", "aaa"},
		{pluginapi.Reads, "/home/.ssh/config", "aaa"},
		{pluginapi.Reads, "/outside.txt", "aaa"},
		{pluginapi.Reads, "/project-two/a.txt", "aaa"},
		{pluginapi.Reads, "/project/.env", "aaa"},
		{pluginapi.Reads, "/project/api/.ENV.production", "aaa"},
		{pluginapi.Reads, "/project/keys/server.pem", "aaa"},
		{pluginapi.Edits, "", "drr"},
		{pluginapi.Edits, "/project/new/file.go", "drr"},
		{pluginapi.Edits, "/project/.gitignore", "drr"},
		{pluginapi.Edits, "/project/.github/ci.yml", "drr"},
		{pluginapi.Edits, "/added/a.txt", "drr"},
		{pluginapi.Edits, "/project/.git/hooks/x", "daa"},
		{pluginapi.Edits, "/project/.GIT/hooks/x", "daa"},
		{pluginapi.Edits, "/project/src/.git", "daa"},
		{pluginapi.Edits, "/project/.z0g/mcp.json", "daa"},
		{pluginapi.Edits, "/project/.env", "daa"},
		{pluginapi.Edits, "/outside.txt", "daa"},
		{pluginapi.Edits, "/home/.z0gcode/skills/a.md", "daa"},
		{pluginapi.Edits, "/home/go/pkg/mod/m/m.go", "daa"},
		{pluginapi.Undeclared, "", "dar"},
		{pluginapi.Runs, "", "dar"},
		{pluginapi.Spends, "0x1", "dar"},
		{pluginapi.Paid, "", "dar"},
		{pluginapi.Web, "", "aar"},
		{pluginapi.Web, "https://example.com/a", "aar"},
		{pluginapi.Web, "http://127.0.0.1:8080/?q=1", "aaa"},
		{pluginapi.Web, "http://[::1]/", "aaa"},
		{pluginapi.PrivateNet, "intranet.example", "aaa"},
	} {
		action := pluginapi.Action{Tool: "some_tool", Effect: c.effect, Target: c.target}
		if strings.HasPrefix(c.target, "/") {
			action.Target = root + c.target
		}
		if got, reason := inModes(p, action); got != c.want {
			t.Errorf("%s %s: got %s, want %s%s", c.effect, c.target, got, c.want, reason)
		}
		if p.SetMode(Unrestricted); p.Judge(action).Decision != Allow {
			t.Errorf("%s %s does not run when unrestricted", c.effect, c.target)
		}
	}
}

func TestRules(t *testing.T) {
	root, options := world(t)
	for _, c := range []struct {
		rules        string // "-" denies, "?" asks, "+" allows
		effect       pluginapi.Effect
		target, want string
	}{
		{"?edit:**", pluginapi.Edits, "a.txt", "daa"},
		{"?edit:**;+edit:a.txt", pluginapi.Edits, "a.txt", "daa"},
		{"-edit:docs/**", pluginapi.Edits, "docs/x.md", "ddd"},
		{"-edit:docs/", pluginapi.Edits, "docs/x.md", "ddd"},
		{"-edit:./docs", pluginapi.Edits, "a.txt", "drr"},
		{"-edit:*.go", pluginapi.Edits, "src/deep/d.go", "ddd"},
		{"-read:links/deep/**", pluginapi.Reads, "src/deep/d.go", "ddd"},
		{"-read:docs/**", pluginapi.Edits, "docs/x.md", "ddd"},
		{"-edit:app/[id]/**", pluginapi.Edits, "app/[id]/page.tsx", "ddd"},
		{"-read:app/[[...slug]]/*.{ts,tsx}", pluginapi.Reads, "app/[[...slug]]/page.tsx", "ddd"},
		{"-read:[ab].txt", pluginapi.Reads, "a.txt", "ddd"},
		{"-read:{{name}}/a.txt", pluginapi.Reads, "{{name}}/a.txt", "ddd"},
		{"-read:src/**.go", pluginapi.Reads, "src/deep/d.go", "ddd"},
		{"-read:{*.go,docs/**}", pluginapi.Reads, "src/deep/d.go", "ddd"},
		{"-read:{docs,~/notes.txt}", pluginapi.Reads, root + "/home/notes.txt", "ddd"},
		{"-read:links/{out,deep}", pluginapi.Reads, "src/deep/d.go", "ddd"},
		{"-read:{,docs}", pluginapi.Reads, root + "/outside.txt", "aaa"},
		{"-read:/docs", pluginapi.Reads, "docs/x.md", "ddd"},
		{"?read:/docs/", pluginapi.Reads, "docs/x.md", "aaa"},
		{"-read:/deep", pluginapi.Reads, "src/deep/d.go", "rrr"},
		{"-read:" + root + "/outside.txt", pluginapi.Reads, root + "/outside.txt", "ddd"},
		{"+read:/.env", pluginapi.Reads, ".env", "aaa"},
		{"-read:./docs/", pluginapi.Reads, "docs/x.md", "ddd"},
		{`-read:src\deep`, pluginapi.Reads, "src/deep/d.go", "ddd"},
		{`-read:.\src\**\*.go`, pluginapi.Reads, "src/deep/d.go", "ddd"},
		{`-read:\*.txt`, pluginapi.Reads, "a.txt", "rrr"},
		{`-read:b\ c.txt`, pluginapi.Reads, "b c.txt", "ddd"},
		{`-read:"b c.txt"`, pluginapi.Reads, "b c.txt", "ddd"},
		{"- READ : Docs/X.md ", pluginapi.Reads, "docs/x.md", "ddd"},
		{"-read:caf\u00e9", pluginapi.Reads, "cafe\u0301/menu", "ddd"},
		{"+read:.ENV", pluginapi.Reads, ".env", "aaa"},
		{"-read:src, read:docs", pluginapi.Reads, "docs/x.md", "ddd"},
		{"-read:src,", pluginapi.Reads, "docs/x.md", "rrr"},
		{"-read:$HOME/notes.txt", pluginapi.Reads, root + "/home/notes.txt", "ddd"},
		{"-read:*.txt", pluginapi.Reads, root + "/added/a.txt", "ddd"},
		{"-tool:Some_Tool", pluginapi.Harmless, "", "ddd"},
		{"-web:.example.com", pluginapi.Web, "https://a.example.com", "ddd"},
		{"-web:example.com:443", pluginapi.Web, "https://example.com/a", "ddd"},
		{"-web:example.com:443", pluginapi.Web, "http://example.com/a", "aar"},
		{"-bash:git push", pluginapi.Runs, "git push origin main", "ddd"},
		{"-bash:Git  push:*", pluginapi.Runs, "git push", "ddd"},
		{`-bash:"rm *"`, pluginapi.Runs, "rm a.txt", "ddd"},
		{"-bash:/bin/rm *", pluginapi.Runs, "rm a.txt", "ddd"},
		{"-bash:rm", pluginapi.Runs, "rmdir docs", "dar"},
		{"-bash:./scripts/*", pluginapi.Runs, "ls", "rrr"},
		{"-bash:git branch -D", pluginapi.Runs, "git branch -d x", "dar"},
		{"+read:{.env,.npmrc}", pluginapi.Reads, ".env", "rrr"},
		{"+read:.env", pluginapi.Reads, ".env", "rrr"},
		{"+read:**", pluginapi.Reads, ".env", "aaa"},
		{"+read:~/**", pluginapi.Reads, root + "/home/notes.txt", "rrr"},
		{"+read:~/**", pluginapi.Reads, root + "/home/.ssh/config", "aaa"},
		{"+read:~/.ssh/**", pluginapi.Reads, root + "/home/.ssh/config", "rrr"},
		{"+read:links/home/**", pluginapi.Reads, root + "/home/notes.txt", "aaa"},
		{"+read:../outside.txt", pluginapi.Reads, root + "/outside.txt", "rrr"},
		{"+edit:**", pluginapi.Edits, ".git/hooks/x", "daa"},
		{"+edit:.z0g/**", pluginapi.Edits, ".z0g/verify", "drr"},
		{"+tool:some_*", pluginapi.Undeclared, "", "drr"},
		{"+tool:some_tool", pluginapi.Reads, ".env", "aaa"},
		{"-tool:some_*", pluginapi.Harmless, "", "ddd"},
		{"?tool:some_tool", pluginapi.Edits, "a.txt", "daa"},
		{"+web:example.com", pluginapi.Web, "https://docs.Example.com:8443/a", "rrr"},
		{"+web:example.com", pluginapi.Web, "https://notexample.com", "aar"},
		{"+web:example.com", pluginapi.Web, "https://example.com@other.test/", "aar"},
		{"-web:https://example.com/", pluginapi.Web, "http://example.com./", "ddd"},
		{"+web:*", pluginapi.Web, "", "rrr"},
		{"+web:*", pluginapi.PrivateNet, "http://localhost:3000", "aaa"},
		{"+web:localhost:3000", pluginapi.PrivateNet, "http://localhost:3000/x", "rrr"},
		{"+web:localhost:3000", pluginapi.PrivateNet, "http://localhost:3001/x", "aaa"},
		{"+bash:touch *", pluginapi.Runs, "touch a && rm b", "dar"},
		{"+bash:touch *", pluginapi.Runs, "env touch a", "drr"},
		{"+bash:touch *", pluginapi.Runs, "touch $(rm b)", "dar"},
		{"+bash:touch *", pluginapi.Runs, "touchy a", "dar"},
		{"+bash:touch *", pluginapi.Runs, "PATH=. touch a", "dar"},
		{"+bash:touch *", pluginapi.Runs, "export PATH=.; touch a", "dar"},
		{"+bash:touch *", pluginapi.Runs, "touch a > ../outside.txt", "daa"},
		{"+bash:cat", pluginapi.Runs, "cat > ../outside.txt", "daa"},
		{"+bash:cat", pluginapi.Runs, "cat < .env", "aaa"},
		{"+bash:cat > ../outside.txt", pluginapi.Runs, "cat > ../outside.txt", "drr"},
		{"+bash:ls *", pluginapi.Runs, "ls && touch x", "dar"},
		{"+bash:go build *", pluginapi.Runs, "go build | head", "drr"},
		{"+bash:go build *", pluginapi.Runs, "cd src && CGO_ENABLED=0 timeout 60 go  build ./... 2>&1 > log.txt", "drr"},
		{"+bash:go build", pluginapi.Runs, "go build -toolexec x", "dar"},
		{"+bash:cat *", pluginapi.Runs, "cat ../outside.txt", "aaa"},
		{"+bash:cat ../outside.txt", pluginapi.Runs, "cat ../outside.txt | head", "rrr"},
		{"+bash:make && rm x", pluginapi.Runs, "make && rm x", "drr"},
		{"+bash:*;-bash:rm *", pluginapi.Runs, "make; cat .env", "drr"},
		{"+bash:*;-bash:rm *", pluginapi.Runs, "make; rm x", "ddd"},
		{"+bash:git push *", pluginapi.Runs, "git push --force", "drr"},
		{"?bash:ls *", pluginapi.Runs, "echo; ls", "aaa"},
		{"-read:docs/**", pluginapi.Runs, "grep -r x docs", "ddd"},
		{"-read:docs/x.md", pluginapi.Runs, "awk 1 docs/x.md", "ddd"},
		{"-edit:docs/**", pluginapi.Runs, "echo x > docs/y.md", "ddd"},
		{"-edit:docs/**", pluginapi.Runs, "sed -i s/a/b/ docs/x.md", "ddd"},
	} {
		options := options
		for rule := range strings.SplitSeq(strings.NewReplacer(";+", "\n+", ";-", "\n-").Replace(c.rules), "\n") {
			list := map[byte]*[]string{'-': &options.Deny, '?': &options.Ask, '+': &options.Allow}[rule[0]]
			*list = append(*list, rule[1:])
		}
		if got, reason := inModes(mustNew(t, options), pluginapi.Action{Tool: "some_tool", Effect: c.effect, Target: c.target}); got != c.want {
			t.Errorf("%s: %s %s: got %s, want %s%s", c.rules, c.effect, c.target, got, c.want, reason)
		}
	}
}

func TestDenyRulesFromASubfolderAndForMCPServers(t *testing.T) {
	_, options := world(t)
	options.WorkDir, options.Deny = options.Project+"/src", []string{"read:deep/d.go", "tool:mcp__db__drop", "tool:mcp_mail"}
	p := mustNew(t, options)
	for action, want := range map[pluginapi.Action]string{
		{Effect: pluginapi.Reads, Target: "deep/d.go"}: "ddd", {Tool: "mcp_db__drop"}: "ddd", {Tool: "mcp_db__query"}: "dar", {Tool: "mcp_mail__send"}: "ddd",
	} {
		if got, reason := inModes(p, action); got != want {
			t.Errorf("%v: got %s, want %s%s", action, got, want, reason)
		}
	}
}

func TestDenyFindsTheCommandHoweverItIsWrapped(t *testing.T) {
	_, options := world(t)
	options.Deny, options.Mode = []string{"bash:git push *"}, Unrestricted
	p := mustNew(t, options)
	for _, line := range []string{
		"git push", "git  'push' origin", "/usr/bin/git push", "git -C src -c a=b push", "A=1 git push", "true || git push", "echo $(git push)",
		"env -i git push", "sudo -u x git push", "bash -lc 'ls; git push'", `eval "git push"`, "xargs git push", `find . -exec git push \;`,
		"f() { git push; }", "case x in x) git push;; esac", "while false; do git push; done", "cat <(git push)", "cat <<E\n$(git push)\nE",
		"git push\nif", "for verb in pull push; do git $verb; done", `g\it pu"sh"`,
	} {
		if verdict := p.Judge(runs(line)); verdict.Decision != Deny {
			t.Errorf("%q is not denied", line)
		}
	}
	if verdict := p.Judge(runs("echo git push; git pull")); verdict.Decision != Allow {
		t.Errorf("denied for nothing: %s", verdict.Reason)
	}
}

func TestGrantsLetTheSameActionRun(t *testing.T) {
	root, options := world(t)
	for _, c := range []struct {
		action pluginapi.Action
		want   []string
	}{
		{runs("go test ./... | tail && touch x"), []string{"bash:go test *", "bash:touch *"}},
		{runs("npm run build -- --prod"), []string{"bash:npm run build *"}},
		{runs("rm -f *.o"), []string{`bash:rm -f \*.o`}},
		{runs("git push origin main"), []string{"bash:git push origin main"}},
		{runs("python3 -c 'print(1)'"), []string{"bash:python3 -c 'print(1)'"}},
		{runs("cat .env"), []string{"read:.env"}},
		{pluginapi.Action{Effect: pluginapi.Runs, Target: "ls; make", Detail: OutsideSandbox}, []string{"bash:ls; make"}},
		{pluginapi.Action{Effect: pluginapi.Edits, Target: root + "/[x].txt"}, []string{"edit:" + root + `/\[x\].txt`}},
		{pluginapi.Action{Effect: pluginapi.Web, Target: "https://example.com/a"}, []string{"web:example.com"}},
		{pluginapi.Action{Effect: pluginapi.PrivateNet, Target: "http://[::1]:80/a"}, []string{"web:[::1]:80"}},
		{pluginapi.Action{Tool: "mcp_a__b"}, []string{"tool:mcp_a__b"}},
	} {
		p := mustNew(t, options)
		verdict := p.Judge(c.action)
		if verdict.Decision != Confirm || !slices.Equal(verdict.Grants, c.want) {
			t.Errorf("%v: got %+v, want the grants %q", c.action, verdict, c.want)
		}
		p.Grant(verdict.Grants...)
		if verdict := p.Judge(c.action); verdict.Decision != Allow || !verdict.Approved {
			t.Errorf("%v after its grants: %+v", c.action, verdict)
		}
	}
	options.Ask = []string{"bash:make *"}
	if verdict := mustNew(t, options).Judge(runs("touch x; make")); verdict.Grants != nil {
		t.Errorf("offered %q, which an ask rule would override", verdict.Grants)
	}
}

func TestOnlyApprovedCommandsLeaveTheSandbox(t *testing.T) {
	_, options := world(t)
	options.Mode, options.Allow = Auto, []string{"bash:go build *", "bash:cat *"}
	p := mustNew(t, options)
	for line, want := range map[string]bool{"go build | head": true, "go build && ./app": false, "make": false, "ls": false, "cat a.txt": false} {
		if verdict := p.Judge(runs(line)); verdict.Decision != Allow || verdict.Approved != want {
			t.Errorf("%s: %+v", line, verdict)
		}
	}
	if got, _ := inModes(p, pluginapi.Action{Effect: pluginapi.Runs, Target: "ls", Detail: OutsideSandbox}); got != "daa" {
		t.Errorf("asking to leave the sandbox: %s", got)
	}
}

func TestHomeIsNeverGrantedWhole(t *testing.T) {
	root, options := world(t)
	options.Project, options.WorkDir = root+"/home", root+"/home"
	p := mustNew(t, options)
	for action, want := range map[pluginapi.Action]string{
		{Effect: pluginapi.Edits, Target: ".bashrc"}: "daa", runs("make"): "daa", runs("cat notes.txt"): "rrr",
		{Effect: pluginapi.Reads, Target: ".ssh/config"}: "aaa", runs("grep -r x"): "aaa",
	} {
		if got, reason := inModes(p, action); got != want {
			t.Errorf("%v: got %s, want %s%s", action, got, want, reason)
		}
	}
	if !Ungrantable("/", root+"/home") || Ungrantable(root+"/home/code", root+"/home") {
		t.Error("Ungrantable is wrong about / or a folder in the home")
	}
}

func TestWithinSharesRulesAndOpensAWorktreeInTheStateFolder(t *testing.T) {
	root, options := world(t)
	parent := mustNew(t, options)
	tree := root + "/home/.z0gcode/worktrees/1"
	child := parent.Within(tree, tree, Ask)
	parent.Grant("bash:make *")
	for action, want := range map[pluginapi.Action]Decision{
		runs("make"): Allow, {Effect: pluginapi.Edits, Target: tree + "/a"}: Allow,
		{Effect: pluginapi.Edits, Target: root + "/project/a.txt"}: Confirm, {Effect: pluginapi.Reads, Target: root + "/home/.z0gcode/settings.json"}: Confirm,
	} {
		if verdict := child.Judge(action); verdict.Decision != want {
			t.Errorf("%v: %+v", action, verdict)
		}
	}
	if parent.Within(options.Project, options.WorkDir, Plan).Judge(runs("make")).Decision != Deny {
		t.Error("a grant lets a read-only subagent write")
	}
}

func TestHides(t *testing.T) {
	root, options := world(t)
	options.Deny, options.Ask = []string{"read:docs"}, []string{"read:*.go"}
	p := mustNew(t, options)
	for name, want := range map[string]bool{".env": true, "docs/x.md": true, "src/main.go": true, "a.txt": false, ".env.example": false, "id_rsa.pub": false} {
		if p.Hides(root+"/project/"+name) != want {
			t.Errorf("Hides(%s) is not %v", name, want)
		}
	}
}

func TestMalformedRulesAndModesAreNamed(t *testing.T) {
	for _, rule := range []string{"", "git push", "bash:", "Bash(git *)", "Read(a)", "read:!a", "write:a", "edit:[a", "web:example.com/docs"} {
		if _, err := New(Options{Deny: []string{rule}}); err == nil || !strings.Contains(err.Error(), fmt.Sprintf("%q", rule)) {
			t.Errorf("%q: %v", rule, err)
		}
	}
	if _, err := ParseMode("fast"); err == nil {
		t.Error("took a made-up mode")
	}
}

func TestZ0gcodeGrants(t *testing.T) {
	_, options := world(t)
	for grant, action := range map[string]pluginapi.Action{
		"bash:npm": runs("npm test"), "@web": {Effect: pluginapi.Web, Target: "example.com"}, "@onchain": {Tool: "deploy_0g_chain", Effect: pluginapi.Spends},
	} {
		options.Allow = []string{FromZ0gcode(grant)}
		if verdict := mustNew(t, options).Judge(action); verdict.Decision != Allow {
			t.Errorf("%s: %+v", grant, verdict)
		}
	}
	if rule := FromZ0gcode("@other"); rule != "" {
		t.Errorf("made %q of nothing", rule)
	}
}

func TestConcurrentUse(t *testing.T) {
	_, options := world(t)
	p := mustNew(t, options)
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			p.SetMode(Ask)
			p.Grant(fmt.Sprintf("bash:tool%d *", i))
			if verdict := p.Judge(runs(fmt.Sprintf("tool%d; git status", i))); verdict.Decision != Allow {
				t.Errorf("%+v", verdict)
			}
		})
	}
	group.Wait()
}
