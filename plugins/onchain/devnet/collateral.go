package devnet

import (
	"crypto/rand"
	"crypto/x509"
	"fmt"
	"math/big"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// serveCollateral answers as Intel's certification service does.
func (p *Provider) serveCollateral(mux *http.ServeMux) {
	h, nextUpdate := p.hardware, time.Now().AddDate(1, 0, 0)
	zeros := func(bytes int) string { return strings.Repeat("00", bytes) }
	signed := func(w http.ResponseWriter, header, name, fields string) {
		body := fmt.Sprintf(`{%s,"nextUpdate":%q}`, fields, nextUpdate.Format(time.RFC3339))
		w.Header().Set(header, url.QueryEscape(string(chainOf(h.tcbSigner, h.root))))
		fmt.Fprintf(w, `{%q:%s,"signature":"%x"}`, name, body, sign(h.tcbSigner.key, []byte(body)))
	}
	revocations := func(w http.ResponseWriter, by *authority, revoked []x509.RevocationListEntry) {
		list := &x509.RevocationList{Number: big.NewInt(1), NextUpdate: nextUpdate, ThisUpdate: time.Now(), RevokedCertificateEntries: revoked}
		_, _ = w.Write(must(x509.CreateRevocationList(rand.Reader, list, by.cert, by.key)))
	}
	mux.HandleFunc("GET /tdx/certification/v4/tcb", func(w http.ResponseWriter, _ *http.Request) {
		status, components := "UpToDate", "["+strings.Repeat(`{"svn":0},`, 15)+`{"svn":0}]`
		if p.is(OutdatedMachine) {
			status = "OutOfDate"
		} else if p.is(RevokedTCB) {
			status = "Revoked"
		}
		signed(w, "Tcb-Info-Issuer-Chain", "tcbInfo", fmt.Sprintf(
			`"id":"TDX","version":3,"fmspc":"%X","pceId":%q,"tdxModule":{"mrsigner":%q,"attributes":%[4]q,"attributesMask":%[4]q},`+
				`"tcbLevels":[{"tcb":{"sgxtcbcomponents":%[5]s,"tdxtcbcomponents":%[5]s},"tcbStatus":%q}]`,
			platformFamily, zeros(2), zeros(48), zeros(8), components, status))
	})
	mux.HandleFunc("GET /tdx/certification/v4/qe/identity", func(w http.ResponseWriter, _ *http.Request) {
		signed(w, "Sgx-Enclave-Identity-Issuer-Chain", "enclaveIdentity", fmt.Sprintf(
			`"id":"TD_QE","version":2,"miscselect":%[1]q,"miscselectMask":%[1]q,"attributes":%[2]q,"attributesMask":%[2]q,"mrsigner":%q,`+
				`"tcbLevels":[{"tcbStatus":"UpToDate"}]`, zeros(4), zeros(16), zeros(32)))
	})
	mux.HandleFunc("GET /sgx/certification/v4/pckcrl", func(w http.ResponseWriter, _ *http.Request) {
		var revoked []x509.RevocationListEntry
		if p.is(RevokedMachine) {
			revoked = append(revoked, x509.RevocationListEntry{SerialNumber: h.machine.cert.SerialNumber, RevocationTime: time.Now()})
		}
		w.Header().Set("Sgx-Pck-Crl-Issuer-Chain", url.QueryEscape(string(chainOf(h.platform, h.root))))
		revocations(w, h.platform, revoked)
	})
	mux.HandleFunc("GET /root.der", func(w http.ResponseWriter, _ *http.Request) { revocations(w, h.root, nil) })
}
