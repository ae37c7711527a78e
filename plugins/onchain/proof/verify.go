package proof

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
)

// Unlinked says why a change stays at level 2 although its reply was sealed.
const Unlinked = "the reply is proven, but these bytes do not follow exactly from a write or edit in it (a command may have made them, or the file has changed since)"

// Result is the verdict on one change.
type Result struct {
	Path  string `json:"path"`
	Model string `json:"model,omitempty"`
	Level int    `json:"level"`
	// Call is the tool call inside the signed reply that gives exactly this change.
	Call    string `json:"call,omitempty"`
	Failure string `json:"failure,omitempty"`
	// Short says why the level is not higher.
	Short string `json:"short,omitempty"`
	// Foreign is set when something outside the proof changed the file since its previous change.
	Foreign bool             `json:"changed_in_between,omitempty"`
	Reply   evidence.Verdict `json:"-"`
}

// Verify judges each change, and compares each file's last state with the tree.
func (p *Proof) Verify(checker *evidence.Checker, tree Tree) []Result {
	verdicts := p.checkReplies(checker)
	results := make([]Result, len(p.Changes))
	// Going backwards, state holds each file as the change at hand left it.
	type fileState struct {
		content []byte
		change  int
	}
	states := map[string]*fileState{}
	for i, change := range slices.Backward(p.Changes) {
		v := verdicts[change.Reply]
		r := &results[i]
		*r = Result{Path: change.Path, Model: change.Model, Level: v.Level, Short: v.Short, Reply: v.Verdict}
		failure, state := v.Failure, states[change.Path]
		if state == nil {
			content, err := compare(change, tree)
			failure, state = cmp.Or(failure, err), &fileState{content: content}
			states[change.Path] = state
		} else {
			results[state.change].Foreign = hashOf(p.Changes[state.change].Before) != hashOf(change.After)
		}
		if v.Enclave != nil {
			r.Model = v.Enclave.Record.Model
		}
		after := known(state.content, change.After)
		state.content, state.change = known(unpatch(after, change.Diff), change.Before), i
		if r.Level >= 3 {
			if r.Call = findCall(v.calls, change, state.content, after); r.Call == "" {
				r.Level, r.Short = 2, Unlinked
			}
		}
		if failure != nil {
			r.Level, r.Failure = 0, failure.Error()
		}
	}
	return results
}

type replyVerdict struct {
	evidence.Verdict
	calls []fileCall
}

func (p *Proof) checkReplies(checker *evidence.Checker) map[string]*replyVerdict {
	verdicts := map[string]*replyVerdict{"": {Verdict: evidence.Verdict{Short: "the reply did not come from a 0G provider"}}}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, change := range p.Changes {
		if verdicts[change.Reply] != nil {
			continue
		}
		v := &replyVerdict{}
		verdicts[change.Reply] = v
		group.Go(func() error {
			v.Verdict = checker.Check(p.Evidence, change.Reply)
			v.calls = fileCalls(v.Frames)
			return nil
		})
	}
	_ = group.Wait()
	return verdicts
}

// compare returns the file's content in the tree, and fails unless the change left it so.
func compare(last Change, tree Tree) ([]byte, error) {
	content, link, err := tree.Read(last.Path)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case err != nil && !missing:
		return nil, fmt.Errorf("the file cannot be read in %s: %w", tree, err)
	case missing && last.After == nil:
		return nil, nil
	case missing:
		return nil, fmt.Errorf("the file is missing from %s", tree)
	case last.After == nil:
		return nil, fmt.Errorf("the file was deleted, but is in %s", tree)
	case last.After.SHA256 == "":
		return nil, errors.New("the file was too large for its content to be recorded")
	case hash(content) != last.After.SHA256 || link != last.After.Link:
		return nil, fmt.Errorf("the file has changed: %s holds other bytes than the proof names", tree)
	}
	return content, nil
}

// known returns content if it is what the state names, and else nil.
func known(content []byte, state *pluginapi.FileState) []byte {
	if state == nil || hash(content) != state.SHA256 {
		return nil
	}
	if content == nil {
		return []byte{}
	}
	return content
}

func hashOf(state *pluginapi.FileState) string {
	if state == nil {
		return ""
	}
	return state.SHA256
}

func hash(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }
