package evidence

import (
	"cmp"
	"crypto/x509"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/z0g-dev/z0g/plugins/onchain/keys"
	"github.com/z0g-dev/z0g/plugins/onchain/quote"
)

// Pins are the user's lists of accepted software. An empty list accepts any.
type Pins struct {
	OSImages []string `json:"os_images"`
	Compose  []string `json:"compose"`
}

// Check fails if a quote's software is not on the lists.
func (p Pins) Check(q *quote.Quote) error {
	accepts := func(list []string, hash string) bool {
		return len(list) == 0 || slices.ContainsFunc(list, func(pin string) bool {
			return strings.TrimPrefix(strings.ToLower(strings.TrimSpace(pin)), "0x") == hash
		})
	}
	if !accepts(p.OSImages, q.OSImage) {
		return fmt.Errorf("the OS image %s is not in plugins.onchain.pins.os_images", q.OSImage)
	}
	if !accepts(p.Compose, q.Compose) {
		return fmt.Errorf("the compose hash %s is not in plugins.onchain.pins.compose", q.Compose)
	}
	return nil
}

// Checker judges evidence offline. It is safe for concurrent use.
type Checker struct {
	// TestRoot is accepted beside Intel's root, for the devnet.
	TestRoot *x509.Certificate
	Pins     Pins
	enclaves sync.Map
}

// Verdict is what evidence proves.
type Verdict struct {
	Level int
	// Failure is set when the evidence is false, and Short says why sound evidence goes no further.
	Failure error
	Short   string
	// Enclave is set from level 1, Quote and Platform from level 2, and Frames, the opened reply, from level 3.
	Enclave *Enclave
	Quote   *quote.Quote
	// Platform is nil if TCB level and revocation were checked.
	Platform error
	Frames   [][]byte
}

// Check judges the evidence for one reply.
func (c *Checker) Check(set Set, responseKey string) Verdict {
	reply, found := set.Replies[responseKey]
	enclave := set.Enclaves[reply.Enclave]
	switch {
	case !found:
		return Verdict{Short: "no evidence was collected for this reply"}
	case reply.Signature == nil || enclave == nil:
		return Verdict{Short: cmp.Or(reply.Missing, "the signature or the provider's record is missing")}
	}
	if err := enclave.Record.CheckSignature(reply.Signature); err != nil {
		return Verdict{Failure: err}
	}
	v := c.Enclave(enclave)
	if v.Level < 2 || v.Failure != nil {
		return v
	}
	if reply.Exchange == nil {
		v.Short = reply.Missing
		return v
	}
	if v.Failure = v.Sealable(); v.Failure != nil {
		return v
	}
	frames, signed, err := reply.Exchange.Replay(v.Quote.Key)
	if v.Failure = cmp.Or(err, reply.Signature.Covers(signed)); v.Failure != nil {
		return v
	}
	if v.Level, v.Frames = 3, frames; len(c.Pins.OSImages) > 0 && len(c.Pins.Compose) > 0 {
		v.Level = 4
	}
	return v
}

// CheckSignature fails unless the record's acknowledged signer made the signature.
func (r Record) CheckSignature(s *Signature) error {
	signer, err := keys.Signer([]byte(s.Text), s.Signature)
	switch {
	case err != nil:
		return fmt.Errorf("the signature is malformed: %w", err)
	case signer != r.ReplySigner():
		return fmt.Errorf("the signature is by another signer, %s, and not the provider's %s", signer, r.ReplySigner())
	}
	return r.checkAcknowledged()
}

func (r Record) checkAcknowledged() error {
	if !r.Acknowledged {
		return fmt.Errorf("the provider's signer %s is not acknowledged on the chain", r.Signer)
	}
	return nil
}

// Covers fails unless the signed text is the one that was worked out from the exchange.
func (s *Signature) Covers(exchange string) error {
	if s.Text != exchange {
		return errors.New("the signature is for another reply or request than this one")
	}
	return nil
}

// Enclave judges a record and its quote: level 2 if they hold.
func (c *Checker) Enclave(e *Enclave) Verdict {
	once, _ := c.enclaves.LoadOrStore(e, sync.OnceValue(func() Verdict { return c.judge(e) }))
	return once.(func() Verdict)()
}

func (c *Checker) judge(e *Enclave) Verdict {
	v := Verdict{Level: 1, Enclave: e, Failure: e.Record.checkAcknowledged()}
	if v.Failure != nil || e.Quote == nil {
		v.Short = cmp.Or(e.Missing, "the quote is missing")
		return v
	}
	q, err := quote.Parse(e.Quote)
	if err == nil {
		err = q.Verify(c.TestRoot, e.Time)
	}
	if err == nil && q.Signer != e.Record.Signer {
		err = fmt.Errorf("the quote vouches for another signer, %s, and not the provider's %s", q.Signer, e.Record.Signer)
	}
	if v.Failure = err; err != nil {
		return v
	}
	switch v.Platform = q.CheckPlatform(e.Collateral, e.Time); {
	case errors.Is(v.Platform, quote.ErrRevoked):
		v.Failure = v.Platform
	case errors.Is(v.Platform, quote.ErrOutOfDate):
		v.Short = v.Platform.Error()
	case e.Record.ReplySigner() != q.Signer:
		v.Short = "the reply was signed by a separate model host, which the quote does not cover"
	default:
		v.Level, v.Quote, v.Failure = 2, q, c.Pins.Check(q)
	}
	return v
}

// Sealable fails unless a prompt that is sealed to the enclave stays inside it.
func (v Verdict) Sealable() error {
	switch {
	case v.Failure != nil:
		return v.Failure
	case v.Level < 2:
		return errors.New(v.Short)
	case v.Quote.Key == nil:
		return errors.New("the quote has the legacy key layout, which attests no key to seal to")
	case v.Enclave.Record.Separated || v.Enclave.Record.Verifiability != "TeeML":
		return errors.New("its model runs outside the enclave")
	}
	return nil
}
