//go:build full

package test

import (
	"bufio"
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

// held is what a process and its descendants hold.
type held struct{ kilobytes, descriptors, processes int }

func heldBy(pid string) held {
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	_, anonymous, _ := strings.Cut(string(status), "RssAnon:")
	descriptors, _ := os.ReadDir("/proc/" + pid + "/fd")
	h := held{descriptors: len(descriptors), processes: 1}
	_, _ = fmt.Sscan(anonymous, &h.kilobytes)
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			of := heldBy(child)
			h = held{h.kilobytes + of.kilobytes, h.descriptors + of.descriptors, h.processes + of.processes}
		}
	}
	return h
}

func TestTwoThousandTurnsLeakNothing(t *testing.T) {
	w := newWorld(t)
	w.Install(probePackage)
	withAwkwardServer(w)
	w.Env = append(w.Env, "ZOG_CONTEXT_WINDOW=6000")
	var count atomic.Int64
	w.Serve(func(r router.Request) router.Reply {
		if last := r.Messages[len(r.Messages)-1]; last.Role != "user" || len(r.Tools) == 0 {
			return router.Say("done")
		}
		return together(probes("echo", "hi"), calls("echo"), runs(fmt.Sprint("echo ", count.Add(1), " > a")), reads("a"))
	})
	cmd := w.Command("serve", "--acp", "--auto")
	var dump bytes.Buffer
	cmd.Stderr = &dump
	stdin, _ := cmd.StdinPipe()
	stdout, _ := cmd.StdoutPipe()
	equal(t, cmd.Start(), nil)
	lines := bufio.NewReader(stdout)
	request := func(method, params string) string {
		fmt.Fprintf(stdin, `{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`+"\n", method, params)
		for {
			line, err := lines.ReadString('\n')
			if equal(t, err, nil); !strings.Contains(line, `"method":"session/update"`) {
				e2e.Contains(t, line, `"result"`)
				return line
			}
			e2e.Lacks(t, line, `"status":"failed"`)
		}
	}
	request("initialize", `{"protocolVersion":1}`)
	id := decoded[struct{ Result struct{ SessionID string } }](t, request("session/new", fmt.Sprintf(`{"cwd":%q,"mcpServers":[]}`, w.Dir))).Result.SessionID
	var early held
	for turn := 1; turn <= 2000; turn++ {
		request("session/prompt", fmt.Sprintf(`{"sessionId":%q,"prompt":[{"type":"text","text":"go"}]}`, id))
		if turn == 500 {
			early = heldBy(fmt.Sprint(cmd.Process.Pid))
		}
	}
	late := heldBy(fmt.Sprint(cmd.Process.Pid))
	equal(t, cmd.Process.Signal(syscall.SIGQUIT), nil)
	_ = cmd.Wait()
	goroutines := strings.Count(dump.String(), "\ngoroutine ")
	t.Logf("after 500 turns %+v, after 2000 %+v and %d goroutines", early, late, goroutines)
	// The list of turns that undo needs is all that may grow.
	if late.kilobytes > early.kilobytes+12<<10 || late.descriptors > early.descriptors+4 || late.processes > early.processes || goroutines > 100+2*runtime.NumCPU() {
		t.Fatal("something leaks")
	}
	w.Has("a", fmt.Sprintln(count.Load()))
}

func TestInputsPastTheirLimitsAreRefusedInLittleMemory(t *testing.T) {
	z0g := e2e.Build(t, "cmd/z0g")
	for line, want := range map[string]string{
		`truncate -s 8G .z0g/settings.json; $0 go`:    "over the limit of 4 MB",
		`truncate -s 8G .env; $0 go`:                  "over the limit of 4 MB",
		`truncate -s 8G .z0g/hooks.json; $0 go`:       "over the limit of 4 MB",
		`truncate -s 8G .mcp.json; $0 go`:             "over the limit of 4 MB",
		`truncate -s 8G AGENTS.md; $0 go`:             "over the limit of 4 MB",
		`truncate -s 8G a.yaml; $0 --agent a.yaml go`: "over the limit of 4 MB",
		`mkfifo AGENTS.md; $0 go`:                     "not a regular file",
		`truncate -s 8G a; $0 --attach a go`:          "7 MB",
		`mkdir s; printf -- '---\nname: s\ndescription: d\n---\n' > s/SKILL.md; truncate -s 8G s/data; $0 skills add s`: "64 MB",
		`for i in 1 2 3 4 5; do yes | head -c 6500000 > $i; done; $0 go --attach={1,2,3,4,5}`:                           "28 MB",
		`yes | $0 go`: "7 MB",
		`$0 endless`:  "reply is over the limit",
		`mkdir -p .z0g/sessions/a1-b; truncate -s 8G .z0g/sessions/a1-b/session.json; $0 chats`: "over the limit",
	} {
		t.Run(line, func(t *testing.T) {
			w := e2e.New(t)
			w.Serve(func(r router.Request) router.Reply {
				if r.Last() != "endless" {
					return router.Say("done")
				}
				return router.Reply{Raw: func(w http.ResponseWriter, _ *http.Request) {
					for piece, err := bytes.Repeat([]byte("x"), 1<<20), error(nil); err == nil; {
						_, err = w.Write(piece)
					}
				}}
			})
			w.Write("run.sh", "mkdir .z0g; ulimit -d 600000; "+strings.ReplaceAll(line, "$0", z0g)+" 2>&1; true")
			e2e.Contains(t, w.Sh("bash run.sh"), want)
		})
	}
}
