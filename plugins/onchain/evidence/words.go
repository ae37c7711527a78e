package evidence

import (
	"fmt"
	"slices"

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
		"It does not prove that this change came from that exchange (that is level 3, with --privacy e2e), or which software ran.",
		"It does not prove which software ran: pin the OS image and compose hashes for that.",
		"It does not prove the GPU's state, that the quote is fresh, or that the answer is right.",
	}[level]
}

// Caveats lists what weakens the verdict.
func (v Verdict) Caveats() (caveats []string) {
	if q := v.Quote; q != nil {
		if !q.FromIntel() {
			caveats = append(caveats, "The quote leads to a TEST root (ZOG_TDX_TEST_ROOT), not Intel's: no real hardware is attested.")
		}
		if v.Platform != nil {
			caveats = append(caveats, v.Platform.Error()+".")
		}
		if q.Key == nil {
			caveats = append(caveats, "The quote has the legacy key layout, so nothing can be sealed to this enclave.")
		}
	}
	if e := v.Enclave; e != nil && (e.Record.Separated || e.Record.Verifiability != "TeeML") {
		caveats = append(caveats, "By its record the model may run outside the enclave, where its host can read the prompt.")
	}
	return caveats
}

// Details lists what is known of the enclave, and what is taken on trust.
func (v Verdict) Details() (details []string) {
	e := v.Enclave
	if e == nil {
		return nil
	}
	if q := v.Quote; q != nil {
		details = append(details, fmt.Sprintf("OS image %s, compose hash %s.", q.OSImage, q.Compose))
		if v.Platform == nil {
			details = append(details, "TCB level and revocation were checked.")
		}
	}
	where := fmt.Sprintf("chain %d", e.ChainID)
	if !slices.ContainsFunc(network.Public(), func(n network.Network) bool { return n.ChainID == e.ChainID && n.Serving == e.Contract }) {
		where += ", in a contract that is not 0G's"
	}
	return append(details, fmt.Sprintf("Taken on trust offline: that provider %s had the acknowledged signer %s at block %d of %s, and that this was read on %s.",
		e.Record.Provider, e.Record.ReplySigner(), e.Block, where, e.Time.UTC().Format("2006-01-02 15:04 UTC")))
}
