package onchain

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/internal/z0gcode"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/bundle"
	"github.com/z0g-dev/z0g/plugins/onchain/envelope"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
	"github.com/z0g-dev/z0g/plugins/onchain/names"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
	"github.com/z0g-dev/z0g/plugins/onchain/storage"
)

func importFlag() pluginapi.Flag {
	return pluginapi.Flag{Name: "import", Usage: "keep it as a new chat in this project"}
}

func (p *plugin) pullCommand() pluginapi.Command {
	return command("pull ROOT|LINK", "Fetch a shared chat, check it against its root, and open it", p.pull, importFlag())
}

func (p *plugin) pull(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
	link, n, err := locateShare(host, in.Args[0])
	if err != nil {
		return err
	}
	client, err := openStorage(host, n)
	if err != nil {
		return err
	}
	data, err := client.Fetch(ctx, link.Root, envelope.MaxSize)
	if errors.Is(err, storage.ErrNotFound) && link.Key != nil && link.Network != n.Name {
		return fmt.Errorf("%w; the link is for %q, and ZOG_STORAGE_INDEXER points elsewhere", err, link.Network)
	}
	if err != nil {
		return err
	}
	letter, err := p.unwrap(ctx, host, data, link.Key)
	if err != nil {
		return fmt.Errorf("the bytes are authentic (they match the root %s), but %w", link.Root, err)
	}
	return present(ctx, host, n, letter, in.Has("import"), fields{"root": link.Root}, "Root:     "+link.Root.Hex()+" (the bytes match it)")
}

// locateShare reads a root or a link. A link may choose between 0G's networks, but names no server.
func locateShare(host pluginapi.Host, text string) (link envelope.Link, n network.Network, err error) {
	if n, err = network.FromEnv(host.Env); err != nil {
		return link, n, err
	}
	if !strings.ContainsAny(text, "/#") {
		link.Root, err = storage.ParseRoot(text)
		return link, n, err
	}
	if link, err = envelope.ParseLink(text); err != nil || link.Network == n.Name || host.Env("ZOG_STORAGE_INDEXER") != "" {
		return link, n, err
	}
	for _, public := range network.Public() {
		if public.Name == link.Network {
			return link, public, nil
		}
	}
	return link, n, errors.New("the link is for a custom network: set ZOG_STORAGE_INDEXER to the one that its sender uses")
}

// unwrap opens either kind of envelope, with a link's key or else the wallet.
func (p *plugin) unwrap(ctx context.Context, host pluginapi.Host, data, key []byte) (letter envelope.Letter, err error) {
	if old := envelope.ParseZ0gcode(data); old != nil {
		return p.unwrapZ0gcode(ctx, host, old)
	}
	sealed, err := envelope.Parse(data)
	if errors.Is(err, envelope.ErrNotAChat) {
		return letter, fmt.Errorf("%w: `z0g download` saves any file", err)
	}
	if err != nil {
		return letter, err
	}
	if key == nil {
		wallet, err := p.key(ctx, host)
		if err != nil {
			return letter, fmt.Errorf("they are encrypted, and %w", err)
		}
		if key = sealed.Key(wallet); key == nil {
			return letter, errUnreadable(keys.Address(&wallet.PublicKey))
		}
	}
	content, err := sealed.Open(key)
	if err != nil {
		return letter, fmt.Errorf("%w: ask the sender for the link again", err)
	}
	return envelope.Read(content)
}

func (p *plugin) unwrapZ0gcode(ctx context.Context, host pluginapi.Host, old *envelope.Z0gcode) (letter envelope.Letter, err error) {
	wallet, err := p.key(ctx, host)
	if err != nil {
		return letter, fmt.Errorf("they are encrypted, and %w", err)
	}
	letter.From = keys.Address(&wallet.PublicKey)
	content, err := old.Open(wallet)
	if err != nil {
		return letter, errUnreadable(letter.From)
	}
	letter.Chat, err = z0gcode.FromBundle(content)
	return letter, err
}

func errUnreadable(reader common.Address) error {
	return fmt.Errorf("your wallet %s cannot read them: they are encrypted for someone else. Ask the sender to use `z0g share --to` or `--link`", reader)
}

// present says what a letter holds, and imports it if asked.
func present(ctx context.Context, host pluginapi.Host, n network.Network, letter envelope.Letter, keep bool, result fields, lines ...string) error {
	// A sender's records could claim a mode, a grant or a spending history.
	letter.Chat.Events = slices.DeleteFunc(letter.Chat.Events, func(e pluginapi.Event) bool { return e.Record != nil && !evidence.IsRecord(e) })
	result["from"], result["to"], result["chat"] = letter.From.Hex(), letter.To, letter.Chat
	lines = append(lines, describeLetter(ctx, n, letter)...)
	if !keep {
		return pluginapi.Report(host, result, append(lines, "Add --import to keep it as a chat of your own, or --json to print it.")...)
	}
	id, err := host.ImportChat(ctx, letter.Chat)
	if err != nil {
		return err
	}
	result["imported"] = id
	return pluginapi.Report(host, result, append(lines, "Imported as chat "+id+". Go on with it: z0g --continue")...)
}

func describeLetter(ctx context.Context, n network.Network, letter envelope.Letter) []string {
	lines := []string{
		fmt.Sprintf("Chat:     %q", safetext.Line(letter.Chat.Title)),
		"Holds:    " + bundle.Contents(letter.Chat),
		"Sent by:  " + known(ctx, n, letter.From).String(),
	}
	for _, to := range letter.To[:min(len(letter.To), envelope.MaxRecipients)] {
		lines = append(lines, "Sent to:  "+known(ctx, n, to).String())
	}
	return lines
}

// known adds an account's registered name, if it has one that can be read.
func known(ctx context.Context, n network.Network, address common.Address) names.Recipient {
	who := names.Recipient{Address: address}
	if n.Names == (common.Address{}) {
		return who
	}
	if chain, err := n.Dial(ctx); err == nil {
		entry, _ := names.ByAddress(ctx, chain, address)
		who.Name = safetext.Line(entry.Name)
	}
	return who
}
