package quote

import (
	"bytes"
	"crypto/sha256"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/google/go-tdx-guest/verify"
)

// intelRoot is the SHA-256 of the Intel SGX Root CA's certificate, which every real quote carries.
const intelRoot = "44a0196b2b99f889b8e149e95b807a350e7424964399e885a7cbb8ccfab674d3"

// Verify checks, as of a time, that the quote is signed through Intel's root and comes from
// a production enclave that names a signer. A test root is accepted too if one is given.
func (q *Quote) Verify(testRoot *x509.Certificate, at time.Time) error {
	root := q.root()
	if root == nil {
		return errors.New("the quote is cut short or damaged: it has no signature with a whole certificate chain")
	}
	if !q.FromIntel() && (testRoot == nil || !root.Equal(testRoot)) {
		return errors.New("the quote's certificates do not lead to Intel's root")
	}
	if err := q.verify(&verify.Options{Now: at}); err != nil {
		return fmt.Errorf("the quote is altered or invalid: %w", err)
	}
	if q.Debug {
		return errors.New("the quote is from a debug enclave, whose memory its host can read")
	}
	if q.Signer == (common.Address{}) {
		return errors.New("the quote's report_data names no signer in either of 0G's layouts")
	}
	return nil
}

// FromIntel reports whether the root that the quote carries is Intel's.
func (q *Quote) FromIntel() bool {
	root := q.root()
	return root != nil && fmt.Sprintf("%x", sha256.Sum256(root.Raw)) == intelRoot
}

func (q *Quote) root() *x509.Certificate {
	const begin = "-----BEGIN CERTIFICATE-----"
	if bytes.Count(q.raw, []byte(begin)) < 3 {
		return nil
	}
	block, _ := pem.Decode(q.raw[bytes.LastIndex(q.raw, []byte(begin)):])
	if block == nil {
		return nil
	}
	root, _ := x509.ParseCertificate(block.Bytes)
	return root
}

func (q *Quote) verify(options *verify.Options) (err error) {
	// The library slices by lengths that the quote states, without checking them.
	defer func() {
		if recover() != nil {
			err = errors.New("its lengths do not add up")
		}
	}()
	options.TrustedRoots = x509.NewCertPool()
	options.TrustedRoots.AddCert(q.root())
	return verify.RawTdxQuote(bytes.Clone(q.raw), options)
}
