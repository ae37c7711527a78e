//go:build linux

package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/core/session"
	"github.com/z0g-dev/z0g/pluginapi"
)

// scale times what grows with use: chats, skills, MCP servers and subagents.
func (l *lab) scale(a agent) error {
	printHeader("", "median")
	for _, part := range []func(agent) error{l.longChats, l.diffs, l.startUps, l.overTLS, l.subagents} {
		if err := part(a); err != nil {
			return err
		}
	}
	return nil
}

// sample prints one figure of repeated runs, after a first that fills the caches.
func (l *lab) sample(name string, a agent, dir string, s script, drive driver, value func(*run) float64) error {
	var values []float64
	for round := 0; round <= l.runs; round++ {
		r, err := l.measure(a, dir, s, drive)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		values = append(values, value(r))
	}
	printRow(name, spread(values[1:]))
	return nil
}

func toFirstRequest(r *run) float64 { return ms(r.arrived[0].Sub(r.start)) }

// store makes a project with one real chat, and returns where more can be put.
func (l *lab) store(a agent) (dir string, store session.Store, err error) {
	if dir, err = l.project(a, "seq 100 > a"); err == nil {
		_, err = l.measure(a, dir, script{steps: []step{{kind: "edit", path: "a", old: "99", text: "x"}}}, headless())
	}
	found, _ := filepath.Glob(filepath.Join(l.home(a), ".z0gcode/projects/*"))
	return dir, session.StoreIn(strings.Join(found, "")), err
}

func writeChat(store session.Store, id string, messages int) error {
	var events []pluginapi.Event
	for turn := 1; turn <= (messages+3)/4; turn++ {
		for _, event := range []pluginapi.Event{
			{Kind: pluginapi.KindTurn, Text: "Look at the next file, and say what it does."},
			{Kind: pluginapi.KindUsage, Reply: &pluginapi.Reply{ContextUsed: 10}},
			{Kind: pluginapi.KindToolCall, Call: &pluginapi.Call{ID: "c", Name: "read_file", Args: []byte(`{"path":"a"}`)}},
			{Kind: pluginapi.KindToolResult, Result: &pluginapi.Result{CallID: "c", Text: strings.Repeat("\tconst name = \"value\";\n", 40)}},
			{Kind: pluginapi.KindText, Text: strings.Repeat("It does much. ", 20)},
			{Kind: pluginapi.KindUsage, Reply: &pluginapi.Reply{ContextUsed: 10}},
			{Kind: pluginapi.KindEnd, End: &pluginapi.End{Status: pluginapi.StatusDone}},
		} {
			event.Turn, event.Time = turn, time.Now()
			events = append(events, event)
		}
	}
	log, err := session.Create(store.Path(id), session.Header{ID: id, Title: "A chat", Created: time.Now()}, events)
	if err != nil {
		return err
	}
	return log.Close()
}

func (l *lab) longChats(a agent) error {
	for _, messages := range []int{10_000, 100_000} {
		dir, store, err := l.store(a)
		of := fmt.Sprint(messages, " messages")
		err = cmp.Or(err, writeChat(store, "long-1", messages),
			l.sample("Resume to the first request, "+of+", ms", a, dir, script{}, headless("--continue"), toFirstRequest))
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *lab) diffs(a agent) error {
	for _, n := range []int{1, 10} {
		dir, err := l.project(a, fmt.Sprintf("seq %d > a", 40_000*n))
		if err == nil {
			_, err = l.measure(a, dir, script{steps: []step{rewrite(n)}}, headless())
		}
		p, times := place{lab: l, agent: a, dir: dir, url: "http://127.0.0.1:1/v1"}, make([]float64, l.runs)
		for i := 0; i < l.runs && err == nil; i++ {
			times[i], err = p.time(command{line: "diff", want: fmt.Sprint("\n+", 40_000*n-1, "x")}, asCommand(), false)
		}
		if err != nil {
			return err
		}
		printRow("z0g diff of "+inBytes(500_000*n)+", ms", spread(times))
	}
	return nil
}

func (l *lab) overTLS(a agent) error {
	dir, err := l.project(a, "echo small > a")
	s := script{steps: slices.Repeat([]step{{kind: "read", path: "a", want: "small"}}, 2), tls: true}
	return cmp.Or(err,
		l.sample("TLS connections for a chat's turn", a, dir, s, onTerminal, func(r *run) float64 { return float64(len(r.connections)) }),
		l.sample("It is opened before Enter by, ms", a, dir, s, onTerminal, func(r *run) float64 { return ms(r.asked.Sub(r.connections[0])) }))
}

func (l *lab) startUps(a agent) error {
	server := filepath.Join(l.scratch, "mcp-server")
	var dir string
	for _, c := range [][2]string{
		{"an empty home", "true"},
		{"500 skills", skills(500)},
		{"10 cached MCP servers of 14 tools", `mkdir -p "$0"; for i in $(seq 10); do HOME=$0 ../lean/z0g mcp add s$i --env N=$i -- ` + server + `; done`},
	} {
		var err error
		if dir, err = l.project(a, c[1]); err != nil {
			return err
		}
		if err := l.sample("Launch to first request, "+c[0]+", ms", a, dir, script{}, headless(), toFirstRequest); err != nil {
			return err
		}
	}
	var calls script
	for i := range 50 {
		calls.steps = append(calls.steps, step{kind: "mcp_s1__echo", args: object{"n": i}, want: "echo{"})
	}
	return l.sample("A whole step that calls an MCP tool, server included, ms", a, dir, calls, headless(), func(r *run) float64 {
		return median(r.stepTimes(func(int, step) bool { return true }))
	})
}

func (l *lab) subagents(a agent) error {
	dir, err := l.project(a, "true")
	var tasks []object
	for i := range 32 {
		tasks = append(tasks, object{"prompt": fmt.Sprint("part ", i)})
	}
	s := script{steps: []step{{kind: "spawn_subagents", args: object{"tasks": tasks}, want: "32 part 31: done"}}}
	a.env = append(a.env, "ZOG_MAX_PARALLEL=32")
	return cmp.Or(err,
		l.sample("32 subagents of a second each, launch to exit, ms", a, dir, s, headless(), func(r *run) float64 { return ms(r.end.Sub(r.start)) }),
		l.sample("The same, peak MB", a, dir, s, headless(), func(r *run) float64 { return r.memory }))
}
