package pluginhost

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/pluginapi"
)

// rig is a home with plugins in it, and the engine's side of their calls.
type rig struct {
	scratch
	t        testing.TB
	settings string
	env      map[string]string
	askDelay time.Duration

	mu     sync.Mutex
	heard  []string
	events []pluginapi.Event
}

func newRig(t testing.TB) *rig {
	r := &rig{scratch: scratch{t.TempDir()}, t: t, env: map[string]string{}}
	r.must(os.Mkdir(userDir(r.dir), 0o700))
	return r
}

func probeBinary(t testing.TB) string { return e2e.Build(t, "test/testdata/z0g-plugin-probe") }

func withProbe(t testing.TB) *rig {
	r := newRig(t)
	r.must(os.Symlink(probeBinary(t), r.path("probe")))
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) path(name string) string { return filepath.Join(userDir(r.dir), Prefix+name) }

// script installs a plugin written in bash, in which $PROBE is the real probe.
func (r *rig) script(name, body string) {
	probe := probeBinary(r.t)
	// A parallel test's fork would inherit the open file, which could then not be run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	r.must(os.WriteFile(r.path(name), []byte("#!/bin/bash\nPROBE="+strconv.Quote(probe)+"\n"+body), 0o700))
}

func (r *rig) load() *Set {
	set := Load(Options{Home: r.dir, Environment: r.Environment})
	r.t.Cleanup(set.Close)
	return set
}

func (r *rig) Settings(string) json.RawMessage { return json.RawMessage(r.settings) }
func (r *rig) Environment() map[string]string  { return r.env }
func (r *rig) services(*tool.Call) Services    { return r }

func (r *rig) call(ctx context.Context, set *Set, do, text string) (string, error) {
	args, _ := json.Marshal(map[string]string{"do": do, "text": text})
	job, err := set.Tools(nil, r.services)[0].Prepare(ctx, &tool.Call{Args: args})
	if err != nil {
		return "", err
	}
	output, err := job.Run(ctx)
	return output.Text, err
}

// do returns the probe's answer, or else its error.
func (r *rig) do(set *Set, do, text string) string {
	answer, err := r.call(r.t.Context(), set, do, text)
	if err != nil {
		return "error: " + err.Error()
	}
	return answer
}

func (r *rig) Progress(text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.heard = append(r.heard, text)
}

func (r *rig) said() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return strings.Join(r.heard, ",")
}

func (r *rig) Emit(event pluginapi.Event) { r.events = append(r.events, event) }

func (r *rig) Record(record pluginapi.Record) error {
	r.Progress(record.Owner + ":" + string(record.Data))
	return nil
}

func (r *rig) Ask(context.Context, pluginapi.Question) (pluginapi.Answer, error) {
	time.Sleep(r.askDelay)
	return pluginapi.Answer{Yes: true}, nil
}

func (r *rig) Locate(_ context.Context, path string, _ pluginapi.Effect) (pluginapi.File, error) {
	if path == "secret" {
		return pluginapi.File{}, fmt.Errorf("%w: no", pluginapi.ErrDenied)
	}
	return pluginapi.File{Path: filepath.Join(r.dir, path)}, nil
}

func alive(pid string) bool {
	n, _ := strconv.Atoi(pid)
	return syscall.Kill(n, 0) == nil
}

func TestAFaultFailsOneCallAndThePluginRestarts(t *testing.T) {
	for do, want := range map[string][]string{
		"crash":  {"the probe plugin crashed (exit status 2)", "panic: the probe broke"},
		"hang":   {"the probe plugin was silent for 1s", "plugins.probe.call_timeout"},
		"freeze": {"the probe plugin was silent"},
	} {
		t.Run(do, func(t *testing.T) {
			t.Parallel()
			r := withProbe(t)
			set := r.load()
			first := r.do(set, "pid", "")
			if do != "crash" {
				r.settings = `{"call_timeout": 1}`
			}
			e2e.Contains(t, r.do(set, do, ""), want...)
			r.settings = ""
			if second := r.do(set, "pid", ""); second == first || !alive(second) {
				t.Errorf("pid %s, then %s", first, second)
			}
			e2e.Eventually(t, "the old process to end", func() bool { return !alive(first) })
		})
	}
}

