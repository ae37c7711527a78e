// Package sample is a small project with a failing test, and the scripted replies that mend it.
package sample

import (
	"os"
	"path/filepath"
	"time"

	"github.com/z0g-dev/z0g/internal/router"
)

// Task is what the user asks.
const Task = "mend the failing test"

const source = `package median

import "slices"

// Median returns the middle of values, which must not be empty.
func Median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return sorted[len(sorted)/2]
}
`

const test = `package median

import "testing"

func TestEvenCount(t *testing.T) {
	if got := Median([]float64{4, 1, 3, 2}); got != 2.5 {
		t.Fatalf("got %v, want 2.5", got)
	}
}
`

// Write creates the project in dir.
func Write(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for name, content := range map[string]string{"go.mod": "module median\n\ngo 1.23\n", "median.go": source, "median_test.go": test} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// Replies are the model's part.
func Replies() []router.Reply {
	plan := func(first, second string) router.Call {
		return router.Call{Name: "update_plan", Args: router.Args{"plan": []router.Args{{"step": "Find the cause", "status": first}, {"step": "Mend it and test", "status": second}}}}
	}
	runTests := router.Call{Name: "run_bash", Args: router.Args{"command": "go test ./..."}}
	return []router.Reply{
		{Calls: []router.Call{plan("in_progress", "pending"), runTests, {Name: "read_file", Args: router.Args{"path": "median.go"}}}},
		{Text: "With an even count, the median lies between two values.", Pace: 20 * time.Millisecond, Calls: []router.Call{{Name: "edit_file", Args: router.Args{
			"path": "median.go", "old_string": "\treturn sorted[len(sorted)/2]", "new_string": "\tn := len(sorted)\n\treturn (sorted[(n-1)/2] + sorted[n/2]) / 2",
		}}, runTests, plan("completed", "completed")}},
		{Text: "`Median` now averages the two middle values, and `go test ./...` passes.", Pace: 20 * time.Millisecond},
	}
}
