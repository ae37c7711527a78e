//go:build linux

package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"
)

// wideCase is a large or odd input. Its project is made by setup, a line of bash.
type wideCase struct {
	name, setup string
	script      script
}

func skills(count int) string {
	return fmt.Sprintf(`for i in $(seq %d); do mkdir -p .z0g/skills/s$i; { printf -- '---\nname: s%%s\ndescription: Use when the task concerns topic %%s\n---\n' $i $i; seq 400; } > .z0g/skills/s$i/SKILL.md; done; `, count)
}

func files(count int, dir string) string {
	return fmt.Sprintf(`awk 'BEGIN { for (i = 0; i < %d; i++) { d = "%s"; if (i %% 100 == 0) system("mkdir -p " d); f = d "/f" i ".js"; print "const name" i " = " i ";" > f; close(f) } }'; `, count, dir)
}

func (l *lab) wideCases() []wideCase {
	one := func(s ...step) script { return script{steps: s} }
	search := func(pattern, want string) step { return step{kind: "search", text: pattern, want: want} }
	tree := func(count int) wideCase {
		return wideCase{fmt.Sprintf("%d files: list, search, command", count), files(count, `d" int(i / 100) "`) + commitAll + "; git gc -q", one(
			step{kind: "list_dir", args: object{}, want: "d1"}, search("name9876 ", "f9876.js"), step{kind: "shell", text: "date +%N > d1/f100.js; echo $((6 * 7))", want: "42"})}
	}
	turn := func(count int) wideCase {
		c := wideCase{name: fmt.Sprintf("A turn of %d steps", count), setup: files(count, "d")}
		for i := range count {
			c.script.steps = append(c.script.steps, step{kind: "read", path: fmt.Sprintf("d/f%d.js", i), want: fmt.Sprint("name", i)})
		}
		return c
	}
	plugin := func(name, setup string, args object, want string) wideCase {
		return wideCase{name, setup + `; mkdir -p "$0/.z0gcode/plugins"; cp ../z0g-plugin-probe "$_"`, one(step{kind: "probe", args: args, want: want})}
	}
	// Each of these is timed at a tenth of its size too.
	grown := func(n int) []wideCase {
		part := map[int]string{1: "/runtime"}[n]
		return []wideCase{
			tree(10_000 * n),
			{fmt.Sprintf("An ignored node_modules, 40 deep, %d files", 5000*n),
				files(5000*n, strings.Repeat("node_modules/p/", 40)+`d" int(i / 100) "`) + "echo node_modules > .gitignore; echo needle > a; " + commitAll,
				one(search("needle", "a:1"), step{kind: "shell", text: "date +%N > b; echo $((6 * 7))", want: "42"})},
			{fmt.Sprintf("A %d MB log: read, read the end, search", 50*n),
				fmt.Sprintf("yes 'a line of a long log, with nothing to see in it at all' | head -n %d > big.log; echo needle here >> big.log", 900_000*n), one(
					step{kind: "read", path: "big.log", want: "long log"}, step{kind: "read_file", args: object{"path": "big.log", "offset": 900_000*n - 1}, want: "needle"},
					search("needle", fmt.Sprint("big.log:", 900_000*n+1)))},
			{fmt.Sprintf("One line of %d MB: read, search, edit", 2*n), fmt.Sprintf("{ head -c %d /dev/zero | tr '\\0' x; echo ' needle'; } > min.js", 2_000_000*n), one(
				step{kind: "read", path: "min.js", want: "xxxx"}, search("need.e", "min.js"), step{kind: "edit", path: "min.js", old: "needle", text: "needles", want: "min.js"})},
			{fmt.Sprintf("%d MB of command output", 100*n), "true",
				one(step{kind: "shell", text: fmt.Sprintf("yes 'a line of output' | head -c %d; echo $((6 * 7))", 100_000_000*n), want: "42"})},
			turn(100 * n),
			plugin("A plugin's first call, with "+inBytes(50_000*n)+" each way", "true", object{"do": "echo", "text": strings.Repeat("x", 50_000*n) + "end"}, `xend"`),
			plugin("A plugin reads a file of "+inBytes(1_000_000*n), fmt.Sprintf("yes 'a line' | head -c %d > a", 1_000_000*n), object{"do": "read", "text": "a"}, "a line"),
			{"A command that makes a diff of " + inBytes(500_000*n), fmt.Sprintf("seq %d > a", 40_000*n), one(rewrite(n))},
			{"A pattern with no literal, in Go's src" + part,
				fmt.Sprintf(`cp -rL "$(go env GOROOT)/src%s" src; chmod -R u+w .; echo zzzzzzzzqqqqqqqqzzzzzzzzqqqqqqqqzzzzzzzz > src/z`, part),
				one(search(`\b[A-Z]{9}_[a-z]{9}\d{9}\b|^[q-z]{40}$`, "src/z:1"))},
			{fmt.Sprintf("A pattern with %d hits", 10_000*n), files(10_000*n, `d" int(i / 100) "`), one(search("const", "const name"))},
			{fmt.Sprintf("A reply of %d chunks", 10_000*n), "true", script{chunks: 10_000 * n}},
		}
	}
	cases := []wideCase{
		{"One read", "echo small > a", one(step{kind: "read", path: "a", want: "small"})},
		plugin("A plugin writes a file", "true", object{"do": "write", "text": "a"}, "written"),
	}
	for i, large := range grown(10) {
		cases = append(cases, grown(1)[i], large)
	}
	return append(cases, []wideCase{
		{"After a slow stream's last chunk", "true", script{chunks: 300, burst: 1, pace: 3 * time.Millisecond}},
		{"After a bursty stream's last chunk", "true", script{chunks: 10_000, burst: 1000, pace: 50 * time.Millisecond}},
	}...)
}

