package onchain

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/envelope"
	"github.com/z0g-dev/z0g/plugins/onchain/names"
	"github.com/z0g-dev/z0g/plugins/onchain/wallet"
)

func (p *plugin) shareCommand() pluginapi.Command {
	return command("share", "Encrypt the chat and put it on 0G Storage", p.share,
		pluginapi.Flag{Name: "link", Usage: "print a link that anyone who has it can open"},
		pluginapi.Flag{Name: "to", Value: "RECIPIENT", Usage: "seal it to a public key, a registered name or address, or name@domain (repeatable)"},
		pluginapi.Flag{Name: "anchor", Usage: "also record the root in a transaction"},
		pluginapi.Flag{Name: "dry-run", Usage: "show what would be shared, and stop"})
}

// audience is who can open a share, beside its sender.
type audience struct {
	recipients []names.Recipient
	// viewer is set for a link.
	viewer string
}

func audienceOf(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) (to audience, err error) {
	if in.Has("link") {
		if to.viewer, err = viewerURL(host); err != nil {
			return to, err
		}
	}
	for _, text := range in.Flags["to"] {
		who, err := resolve(ctx, host, text, false)
		if err != nil {
			return to, err
		}
		if !slices.ContainsFunc(to.recipients, func(r names.Recipient) bool { return r.Key.Equal(who.Key) }) {
			to.recipients = append(to.recipients, who)
		}
	}
	return to, nil
}

func (to audience) String() string {
	readers := []string{"your wallet"}
	for _, recipient := range to.recipients {
		readers = append(readers, recipient.String())
	}
	if to.viewer != "" {
		readers = append(readers, "anyone who has the link")
	}
	return strings.Join(readers, ", ")
}

func (p *plugin) share(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
	if in.Has("dry-run") {
		return p.previewShare(ctx, host, in)
	}
	a, err := p.spender(ctx, host)
	if err != nil {
		return err
	}
	to, err := audienceOf(ctx, host, in)
	if err != nil {
		return err
	}
	purpose := "share"
	if to.viewer != "" {
		purpose = "link"
	}
	pa, err := p.wrap(ctx, a, purpose, to.recipients...)
	if err != nil {
		return err
	}
	cost, anchor := pa.Cost, anchorOf(a.Address(), pa.Root)
	if in.Has("anchor") {
		extra, err := a.Cost(ctx, anchor)
		if err != nil {
			return err
		}
		cost = new(big.Int).Add(cost, extra)
	}
	if err := a.confirm(ctx, "Share this chat?", cost, pa.describe(to.String())...); err != nil {
		return err
	}
	if err := pa.Run(ctx); err != nil {
		return err
	}
	var anchored *types.Receipt
	if in.Has("anchor") {
		anchored, err = a.Pay(ctx, anchor)
	}
	if err == nil {
		defer pa.finish(ctx, to.viewer != "")
	}
	// The share stands even if its anchor failed.
	return errors.Join(a.reportShare(pa, to, anchored), err)
}

// anchorOf keeps z0gcode's words, so that one search finds the anchors of both.
func anchorOf(self common.Address, root common.Hash) wallet.Payment {
	return wallet.Payment{Key: "anchor " + root.Hex(), To: &self, Data: []byte("z0gcode session " + root.Hex())}
}

func (a *account) reportShare(pa *parcel, to audience, anchored *types.Receipt) error {
	result := fields{"chat": pa.bundle.Chat.ID, "root": pa.Root, "tx": txOrNil(pa.Tx), "network": a.Chain.Name}
	lines := []string{"Shared with " + to.String() + ".", "Root:    " + pa.Root.Hex()}
	if pa.Tx != (common.Hash{}) {
		lines = append(lines, "Payment: "+a.Chain.TxLink(pa.Tx))
	}
	if anchored != nil {
		result["anchor_tx"], result["block"] = anchored.TxHash, anchored.BlockNumber
		lines = append(lines, "Anchor:  "+a.Chain.TxLink(anchored.TxHash))
	}
	if to.viewer == "" {
		return pluginapi.Report(a.host, result, append(lines, "Open it: z0g pull "+pa.Root.Hex()+" --import")...)
	}
	link := envelope.Link{Root: pa.Root, Key: pa.key, Network: a.Chain.Name}.URL(to.viewer)
	result["link"], lines = link, append(lines, "Link:    "+link)
	if to.viewer == localViewer {
		lines = append(lines, "", "The link opens in a browser while its reader runs `z0g viewer serve`. Or they can run:", "  z0g pull '"+link+"' --import")
	}
	return pluginapi.Report(a.host, result, lines...)
}

func (p *plugin) previewShare(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
	to, err := audienceOf(ctx, host, in)
	if err != nil {
		return err
	}
	b, err := p.makeBundle(ctx, host, nil)
	if err != nil {
		return err
	}
	return pluginapi.Report(host, fields{"readers": to.String(), "chat": b.Chat},
		b.Describe(), "Readers:  "+to.String(), "Nothing was sent. Add --json to see every word that would be.")
}
