package names

import (
	"cmp"
	"context"
	"crypto/ecdsa"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/z0g-dev/z0g/internal/netaddr"
	"github.com/z0g-dev/z0g/internal/textfile"
	"github.com/z0g-dev/z0g/plugins/onchain/guarded"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
)

func (r Resolver) fromDomain(ctx context.Context, text string) (who Recipient, err error) {
	name, domain, _ := strings.Cut(text, "@")
	address := "https://" + domain + "/.well-known/z0g.json"
	if u, err := url.Parse(address); err != nil || u.Host != domain || strings.ContainsFunc(text, func(c rune) bool { return c <= ' ' || c > '~' }) {
		return who, fmt.Errorf("%+q is not name@domain in plain ASCII", text)
	}
	local := netaddr.Loopback(r.Network.RPC) && netaddr.Loopback(address)
	if local {
		address = strings.Replace(address, "https", "http", 1)
	}
	body, _, err := guarded.Get(ctx, address, local)
	if err != nil {
		return who, fmt.Errorf("cannot fetch %s: %w", address, err)
	}
	key, err := ListedKey(body, name)
	if err != nil {
		return who, fmt.Errorf("%s: %w", address, err)
	}
	return Recipient{Name: text, Address: keys.Address(key), Key: key}, nil
}

// ListedKey finds a name's key in a domain's file, whatever the name's case.
func ListedKey(content []byte, name string) (found *ecdsa.PublicKey, err error) {
	var file struct {
		Version int
		Keys    map[string]string
	}
	text, err := textfile.Decode(content)
	if err = cmp.Or(err, json.Unmarshal([]byte(text), &file)); file.Version > 1 {
		return nil, fmt.Errorf("it has format %d: update z0g to read it", file.Version)
	} else if err != nil {
		return nil, errors.New(`it is not JSON like {"version": 1, "keys": {"NAME": "0x…"}}`)
	}
	for listed, text := range file.Keys {
		// EqualFold takes the Kelvin sign for a k, so the length is compared too.
		if !strings.EqualFold(listed, name) || len(listed) != len(name) {
			continue
		}
		key, err := keys.Parse(strings.TrimSpace(text))
		if err != nil {
			return nil, fmt.Errorf("the entry for %s: %w", name, err)
		}
		if found != nil && !found.Equal(key) {
			return nil, fmt.Errorf("it lists different keys for %s, in upper and lower case: ask them which is theirs", name)
		}
		found = key
	}
	if found == nil {
		return nil, fmt.Errorf("it lists no key for %s", name)
	}
	return found, nil
}
