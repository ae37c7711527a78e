package test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func delta(fields string) string { return `data: {"choices":[{"delta":{` + fields + "}}]}\n\n" }

func said(text string) string { return delta(`"content":"` + text + `"`) }

func finished(reason string) string {
	return `data: {"choices":[{"delta":{},"finish_reason":"` + reason + `"}]}` + "\n\n"
}

const streamEnd = "data: [DONE]\n\n"

func TestOddButCompleteStreams(t *testing.T) {
	for name, reply := range map[string]router.Reply{
		"pings and empty data":   router.Stream(said("H")+strings.Repeat(": ping\n\n", 400)+"data:\n\n"+said("i")+streamEnd, false),
		"only a finish reason":   router.Stream(said("Hi")+finished("stop"), false),
		"done but never closed":  router.Stream(said("Hi")+streamEnd, true),
		"no final newline":       router.Stream(said("Hi")+"data: [DONE]", false),
		"think tags in pieces":   router.Stream(said("<thi")+said("nk>plan</thi")+said("nk>Hi")+streamEnd, false),
		"only the closing tag":   router.Stream(said("plan")+said(`</think>\n\nHi`)+streamEnd, false),
		"not streamed after all": router.Stream("{\n"+`"choices":[{"message":{"content":"Hi"},"finish_reason":"stop"}]`+"\n}", false),
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.Script(reply)
			equal(t, w.Run("go").Exits(0).Stdout, "Hi\n")
		})
	}
}

func TestBrokenStreamsAreRetriedAndNothingInThemRuns(t *testing.T) {
	call := delta(`"tool_calls":[{"id":"c","function":{"name":"write_file","arguments":"{\"path\":\"a\",\"content\":\"x\"}"}}]`)
	for notice, reply := range map[string]router.Reply{
		"cut off":       router.Stream(said("The ans")+call, false),
		"sent nothing":  router.Stream(said("The ans"), true),
		"overloaded":    router.Stream(": ping\n\n"+`data: {"error":{"message":"overloaded"}}`+"\n\n", false),
		"bad signature": router.Stream(call+finished("tool_calls")+`data: {"_0g":{"source":"upstream"},"error":{"message":"bad signature"}}`+"\n\n", false),
		"was empty":     router.Stream(streamEnd, false),
		"unexpected EOF": {Raw: func(w http.ResponseWriter, r *http.Request) {
			router.Stream(said("The ans")+call, false).Raw(w, r)
			w.(http.Flusher).Flush()
			panic(http.ErrAbortHandler)
		}},
	} {
		t.Run(notice, func(t *testing.T) {
			w := newWorld(t)
			if notice == "sent nothing" {
				w.Env = append(w.Env, "ZOG_IDLE_TIMEOUT=2")
			}
			w.Script(reply, router.Say("The answer."))
			equal(t, w.Run("go").Exits(0).Says(notice, "retry 1 of 5").Stdout, "The answer.\n")
			equal(t, w.Router.Requests()[1].Model, "0gm-1.0-35b-a3b")
			w.Has("a", e2e.Missing)
		})
	}
}

func TestARetryShowsNoTextTwiceOnATerminal(t *testing.T) {
	w := newWorld(t)
	w.Script(router.Stream(said("Alpha beta "), false), router.Say("Alpha beta gamma"))
	equal(t, strings.Count(w.Terminal("go").Wait().Exits(0).Says("gamma").Stdout, "Alpha"), 1)
}

func TestAnAnswerAtTheOutputLimitGoesOnOrFails(t *testing.T) {
	w := newWorld(t)
	w.Script(router.Reply{Text: "First half, ", Finish: "length"}, router.Say("second half."))
	equal(t, w.Run("go").Exits(0).Stdout, "First half, second half.\n")
	w.Serve(func(router.Request) router.Reply { return router.Reply{Text: "more", Finish: "length"} })
	equal(t, w.Run("go").Exits(1).Says("output limit").Stdout, "")
}

func TestRetryAfterIsHonoured(t *testing.T) {
	w := newWorld(t)
	turn(w, words("go"), router.Fail(429, "rate_limit_exceeded", "slow down", "Retry-After", "1")).Says("retry 1 of 5 in 1s")
	requests := w.Router.Requests()
	if waited := requests[1].Time.Sub(requests[0].Time); waited < time.Second || requests[1].Model != requests[0].Model {
		t.Fatalf("asked %s after %v", requests[1].Model, waited)
	}
	w.Script(router.Fail(429, "rate_limit_exceeded", "for today", "Retry-After", "86400"))
	w.Run("go").Exits(1).Says("24h")
}

