package onchain

import (
	"context"
	"strings"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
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
	checked, described := map[pluginapi.Origin]bool{}, map[*evidence.Enclave]bool{}
	for _, event := range chat.Events {
		if event.Change == nil || event.Change.Origin.Provider == "" || checked[event.Change.Origin] {
			continue
		}
		origin := event.Change.Origin
		v := checker.Check(set, origin.ResponseKey)
		assurances = append(assurances, assuranceOf(origin, v, !described[v.Enclave]))
		checked[origin], described[v.Enclave] = true, true
	}
	return assurances, nil
}

// assuranceOf describes an enclave only with its first reply.
func assuranceOf(origin pluginapi.Origin, v evidence.Verdict, first bool) pluginapi.Assurance {
	assurance := pluginapi.Assurance{Origin: origin, Level: v.Level, Proves: evidence.Proves(v.Level)}
	limits := []string{evidence.Lacks(v.Level)}
	switch {
	case v.Failure != nil:
		assurance.Failure = v.Failure.Error()
	case v.Short != "":
		limits = append(limits, "No higher level, since "+v.Short+".")
	case v.Level >= 3:
		limits = append(limits, "`z0g proof verify` checks that the file's bytes follow from the reply.")
	}
	if limits = append(limits, v.Caveats()...); first {
		limits = append(limits, v.Details()...)
	}
	assurance.Limits = strings.TrimSpace(strings.Join(limits, " "))
	return assurance
}
