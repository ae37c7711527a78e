package onchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
	"github.com/z0g-dev/z0g/plugins/onchain/quote"
)

func checkQuote(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
	checker, err := checkerOf(host)
	if err != nil {
		return err
	}
	text, err := readText(ctx, host, in.Args[0])
	if err != nil {
		return err
	}
	raw, err := quote.Decode(text)
	if err != nil {
		return fmt.Errorf("%s: %w", in.Args[0], err)
	}
	q, err := quote.Parse(raw)
	if err != nil {
		return fmt.Errorf("%s: %w", in.Args[0], err)
	}
	failure, platform := q.Verify(checker.TestRoot, time.Now()), quote.ErrNoCollateral
	if failure == nil && in.Has("online") {
		collateral, err := evidence.Source{Collateral: strings.TrimRight(host.Env("ZOG_TDX_COLLATERAL"), "/")}.FetchCollateral(ctx, q)
		if platform = q.CheckPlatform(collateral, time.Now()); err != nil {
			platform = fmt.Errorf("%w: %w", quote.ErrNoCollateral, err)
		}
		failure = platform
	}
	failure = cmp.Or(failure, checker.Pins.Check(q))
	result := fields{
		"ok": failure == nil, "signer": q.Signer.Hex(), "sealing_key": fmt.Sprintf("%x", q.Key), "debug": q.Debug,
		"os_image": q.OSImage, "compose": q.Compose, "intel_root": q.FromIntel(), "tcb_checked": platform == nil,
	}
	if failure != nil {
		result["failure"] = failure.Error()
	}
	return errors.Join(pluginapi.Report(host, result, explainQuote(q, failure, platform)...), failure)
}

func explainQuote(q *quote.Quote, failure, platform error) []string {
	key := cmp.Or(fmt.Sprintf("%x", q.Key), "none (the legacy key layout), so nothing can be sealed to it")
	lines := []string{
		"Signer:       " + q.Signer.Hex(), "Sealing key:  " + key, fmt.Sprint("Debug mode:   ", q.Debug),
		"OS image:     " + q.OSImage, "Compose hash: " + q.Compose, "",
	}
	switch {
	case failure != nil:
		return append(lines, "NOT verified: the lines above are only claims.")
	case q.FromIntel():
		lines = append(lines, "Verified to Intel's root: real TDX hardware vouched for these keys and this software.")
	default:
		lines = append(lines, "Verified to a TEST root (ZOG_TDX_TEST_ROOT), not Intel's: no real hardware is attested.")
	}
	if platform == nil {
		lines = append(lines, "TCB level and revocation were checked.")
	} else {
		lines = append(lines, "TCB level and revocation were not checked: --online does that.")
	}
	return append(lines, "A quote does not prove that it is fresh, that 0G lists this signer, or that the enclave made any given reply.")
}
