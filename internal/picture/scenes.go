package main

import (
	"time"

	"github.com/z0g-dev/z0g/internal/router"
	"github.com/z0g-dev/z0g/internal/sample"
)

func readme(s *sitting) {
	s.press("What shall", "clear; z0g --auto", "Enter").press("passes.", sample.Task, "Enter").press("What shall").shoot()
}

const answer = "## Medians\n\nThere are **three** ways, and *each* has its `cost`. See [the docs](https://pkg.go.dev/slices).\n\n" +
	"1. Sort the values, which is the simplest, and quick enough for anything that fits in the memory of one machine.\n2. Select\n   - by quickselect\n\n" +
	"| Way | Time | Lines |\n|---|---|--:|\n| Sort | `n log n` | 3 |\n| Select 選択 | `n` | 40 |\n\n" +
	"```go\n// Middle is the upper median.\nfunc Middle(v []int) int {\n\tfmt.Println(\"sorting\", 2.5)\n\treturn v[len(v)/2]\n}\n```\n\n> Measure first.\n"

func tourReplies() []router.Reply {
	read := router.Use("read_file", router.Args{"path": "go.mod"})
	read.Delay = 1500 * time.Millisecond
	return []router.Reply{
		{Reasoning: "The user wants a comparison.", Text: answer},
		{Calls: []router.Call{
			{Name: "update_plan", Args: router.Args{"plan": []router.Args{{"step": "Read", "status": "completed"}, {"step": "Survey", "status": "in_progress"}, {"step": "Report", "status": "pending"}}}},
			{Name: "spawn_subagents", Args: router.Args{"tasks": []router.Args{{"prompt": "Survey the module", "label": "survey"}}}},
		}},
		read, {Text: "It is small.", Delay: 2 * time.Second},
		router.Use("run_bash", router.Args{"command": "seq 20; sleep 30"}),
		router.Say("1. Add a test.\n2. Mend the code."),
	}
}

func tour(s *sitting) {
	s.press("What shall", "clear; z0g", "Enter").press("paste it", "/login", "Enter").press("•••", "sk-1234").shoot()
	s.press("What shall", "C-c").press("/mode", "/").shoot()
	s.press("a letter", "C-u", sample.Task, "Enter").press("▸ a", "a").shoot()
	s.press("passes.", "Enter").press("What shall").shoot()
	s.press("Measure first", "compare the ways", "Enter").press("What shall").shoot()
	s.press("q close", "C-o").press("mend the", "g").shoot()
	s.press("What shall", "q").press("Read go.mod", "BTab", "survey it", "Enter").shoot()
	s.press("│ 20").press("queued", "and be brief", "Enter").shoot()
	s.press("Stopped", "Escape").press("median_test.go", "C-u", "look at @med").shoot()
	s.press("Models", "C-u", "/model", "Enter").shoot()
	s.press("What shall", "q").press("Go back", "/rewind", "Enter").shoot()
	s.press("What shall", "C-c").press("Mend the code", "BTab", "plan it", "Enter").press("What shall").press("Carry out", "BTab").shoot()
	s.press("To go on", "C-d").press("Earlier chats", "clear; z0g", "Enter").shoot()
	s.press("type to search", "/chats", "Enter").press(sample.Task).shoot()
	s.press("What shall", "C-c").press("$EDITOR", "?").press("What does", "/harness", "Enter").shoot()
}