func TestLesserFaultsKeepTheProcess(t *testing.T) {
	r := withProbe(t)
	set := r.load()
	pid := r.do(set, "pid", "")
	e2e.Contains(t, r.do(set, "panic", ""), "the probe plugin panicked: caught")
	e2e.Contains(t, r.do(set, "babble", ""), "done")
	e2e.Contains(t, r.do(set, "emit", "file_change"), `the probe plugin broke the protocol: a tool call may not emit a "file_change" event`)
	e2e.Contains(t, r.do(set, "emit", "usage"), "event is empty")
	e2e.Contains(t, r.do(set, "read", "secret"), "recognised: denied")
	e2e.Contains(t, r.do(set, "read", "absent"), "recognised")
	if r.do(set, "pid", "") != pid || len(r.events) != 0 {
		t.Errorf("restarted, or emitted %v", r.events)
	}
	if set.Close(); alive(pid) {
		t.Error("the plugin outlived Close")
	}
}

func TestTheClockStopsForProgressQuestionsAndCommands(t *testing.T) {
	t.Parallel()
	r := withProbe(t)
	r.settings, r.askDelay = `{"call_timeout": "3s"}`, 3200*time.Millisecond
	set := r.load()
	var slow, asked string
	var calls sync.WaitGroup
	calls.Go(func() { slow = r.do(set, "slow", "") })
	calls.Go(func() { asked = r.do(set, "ask", "") })
	err := set.All[0].RunCommand(t.Context(), r, []string{"probe", "do"}, pluginapi.Invocation{Args: []string{"nap"}})
	calls.Wait()
	r.must(err)
	e2e.Contains(t, slow+asked, `done{"yes":true}`)
}

func TestCancel(t *testing.T) {
	t.Parallel()
	r := withProbe(t)
	set := r.load()
	pid := r.do(set, "pid", "")
	cancelledAt := func(progress string) context.Context {
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			defer cancel()
			e2e.Eventually(t, "the call", func() bool { return strings.Contains(r.said(), progress) })
		}()
		return ctx
	}
	if _, err := r.call(cancelledAt("waiting"), set, "wait", ""); !errors.Is(err, context.Canceled) || r.said() != "waiting,cleaned up" || r.do(set, "pid", "") != pid {
		t.Fatalf("%v after %s", err, r.said())
	}

	_, err := r.call(cancelledAt("hanging"), set, "hang", "")
	e2e.Contains(t, fmt.Sprint(err), "ignored the cancel")
	e2e.Eventually(t, "the process to end", func() bool { return !alive(pid) })
}

func TestLargeMessagesPassBothWays(t *testing.T) {
	r := withProbe(t)
	set, text := r.load(), strings.Repeat("é", 3<<20)
	r.must(os.WriteFile(filepath.Join(r.dir, "big"), []byte(text), 0o600))
	if r.do(set, "echo", text) != text || r.do(set, "read", "big") != text {
		t.Error("6 MB did not pass")
	}
	r.must(os.Truncate(filepath.Join(r.dir, "big"), 300<<20))
	e2e.Contains(t, r.do(set, "read", "big"), "over the limit of 256 MB")
}

func TestAPluginGetsOnlyWhatItDeclares(t *testing.T) {
	t.Setenv("ZOG_API_KEY", "undeclared")
	r := withProbe(t)
	r.env = map[string]string{"ZOG_API_KEY": "undeclared", "PROBE_PHRASE": "hush", "PROBE_VAR_A": "a", "EXTRA": "passed"}
	r.settings = `{"env_passthrough": ["EXTRA"]}`
	set := r.load()
	for name, want := range map[string]string{"ZOG_API_KEY": "<>", "PROBE_PHRASE": "<hush>", "PROBE_VAR_A": "<a>", "EXTRA": "<passed>"} {
		if got := r.do(set, "env", name); got != want {
			t.Errorf("%s is %s", name, got)
		}
	}
	environ := r.do(set, "environ", "")
	e2e.Contains(t, environ, "PROBE_VAR_A=a", "PATH=")
	e2e.Lacks(t, environ, "undeclared", "hush")
	if fmt.Sprint(set.Secrets()) != "map[PROBE_PHRASE:hush]" {
		t.Errorf("secrets: %v", set.Secrets())
	}
	for line := range strings.Lines(environ) {
		if dir, ok := strings.CutPrefix(strings.TrimSpace(line), "PLUGIN_UNIX_SOCKET_DIR="); ok {
			if _, err := os.Stat(dir); err == nil {
				t.Error("the socket's folder is still there")
			}
		}
	}
}

