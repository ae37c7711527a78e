package onchain

import (
	"context"
	"strings"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/bundle"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
	"github.com/z0g-dev/z0g/plugins/onchain/proof"
)

func checkerOf(host pluginapi.Host) (*evidence.Checker, error) {
	s, err := settingsOf(host)
	if err != nil {
		return nil, err
	}
	root, err := testRoot(host)
	return &evidence.Checker{TestRoot: root, Pins: s.Pins}, err
}

func (p *plugin) attest(ctx context.Context, host pluginapi.Host) (assurances []pluginapi.Assurance, err error) {
	chat, set, err := p.chatWithEvidence(ctx, host)
	if err != nil {
		return nil, err
	}
	checker, err := checkerOf(host)
	if err != nil {
		return nil, err
	}
	judge, err := judgeChanges(host, checker, chat, set)
	if err != nil {
		return nil, err
	}
	// An assurance covers all of a reply's changes, so the weakest counts.
	var origins []pluginapi.Origin
	weakest := map[pluginapi.Origin]evidence.Verdict{}
	for _, event := range chat.Events {
		if event.Change == nil || event.Change.Origin.Provider == "" {
			continue
		}
		origin, v := event.Change.Origin, judge(event.Change)
		other, seen := weakest[origin]
		if !seen {
			origins = append(origins, origin)
		}
		if !seen || v.Level < other.Level {
			weakest[origin] = v
		}
	}
	described := map[*evidence.Enclave]bool{}
	for _, origin := range origins {
		v := weakest[origin]
		assurances = append(assurances, assuranceOf(origin, v, !described[v.Enclave]))
		described[v.Enclave] = true
	}
	return assurances, nil
}

// judgeChanges gives a change level 3 on the terms of proof verify: its bytes must follow from the signed reply.
// Otherwise a command's output, or any change in an imported chat, would pass for the enclave's own words.
func judgeChanges(host pluginapi.Host, checker *evidence.Checker, chat pluginapi.Chat, set evidence.Set) (func(*pluginapi.Change) evidence.Verdict, error) {
	tree, err := proof.WorkingTree(host.Info().Project)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	type step struct{ reply, path string }
	verdicts, linked := map[string]evidence.Verdict{}, map[step]bool{}
	if standing, none := proof.Make(bundle.Standing(chat), set, true); none == nil {
		for i, result := range standing.Verify(checker, tree) {
			s := step{standing.Changes[i].Reply, result.Path}
			before, seen := linked[s]
			verdicts[s.reply], linked[s] = result.Reply, result.Call != "" && (before || !seen)
		}
	}
	return func(change *pluginapi.Change) evidence.Verdict {
		key := change.Origin.ResponseKey
		if _, judged := verdicts[key]; !judged {
			verdicts[key] = checker.Check(set, key)
		}
		v := verdicts[key]
		if follows, stands := linked[step{key, change.Path}]; v.Level >= 3 && !stands {
			v.Level, v.Short = 2, "the reply is proven, but folders, undone changes and files outside the project are not compared with it"
		} else if v.Level >= 3 && !follows {
			v.Level, v.Short = 2, proof.Unlinked
		}
		return v
	}, nil
}

// assuranceOf describes an enclave only with its first reply.
func assuranceOf(origin pluginapi.Origin, v evidence.Verdict, first bool) pluginapi.Assurance {
	assurance := pluginapi.Assurance{Origin: origin, Level: v.Level, Proves: evidence.Proves(v.Level)}
	limits := []string{evidence.Lacks(v.Level)}
	switch {
	case v.Failure != nil:
		return pluginapi.Assurance{Origin: origin, Failure: v.Failure.Error()}
	case v.Short != "":
		limits = append(limits, "No higher level, since "+v.Short+".")
	case v.Level >= 3:
		limits = append(limits, "The change is a write or edit inside that signed reply.")
	}
	if limits = append(limits, v.Caveats()...); first {
		limits = append(limits, v.Details()...)
	}
	assurance.Limits = strings.TrimSpace(strings.Join(limits, " "))
	return assurance
}
