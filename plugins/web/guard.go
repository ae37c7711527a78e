package web

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/internal/netaddr"
	"github.com/z0g-dev/z0g/pluginapi"
)

func hostname(target *url.URL) string {
	return strings.TrimSuffix(strings.ToLower(target.Hostname()), ".")
}

func port(target *url.URL) string {
	return cmp.Or(target.Port(), map[string]string{"http": "80", "https": "443"}[target.Scheme])
}

func endpoint(target *url.URL) string { return net.JoinHostPort(hostname(target), port(target)) }

// looksPrivate judges a URL by its text alone, for use before any name may be looked up.
func looksPrivate(target *url.URL) bool {
	name := hostname(target)
	if address, err := netip.ParseAddr(name); err == nil {
		return !netaddr.Public(address)
	}
	last := name[strings.LastIndex(name, ".")+1:]
	// A numeric ending is an address in an odd form, such as 0x7f.1.
	return last == name || last == "" || last[0] <= '9' || last == "localhost" || last == "local" || last == "internal"
}

// allows reports whether allowHosts lists the URL's host, or a range that holds the address.
func (s settings) allows(target *url.URL, address netip.Addr) bool {
	name := hostname(target)
	return slices.ContainsFunc(s.AllowHosts, func(entry string) bool {
		entry = strings.ToLower(strings.TrimSpace(entry))
		if prefix, err := netip.ParsePrefix(entry); err == nil {
			return prefix.Contains(address.Unmap())
		}
		if listed, err := url.Parse(entry); err == nil && listed.Host != "" {
			entry = endpoint(listed)
		}
		return entry == name || entry == endpoint(target) || strings.HasPrefix(entry, "*.") && strings.HasSuffix(name, entry[1:])
	})
}

// needsApproval reports whether the URL's text already shows a private place that the user has not listed.
func (s settings) needsApproval(target *url.URL) bool {
	literal, _ := netip.ParseAddr(hostname(target))
	return looksPrivate(target) && !s.allows(target, literal)
}

// reach is the action of visiting a public place, or a private one that the user's settings name.
func reach(target *url.URL, detail string) pluginapi.Action {
	return pluginapi.Action{Effect: pluginapi.Web, Target: target.String(), Listed: looksPrivate(target), Detail: detail}
}
