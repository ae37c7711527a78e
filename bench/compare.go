//go:build linux

package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const taskFiles = 30

// row is one line of the comparison.
type row struct {
	name, work string
	// target is how many times better than the best peer z0g should be; 0 is for information.
	target float64
	value  func(*run) float64
}

func rows() []row {
	steps := func(kind string) func(*run) float64 {
		return func(r *run) float64 { return median(r.stepTimes(func(_ int, s step) bool { return s.kind == kind })) }
	}
	whole := func(r *run) float64 { return ms(r.end.Sub(r.start)) }
	return []row{
		{"Launch to first request, ms", "reply", 4, func(r *run) float64 { return ms(r.arrived[0].Sub(r.start)) }},
		{"Launch to exit, one reply, ms", "reply", 3, whole},
		{"First request, KB", "reply", 4.0 / 3, func(r *run) float64 { return float64(r.firstSize) / 1000 }},
		{"Read step, ms", "task", 2, steps("read")},
		{"Edit step, ms", "task", 2, steps("edit")},
		{"Shell step, ms", "task", 1, steps("shell")},
		{"A shell step that changes a file, ms", "writes", 1, steps("shell")},
		{"90-step task, ms", "task", 2, whole},
		{"The same, CPU ms", "task", 2, func(r *run) float64 { return ms(r.cpu) }},
		{"The same, peak memory, MB", "task", 3, func(r *run) float64 { return r.memory }},
		{"The same, with child processes, MB", "task", 0, func(r *run) float64 { return r.family }},
		{"First search, ms", "search", 1, func(r *run) float64 { return r.stepTimes(func(int, step) bool { return true })[0] }},
		{"Later search (regex), ms", "search", 2, func(r *run) float64 { return median(r.stepTimes(func(i int, _ step) bool { return i > 0 })) }},
		{"Reply of 10,000 chunks, ms", "long", 2, func(r *run) float64 { return ms(r.end.Sub(r.arrived[0])) }},
		{"Requests for the task", "task", 0, func(r *run) float64 { return float64(len(r.arrived) + r.asides) }},
		{"Prompt bytes for the task, MB", "task", 0, func(r *run) float64 { return float64(r.sent) / 1e6 }},
		{"History repeated byte for byte, %", "task", 0, func(r *run) float64 { return 100 * float64(r.repeated) / float64(r.repeatable) }},
		{"Connections for the task", "task", 0, func(r *run) float64 { return float64(len(r.connections)) }},
	}
}

// taskScript reads, edits and checks each file of the small project.
func taskScript(dir string) (s script) {
	for i := range taskFiles {
		path := filepath.Join(dir, fmt.Sprintf("file%d.js", i))
		s.steps = append(s.steps,
			step{kind: "read", path: path, want: fmt.Sprintf("value_%d_150 ", i)},
			step{kind: "edit", path: path, old: fmt.Sprintf("value_%d_75 = 75", i), text: fmt.Sprintf("value_%d_75 = 7500", i)},
			step{kind: "shell", text: "grep -h '75 = ' " + path, want: fmt.Sprintf("value_%d_75 = 7500", i)},
		)
	}
	return s
}

// writingScript changes each file with a command, which z0g must then find and store for undo.
func writingScript(dir string) (s script) {
	for i := range taskFiles {
		path := filepath.Join(dir, fmt.Sprintf("file%d.js", i))
		s.steps = append(s.steps, step{kind: "shell", text: "echo '// checked' >> " + path + " && wc -l " + path, want: "151 "})
	}
	return s
}

func searchScript() (s script) {
	for _, search := range [][2]string{
		{"ErrBodyReadAfterClose", "transfer.go"}, {`func \(b \*Builder\) Write\w+`, "builder.go"}, {`ErrClosedPipe = errors\.\w+`, "pipe.go"}, {`mallocgcSmall\w+\(size`, "malloc.go"},
	} {
		s.steps = append(s.steps, step{kind: "search", text: search[0], want: search[1], pause: time.Second})
	}
	// A model takes a moment, but the first search gets no time to prepare.
	s.steps[0].pause = 0
	return s
}

func (l *lab) compare(agents []agent) error {
	small, large := filepath.Join(l.scratch, "small"), filepath.Join(l.scratch, "large")
	err := sh(l.scratch, `
		mkdir small; cd small
		for f in $(seq 0 29); do for n in $(seq 150); do echo "const value_${f}_$n = $n;"; done > file$f.js; done
		`+commitAll+`
		cp -rL "$(go env GOROOT)/src" ../large; cd ../large; chmod -R u+w .
		`+commitAll+`; git gc -q; sync`)
	if err != nil {
		return err
	}
	works := []struct {
		name, dir string
		script    script
	}{
		{"reply", small, script{}}, {"task", small, taskScript(small)}, {"writes", small, writingScript(small)},
		{"search", large, searchScript()}, {"long", small, script{chunks: 10_000}},
	}

	runs := map[string][]*run{}
	for _, work := range works {
		// Round 0 fills each agent's caches, and is not counted.
		for round := 0; round <= l.runs; round++ {
			fmt.Fprintf(os.Stderr, "%s, round %d\n", work.name, round)
			for _, a := range agents {
				r, err := l.measure(a, work.dir, work.script, headless())
				if err != nil {
					return err
				}
				if r.newest, r.buffers = nil, [2]bytes.Buffer{}; round > 0 {
					runs[a.name+work.name] = append(runs[a.name+work.name], r)
				}
				if err := sh(work.dir, "git checkout -q . && git clean -fdxq && sync"); err != nil {
					return err
				}
			}
		}
	}
	printComparison(agents, runs)
	return nil
}

func printComparison(agents []agent, runs map[string][]*run) {
	header := []string{""}
	for _, a := range agents {
		header = append(header, a.name)
	}
	printHeader(append(header, "Best peer ÷ z0g", "Target")...)
	for _, row := range rows() {
		cells, own, best := []string{row.name}, 0.0, math.Inf(1)
		for i, a := range agents {
			var values []float64
			for _, r := range runs[a.name+row.work] {
				values = append(values, row.value(r))
			}
			if cells = append(cells, spread(values)); a.peer {
				best = min(best, median(values))
			} else if i == 0 {
				own = median(values)
			}
		}
		var ratio, target string
		if row.target > 0 && own > 0 && !math.IsInf(best, 1) {
			if ratio, target = fmt.Sprintf("%.1f×", best/own), strings.TrimSuffix(fmt.Sprintf("%.2f", row.target), ".00")+"×"; best/own < row.target {
				target += ", missed"
			}
		}
		printRow(append(cells, ratio, target)...)
	}
}
