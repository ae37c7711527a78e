package proof

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/plugins/onchain/bundle"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
)

// Outcome is the verdict on a whole proof.
type Outcome struct {
	OK bool `json:"ok"`
	// Level is the lowest of any change.
	Level    int      `json:"level"`
	Changes  []Result `json:"changes"`
	Notes    []string `json:"notes"`
	Failures []string `json:"failures,omitempty"`
}

// Summarize fails the proof if any change fails or is below the least level.
func Summarize(results []Result, least int) *Outcome {
	o := &Outcome{Level: 4, Changes: results}
	failed, low := 0, 0
	noted := map[*evidence.Enclave]bool{}
	for _, r := range results {
		o.Level = min(o.Level, r.Level)
		if r.Failure != "" {
			failed++
		} else if r.Level < least {
			low++
		}
		if !noted[r.Reply.Enclave] {
			noted[r.Reply.Enclave] = true
			o.Notes = append(o.Notes, slices.DeleteFunc(append(r.Reply.Caveats(), r.Reply.Details()...), func(note string) bool { return slices.Contains(o.Notes, note) })...)
		}
	}
	o.Notes = append(o.Notes, "Below level 3, the link from a reply to a file is only z0g's own record. Files that are not listed, and what a file held before its first change, are not covered.")
	if slices.ContainsFunc(results, func(r Result) bool { return r.Level >= 3 }) {
		o.Notes = append(o.Notes, "What the request said is taken on trust: only the enclave can open it, and nothing vouches for a conversation in a proof.")
	}
	if failed > 0 {
		o.Failures = append(o.Failures, bundle.Count(failed, "change")+" failed")
	}
	if low > 0 {
		o.Failures = append(o.Failures, fmt.Sprintf("%s fell below level %d", bundle.Count(low, "change"), least))
	}
	o.OK = o.Failures == nil
	return o
}

// Online adds the result of comparing the providers' records with the chain.
func (o *Outcome) Online(err error) {
	if err != nil {
		o.OK, o.Failures = false, append(o.Failures, err.Error())
	} else {
		o.Notes = append(o.Notes, "Checked online: the chain has the same records now.")
	}
}

// Err is nil for a proof that holds.
func (o *Outcome) Err() error {
	if o.OK {
		return nil
	}
	return errors.New("the proof does not hold: " + strings.Join(o.Failures, "; "))
}

// Lines is the outcome for people. A proof comes from a stranger, so nothing in it can add a line.
func (o *Outcome) Lines(tree Tree) (lines []string) {
	add := func(indent, format string, args ...any) {
		lines = append(lines, indent+safetext.Line(fmt.Sprintf(format, args...)))
	}
	const under = "         "
	var levels [5]bool
	for _, r := range o.Changes {
		if r.Failure != "" {
			add("FAILED   ", "%s: %s", r.Path, r.Failure)
			continue
		}
		levels[r.Level] = true
		add(fmt.Sprintf("level %d  ", r.Level), "%s", r.Path)
		if r.Call != "" {
			add(under, "is the call %s inside the signed reply of %s", r.Call, r.Model)
		} else if r.Short != "" {
			add(under, "no higher, since %s", r.Short)
		}
		if r.Foreign {
			add(under, "something outside this proof changed the file just before")
		}
	}
	lines = append(lines, "")
	for level, present := range levels {
		if present {
			add("", "Level %d: %s %s", level, evidence.Proves(level), evidence.Lacks(level))
		}
	}
	for _, note := range o.Notes {
		add("- ", "%s", note)
	}
	if o.OK {
		add("\n", "The proof holds for %s, at level %d or above, and matches %s.", bundle.Count(len(o.Changes), "change"), o.Level, tree)
	}
	return lines
}
