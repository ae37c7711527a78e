package agent

import (
	"fmt"
	"hash/maphash"

	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	// mostRepeats is how often a call may give the same result with nothing new in between.
	mostRepeats = 2
	// mostDeadEnds is the run of steps with one and the same failure that ends a turn.
	mostDeadEnds = 4
	repeated     = "you have made this exact call twice, with the same result and nothing new in between, so it was not run again. Try something else, or say what blocks you"
)

// watch notices a model that goes round in circles, or keeps failing with one tool.
type watch struct {
	escalateAfter int
	seed          maphash.Seed
	// known holds every pair of a call and its result so far; a new pair is progress.
	known map[[2]uint64]bool
	// repeats counts each call's runs since the last progress.
	repeats map[uint64]int

	failingTool string
	failures    int
	deadEnd     string
	deadEnds    int
}

func newWatch(escalateAfter int) *watch {
	return &watch{escalateAfter: escalateAfter, seed: maphash.MakeSeed(), known: map[[2]uint64]bool{}, repeats: map[uint64]int{}}
}

func (w *watch) key(call llm.Call) uint64 { return maphash.String(w.seed, call.Name+string(call.Args)) }

func (w *watch) refuseRepeats(calls []llm.Call) {
	for _, call := range calls {
		// A step with anything fresh in it, such as an edit, may give its other calls new results.
		if w.repeats[w.key(call)] < mostRepeats || call.Problem != "" {
			return
		}
	}
	for i := range calls {
		calls[i].Problem = repeated
	}
}

// observe takes in a step's results, and names the tool if it is time to escalate.
func (w *watch) observe(calls []llm.Call, results []pluginapi.Result) string {
	succeeded := false
	for i, result := range results {
		succeeded = succeeded || !result.Failed
		if calls[i].Problem == repeated {
			continue
		}
		pair := [2]uint64{w.key(calls[i]), maphash.String(w.seed, result.Text)}
		if !w.known[pair] {
			w.known[pair] = true
			clear(w.repeats)
		}
		w.repeats[pair[0]]++
	}
	if succeeded {
		w.forgive()
		return ""
	}
	last := results[len(results)-1]
	if last.Text != w.deadEnd {
		w.deadEnd, w.deadEnds = last.Text, 0
	}
	w.deadEnds++
	if last.Name != w.failingTool || last.Denied {
		w.failingTool, w.failures = last.Name, 0
	}
	// A refusal, or a repeat of what worked, is no failure of the tool.
	if last.Denied || calls[0].Problem == repeated && w.failures == 0 {
		return ""
	}
	if w.failures++; w.escalateAfter == 0 || w.failures < w.escalateAfter {
		return ""
	}
	return last.Name
}

func (w *watch) forgive() { w.failures, w.deadEnds = 0, 0 }

func (w *watch) stuck() error {
	if w.deadEnds < mostDeadEnds {
		return nil
	}
	return fmt.Errorf("stopped: the model is going in a loop, and got the same failure %d times (%s)", w.deadEnds, safetext.Short(w.deadEnd, 200))
}
