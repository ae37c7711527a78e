package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"time"

	"github.com/z0g-dev/z0g/internal/bounded"
	"github.com/z0g-dev/z0g/internal/netaddr"
	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	maxBody      = 10 << 20
	maxRedirects = 10
)

// network is the plugin's only way out, so that tests can put their own in its place.
type network struct {
	lookup func(ctx context.Context, host string) ([]netip.Addr, error)
	dial   func(ctx context.Context, network, address string) (net.Conn, error)
	proxy  func(*http.Request) (*url.URL, error)
}

// response is a reply, read whole.
type response struct {
	url    *url.URL
	status int
	header http.Header
	body   []byte
}

// visit is one request and its redirects.
type visit struct {
	*network
	host     pluginapi.Host
	settings settings
	header   http.Header
	// private holds the private endpoints that the user has approved.
	private []string
	// left is the time that remains. It does not run while the user is being asked.
	left time.Duration
}

func (n *network) visit(host pluginapi.Host, s settings) *visit {
	return &visit{network: n, host: host, settings: s, header: http.Header{}, left: time.Duration(s.Timeout)}
}

// get follows redirects, and has each new place judged before it connects.
func (v *visit) get(ctx context.Context, target *url.URL) (*response, error) {
	for range 1 + maxRedirects {
		reply, err := v.hop(ctx, target)
		if err != nil {
			return nil, err
		}
		location := reply.header.Get("Location")
		if reply.status/100 != 3 || location == "" {
			return reply, nil
		}
		next, err := target.Parse(location)
		if err != nil || port(next) == "" || next.Scheme != "http" && next.Scheme != "https" {
			return nil, fmt.Errorf("%s redirects to %q, which is not a web address", target.Redacted(), location)
		}
		if endpoint(next) != endpoint(target) {
			v.header.Del(braveHeader)
		}
		if hostname(next) != hostname(target) && !v.settings.needsApproval(next) {
			if err := v.host.Approve(ctx, reach(next, target.Redacted()+" redirects here.")); err != nil {
				return nil, err
			}
		}
		target = next
	}
	return nil, fmt.Errorf("gave up at %s after %d redirects", target.Redacted(), maxRedirects)
}

func (v *visit) hop(ctx context.Context, target *url.URL) (reply *response, err error) {
	proxy, err := v.proxy(&http.Request{URL: target})
	if err != nil {
		return nil, err
	}
	var addresses []netip.Addr
	err = v.timed(ctx, target, func(ctx context.Context) (err error) {
		addresses, err = v.resolve(ctx, hostname(target))
		return err
	})
	// Behind a proxy, public names often resolve only at the proxy.
	if err != nil && proxy == nil {
		return nil, err
	}
	if err := v.admit(ctx, target, addresses); err != nil {
		return nil, err
	}

	transport := &http.Transport{Proxy: http.ProxyURL(proxy), DialContext: v.dial, ForceAttemptHTTP2: true, DisableKeepAlives: true}
	if proxy == nil {
		// Only the judged addresses are dialled: a second lookup could give others.
		transport.DialContext = func(ctx context.Context, network, _ string) (conn net.Conn, err error) {
			for _, address := range addresses {
				if conn, err = v.dial(ctx, network, net.JoinHostPort(address.Unmap().String(), port(target))); err == nil {
					break
				}
			}
			return conn, err
		}
	}
	err = v.timed(ctx, target, func(ctx context.Context) (err error) {
		reply, err = v.exchange(ctx, transport, target)
		return err
	})
	return reply, err
}

func (v *visit) resolve(ctx context.Context, name string) ([]netip.Addr, error) {
	if address, err := netip.ParseAddr(name); err == nil {
		return []netip.Addr{address}, nil
	}
	return v.lookup(ctx, name)
}

// admit asks before a connection to a private address that the user has not listed.
func (v *visit) admit(ctx context.Context, target *url.URL, addresses []netip.Addr) error {
	unlisted := slices.IndexFunc(addresses, func(address netip.Addr) bool {
		return !netaddr.Public(address) && !v.settings.allows(target, address)
	})
	if unlisted < 0 && !v.settings.needsApproval(target) || slices.Contains(v.private, endpoint(target)) {
		return nil
	}
	action := pluginapi.Action{Effect: pluginapi.PrivateNet, Target: target.String()}
	if unlisted >= 0 {
		action.Detail = fmt.Sprintf("%s is at the private address %s.", hostname(target), addresses[unlisted].Unmap())
	}
	if err := v.host.Approve(ctx, action); err != nil {
		return fmt.Errorf("%s is a private address, which the user can list in plugins.web.allowHosts: %w", endpoint(target), err)
	}
	v.private = append(v.private, endpoint(target))
	return nil
}

func (v *visit) timed(ctx context.Context, target *url.URL, step func(context.Context) error) error {
	began := time.Now()
	ctx, cancel := context.WithTimeout(ctx, v.left)
	defer cancel()
	err := step(ctx)
	v.left -= time.Since(began)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return fmt.Errorf("%s did not answer within %s (plugins.web.timeout)", target.Host, time.Duration(v.settings.Timeout))
	}
	return err
}

func (v *visit) exchange(ctx context.Context, transport http.RoundTripper, target *url.URL) (*response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, target.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header = v.header.Clone()
	request.Header.Set("User-Agent", "Mozilla/5.0 (compatible; z0g)")
	if password, ok := target.User.Password(); ok {
		request.SetBasicAuth(target.User.Username(), password)
	}
	reply, err := transport.RoundTrip(request)
	if err != nil {
		return nil, fmt.Errorf("reaching %s: %w", target.Host, err)
	}
	defer reply.Body.Close()
	var body []byte
	if err = bounded.Error(maxBody); reply.ContentLength <= maxBody {
		body, err = io.ReadAll(bounded.Reader(reply.Body, maxBody))
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", target.Redacted(), err)
	}
	return &response{target, reply.StatusCode, reply.Header, body}, nil
}
