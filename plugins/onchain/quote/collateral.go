package quote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/google/go-tdx-guest/verify"

	"github.com/z0g-dev/z0g/plugins/onchain/guarded"
)

// Collateral is Intel's signed word on TCB levels and revocations, by URL, kept so that it can be checked offline.
type Collateral map[string]Document

// Document is one piece of collateral, with the headers that carry its certificates.
type Document struct {
	Header map[string][]string `json:"header,omitempty"`
	Body   []byte              `json:"body"`
}

// The ways in which CheckPlatform fails.
var (
	ErrNoCollateral = errors.New("TCB level and revocation were not checked, for want of Intel's collateral")
	ErrRevoked      = errors.New("a certificate or the TCB level of this machine is revoked")
	ErrOutOfDate    = errors.New("the machine does not pass Intel's TCB check")
)

// CheckPlatform checks the TCB level and revocation of a quote that Verify has accepted.
func (q *Quote) CheckPlatform(collateral Collateral, at time.Time) error {
	err := q.withCollateral(at, func(address string) (Document, error) {
		if document, ok := collateral[address]; ok {
			return document, nil
		}
		return Document{}, ErrNoCollateral
	})
	switch {
	case err == nil:
		return nil
	case strings.HasPrefix(err.Error(), "unable to receive"):
		return ErrNoCollateral
	case strings.Contains(err.Error(), "was revoked"), strings.Contains(err.Error(), `found "Revoked"`):
		return fmt.Errorf("%w: %w", ErrRevoked, err)
	}
	return fmt.Errorf("%w: %w", ErrOutOfDate, err)
}

// FetchCollateral gets the collateral of a quote that Verify has accepted, from Intel or
// from a mirror that has the same paths.
func (q *Quote) FetchCollateral(ctx context.Context, mirror string) (Collateral, error) {
	collateral := Collateral{}
	var fault error
	// The verdict comes later, from what is kept.
	_ = q.withCollateral(time.Now(), func(address string) (Document, error) {
		source := address
		if u, err := url.Parse(address); err == nil && mirror != "" {
			source = mirror + u.RequestURI()
		}
		body, header, err := guarded.Get(ctx, source, mirror != "")
		document := Document{Header: map[string][]string{}, Body: body}
		for name, values := range header {
			if strings.HasSuffix(name, "-Issuer-Chain") {
				document.Header[name] = values
			}
		}
		collateral[address], fault = document, errors.Join(fault, err)
		return document, err
	})
	if fault != nil {
		return nil, fault
	}
	return collateral, nil
}

func (q *Quote) withCollateral(at time.Time, get getter) error {
	return q.verify(&verify.Options{Now: at, GetCollateral: true, CheckRevocations: true, Getter: get})
}

type getter func(address string) (Document, error)

func (g getter) Get(address string) (map[string][]string, []byte, error) {
	document, err := g(address)
	return document.Header, signedPart(document.Body), err
}

// signedPart rewrites a JSON document around the library's reading of it, which checks the signature of
// "tcbInfo" but lets a field of that name in any other case overwrite what it says. Those go. One comes
// in their place, since Intel may write the FMSPC in capitals, and the library wants it in lower case.
func signedPart(body []byte) []byte {
	var fields map[string]json.RawMessage
	if json.Unmarshal(body, &fields) != nil {
		return body
	}
	var info struct{ FMSPC string }
	if json.Unmarshal(fields["tcbInfo"], &info) != nil {
		return fmt.Appendf(nil, `{"enclaveIdentity":%s,"signature":%s}`, fields["enclaveIdentity"], fields["signature"])
	}
	return fmt.Appendf(nil, `{"tcbInfo":%s,"signature":%s,"TCBINFO":{"fmspc":%q}}`, fields["tcbInfo"], fields["signature"], strings.ToLower(info.FMSPC))
}
