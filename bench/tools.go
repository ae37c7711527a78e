//go:build linux

package main

import (
	"fmt"
	"strings"
)

// returnsOneByte is the creation code of the smallest contract.
const returnsOneByte = "0x60016000f3"

// toolCases call each tool that the other cases leave out, on a small input and a large one.
func toolCases(s *services) (cases []wideCase) {
	add := func(name, setup string, steps ...step) {
		cases = append(cases, wideCase{name, "true", script{steps: steps, services: s.Mux, reset: setup, spends: strings.Contains(name, "_0g_")}})
	}
	call := func(tool, want string, args object) step { return step{kind: tool, args: args, want: want} }
	noise := func(size int, file string) string { return fmt.Sprintf("head -c %d /dev/urandom > %s", size, file) }

	for _, lines := range []int{20, 100_000} {
		var text []byte
		for i := range lines {
			text = fmt.Appendf(text, "const value_%d = %d;\n", i, i)
		}
		add(fmt.Sprintf("write_file, %d lines", lines), "rm -f a", call("write_file", "", object{"path": "a", "content": string(text)}), step{kind: "search", text: "value_19 ", want: "a:20"})
		add(fmt.Sprintf("edit_file, replacing all of %d lines", lines), fmt.Sprintf("seq -f 'old %%g' %d > a", lines),
			step{kind: "read", path: "a", want: "old 1"}, call("edit_file", "", object{"path": "a", "old_string": "old", "new_string": "new", "replace_all": true}), step{kind: "read", path: "a", want: "new 19"})
	}
	for _, count := range []int{3, 50} {
		var plan []object
		for i := range count {
			plan = append(plan, object{"step": fmt.Sprint("Part ", i), "status": "pending"})
		}
		add(fmt.Sprintf("update_plan, %d steps", count), "true", call("update_plan", "ok", object{"plan": plan}))
	}
	add("read_skill", "true", call("read_skill", "cancun", object{"name": "chain"}))
	for _, size := range []int{1000, 100_000_000} {
		add("bash_job, "+inBytes(size)+" of output", "rm -f gate; mkfifo gate",
			call("run_bash", "job 1", object{"command": fmt.Sprintf("cat gate; yes 'a line' | head -c %d; echo $((6 * 7))", size), "background": true}),
			step{kind: "shell", text: "echo > gate"}, call("bash_job", "42", object{"id": 1, "wait": 60}))
	}
	for _, count := range []int{100, 10_000} {
		add(fmt.Sprintf("spawn_write_subagents, 4 on %d files", count), "test -d .git || { "+files(count, `d" int(i / 100) "`)+commitAll+"; }",
			call("spawn_write_subagents", "done", object{"tasks": []object{{"prompt": "a"}, {"prompt": "b"}, {"prompt": "c"}, {"prompt": "d"}}}))
	}
	add("web_search", "true", call("web_search", "A hit", object{"query": "words"}))
	for _, sections := range []int{20, 500, 5000} {
		add("web_fetch, "+inBytes(sections*1000), "true", call("web_fetch", "Options", object{"url": fmt.Sprint(s.site(), "/page/", sections)}))
	}
	for _, size := range []int{1_000_000, 10_000_000} {
		add("generate_image, "+inBytes(size), "rm -f *.png", call("generate_image", "image.png", object{"prompt": fmt.Sprint(size, " bytes")}))
		add("transcribe_audio, "+inBytes(10*size), noise(10*size, "a.mp3"), call("transcribe_audio", "word "+lastWord, object{"path": "a.mp3"}))
	}
	for _, size := range []int{10_000, 10_000_000} {
		add("upload_0g_storage, "+inBytes(size), noise(size, "a"), call("upload_0g_storage", "Root: 0x", object{"path": "a"}))
	}
	add("deploy_0g_chain", "true", call("deploy_0g_chain", "Address: 0x", object{"bytecode": returnsOneByte}))
	return append(cases, mcpCases(s)...)
}

func inBytes(size int) string {
	if size >= 1e6 {
		return fmt.Sprint(size/1e6, " MB")
	}
	return fmt.Sprint(size/1e3, " KB")
}
