package evidence

import (
	"fmt"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/plugins/onchain/network"
)

// Proves says in plain words what a level shows.
func Proves(level int) string {
	return [...]string{
		"Nothing is proven: there is only the server's unsigned word.",
		"A key that 0G lists for this provider signed some exchange.",
		"A key that 0G lists for this provider, attested by TDX hardware, signed some exchange.",
		"An attested TDX enclave answered this very request with this very reply, and no gateway or Router could read either.",
		"An attested TDX enclave, launched with software that you pinned, answered this very request with this very reply, and no gateway or Router could read either.",
	}[level]
}

// Lacks says in plain words what a level does not show.
func Lacks(level int) string {
	return [...]string{
		"",
		"It does not prove that the exchange was this one, or that the key is in an enclave.",
		"It does not prove that the exchange was this one (that needs --privacy e2e), or which software ran.",
		"It does not prove which software ran: pin the OS image and compose hashes for that.",
		"It does not prove the GPU's state, that the quote is fresh, or that the answer is right.",
	}[level]
}

// Notes lists what is known of the enclave, what was not checked, and what is taken on trust.
func (v Verdict) Notes() (notes []string) {
	e := v.Enclave
	if e == nil {
		return nil
	}
	if q := v.Quote; q != nil {
		if !q.FromIntel() {
			notes = append(notes, "The quote leads to a TEST root (ZOG_TDX_TEST_ROOT), not Intel's: no real hardware is attested.")
		}
		notes = append(notes, fmt.Sprintf("OS image %s, compose hash %s.", q.OSImage, q.Compose))
		if v.Platform == nil {
			notes = append(notes, "TCB level and revocation were checked.")
		} else {
			notes = append(notes, v.Platform.Error()+".")
		}
		if q.Key == nil {
			notes = append(notes, "The quote has the legacy key layout, so nothing can be sealed to this enclave.")
		}
	}
	if e.Record.Separated || e.Record.Verifiability != "TeeML" {
		notes = append(notes, "The model itself ran outside the enclave, and its host could read the prompt.")
	}
	where := fmt.Sprintf("chain %d", e.ChainID)
	if !slices.ContainsFunc(network.Public(), func(n network.Network) bool { return n.ChainID == e.ChainID && n.Serving == e.Contract }) {
		where += ", in a contract that is not 0G's"
	}
	return append(notes, fmt.Sprintf("Taken on trust offline: that provider %s had the acknowledged signer %s at block %d of %s, and that this was read on %s.",
		e.Record.Provider, e.Record.ReplySigner(), e.Block, where, e.Time.UTC().Format("2006-01-02 15:04 UTC")))
}

// Limits is Lacks, the reason for falling short, and Notes, as one paragraph.
func (v Verdict) Limits() string {
	parts := []string{Lacks(v.Level)}
	if v.Short != "" && v.Failure == nil {
		parts = append(parts, "No higher level, since "+v.Short+".")
	}
	return strings.TrimSpace(strings.Join(append(parts, v.Notes()...), " "))
}
