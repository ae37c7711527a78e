// Package guarded fetches from addresses that strangers chose, such as a provider's URL.
// It sends no credentials, follows no redirect, and reads a bounded reply.
package guarded

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"syscall"
	"time"

	"github.com/z0g-dev/z0g/internal/bounded"
	"github.com/z0g-dev/z0g/internal/netaddr"
)

const replyLimit = 2 << 20

// StatusError is an answer other than 200.
type StatusError int

func (e StatusError) Error() string { return fmt.Sprintf("it answered HTTP %d", int(e)) }

// ErrRefused marks an address that is not fetched at all.
var ErrRefused = errors.New("only public https addresses are fetched")

// Get fetches a public HTTPS address. With loopback, which suits a local network, this machine is allowed too.
func Get(ctx context.Context, address string, loopback bool) ([]byte, http.Header, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, nil, err
	}
	dialer := &net.Dialer{}
	if !loopback || !netaddr.Loopback(address) {
		ip, notIP := netip.ParseAddr(request.URL.Hostname())
		if request.URL.Scheme != "https" || netaddr.Loopback(address) || notIP == nil && !netaddr.Public(ip) {
			return nil, nil, ErrRefused
		}
		if proxy, _ := http.ProxyFromEnvironment(request); proxy == nil {
			dialer.Control = refusePrivate
		}
	}
	client := &http.Client{
		Timeout:       10 * time.Second,
		Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, DialContext: dialer.DialContext, DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, nil, errors.Unwrap(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, nil, StatusError(response.StatusCode)
	}
	body, err := io.ReadAll(bounded.Reader(response.Body, replyLimit))
	return body, response.Header, err
}

// refusePrivate judges the address that is really dialled, whatever a name resolved to before.
func refusePrivate(_, address string, _ syscall.RawConn) error {
	if target, err := netip.ParseAddrPort(address); err != nil || !netaddr.Public(target.Addr()) {
		return ErrRefused
	}
	return nil
}