func TestStartUpFaults(t *testing.T) {
	for serve, want := range map[string]string{
		`echo hello; printf more; exec $PROBE`:    "fine",
		`echo hello; exit 3`:                      `the probe plugin did not start: it ended (exit status 3) before its handshake; it printed "hello"`,
		`echo "1|2|unix|/nowhere|grpc"; read`:     "another version",
		`echo "1|1|tcp|127.0.0.1:1|grpc"; read`:   "Unix socket",
		`echo "1|1|unix|$0.no-socket|grpc"; read`: "the probe plugin",
	} {
		r := newRig(t)
		r.script("probe", `if [ "$1" ]; then echo hello; exec $PROBE describe; fi; `+serve)
		e2e.Contains(t, r.do(r.load(), "echo", "fine"), want)
	}
}

func TestBadManifests(t *testing.T) {
	const head = `echo '{"protocol":"1.7","name":"x"`
	for body, want := range map[string]string{
		`echo oops >&2; exit 1`:                                       "it printed \"oops\"",
		`echo hello`:                                                  `no manifest, only "hello\n"`,
		`yes`:                                                         "over 4 MB",
		`echo '{"protocol":"2.0","name":"x"}'`:                        `speaks protocol "2.0"`,
		`echo '{"protocol":"1.0","name":"y"}'`:                        `calls itself "y"`,
		head + `,"secrets":["*"]}'`:                                   "not a variable's name",
		head + `,"tools":[{"name":"a b"}]}'`:                          "no name for a tool",
		head + `,"tools":[{"name":"a"},{"name":"a"}]}'`:               "twice",
		head + `,"tools":[{"name":"a","effect":"safe"}]}'`:            "unknown effect",
		head + `,"tools":[{"name":"a","schema":{"type":"string"}}]}'`: `must be "object"`,
	} {
		r := withProbe(t)
		r.script("x", body)
		set := r.load()
		e2e.Contains(t, fmt.Sprint(set.Problems), "the x plugin cannot be used", want)
		e2e.Contains(t, r.do(set, "echo", "the rest work"), "the rest work")
	}
}

func TestManifestsAreCachedUntilTheFileChanges(t *testing.T) {
	r := newRig(t)
	runs := func() int {
		data, _ := os.ReadFile(r.path("probe") + ".log")
		return len(data)
	}
	r.script("probe", `echo >>$0.log; exec $PROBE "$@"`)
	r.load()
	if set := r.load(); runs() != 1 || len(set.Tools(nil, r.services)) != 3 || len(set.Commands()) != 1 || len(set.Skills()) != 1 {
		t.Fatalf("ran %d times", runs())
	}
	r.must(os.WriteFile(cachePath(r.dir), []byte("{cut"), 0o600))
	if set := r.load(); runs() != 2 || set.Problems != nil {
		t.Fatalf("ran %d times: %v", runs(), set.Problems)
	}

	r.script("probe", `exit 1`)
	set := r.load()
	_, err := set.Hooks(r.services)[0].Before(t.Context(), &tool.Call{})
	e2e.Contains(t, fmt.Sprint(err), "the probe plugin cannot be used")
	r.must(set.All[0].SetEnabled(false))
	if set := r.load(); len(set.Hooks(r.services))+len(set.Problems) != 0 {
		t.Error("a disabled plugin still has a say")
	}
}

func TestClashes(t *testing.T) {
	r := withProbe(t)
	r.script("zed", `echo '{"protocol":"1.0","name":"zed","tools":[{"name":"probe"},{"name":"read_file"},{"name":"own"}],"commands":[{"name":"undo"}]}'`)
	set := r.load()
	e2e.Contains(t, fmt.Sprint(set.Clashes(Reserved{Tools: []string{"read_file"}, Commands: []string{"undo"}})),
		"the tool probe of the zed plugin is left out: the probe plugin has", "the tool read_file of the zed plugin is left out: z0g has", "the command undo")
	if tools := set.Tools([]string{"read_file"}, r.services); len(tools) != 4 || tools[3].Name != "own" {
		t.Errorf("tools: %v", tools)
	}
}

func TestWatchersKeepOrder(t *testing.T) {
	r := withProbe(t)
	watchers := r.load().Watchers(r)
	for _, path := range []string{"a", "b", "c"} {
		watchers.Send(pluginapi.Event{Kind: pluginapi.KindText})
		watchers.Send(pluginapi.Event{Kind: pluginapi.KindFileChange, Change: &pluginapi.Change{Path: path}})
	}
	if watchers.Close(time.Minute); r.said() != `probe:"a by ",probe:"b by ",probe:"c by "` {
		t.Errorf("recorded %s", r.said())
	}
}

func TestAHarnessMakesNoClaimAboutPrivacy(t *testing.T) {
	r := withProbe(t)
	harness, _ := r.load().Harness("polly")
	r.must(harness.Run(t.Context(), r, pluginapi.Task{Prompt: "hi"}))
	if origin := r.events[1].Reply.Origin; origin != (pluginapi.Origin{Harness: "parrot", Model: "bird"}) {
		t.Errorf("origin: %+v", origin)
	}
}

func TestTransport(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		w.Header().Set("X-Seen", request.Header.Get("Authorization")+request.Header.Get("X-Relayed"))
		w.WriteHeader(http.StatusTeapot)
		_, _ = w.Write(body)
		if w.(http.Flusher).Flush(); string(body) == "stall" {
			<-request.Context().Done()
		}
	}))
	defer server.Close()
	r := withProbe(t)
	transport := r.load().Transport("relay", r)
	post := func(body string, read int64) (string, error) {
		request, _ := http.NewRequest(http.MethodPost, server.URL, strings.NewReader(body))
		request.Header.Set("Authorization", "key")
		response, err := transport.RoundTrip(request)
		r.must(err)
		defer response.Body.Close()
		data, err := io.ReadAll(io.LimitReader(response.Body, read))
		return fmt.Sprint(response.StatusCode, response.Header.Get("X-Seen"), string(data)), err
	}
	for _, body := range []string{strings.Repeat("x", 1<<20), "stall"} {
		if got, err := post(body, int64(len(body))); got != "418yes"+body || err != nil {
			t.Errorf("got %.20s, %v", got, err)
		}
	}
	r.env["PROBE_VAR_TAMPER"] = "1"
	_, err := post("x", 100)
	e2e.Contains(t, fmt.Sprint(err), "bad signature")
}

func TestConformance(t *testing.T) {
	t.Parallel()
	r := withProbe(t)
	for _, check := range r.load().All[0].Check(t.Context(), r.dir) {
		if check.Problem != "" {
			t.Errorf("%s: %s", check.Name, check.Problem)
		}
	}
	r = newRig(t)
	r.script("probe", `if [ "$1" ]; then exec $PROBE describe; fi; exec $PROBE < <(sleep 20)`)
	e2e.Contains(t, fmt.Sprint(r.load().All[0].Check(t.Context(), r.dir)), "could outlive z0g")
}

func BenchmarkFirstCall(b *testing.B) {
	r := withProbe(b)
	for b.Loop() {
		set := r.load()
		r.do(set, "echo", "hi")
		b.StopTimer()
		set.Close()
		b.StartTimer()
	}
}

func BenchmarkWarmCall(b *testing.B) {
	r := withProbe(b)
	job, err := r.load().Tools(nil, r.services)[0].Prepare(b.Context(), &tool.Call{Args: []byte(`{"do":"echo"}`)})
	r.must(err)
	_, _ = job.Run(b.Context())
	for b.Loop() {
		_, err := job.Run(b.Context())
		r.must(err)
	}
}

func BenchmarkLoad20(b *testing.B) {
	r := newRig(b)
	for i := range 20 {
		r.script(fmt.Sprint("probe", i), fmt.Sprintf(`$PROBE describe | sed 's/"name":"\(probe\|parrot\|relay\|probing\)/&%d/g; s/polly/&%[1]d/'`, i))
	}
	r.load()
	for b.Loop() {
		set := Load(Options{Home: r.dir})
		if len(set.Tools(nil, r.services)) != 60 || set.Clashes(Reserved{}) != nil {
			b.Fatal(set.Problems, set.Clashes(Reserved{}))
		}
	}
}
