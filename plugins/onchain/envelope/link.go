package envelope

import (
	"cmp"
	"encoding/base64"
	"errors"
	"net/url"
	"path"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/plugins/onchain/storage"
)

// Link is all that is needed to read a share.
type Link struct {
	Root    common.Hash
	Key     []byte
	Network string
}

// URL puts the key in the fragment, which browsers do not send.
func (l Link) URL(viewer string) string {
	text := viewer + "/s/" + l.Root.Hex() + "#k=" + base64.RawURLEncoding.EncodeToString(l.Key)
	if l.Network != "mainnet" {
		text += "&n=" + url.QueryEscape(l.Network)
	}
	return text
}

// ParseLink reads a link as people paste it. The viewer in it is never contacted.
func ParseLink(text string) (link Link, err error) {
	address, fragment, _ := strings.Cut(strings.Trim(strings.Join(strings.Fields(text), ""), `<>"'.,()`), "#")
	address, _, _ = strings.Cut(address, "?")
	if link.Root, err = storage.ParseRoot(path.Base(address)); err != nil {
		return link, errors.New("that is not a share link, which looks like https://…/s/0x…#k=…")
	}
	fields, _ := url.ParseQuery(fragment)
	link.Network = cmp.Or(fields.Get("n"), "mainnet")
	if link.Key, err = base64.RawURLEncoding.DecodeString(fields.Get("k")); err != nil || len(link.Key) != KeySize {
		return link, errors.New("the link's key, after #k=, is missing or cut short: copy the whole link and put it in quotes")
	}
	return link, nil
}
