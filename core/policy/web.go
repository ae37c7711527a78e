package policy

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/pluginapi"
)

func (j *judge) web(action pluginapi.Action, toolGrants []string) Verdict {
	// A rule may name the host alone or with its port.
	names := []string{"*"}
	private := action.Effect == pluginapi.PrivateNet
	verdict := Verdict{Decision: Confirm, Reason: "it reaches the web", Grants: toolGrants, ReadOnly: true}
	if host := hostOf(action.Target); host != nil {
		names = []string{host.Host, strings.TrimSuffix(host.Host, ":"+host.Port())}
		if scheme, _, _ := strings.Cut(strings.ToLower(action.Target), "://"); host.Port() == "" && scheme == "http" {
			names = append(names, host.Host+":80")
		} else if host.Port() == "" {
			names = append(names, host.Host+":443")
		}
		private = private || isPrivate(host.Hostname()) && !action.Listed
		verdict.Reason, verdict.Grants = "it reaches "+host.Host, []string{"web:" + host.Host}
	}
	if ruled, ok := j.restricted("web", names...); ok {
		ruled.ReadOnly = true
		return ruled
	}
	// Only a rule that names a private address opens it.
	if private && !slices.ContainsFunc(j.lists[Allow], func(r *rule) bool {
		return r.kind == "web" && r.pattern != "*" && slices.ContainsFunc(names, func(name string) bool { return wildcard(r.pattern, name) })
	}) {
		verdict.Reason += ", a private address"
		if names[0] == "*" {
			verdict.Reason, verdict.Grants = "it reaches a private address", nil
		}
		return verdict
	}
	if allowed := j.toolAllowed || j.find(Allow, "web", names...) != nil; allowed || j.mode == Auto {
		return Verdict{Approved: allowed, ReadOnly: true}
	}
	return verdict
}

// isPrivate catches what shows in the name. The tool reports names that only resolve to one.
func isPrivate(host string) bool {
	address, err := netip.ParseAddr(host)
	if err != nil {
		return host == "localhost" || strings.HasSuffix(host, ".localhost")
	}
	return !address.Unmap().IsGlobalUnicast() || address.Unmap().IsPrivate()
}
