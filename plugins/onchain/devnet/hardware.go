package devnet

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/binary"
	"encoding/pem"
	"math/big"
	"slices"
	"time"

	"github.com/google/go-tdx-guest/pcs"

	"github.com/z0g-dev/z0g/plugins/onchain/quote"
)

// hardware plays Intel and a TDX machine under a root that is made anew at each start.
// Its certificates bear Intel's names because the verifier demands them.
type hardware struct {
	root, platform, machine, tcbSigner *authority
}

// platformFamily has letters in its hex, which Intel's service writes as capitals.
var platformFamily = [6]byte{0xb0, 0xc0, 0x6f}

type authority struct {
	cert *x509.Certificate
	key  *ecdsa.PrivateKey
}

// must is for calls that fail only if the system's random source does.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newHardware() *hardware {
	h := &hardware{root: issue(nil, "Intel SGX Root CA", true)}
	h.platform = issue(h.root, "Intel SGX PCK Platform CA", true)
	h.tcbSigner = issue(h.root, "Intel SGX TCB Signing", false)
	h.machine = issue(h.platform, "Intel SGX PCK Certificate", false, sgxExtension())
	return h
}

func issue(parent *authority, name string, isCA bool, extensions ...pkix.Extension) *authority {
	id := sha256.Sum256([]byte(name))
	a := &authority{key: must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)), cert: &x509.Certificate{
		Subject:   pkix.Name{CommonName: name, Organization: []string{"z0g devnet, not Intel"}},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(1, 0, 0), SubjectKeyId: id[:20],
		BasicConstraintsValid: true, IsCA: isCA, KeyUsage: x509.KeyUsageDigitalSignature | x509.KeyUsageCertSign | x509.KeyUsageCRLSign,
		CRLDistributionPoints: []string{"https://devnet.invalid/root.der"}, ExtraExtensions: extensions,
	}}
	if parent == nil {
		parent = a
	}
	a.cert = must(x509.ParseCertificate(must(x509.CreateCertificate(rand.Reader, a.cert, parent.cert, &a.key.PublicKey, parent.key))))
	return a
}

// sgxExtension describes a machine whose every version number is zero.
func sgxExtension() pkix.Extension {
	type field = pkix.AttributeTypeAndValue
	var tcb []field
	for component := 1; component <= 17; component++ {
		tcb = append(tcb, field{Type: append(slices.Clone(pcs.OidTCB), component), Value: 0})
	}
	return pkix.Extension{Id: pcs.OidSgxExtension, Value: must(asn1.Marshal([]field{
		{Type: pcs.OidPPID, Value: make([]byte, 16)},
		{Type: pcs.OidTCB, Value: append(tcb, field{Type: pcs.OidCPUSvn, Value: make([]byte, 16)})},
		{Type: pcs.OidPCEID, Value: make([]byte, 2)},
		{Type: pcs.OidFMSPC, Value: platformFamily[:]},
	}))}
}

// quote makes a TDX quote of version 4.
func (h *hardware) quote(reportData []byte, debug bool) []byte {
	body := make([]byte, quote.BodyEnd)
	copy(body, []byte{4, 0, 2, 0, 0x81}) // version, key type, TDX
	if debug {
		body[quote.AttributesAt] = 1
	}
	compose := sha256.Sum256([]byte("z0g devnet compose file"))
	copy(body[quote.MRTDAt:], "z0g devnet image")
	copy(body[quote.ConfigAt:], append([]byte{1}, compose[:]...))
	copy(body[quote.ReportDataAt:], reportData)

	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	public := must(key.PublicKey.Bytes())[1:]
	report, vouched := make([]byte, 384), sha256.Sum256(public)
	copy(report[320:], vouched[:])
	sized := func(data []byte) []byte {
		return append(binary.LittleEndian.AppendUint32(nil, uint32(len(data))), data...)
	}
	noAuthData, chainType, reportType := []byte{0, 0}, []byte{5, 0}, []byte{6, 0}
	certification := slices.Concat(report, sign(h.machine.key, report), noAuthData, chainType, sized(chainOf(h.machine, h.platform, h.root)))
	return append(body, sized(slices.Concat(sign(key, body), public, reportType, sized(certification)))...)
}

func sign(key *ecdsa.PrivateKey, data []byte) []byte {
	digest := sha256.Sum256(data)
	var signature struct{ R, S *big.Int }
	must(asn1.Unmarshal(must(ecdsa.SignASN1(rand.Reader, key, digest[:])), &signature))
	return append(signature.R.FillBytes(make([]byte, 32)), signature.S.FillBytes(make([]byte, 32))...)
}

func chainOf(authorities ...*authority) (chain []byte) {
	for _, a := range authorities {
		chain = append(chain, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: a.cert.Raw})...)
	}
	return chain
}