// rewrite changes every other line of the file a, anew each time.
func rewrite(n int) step {
	return step{kind: "shell", text: fmt.Sprintf(`seq %d | sed "s/$/x$RANDOM/;n" > a; echo $((6 * 7))`, 40_000*n), want: "42"}
}

func (l *lab) goWide() error {
	s, err := l.startServices()
	if err != nil {
		return err
	}
	defer s.stop()
	lean := l.z0g("z0g", "lean")
	for _, part := range []struct {
		name string
		run  func() error
	}{
		{"inputs", func() error { return l.timeCases(lean, l.wideCases()) }},
		{"tools", func() error { return l.timeCases(l.withPlugins(s), toolCases(s)) }},
		{"commands", func() error { return l.timeCommands(s) }},
		{"screen", func() error { return l.timeScreen(s) }},
		{"scale", func() error { return l.scale(lean) }},
	} {
		if wanted, _, _ := strings.Cut(l.only, "/"); wanted == "" || wanted == part.name {
			if err := part.run(); err != nil {
				return err
			}
			fmt.Println()
		}
	}
	return nil
}

func (l *lab) timeCases(a agent, cases []wideCase) error {
	printHeader("ms from the first reply to the end (peak MB)", "one-shot", "--json", "--jsonl", "TUI", "ACP", "MCP")
	for _, c := range cases {
		if _, wanted, _ := strings.Cut(l.only, "/"); !strings.Contains(c.name, wanted) {
			continue
		}
		dir, err := l.project(a, c.setup)
		if err != nil {
			return err
		}
		cells := []string{c.name}
		drivers := []driver{headless(), headless("--json"), headless("--jsonl"), onTerminal, overACP(""), overMCP("", nil)}
		for i, drive := range drivers {
			var times, memory []float64
			for range l.runs {
				if err := sh(dir, c.script.reset+"\nsync"); err != nil {
					return err
				}
				if c.script.spends && i == len(drivers)-1 {
					took, err := l.callOverMCP(a, dir, c.script.steps[0])
					if err != nil {
						return fmt.Errorf("%s: %w", c.name, err)
					}
					times, memory = append(times, took), append(memory, 0)
					continue
				}
				r, err := l.measure(a, dir, c.script, drive)
				if err != nil {
					return fmt.Errorf("%s: %w", c.name, err)
				}
				times, memory = append(times, ms(r.end.Sub(r.replied[0]))), append(memory, r.family)
			}
			cells = append(cells, strings.TrimSuffix(fmt.Sprintf("%s (%.0f)", figure(median(times)), median(memory)), " (0)"))
		}
		printRow(cells...)
	}
	return nil
}

// callOverMCP times a tool that the client calls itself.
func (l *lab) callOverMCP(a agent, dir string, s step) (float64, error) {
	p := place{lab: l, agent: a, dir: dir, url: "http://127.0.0.1:1/v1"}
	return p.time(command{line: s.kind, want: s.want}, overMCP(s.kind, s.args), false)
}

// project makes a fresh project, and gives the agent a fresh home.
func (l *lab) project(a agent, setup string) (string, error) {
	dir := filepath.Join(l.scratch, "project")
	return dir, sh(l.scratch, `rm -rf project "$0"; mkdir project; cd project; `+setup+"\nsync", l.home(a))
}