func TestA503FallsBackAtOnceAndAsPrivately(t *testing.T) {
	w := newWorld(t)
	turn(w, words("go"), router.Fail(503, "no_available_provider", "none")).Says("with glm-5.3")
	second := w.Router.Requests()[1]
	equal(t, second.Model+" "+second.Header.Get("X-0G-Encrypted-Transit"), "glm-5.3 required")
}

func TestConstantFailureHasOneBudget(t *testing.T) {
	for _, status := range []int{429, 502, 503} {
		t.Run(http.StatusText(status), func(t *testing.T) {
			w := newWorld(t)
			w.Env = append(w.Env, "ZOG_RETRIES=2")
			w.Serve(func(router.Request) router.Reply { return router.Fail(status, "", "no") })
			w.Run("go").Exits(1).Says("retry 2 of 2", "tried 3 times")
			equal(t, len(w.Router.Requests()), 3)
		})
	}
}

func TestFatalStatusesStopAtOnceAndNameTheFix(t *testing.T) {
	for status, fix := range map[int]string{401: "z0g login", 402: "top it up", 403: "scope", 500: "req-failed"} {
		t.Run(http.StatusText(status), func(t *testing.T) {
			w := newWorld(t)
			w.Script(router.Fail(status, "", "the key "+router.Key+" is no good"))
			result := w.Run("--json", "go").Exits(1)
			e2e.Contains(t, decoded[summary](t, result.Stdout).Error, fix)
			e2e.Lacks(t, result.Stdout+result.Stderr, router.Key)
			equal(t, len(w.Router.Requests()), 1)
		})
	}
}

func TestCallsAreToldApart(t *testing.T) {
	w := newWorld(t)
	open := func(id, path string) string {
		return delta(`"tool_calls":[{"index":0,"id":"`+id+`","function":{"name":"write_file","arguments":"{\"path\":\"`+path+`\","}}]`) +
			delta(`"tool_calls":[{"function":{"arguments":"\"content\":\"`+path+`\"}"}}]`)
	}
	turn(w, words("go"), router.Stream(open("one", "a")+open("two", "b")+finished("stop"), false))
	w.Has("a", "a")
	w.Has("b", "b")

	reused := func(path string) router.Reply {
		return router.Reply{Calls: []router.Call{{ID: "read_file:0", Name: "read_file", Args: router.Args{"path": path}}}}
	}
	turn(w, words("go"), reused("a"), reused("b"))
	e2e.Contains(t, heard(w, 2), "b")
	equal(t, strings.Count(lastBody(w), `"read_file:0"`), 4)
}

func TestCallsInMarkupAreRecoveredUnlessQuoted(t *testing.T) {
	w := newWorld(t)
	markup := "<function=write_file><parameter=path>a</parameter><parameter=content>007</parameter></function></tool_call>"
	w.Script(router.Say("Like so:\n```\n" + markup + "\n```"))
	w.Run("go").Exits(0)
	w.Has("a", e2e.Missing)
	turn(w, words("--mode", "plan", "go"), router.Say("Writing. "+markup))
	w.Has("a", e2e.Missing)
	turn(w, words("go"), router.Say("Writing. "+markup))
	w.Has("a", "007")
}

func TestBadArgumentsChangeNothing(t *testing.T) {
	w := newWorld(t)
	w.Write("a.go", "kept")
	cut := router.Reply{Finish: "length", Calls: []router.Call{{Name: "write_file", Args: `{"path":"a.go","content":"hal`}}}
	turn(w, words("--auto", "--no-escalate", "go"), cut, router.Use("write_file", `{"path":"a.go"}`), router.Use("edit_file", `{"path":"a.go","old_string":"kept"}`),
		router.Use("run_bash", `{"command":"rm a.go`), router.Use("no_such_tool", "{}"))
	w.Has("a.go", "kept")
	for i, want := range []string{"smaller pieces", `"content" is missing`, "new_string", "not a valid JSON", "read_file"} {
		e2e.Contains(t, heard(w, i+1), want)
	}
	w.Serve(func(router.Request) router.Reply { return cut })
	w.Run("--no-escalate", "go").Exits(1).Says("output token limit")
	equal(t, len(w.Router.Requests()), 4)
}

func TestArgumentsAreRepairedAndCoerced(t *testing.T) {
	w := newWorld(t)
	turn(w, words("go"), router.Use("write_file", `{"path":"a","content":"/[a,]/ {\"k\":1,}",}`),
		router.Use("update_plan", router.Args{"plan": `[{"step":"from a string","status":"pending"}]`}),
		router.Use("update_plan", router.Args{"plan": router.Args{"step": "from an object", "status": "completed"}}),
		writes("b", "[1]")).Says("[ ] from a string", "[x] from an object")
	w.Has("a", `/[a,]/ {"k":1,}`)
	w.Has("b", "[1]")
}
